//! The core's tests. They share one binary because linking takes longer than running them.

#[path = "../common/mod.rs"]
mod common;

mod restless;
mod routes;
mod scenes;

mod batching;
mod bounds;
mod corners;
mod cost;
mod cube_maps;
mod dashes;
mod driver_calls;
mod explain;
mod fade_costs;
mod fades;
mod fog;
mod glu;
mod invariance;
mod lists;
mod memory;
mod misuse;
mod outlines;
mod pieces;
mod pitfalls;
mod points;
mod quads;
mod regrouping;
mod sharing;
