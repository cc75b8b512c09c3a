//! Models made in code. Y is up, and front faces wind counter-clockwise.

use std::f32::consts::{PI, TAU};

use fixedgl::{
    Error, Mesh, MeshVertex, Primitive,
    glam::{Mat4, Vec2, Vec3, Vec4, vec2, vec3},
};

/// Indexed triangles, white until painted.
#[derive(Clone, Default)]
pub struct Shape {
    /// The corners.
    pub vertices: Vec<MeshVertex>,
    /// Three to a triangle.
    pub indices: Vec<u32>,
}

impl Shape {
    /// A grid of quads over `point`, whose argument runs from (0, 0) to (1, 1).
    pub fn surface([columns, rows]: [u32; 2], point: impl Fn(Vec2) -> Vec3) -> Self {
        let vertex = |column: u32, row: u32| {
            let uv = vec2(column as f32 / columns as f32, row as f32 / rows as f32);
            // Measured just inside the edge, where a sphere's pole still has a tangent.
            let inside = uv.clamp(Vec2::splat(1e-3), Vec2::splat(1.0 - 1e-3));
            let slope = |axis: Vec2| point(inside + axis * 1e-3) - point(inside - axis * 1e-3);
            MeshVertex {
                position: point(uv).into(),
                normal: slope(Vec2::X).cross(slope(Vec2::Y)).normalize_or_zero().into(),
                tex_coord: uv.into(),
                color: [255; 4],
            }
        };
        let grid = |columns, rows| (0..rows).flat_map(move |y| (0..columns).map(move |x| (x, y)));
        let quad = |(column, row)| {
            let (low, high) = (row * (columns + 1) + column, (row + 1) * (columns + 1) + column);
            [low, low + 1, high + 1, low, high + 1, high]
        };
        Self {
            vertices: grid(columns + 1, rows + 1).map(|(x, y)| vertex(x, y)).collect(),
            indices: grid(columns, rows).flat_map(quad).collect(),
        }
    }

    /// A sphere of radius 1.
    pub fn sphere(slices: u32, stacks: u32) -> Self {
        Self::lathe([slices, stacks], |v| vec2((v * PI).sin(), -(v * PI).cos()))
    }

    /// A `profile` of (radius, height), from its bottom at 0 to its top at 1, turned about Y.
    pub fn lathe(grid: [u32; 2], profile: impl Fn(f32) -> Vec2) -> Self {
        Self::surface(grid, |uv| {
            let ((sin, cos), edge) = ((uv.x * TAU).sin_cos(), profile(uv.y));
            vec3(edge.x * sin, edge.y, edge.x * cos)
        })
    }

    /// A cube from -1 to 1.
    pub fn cube() -> Self {
        let face = |normal: Vec3| {
            let up = if normal.y == 0.0 { Vec3::Y } else { Vec3::Z };
            let right = up.cross(normal);
            Self::surface([1, 1], |uv| {
                normal + right * (uv.x * 2.0 - 1.0) + up * (uv.y * 2.0 - 1.0)
            })
        };
        Vec3::AXES
            .into_iter()
            .flat_map(|axis| [axis, -axis])
            .map(face)
            .fold(Self::default(), Self::join)
    }

    /// A trefoil knot that fits a sphere of radius 1.
    pub fn knot(segments: u32, sides: u32) -> Self {
        let path = |u: f32| {
            let turn = |times: f32| Vec2::from_angle(times * TAU * u);
            (turn(-1.0) * 0.28 + turn(2.0) * 0.56).extend(turn(3.0).y * 0.3)
        };
        Self::surface([segments, sides], |uv| {
            let along = (path(uv.x + 0.01) - path(uv.x - 0.01)).normalize();
            let outward = along.cross(Vec3::Z).normalize();
            let (sin, cos) = (uv.y * TAU).sin_cos();
            path(uv.x) + (outward * cos + outward.cross(along) * sin) * 0.16
        })
    }

    /// Both shapes as one.
    pub fn join(mut self, other: Self) -> Self {
        let first = self.vertices.len() as u32;
        self.indices.extend(other.indices.iter().map(|index| first + index));
        self.vertices.extend(other.vertices);
        self
    }

    /// Moved, turned or stretched.
    pub fn transformed(self, matrix: Mat4) -> Self {
        let for_normals = matrix.inverse().transpose();
        self.each(|vertex| {
            vertex.position = matrix.transform_point3(vertex.position.into()).into();
            let normal = for_normals.transform_vector3(vertex.normal.into());
            vertex.normal = normal.normalize_or_zero().into();
        })
    }

    /// With its texture repeated.
    pub fn tiled(self, repeats: Vec2) -> Self {
        self.each(|vertex| vertex.tex_coord = (Vec2::from(vertex.tex_coord) * repeats).into())
    }

    /// With a colour for each vertex.
    pub fn painted(self, color: impl Fn(&MeshVertex) -> Vec4) -> Self {
        self.each(|vertex| vertex.color = crate::textures::to_bytes(color(vertex)))
    }

    /// With sunlight baked into its colours, for scenes that leave lighting off.
    pub fn shaded(self) -> Self {
        let sun = vec3(0.4, 0.75, 0.55).normalize();
        self.painted(|vertex| {
            let light = 0.68 + 0.32 * sun.dot(vertex.normal.into());
            Vec4::from(vertex.color.map(f32::from)) / 255.0 * Vec3::splat(light).extend(1.0)
        })
    }

    /// Ready for `draw_mesh`.
    pub fn mesh(&self) -> Result<Mesh, Error> {
        Mesh::new(Primitive::Triangles, &self.vertices, &self.indices)
    }

    fn each(mut self, change: impl FnMut(&mut MeshVertex)) -> Self {
        self.vertices.iter_mut().for_each(change);
        self
    }
}

/// For each of `positions`, the mean direction of the `triangles` around it.
pub fn smooth_normals(
    positions: &[Vec3],
    triangles: impl Iterator<Item = [usize; 3]>,
) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; positions.len()];
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| positions[corner]);
        corners.into_iter().for_each(|corner| sums[corner] += (b - a).cross(c - a));
    }
    sums.into_iter().map(Vec3::normalize_or_zero).collect()
}
