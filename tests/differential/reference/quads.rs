//! Quads, which GL may cut along either diagonal.

use super::scene::Scene;
use crate::draw::{Column, Draw};
use crate::script::{Call, MESH};
use fixedgl::Primitive::{QuadStrip, Quads};
use fixedgl::*;

pub fn mesh() -> Vec<Call> {
    let [across, up] = MESH;
    let strip = |j: i32| {
        let points = across.clone().flat_map(|i| [j, j + 1].map(|j| call!(eval_point2(i, j))));
        [vec![call!(begin(QuadStrip))], points.collect(), vec![call!(end())]].concat()
    };
    (*up.start()..*up.end()).flat_map(strip).collect()
}

/// Whether it matters along which diagonal quads are filled. Their own attributes hide that.
pub fn diagonal_shows(scene: &Scene) -> bool {
    let bending = [TexGenMode::SphereMap, TexGenMode::NormalMap, TexGenMode::ReflectionMap];
    scene.is_one_of(&[Quads])
        && scene.is_drawn()
        && !(scene.has_lines() || scene.has_points())
        && (scene.program.vertex
            || scene.lights().next().is_some()
            || scene.on(Capability::ColorLogicOp)
            || scene.any_stage(|it| scene.generates(it.unit, &bending)))
}

pub fn cut(quads: &Draw, flat: bool, from_last: bool, open_cuts: &mut usize) -> Call {
    let halves = |corners: [usize; 6]| {
        let mut draw = Draw { primitive: Primitive::Triangles, ..quads.clone() };
        for Column { values, .. } in &mut draw.columns {
            let quads = values.as_chunks::<4>().0.iter();
            *values = quads.flat_map(|quad| corners.map(|at| quad[at])).collect();
        }
        draw
    };
    let cuts = [halves([0, 1, 2, 0, 2, 3]), halves([0, 1, 3, 1, 2, 3])];
    let bit = 1 << *open_cuts;
    *open_cuts += usize::from(!flat);
    Call::new("triangles", move |player| {
        // Only the cut from the last corner gives both halves the colour of a flat quad.
        let from_last = flat || from_last != (player.nudge.recut & bit != 0);
        cuts[usize::from(from_last)].play(player.gl);
    })
}
