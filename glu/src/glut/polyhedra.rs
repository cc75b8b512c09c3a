//! GLUT's polyhedra. Each is one or two faces, repeated by its symmetries.

use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2, TAU};

use fixedgl::glam::{Mat3, Vec3, vec3};
use fixedgl::{Context, Primitive};

use crate::error::Error;

const GOLDEN_RATIO: f32 = 1.618_034;

/// Made by functions that cannot fail, but have the signature of the round shapes'.
pub(super) struct Polyhedron {
    /// The corners of each face in turn, counterclockwise from outside.
    corners: Vec<Vec3>,
    sides: usize,
    scale: f32,
}

impl Polyhedron {
    /// The faces begin where freeglut's do: under a nearby light, their diagonals show.
    pub fn cube(size: f32) -> Result<Self, Error> {
        let faces = [0o7645, 0o7513, 0o7326, 0o6204, 0o0154, 0o1023];
        let corner =
            |bits: u32| Vec3::from([1, 2, 4].map(|axis| (bits & axis).min(1) as f32)) - 0.5;
        let corners = faces.into_iter().flat_map(|face| [9, 6, 3, 0].map(|at| corner(face >> at)));
        Ok(Self { corners: corners.collect(), sides: 4, scale: size })
    }

    pub fn tetrahedron() -> Result<Self, Error> {
        let foot = vec3(-1.0, 2.0 * SQRT_2, 0.0) / 3.0;
        let [a, b, c] = [0, 1, 2].map(|step| turn_x(step, 3) * foot);
        Ok(Self::of(&[[a, c, b], [Vec3::X, a, b], [Vec3::X, b, c], [Vec3::X, c, a]]))
    }

    pub fn octahedron() -> Result<Self, Error> {
        let octant = Self::of(&[Vec3::AXES]);
        Ok(octant.repeated(4, |step| turn_x(step, 4)).repeated(2, |step| turn_z(step, 2)))
    }

    pub fn icosahedron() -> Result<Self, Error> {
        let upper = vec3(1.0, 2.0, 0.0).normalize();
        let (next, lower) = (turn_x(1, 5) * upper, turn_x(1, 10) * upper.with_x(-upper.x));
        let gore = Self::of(&[[Vec3::X, upper, next], [upper, lower, next]]);
        Ok(gore.repeated(5, |step| turn_x(step, 5)).repeated(2, |step| turn_z(step, 2)))
    }

    pub fn dodecahedron() -> Result<Self, Error> {
        let (long, short) = (GOLDEN_RATIO, GOLDEN_RATIO - 1.0);
        let face = Self::of(&[[
            vec3(0.0, long, short),
            vec3(-1.0, 1.0, 1.0),
            vec3(-short, 0.0, long),
            vec3(short, 0.0, long),
            Vec3::ONE,
        ]]);
        let about_diagonal = |step| Mat3::from_axis_angle(Vec3::ONE.normalize(), angle(step, 3));
        let roofs = face.repeated(2, |step| turn_z(step, 2)).repeated(2, |step| turn_x(step, 2));
        Ok(roofs.repeated(3, about_diagonal))
    }

    pub fn rhombic_dodecahedron() -> Result<Self, Error> {
        let r = FRAC_1_SQRT_2;
        let [a, b, c] = [vec3(r, 0.0, 0.5), vec3(r, r, 0.0), vec3(0.0, r, 0.5)];
        let (low_a, low_c) = (a.with_z(-0.5), c.with_z(-0.5));
        let faces = [[Vec3::Z, a, b, c], [b, low_c, b.with_x(-r), c], [b, low_a, -Vec3::Z, low_c]];
        Ok(Self::of(&faces).repeated(4, |step| turn_z(step, 4)))
    }

    fn of<const SIDES: usize>(faces: &[[Vec3; SIDES]]) -> Self {
        Self { corners: faces.as_flattened().to_vec(), sides: SIDES, scale: 1.0 }
    }

    fn repeated(self, count: u32, turn: impl Fn(u32) -> Mat3) -> Self {
        let copy = |turn: Mat3| self.corners.iter().map(move |&corner| turn * corner);
        let mut corners: Vec<Vec3> = (0..count).map(turn).flat_map(copy).collect();
        // Faces that meet at a corner must agree on it to the last bit, or they leave cracks.
        for index in 0..corners.len() {
            let same = corners.iter().find(|other| other.abs_diff_eq(corners[index], 1e-3));
            corners[index] = *same.unwrap_or(&corners[index]);
        }
        Self { corners, ..self }
    }

    pub fn solid(&self, gl: &mut Context) {
        gl.begin(Primitive::Triangles);
        for face in self.corners.chunks(self.sides) {
            gl.normal(normal(face));
            for edge in face[1..].windows(2) {
                [face[0], edge[0], edge[1]].into_iter().for_each(|at| gl.vertex(at * self.scale));
            }
        }
        gl.end();
    }

    pub fn wire(&self, gl: &mut Context) {
        for face in self.corners.chunks(self.sides) {
            gl.begin(Primitive::LineLoop);
            gl.normal(normal(face));
            face.iter().for_each(|&corner| gl.vertex(corner * self.scale));
            gl.end();
        }
    }
}

fn normal(face: &[Vec3]) -> Vec3 {
    (face[1] - face[0]).cross(face[2] - face[0]).normalize()
}

fn angle(step: u32, steps: u32) -> f32 {
    TAU * step as f32 / steps as f32
}

fn turn_x(step: u32, steps: u32) -> Mat3 {
    Mat3::from_rotation_x(angle(step, steps))
}

fn turn_z(step: u32, steps: u32) -> Mat3 {
    Mat3::from_rotation_z(angle(step, steps))
}
