//! Small changes to the driver's run, which tell what hangs on rounding from what is wrong.

use fixedgl::glam::{Vec3, vec3};

/// A change to the driver's run that the spec allows, or that only what hangs on rounding can show.
#[derive(Clone, Copy, Default)]
pub struct Nudge {
    /// How far the picture moves, in steps of twice the grid of 1/256 pixel that vertices are snapped
    /// to. It is also turned and scaled, by half as much at its edge.
    pub shift: Vec3,
    /// What is added to each texel, border colour and drawn pixel, since drivers hold some in 8 bits and some
    /// in floats.
    pub texels: [i8; 4],
    /// What is added to each texture coordinate.
    pub coordinates: Vec3,
    /// What is added to the level of detail, where the layer has to work that out by itself.
    pub lod: f32,
    /// A bit for each draw whose diagonals show, to cut its quads the other way.
    pub recut: u64,
}

impl Nudge {
    /// While the layer differs, the driver plays the script again with each of these in turn.
    pub fn all() -> impl Iterator<Item = Self> {
        let none = Self::default();
        let both_ways = move |sign: f32| {
            let texels = |by: [i8; 4]| Self { texels: by.map(|by| by * sign as i8), ..none };
            let coordinates = |s, t| Self { coordinates: sign * 1e-5 * vec3(s, t, 1.0), ..none };
            [
                Self { shift: sign * vec3(1.0, 0.4, 0.02), ..none },
                Self { shift: sign * vec3(-0.4, 1.0, 0.02), ..none },
                Self { lod: sign / 16.0, ..none },
                texels([1, 1, 1, 1]),
                coordinates(1.0, 1.0),
                Self { lod: sign / 4.0, ..none },
                // A dot product or a blend can set one channel against another.
                texels([-1, 1, 1, -1]),
                texels([1, -1, 1, -1]),
                texels([1, 1, -1, -1]),
                // Whole coordinates lie between texels on several axes at once.
                coordinates(-1.0, 1.0),
                coordinates(1.0, -1.0),
                coordinates(-1.0, -1.0),
                // Two depths that tie are rounded anew by each of these.
                Self { shift: sign * vec3(0.7, -0.7, 0.013), ..none },
                Self { shift: sign * vec3(0.3, 0.2, 0.007), ..none },
            ]
        };
        std::iter::zip(both_ways(1.0), both_ways(-1.0)).flat_map(<[Self; 2]>::from)
    }
}
