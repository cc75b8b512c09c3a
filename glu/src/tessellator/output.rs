//! What the tessellator gives.

use std::ops::{Add, Mul};

use fixedgl::glam::DVec3;
use fixedgl::{Context, Primitive};

/// The vertices that a result refers to by number.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vertices {
    /// The polygon's own, in their order, and then one for each crossing. Of several in one place,
    /// only the first is used.
    pub positions: Vec<DVec3>,
    /// The new vertices, where edges cross.
    pub crossings: Vec<Crossing>,
}

/// A new vertex, as a mix of the ends of the two edges that cross there.
#[doc(alias = "GLU_TESS_COMBINE")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// Four of the polygon's own vertices.
    pub sources: [usize; 4],
    /// How much of each it takes. They add up to 1.
    pub weights: [f32; 4],
}

impl Vertices {
    pub(super) fn of(positions: Vec<DVec3>) -> Self {
        Self { positions, crossings: Vec::new() }
    }

    /// One value, such as a colour, for each position, from one for each of the polygon's vertices.
    /// It is `None` if `values` has another length.
    pub fn interpolate<T>(&self, values: &[T]) -> Option<Vec<T>>
    where
        T: Copy + Add<Output = T> + Mul<f32, Output = T>,
    {
        let mix = |crossing: &Crossing| {
            let part = |end: usize| values[crossing.sources[end]] * crossing.weights[end];
            part(0) + part(1) + part(2) + part(3)
        };
        (values.len() + self.crossings.len() == self.positions.len())
            .then(|| values.iter().copied().chain(self.crossings.iter().map(mix)).collect())
    }
}

/// One corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    /// Its place in [`Vertices::positions`].
    pub vertex: usize,
    /// Whether the edge from here to the next corner is on the polygon's outline.
    #[doc(alias = "GLU_TESS_EDGE_FLAG")]
    pub edge_flag: bool,
}

/// A filled polygon.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Triangles {
    /// What the corners refer to.
    pub vertices: Vertices,
    /// Three for each triangle.
    pub corners: Vec<Corner>,
}

impl Triangles {
    /// Draws them with their edge flags, so that the line mode shows the outline alone.
    pub fn draw(&self, gl: &mut Context) {
        self.draw_with(gl, |_, _| {});
    }

    /// Like [`draw`](Self::draw), but lets `attributes` set the colour or the like of each vertex,
    /// given its number. It leaves the edge flag on.
    #[doc(alias("gluTessCallback", "GLU_TESS_VERTEX"))]
    pub fn draw_with(&self, gl: &mut Context, mut attributes: impl FnMut(&mut Context, usize)) {
        gl.begin(Primitive::Triangles);
        for &Corner { vertex, edge_flag } in &self.corners {
            attributes(gl, vertex);
            gl.edge_flag(edge_flag);
            gl.vertex(self.vertices.positions[vertex].as_vec3());
        }
        gl.end();
        gl.edge_flag(true);
    }
}

/// The boundary of a polygon.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    /// What the loops refer to.
    pub vertices: Vertices,
    /// The vertices of each loop.
    pub loops: Vec<Vec<usize>>,
}

impl Outline {
    /// Draws each loop as lines.
    pub fn draw(&self, gl: &mut Context) {
        for vertices in &self.loops {
            gl.begin(Primitive::LineLoop);
            vertices.iter().for_each(|&at| gl.vertex(self.vertices.positions[at].as_vec3()));
            gl.end();
        }
    }
}
