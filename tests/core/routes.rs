//! One model, and every way of submitting it.

use crate::common::Gl;
use fixedgl::glam::{Vec2, Vec3};
use fixedgl::*;

/// A way of submitting vertices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    Immediate,
    Arrays,
    Elements,
    ArrayElement,
    /// From a buffer object that has just been filled.
    FreshBuffer,
    /// From one that has been drawn often enough to be on the GPU.
    SettledBuffer,
    /// Likewise, with indices from a buffer object.
    BufferedElements,
    List,
    Mesh,
}

impl Route {
    pub const ALL: [Self; 9] = [
        Self::Immediate,
        Self::Arrays,
        Self::Elements,
        Self::ArrayElement,
        Self::FreshBuffer,
        Self::SettledBuffer,
        Self::BufferedElements,
        Self::List,
        Self::Mesh,
    ];
}

/// Sides of a [`Model`] for which lists and meshes are inlined, instanced and drawn alone.
pub const MODEL_SIDES: [usize; 3] = [3, 8, 14];

/// A bumpy, colourful, translucent sheet, as separate primitives.
pub struct Model {
    pub primitive: Primitive,
    pub vertices: Vec<MeshVertex>,
}

impl Model {
    /// A quad, or else six vertices, for each of `side` by `side` cells.
    pub fn new(primitive: Primitive, side: usize) -> Self {
        let corners: &[_] = match primitive {
            Primitive::Quads => &[[0, 0], [1, 0], [1, 1], [0, 1]],
            _ => &[[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]],
        };
        let cell = |at| corners.iter().map(move |[x, y]| [at % side + x, at / side + y]);
        let vertices = (0..side * side).flat_map(cell).map(|corner| {
            let place = Vec2::from(corner.map(|steps| steps as f32)) / side as f32;
            let wave = (5.0 * place.x + 3.0 * place.y).sin();
            let color = [place.x, place.y, 0.5 + wave / 2.0, 1.0 - place.x / 2.0];
            MeshVertex {
                position: (place * 1.7 - 0.83).extend(0.3 * wave).into(),
                normal: Vec3::new(0.5 * wave, 0.3, 1.0).normalize().into(),
                tex_coord: place.into(),
                color: color.map(|channel| (255.0 * channel) as u8),
            }
        });
        Self { primitive, vertices: vertices.collect() }
    }

    pub fn draw_immediately(&self, gl: &mut dyn Gl) {
        gl.begin(self.primitive);
        self.vertices.iter().for_each(|vertex| send(gl, vertex));
        gl.end();
    }

    /// Makes the objects that `route` needs, and returns what draws the model that way.
    pub fn load(&self, gl: &mut Context, route: Route) -> Box<dyn Fn(&mut Context) + '_> {
        let Self { primitive, ref vertices } = *self;
        let count = vertices.len();
        let indices: Vec<u32> = (0..count as u32).collect();
        let client =
            vertex_arrays(|offset| ArraySource::Client(&bytemuck::cast_slice(vertices)[offset..]));
        let name = gl.gen_buffer();
        let buffered = vertex_arrays(|offset| ArraySource::Buffer { name, offset });
        let fill = move |gl: &mut Context| gl.buffer_data(name, vertices, BufferUsage::StaticDraw);
        if matches!(route, Route::SettledBuffer | Route::BufferedElements) {
            fill(gl);
            gl.push_attrib(AttribMask::SCISSOR);
            gl.enable(Capability::ScissorTest);
            gl.scissor(0, 0, 0, 0);
            (0..3).for_each(|_| gl.draw_arrays(primitive, &buffered, 0, count));
            gl.pop_attrib();
        }
        match route {
            Route::Immediate => Box::new(|gl| self.draw_immediately(gl)),
            Route::Arrays => Box::new(move |gl| gl.draw_arrays(primitive, &client, 0, count)),
            Route::Elements => {
                Box::new(move |gl| gl.draw_elements(primitive, &client, &indices[..]))
            }
            Route::ArrayElement => Box::new(move |gl| {
                gl.begin(primitive);
                (0..count).for_each(|index| gl.array_element(&client, index));
                gl.end();
            }),
            Route::FreshBuffer => Box::new(move |gl| {
                fill(gl);
                gl.draw_arrays(primitive, &buffered, 0, count);
            }),
            Route::SettledBuffer => {
                Box::new(move |gl| gl.draw_arrays(primitive, &buffered, 0, count))
            }
            Route::BufferedElements => {
                let name = gl.gen_buffer();
                gl.buffer_data(name, &indices, BufferUsage::StaticDraw);
                Box::new(move |gl| {
                    gl.draw_buffered_elements(
                        primitive,
                        &buffered,
                        (name, 0),
                        IndexType::UnsignedInt,
                        count,
                    );
                })
            }
            Route::List => {
                let name = gl.gen_lists(1);
                gl.new_list(name, ListMode::Compile);
                self.draw_immediately(gl);
                gl.end_list();
                Box::new(move |gl| gl.call_list(name))
            }
            Route::Mesh => {
                let mesh = Mesh::new(primitive, vertices, &indices).unwrap();
                Box::new(move |gl| gl.draw_mesh(&mesh))
            }
        }
    }
}

pub fn send(gl: &mut dyn Gl, vertex: &MeshVertex) {
    let MeshVertex { position: [x, y, z], normal, tex_coord: [s, t], color } = *vertex;
    gl.color4ub(color[0], color[1], color[2], color[3]);
    gl.normal3f(normal[0], normal[1], normal[2]);
    gl.tex_coord2f(s, t);
    gl.vertex3f(x, y, z);
}

/// The fields of [`MeshVertex`] as interleaved arrays.
fn vertex_arrays<'a>(source: impl Fn(usize) -> ArraySource<'a>) -> Arrays<'a> {
    use std::mem::offset_of;
    let array =
        |offset, size, ty| Array::strided(source(offset), size, ty, size_of::<MeshVertex>());
    Arrays::new()
        .vertex(array(offset_of!(MeshVertex, position), 3, Scalar::Float))
        .normal(array(offset_of!(MeshVertex, normal), 3, Scalar::Float))
        .tex_coord(array(offset_of!(MeshVertex, tex_coord), 2, Scalar::Float))
        .color(array(offset_of!(MeshVertex, color), 4, Scalar::UnsignedByte))
}
