//! Buffers and arrays: mapped ranges, fences, half floats and settled indices.

use crate::common::{Picture, on_each_api};
use fixedgl::*;
use std::time::Duration;

#[test]
fn a_mapped_range_changes_only_its_own_bytes() {
    on_each_api([1, 1], |gl| {
        gl.buffer_data(1, b"abcdefgh", BufferUsage::StreamDraw);
        let mut part = gl.map_buffer_range(1, 2, 3).unwrap();
        assert_eq!((&*part, part.range()), (&b"cde"[..], 2..5));
        part.make_ascii_uppercase();
        assert_eq!(gl.map_buffer_range(1, 0, 1).unwrap_err().kind, ErrorKind::InvalidOperation);
        drop(part);
        assert_eq!(gl.map_buffer_range(1, 8, 1).unwrap_err().kind, ErrorKind::InvalidValue);
        assert_eq!(*gl.map_buffer(1).unwrap(), *b"abCDEfgh");
    });
}

#[test]
fn a_fence_is_passed_once_the_drawing_is_done() {
    on_each_api([8, 8], |gl| {
        gl.rectf(-1.0, -1.0, 1.0, 1.0);
        let fence = gl.fence().unwrap();
        gl.draw_after_fence(fence);
        assert_eq!(gl.wait_for_fence(fence, Duration::MAX), Ok(true));
        assert_eq!(gl.wait_for_fence(fence, Duration::ZERO), Ok(true));
        assert_eq!(gl.get_error(), None);
        gl.delete_fence(fence);
        assert!(!gl.is_fence(fence) && gl.wait_for_fence(fence, Duration::ZERO).is_err());
    });
}

#[test]
fn half_floats_draw_alike_on_every_route() {
    let [minus_one, zero, half, one] = [0xBC00, 0, 0x3800, 0x3C00].map(Half);
    let triangle = [[minus_one, minus_one], [one, minus_one], [zero, one]];
    // Few vertices are converted, and many reach the GPU as they lie.
    for repeats in [1, 200] {
        on_each_api([8, 8], |gl| {
            let corners = triangle.repeat(repeats);
            let colors = vec![[one, half, zero, one]; corners.len()];
            let arrays = Arrays::new().vertex(Array::new(&corners)).color(Array::new(&colors));
            gl.draw_arrays(Primitive::Triangles, &arrays, 0, corners.len());
            let picture = Picture::of(gl);
            picture.assert_pixel(4, 2, [255, 128, 0, 255]);
            assert_eq!(picture.coverage(), 32);
        });
    }
}

#[test]
fn settled_indices_draw_vertices_that_keep_changing() {
    // Only the last two triangles have any area.
    let indices: Vec<u16> = (0..300).chain([300, 301, 302, 302, 301, 303]).collect();
    on_each_api([8, 8], |gl| {
        gl.buffer_data(2, &indices, BufferUsage::StaticDraw);
        for columns in 1..=4_u8 {
            let right = f32::from(columns) / 4.0 - 1.0;
            let mut corners = vec![[0.0_f32; 2]; 300];
            corners.extend([[-1.0, -1.0], [right, -1.0], [-1.0, 1.0], [right, 1.0]]);
            gl.buffer_data(1, &corners, BufferUsage::StreamDraw);
            let source = ArraySource::Buffer { name: 1, offset: 0 };
            let arrays = Arrays::new().vertex(Array::strided(source, 2, Scalar::Float, 0));
            let ty = IndexType::UnsignedShort;
            gl.draw_buffered_elements(
                Primitive::Triangles,
                &arrays,
                (2, 12),
                ty,
                indices.len() - 6,
            );
            assert_eq!(Picture::of(gl).coverage(), 8 * usize::from(columns));
        }
    });
}

#[test]
fn an_element_past_an_arrays_end_is_refused() {
    on_each_api([1, 1], |gl| {
        let (corners, colors) = ([[0.0_f32; 2]; 2], [[0_u8, 255, 0, 255]]);
        let arrays = Arrays::new().vertex(Array::new(&corners)).color(Array::new(&colors));
        gl.begin(Primitive::Points);
        [0, 1].into_iter().for_each(|index| gl.array_element(&arrays, index));
        gl.end();
        assert_eq!(gl.get_error().map(|it| it.kind), Some(ErrorKind::InvalidOperation));
        assert_eq!((gl.end_frame().vertices, Picture::of(gl).at(0, 0)), (1, colors[0]));
    });
}
