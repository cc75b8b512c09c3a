//! A level as plain data, whether it comes from a map file or is built in code. Nothing here draws.
//!
//! As in Quake, z points up and a unit is about an inch.

pub mod bsp;
mod builtin;
mod camera;
mod things;
mod tree;

use std::collections::BTreeMap;
use std::ops::Range;

use fixedgl::glam::{Mat4, Quat, Vec2, Vec3, Vec4};

pub use camera::Camera;
pub use things::{Figure, Thing};
pub use tree::Tree;

/// The most luxels along one side of a face's lightmap.
pub const MAX_LIGHTMAP_SIDE: usize = 512;
/// How far the eye is from a door that is fully open, and from one that is shut.
const DOOR_OPEN: f32 = 64.0;
const DOOR_SHUT: f32 = 160.0;

#[derive(Clone)]
pub struct Level {
    pub title: String,
    pub textures: Vec<Texture>,
    pub faces: Vec<Face>,
    /// The world first, then its doors, lifts and other brush models.
    pub models: Vec<Model>,
    /// What can be seen from where, if the map's compiler worked that out.
    pub tree: Option<Tree>,
    pub glows: Vec<Glow>,
    pub things: Vec<Thing>,
    /// Those of the things' models that the game has, by their names.
    pub figures: BTreeMap<String, Figure>,
    /// The light styles whose lamps are switched off.
    pub dark_styles: Vec<u8>,
    pub start: Camera,
    pub haze: Haze,
    /// A line for each file that had to be left out.
    pub warnings: Vec<String>,
}

/// The fog that suits a level.
#[derive(Clone, Copy)]
pub struct Haze {
    pub color: Vec3,
    /// The distance at which little but fog is left.
    pub reach: f32,
}

#[derive(Clone)]
pub struct Texture {
    pub finish: Finish,
    pub size: [u32; 2],
    pub texels: Vec<[u8; 4]>,
    /// The textures to show in turn in place of this one; empty if it stands still.
    pub frames: Vec<usize>,
}

/// How a texture is drawn. The variants stand in the order of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finish {
    /// Two layers side by side: clouds with holes, then what lies behind them.
    Sky,
    /// Lightmapped.
    Solid,
    /// Lightmapped, with holes.
    Fence,
    /// Unlit and warping. Teleporters too.
    Lava,
    /// Unlit, warping and translucent.
    Water,
}

/// A convex polygon, counter-clockwise from its front.
#[derive(Clone)]
pub struct Face {
    pub texture: usize,
    /// Its dot product with `point.extend(1.0)` is the point's height above the face.
    pub plane: Vec4,
    pub vertices: Vec<Vertex>,
    pub lightmap: Lightmap,
}

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    pub tex_coord: Vec2,
    /// The place in the face's lightmap, counted from the centre of its first luxel.
    pub luxel: Vec2,
}

/// The light on a face: the sum of its layers, each scaled by its style's present brightness.
#[derive(Clone)]
pub struct Lightmap {
    pub size: [usize; 2],
    pub layers: Vec<Layer>,
}

#[derive(Clone)]
pub struct Layer {
    /// Style 0 is steady; the others flicker, pulse or can be switched.
    pub style: u8,
    /// Row by row. 128 shows a texture at its full brightness.
    pub luxels: Vec<[u8; 3]>,
}

/// Faces that move as one.
#[derive(Clone)]
pub struct Model {
    pub faces: Range<usize>,
    pub origin: Vec3,
    pub motion: Motion,
}

#[derive(Clone, Copy)]
pub enum Motion {
    None,
    /// It bobs and turns, like an item waiting to be picked up.
    Hover,
    /// It slides open as the eye comes near.
    Door {
        bounds: [Vec3; 2],
        travel: Vec3,
    },
}

/// The halo around a flame.
#[derive(Clone)]
pub struct Glow {
    pub position: Vec3,
    pub radius: f32,
    pub color: Vec3,
    pub style: u8,
}

impl Haze {
    /// The product of density and reach for exponential fog, which then leaves 14 % (exp) or 2 % (exp2).
    pub const THICKNESS: f32 = 2.0;
}

impl Face {
    pub fn center(&self) -> Vec3 {
        self.vertices.iter().map(|vertex| vertex.position).sum::<Vec3>()
            / self.vertices.len() as f32
    }
}

impl Lightmap {
    /// The same steady light all over.
    fn uniform(luxel: [u8; 3]) -> Self {
        Self { size: [1, 1], layers: vec![Layer { style: 0, luxels: vec![luxel] }] }
    }

    fn full_bright() -> Self {
        Self::uniform([128; 3])
    }
}

impl Model {
    /// Takes the model's vertices to their place in the world at `time` seconds.
    pub fn placement(&self, time: f32, eye: Vec3) -> Mat4 {
        let motion = match self.motion {
            Motion::None => Mat4::IDENTITY,
            Motion::Hover => {
                let lift = Vec3::Z * 6.0 * (time * 1.5).sin();
                Mat4::from_rotation_translation(Quat::from_rotation_z(time * 0.6), lift)
            }
            Motion::Door { bounds: [low, high], travel } => {
                let eye = eye - self.origin;
                let nearness =
                    (eye.distance(eye.max(low).min(high)) - DOOR_SHUT) / (DOOR_OPEN - DOOR_SHUT);
                Mat4::from_translation(travel * nearness.clamp(0.0, 1.0))
            }
        };
        Mat4::from_translation(self.origin) * motion
    }

    /// How far along each axis it may slide from its origin.
    pub fn travel(&self) -> Vec3 {
        match self.motion {
            Motion::Door { travel, .. } => travel,
            Motion::None | Motion::Hover => Vec3::ZERO,
        }
    }
}

/// The lowest and the highest corner of the box around `points`.
pub fn bounds(points: impl IntoIterator<Item = Vec3>) -> [Vec3; 2] {
    let empty = [Vec3::INFINITY, Vec3::NEG_INFINITY];
    points.into_iter().fold(empty, |[low, high], point| [low.min(point), high.max(point)])
}
