//! The parts of a draw that the CPU has picked for the GPU to shade.

use super::primitive::Topology;
use crate::state::{Attribute, Attributes};
use glam::Vec4;

/// Separate points, lines or triangles. Points and lines may have some details of what they were
/// picked from: each list is empty, or has one for each vertex.
#[derive(Default)]
pub(crate) struct Picks {
    pub topology: Topology,
    pub vertices: Vec<u32>,
    /// The vertex that gives a flat polygon its colour.
    pub painters: Vec<u32>,
    /// The attributes that are taken from there.
    pub painted: Attributes,
    /// The polygon's depth offset from -1 to 1, and 1 if it shows its back.
    pub faces: Vec<Vec4>,
    pub dashes: Vec<Vec4>,
}

/// What makes a vertex's colour.
pub(crate) fn painted_attributes(lit: bool) -> Attributes {
    let mut painted =
        Attributes::of(&[Attribute::Color, Attribute::SecondaryColor, Attribute::PAINTER]);
    painted.insert_if(lit, Attribute::Normal);
    painted | Attributes::MATERIALS
}

impl Picks {
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.painters.clear();
        self.faces.clear();
        self.dashes.clear();
    }
}
