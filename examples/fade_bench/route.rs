//! The five ways to submit the same triangles.

use std::mem::offset_of;
use std::rc::Rc;

use anyhow::Result;
use clap::ValueEnum;
use common::shapes::Shape;
use fixedgl::{
    Array, ArraySource, Arrays, BufferUsage, Context, IndexType, ListMode, Mesh, MeshVertex,
    Primitive::Triangles, Scalar,
};

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Route {
    /// A `Mesh`
    #[default]
    Mesh,
    /// A display list of `begin` and `end`
    List,
    /// Buffer objects for vertices and indices
    Buffer,
    /// Arrays in the program's memory
    Arrays,
    /// `begin` and `end`, in every frame
    Immediate,
}

impl Route {
    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    pub fn prepare(self, gl: &mut Context, shape: &Rc<Shape>) -> Result<Object> {
        Ok(match self {
            Self::Mesh => Object::Mesh(shape.mesh()?),
            Self::List => {
                let list = gl.gen_lists(1);
                gl.new_list(list, ListMode::Compile);
                send(gl, shape);
                gl.end_list();
                Object::List(list)
            }
            Self::Buffer => {
                let [vertices, indices] = [gl.gen_buffer(), gl.gen_buffer()];
                gl.buffer_data(vertices, &shape.vertices, BufferUsage::StaticDraw);
                gl.buffer_data(indices, &shape.indices, BufferUsage::StaticDraw);
                Object::Buffers { vertices, indices, count: shape.indices.len() }
            }
            Self::Arrays => Object::Arrays(Rc::clone(shape)),
            Self::Immediate => Object::Immediate(Rc::clone(shape)),
        })
    }
}

/// A shape, ready to be drawn by one route.
pub enum Object {
    Mesh(Mesh),
    List(u32),
    Buffers { vertices: u32, indices: u32, count: usize },
    Arrays(Rc<Shape>),
    Immediate(Rc<Shape>),
}

impl Object {
    pub fn draw(&self, gl: &mut Context) {
        match self {
            Self::Mesh(mesh) => gl.draw_mesh(mesh),
            Self::List(list) => gl.call_list(*list),
            &Self::Buffers { vertices, indices, count } => {
                let field = |offset, components, scalar| {
                    let source = ArraySource::Buffer { name: vertices, offset };
                    Array::strided(source, components, scalar, size_of::<MeshVertex>())
                };
                let arrays = Arrays::new()
                    .vertex(field(offset_of!(MeshVertex, position), 3, Scalar::Float))
                    .color(field(offset_of!(MeshVertex, color), 4, Scalar::UnsignedByte));
                gl.draw_buffered_elements(
                    Triangles,
                    &arrays,
                    (indices, 0),
                    IndexType::UnsignedInt,
                    count,
                );
            }
            Self::Arrays(shape) => {
                let arrays = Arrays::new()
                    .vertex(Array::field(&shape.vertices, |vertex| &vertex.position))
                    .color(Array::field(&shape.vertices, |vertex| &vertex.color));
                gl.draw_elements(Triangles, &arrays, &shape.indices[..]);
            }
            Self::Immediate(shape) => send(gl, shape),
        }
    }

    pub fn delete(self, gl: &mut Context) {
        match self {
            Self::List(list) => gl.delete_lists(list, 1),
            Self::Buffers { vertices, indices, .. } => {
                gl.delete_buffer(vertices);
                gl.delete_buffer(indices);
            }
            Self::Mesh(_) | Self::Arrays(_) | Self::Immediate(_) => {}
        }
    }
}

fn send(gl: &mut Context, shape: &Shape) {
    gl.begin(Triangles);
    for &index in &shape.indices {
        let MeshVertex { position, color: [red, green, blue, alpha], .. } =
            shape.vertices[index as usize];
        gl.color4ub(red, green, blue, alpha);
        gl.vertex(position);
    }
    gl.end();
}
