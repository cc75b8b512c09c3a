//! Calls that submit vertices: at once, from arrays and from lists.

use crate::common::c;
use fixedgl::*;
use std::ffi::c_void;

/// An enabled array: the arguments of `glVertexPointer` or one of its siblings.
#[derive(Clone, Copy, Debug)]
pub struct Pointer<'a> {
    pub attribute: Attribute,
    pub source: ArraySource<'a>,
    pub components: usize,
    pub scalar: Scalar,
    pub stride: usize,
}

impl<'a> Pointer<'a> {
    /// A slice with one element per vertex.
    pub fn new<T: Element>(attribute: Attribute, elements: &'a [T]) -> Self {
        let source = ArraySource::Client(bytemuck::cast_slice(elements));
        let components = size_of::<T>() / T::SCALAR.size();
        Self { attribute, source, components, scalar: T::SCALAR, stride: 0 }
    }

    /// Enables this array, after checking that the driver would find `count` elements in it.
    fn enable(&self, gl: &c::Gl, count: usize) {
        let element = self.components * self.scalar.size();
        let needed =
            count.checked_sub(1).map_or(0, |last| last * self.stride.max(element) + element);
        let at = bind(gl, c::ARRAY_BUFFER, self.source, needed);
        let (size, ty, stride) = (self.components as i32, self.scalar.to_gl(), self.stride as i32);
        let enable = |array| {
            // SAFETY: the context is current.
            unsafe { gl.EnableClientState(array) }
        };
        // SAFETY: likewise, and `with_arrays` disables the array before its bytes can go away.
        unsafe {
            match self.attribute {
                Attribute::Position => {
                    (gl.VertexPointer(size, ty, stride, at), enable(c::VERTEX_ARRAY))
                }
                Attribute::Color => (gl.ColorPointer(size, ty, stride, at), enable(c::COLOR_ARRAY)),
                Attribute::Normal => (gl.NormalPointer(ty, stride, at), enable(c::NORMAL_ARRAY)),
                Attribute::SecondaryColor => (
                    gl.SecondaryColorPointer(size, ty, stride, at),
                    enable(c::SECONDARY_COLOR_ARRAY),
                ),
                Attribute::FogCoord => {
                    (gl.FogCoordPointer(ty, stride, at), enable(c::FOG_COORD_ARRAY))
                }
                Attribute::EdgeFlag => (gl.EdgeFlagPointer(stride, at), enable(c::EDGE_FLAG_ARRAY)),
                Attribute::ColorIndex => (gl.IndexPointer(ty, stride, at), enable(c::INDEX_ARRAY)),
                generic if generic as u32 >= Attribute::Generic1 as u32 => {
                    let location = 1 + generic as u32 - Attribute::Generic1 as u32;
                    gl.VertexAttribPointer(location, size, ty, c::FALSE, stride, at);
                    ((), gl.EnableVertexAttribArray(location))
                }
                coords => {
                    gl.ClientActiveTexture(
                        c::TEXTURE0 + coords as u32 - Attribute::TexCoord0 as u32,
                    );
                    (gl.TexCoordPointer(size, ty, stride, at), enable(c::TEXTURE_COORD_ARRAY))
                }
            };
        }
    }
}

/// Binds the buffer of `source`, or none, and gives its pointer, which is good for `needed` bytes.
fn bind(gl: &c::Gl, target: u32, source: ArraySource, needed: usize) -> *const c_void {
    // SAFETY: the context is current, and the size is one integer.
    let (pointer, available) = unsafe {
        match source {
            ArraySource::Client(bytes) => {
                gl.BindBuffer(target, 0);
                (bytes.as_ptr().cast(), bytes.len())
            }
            ArraySource::Buffer { name, offset } => {
                let mut size = 0;
                gl.BindBuffer(target, name);
                gl.GetBufferParameteriv(target, c::BUFFER_SIZE, &mut size);
                (std::ptr::without_provenance(offset), (size as usize).saturating_sub(offset))
            }
        }
    };
    assert!(needed <= available, "the driver would read past the end of an array");
    pointer
}

fn with_arrays(gl: &c::Gl, pointers: &[Pointer], count: usize, draw: impl FnOnce()) {
    // SAFETY: the context is current.
    unsafe { gl.PushClientAttrib(c::CLIENT_VERTEX_ARRAY_BIT) };
    pointers.iter().for_each(|pointer| pointer.enable(gl, count));
    draw();
    // SAFETY: it still is.
    unsafe { gl.PopClientAttrib() };
}

fn arrays<'a>(pointers: &[Pointer<'a>]) -> Arrays<'a> {
    pointers.iter().fold(Arrays::new(), |arrays, it| {
        arrays.with(it.attribute, Array::strided(it.source, it.components, it.scalar, it.stride))
    })
}

