//! Builds the libraries with the project's scripts, and runs the programs in `c/` on them.

#![cfg(target_os = "linux")]

#[macro_use]
mod harness;

mod drop_in;
mod fuzz;
mod library;
mod objects;
mod web;
