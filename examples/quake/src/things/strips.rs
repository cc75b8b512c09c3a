//! Joins a model's triangles into strips and fans, as GLQuake does, to send fewer vertices.

use std::collections::HashMap;

use common::mdl::Corner;
use fixedgl::Primitive;

/// Each triangle tries six runs, so this bounds the work for it.
const LONGEST_RUN: usize = 64;

/// What goes between one `begin` and its `end`.
pub struct Run {
    pub primitive: Primitive,
    pub corners: Vec<Corner>,
    triangles: Vec<usize>,
}

/// Every triangle once, with its winding. Each run is the longest from the first triangle left.
pub fn join(triangles: &[[Corner; 3]]) -> Vec<Run> {
    let turns = |[a, b, c]: [Corner; 3]| [[a, b, c], [b, c, a], [c, a, b]];
    let edge = |ends: [Corner; 2]| {
        ends.map(|end| (end.vertex, end.tex_coord.to_array().map(f32::to_bits)))
    };
    let mut beyond = HashMap::new();
    for (index, &triangle) in triangles.iter().enumerate() {
        beyond.extend(turns(triangle).map(|[a, b, c]| (edge([a, b]), (index, c))));
    }

    let (mut runs, mut used) = (Vec::new(), vec![false; triangles.len()]);
    for (first, &triangle) in triangles.iter().enumerate() {
        if used[first] {
            continue;
        }
        let grow = |primitive, start: [Corner; 3]| {
            let mut run = Run { primitive, corners: start.into(), triangles: vec![first] };
            while let Some(&(next, corner)) = beyond.get(&edge(run.open_edge()))
                && !used[next]
                && !run.triangles.contains(&next)
                && run.triangles.len() < LONGEST_RUN
            {
                run.triangles.push(next);
                run.corners.push(corner);
            }
            run
        };
        let tries = [Primitive::TriangleStrip, Primitive::TriangleFan]
            .map(|primitive| turns(triangle).map(|start| grow(primitive, start)));
        let longest = tries.into_iter().flatten().max_by_key(|run| run.triangles.len());
        longest.iter().flat_map(|run| &run.triangles).for_each(|&index| used[index] = true);
        runs.extend(longest);
    }
    runs
}

impl Run {
    /// The first two corners of the triangle that one more corner would add.
    fn open_edge(&self) -> [Corner; 2] {
        let (corners, last) = (&self.corners, self.corners.len() - 1);
        match self.primitive {
            Primitive::TriangleFan => [corners[0], corners[last]],
            _ if last % 2 == 1 => [corners[last - 1], corners[last]],
            _ => [corners[last], corners[last - 1]],
        }
    }
}

#[cfg(test)]
mod tests {
    use fixedgl::glam::Vec2;

    use super::*;

    fn runs_of(triangles: &[[usize; 3]]) -> Vec<Run> {
        let corner = |vertex| Corner { vertex, tex_coord: Vec2::ZERO };
        join(&Vec::from_iter(triangles.iter().map(|triangle| triangle.map(corner))))
    }

    /// The triangles that GL makes of a run.
    fn triangles_of(run: &Run) -> impl Iterator<Item = [usize; 3]> {
        let triangle = |k: usize| match run.primitive {
            Primitive::TriangleFan => [0, k + 1, k + 2],
            _ => [k + k % 2, k + 1 - k % 2, k + 2],
        };
        (0..run.corners.len() - 2).map(move |k| triangle(k).map(|at| run.corners[at].vertex))
    }

    #[test]
    fn a_band_is_one_strip_and_a_wheel_one_fan() {
        let kinds = |triangles| Vec::from_iter(runs_of(triangles).iter().map(|run| run.primitive));
        assert_eq!(
            kinds(&[[0, 1, 2], [2, 1, 3], [2, 3, 4], [4, 3, 5]]),
            [Primitive::TriangleStrip]
        );
        assert_eq!(kinds(&[[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 1]]), [Primitive::TriangleFan]);
    }

    #[test]
    fn any_triangles_come_out_once_each_with_their_winding() {
        let sorted = |triangles: Vec<[usize; 3]>| {
            let least_turn = |[a, b, c]: [usize; 3]| [a, b, c].min([b, c, a]).min([c, a, b]);
            let mut turned = Vec::from_iter(triangles.into_iter().map(least_turn));
            turned.sort_unstable();
            turned
        };
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let soup: Vec<_> = (0..40).map(|_| [(); 3].map(|()| random.usize(..8))).collect();
            let drawn = runs_of(&soup).iter().flat_map(triangles_of).collect();
            assert_eq!(sorted(drawn), sorted(soup), "seed {seed}");
        }
    }
}