calls! {
    trait GeometryCalls for |reference, gl| {
        fn begin(primitive: Primitive) { gl.Begin(primitive.to_gl()) }
        fn end() { gl.End() }
        fn vertex2f(x: f32, y: f32) { gl.Vertex2f(x, y) }
        fn vertex3f(x: f32, y: f32, z: f32) { gl.Vertex3f(x, y, z) }
        fn vertex4f(x: f32, y: f32, z: f32, w: f32) { gl.Vertex4f(x, y, z, w) }
        fn color3f(r: f32, g: f32, b: f32) { gl.Color3f(r, g, b) }
        fn color4f(r: f32, g: f32, b: f32, a: f32) { gl.Color4f(r, g, b, a) }
        fn color4ub(r: u8, g: u8, b: u8, a: u8) { gl.Color4ub(r, g, b, a) }
        fn secondary_color3f(r: f32, g: f32, b: f32) { gl.SecondaryColor3f(r, g, b) }
        fn normal3f(x: f32, y: f32, z: f32) { gl.Normal3f(x, y, z) }
        fn tex_coord2f(s: f32, t: f32) { gl.TexCoord2f(s, t) }
        fn tex_coord4f(s: f32, t: f32, r: f32, q: f32) { gl.TexCoord4f(s, t, r, q) }
        fn multi_tex_coord2f(unit: usize, s: f32, t: f32) {
            // With two numbers, Mesa would drop r and q from the block's earlier vertices.
            gl.MultiTexCoord4f(c::TEXTURE0 + unit as u32, s, t, 0.0, 1.0)
        }
        fn multi_tex_coord4f(unit: usize, s: f32, t: f32, r: f32, q: f32) {
            gl.MultiTexCoord4f(c::TEXTURE0 + unit as u32, s, t, r, q)
        }
        fn fog_coordf(distance: f32) { gl.FogCoordf(distance) }
        fn edge_flag(boundary: bool) { gl.EdgeFlag(boundary.into()) }
        fn rectf(x1: f32, y1: f32, x2: f32, y2: f32) { gl.Rectf(x1, y1, x2, y2) }

        fn draw_arrays(primitive: Primitive, pointers: &[Pointer], first: usize, count: usize) {
            with_arrays(gl, pointers, first + count, || {
                gl.DrawArrays(primitive.to_gl(), first as i32, count as i32)
            })
        } else |context| { context.draw_arrays(primitive, &arrays(pointers), first, count) }

        // With a `buffer`, the indices go through the buffer object of that name.
        fn draw_elements(
            primitive: Primitive, pointers: &[Pointer], indices: &[u8], ty: IndexType, buffer: u32
        ) {
            let mut source = ArraySource::Client(indices);
            if buffer != 0 {
                fill(gl, buffer, indices);
                source = ArraySource::Buffer { name: buffer, offset: 0 };
            }
            with_arrays(gl, pointers, Indices::from_bytes(indices, ty).range().end, || {
                let at = bind(gl, c::ELEMENT_ARRAY_BUFFER, source, indices.len());
                let count = indices.len() / ty.size();
                gl.DrawElements(primitive.to_gl(), count as i32, ty.to_gl(), at)
            })
        } else |context| {
            let (arrays, count) = (&arrays(pointers), indices.len() / ty.size());
            if buffer == 0 {
                return context.draw_elements(primitive, arrays, Indices::from_bytes(indices, ty));
            }
            context.buffer_data(buffer, indices, BufferUsage::StaticDraw);
            context.draw_buffered_elements(primitive, arrays, (buffer, 0), ty, count)
        }

        // A block with one `glArrayElement` for each of `indices`.
        fn array_elements(primitive: Primitive, pointers: &[Pointer], indices: &[usize]) {
            with_arrays(gl, pointers, indices.iter().max().map_or(0, |last| last + 1), || {
                gl.Begin(primitive.to_gl());
                indices.iter().for_each(|&index| gl.ArrayElement(index as i32));
                gl.End()
            })
        } else |context| {
            context.begin(primitive);
            indices.iter().for_each(|&index| context.array_element(&arrays(pointers), index));
            context.end()
        }

        fn draw_interleaved(primitive: Primitive, format: InterleavedFormat, vertices: &[u8]) {
            with_arrays(gl, &[], 0, || {
                let at = bind(gl, c::ARRAY_BUFFER, ArraySource::Client(vertices), 0);
                gl.InterleavedArrays(format.to_gl(), 0, at);
                gl.DrawArrays(primitive.to_gl(), 0, (vertices.len() / format.size()) as i32)
            })
        } else |context| {
            let arrays = Arrays::interleaved(format, 0, ArraySource::Client(vertices));
            context.draw_arrays(primitive, &arrays, 0, vertices.len() / format.size())
        }

        fn buffer_data(name: u32, bytes: &[u8]) { fill(gl, name, bytes) }
            else |context| { context.buffer_data(name, bytes, BufferUsage::StaticDraw) }
        fn buffer_sub_data(name: u32, offset: usize, bytes: &[u8]) {
            gl.BindBuffer(c::ARRAY_BUFFER, name);
            let (offset, len) = (offset as isize, bytes.len() as isize);
            gl.BufferSubData(c::ARRAY_BUFFER, offset, len, bytes.as_ptr().cast())
        }
        fn delete_buffer(name: u32) { gl.DeleteBuffers(1, &name) }

        fn new_list(name: u32, mode: ListMode) { gl.NewList(name, mode.to_gl()) }
        fn end_list() { gl.EndList() }
        fn call_list(name: u32) { gl.CallList(name) }
        fn call_lists(offsets: &[u32]) {
            gl.CallLists(offsets.len() as i32, c::UNSIGNED_INT, offsets.as_ptr().cast())
        }
        fn list_base(base: u32) { gl.ListBase(base) }
        fn delete_lists(first: u32, count: u32) { gl.DeleteLists(first, count as i32) }
    }
}

fn fill(gl: &c::Gl, name: u32, bytes: &[u8]) {
    // SAFETY: the context is current, and the length is the slice's.
    unsafe {
        gl.BindBuffer(c::ARRAY_BUFFER, name);
        gl.BufferData(c::ARRAY_BUFFER, bytes.len() as isize, bytes.as_ptr().cast(), c::STATIC_DRAW);
    }
}
