//! Feedback, in a form that does not depend on how polygons are handed back.

use crate::common::{Gl, c};
use fixedgl::FeedbackType;

/// Ends feedback of `ty`, and gives its values with each polygon as a fan of triangles, and each
/// triangle starting from its leftmost corner.
pub fn finish(gl: &mut dyn Gl, ty: FeedbackType) -> Vec<f32> {
    // How many numbers a vertex has, and which are its colour.
    let (len, color) =
        [(2, 0..0), (3, 0..0), (7, 3..7), (11, 3..7), (12, 4..8)][ty as usize].clone();
    // Mesa leaves flat shading to its rasteriser, so each vertex still has its own colour.
    let flatten = gl.reference().is_some_and(|it| it.get(c::SHADE_MODEL) == [c::FLAT as f32]);
    let (values, mut plain) = (gl.finish_feedback(), Vec::new());
    let mut rest = &values[..];
    while let Some((&token, after)) = rest.split_first() {
        let (token, count, after) = match token as u32 {
            c::PASS_THROUGH_TOKEN => {
                plain.extend(rest.split_off(..2).expect("a marker has its value"));
                continue;
            }
            c::POLYGON_TOKEN => (c::POLYGON_TOKEN, after[0] as usize, &after[1..]),
            // Mesa tells of a stipple's reset only while lines are stippled.
            c::LINE_TOKEN | c::LINE_RESET_TOKEN => (c::LINE_TOKEN, 2, after),
            token => (token, 1, after),
        };
        let mut vertices: Vec<_> = after.chunks(len).take(count).map(<[f32]>::to_vec).collect();
        rest = &after[count * len..];
        if flatten {
            let last = vertices[count - 1][color.clone()].to_vec();
            vertices.iter_mut().for_each(|vertex| vertex[color.clone()].copy_from_slice(&last));
        }
        if token != c::POLYGON_TOKEN {
            plain.push(token as f32);
            plain.extend(vertices.concat());
            continue;
        }
        for at in 2..count {
            let mut corners = [0, at - 1, at].map(|at| &vertices[at][..]);
            // Along a slant, since clipping gives many corners the same x or y.
            let place = |at: usize| corners[at][0] + 0.37 * corners[at][1];
            let first = (0..3).min_by(|&a, &b| place(a).total_cmp(&place(b)));
            corners.rotate_left(first.unwrap_or(0));
            plain.push(token as f32);
            plain.extend(corners.concat());
        }
    }
    plain
}
