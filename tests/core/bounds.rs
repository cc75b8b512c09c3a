//! Safe Rust cannot make the layer read out of bounds, and each stated limit is the real one.

use crate::common::{Picture, on_each_api};
use crate::routes::Model;
use crate::scenes::*;
use fixedgl::ErrorKind::*;
use fixedgl::*;

const TRIANGLES: Primitive = Primitive::Triangles;
const CORNERS: [[f32; 2]; 3] = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]];

/// Requires each call to be refused and to draw nothing, at once and while a list is compiled.
#[track_caller]
fn assert_all_refused(setup: LayerCalls, calls: &[fn(&mut Context)]) {
    on_each_api(SIZE, |gl| {
        setup(gl);
        for (index, call) in calls.iter().enumerate() {
            call(gl);
            assert!(gl.get_error().is_some(), "call {index} passed");
            gl.new_list(1, ListMode::Compile);
            call(gl);
            gl.end_list();
            gl.call_list(1);
            assert!(gl.get_error().is_some(), "call {index} passed in a list");
        }
        assert!(Picture::of(gl).is_blank());
        assert_usable(gl);
    });
}

fn corners() -> Arrays<'static> {
    Arrays::new().vertex(Array::new(&CORNERS))
}

#[test]
fn short_arrays_and_wild_indices_are_refused() {
    fn strided(stride: usize) -> Arrays<'static> {
        Arrays::new().vertex(Array::strided(
            ArraySource::Client(bytemuck::cast_slice(&CORNERS)),
            2,
            Scalar::Float,
            stride,
        ))
    }
    assert_all_refused(
        |_| (),
        &[
            |gl| gl.draw_arrays(TRIANGLES, &corners(), 0, 4),
            |gl| gl.draw_arrays(TRIANGLES, &corners(), 1, 3),
            |gl| gl.draw_arrays(TRIANGLES, &corners(), usize::MAX, 3),
            |gl| gl.draw_arrays(TRIANGLES, &corners(), 2, usize::MAX),
            |gl| gl.draw_arrays(TRIANGLES, &corners().color(Array::new(&[RED; 2])), 0, 3),
            |gl| gl.draw_arrays(TRIANGLES, &corners().color(Array::new(&[[0_u8; 2]; 9])), 0, 3),
            |gl| gl.draw_arrays(TRIANGLES, &strided(9), 0, 3),
            |gl| gl.draw_arrays(TRIANGLES, &strided(usize::MAX / 2 + 1), 0, 3),
            |gl| gl.draw_elements(TRIANGLES, &corners(), &[0_u8, 1, 3][..]),
            |gl| gl.draw_elements(TRIANGLES, &corners(), &[0, 1, 2, u16::MAX][..]),
            |gl| gl.draw_elements(TRIANGLES, &corners(), &[0, u32::MAX, 2][..]),
            |gl| gl.array_element(&corners(), 3),
            |gl| gl.array_element(&corners(), usize::MAX),
        ],
    );
}

#[test]
fn short_missing_and_mapped_buffers_are_refused() {
    fn buffered(name: u32, offset: usize) -> Arrays<'static> {
        let source = ArraySource::Buffer { name, offset };
        Arrays::new().vertex(Array::strided(source, 2, Scalar::Float, 0))
    }
    fn indexed(gl: &mut Context, indices: (u32, usize), count: usize) {
        gl.draw_buffered_elements(
            TRIANGLES,
            &buffered(1, 0),
            indices,
            IndexType::UnsignedShort,
            count,
        );
    }
    assert_all_refused(
        |gl| {
            (1..=2).for_each(|name| gl.buffer_data(name, &CORNERS, BufferUsage::StaticDraw));
            gl.buffer_data(3, &[0_u16, 1, 2, 3], BufferUsage::StaticDraw);
            std::mem::forget(gl.map_buffer(2).unwrap());
        },
        &[
            |gl| gl.draw_arrays(TRIANGLES, &buffered(1, 1), 0, 3),
            |gl| gl.draw_arrays(TRIANGLES, &buffered(1, usize::MAX), 0, 3),
            |gl| gl.draw_arrays(TRIANGLES, &buffered(1, 0), 0, 3000),
            |gl| gl.draw_arrays(TRIANGLES, &buffered(2, 0), 0, 3),
            |gl| gl.draw_arrays(TRIANGLES, &buffered(9, 0), 0, 3),
            |gl| indexed(gl, (3, 2), 3),
            |gl| indexed(gl, (3, 0), 5),
            |gl| indexed(gl, (3, 0), usize::MAX),
            |gl| indexed(gl, (3, usize::MAX), 3),
            |gl| gl.buffer_sub_data(1, 21, &[0_u32]),
            |gl| gl.buffer_sub_data(1, usize::MAX, &[0_u32]),
            |gl| gl.buffer_zeroed(1, limits::BUFFER_BYTES + 1, BufferUsage::StaticDraw),
            |gl| _ = gl.get_buffer_sub_data(1, 0, &mut [0; 25]),
        ],
    );
}

#[test]
fn short_texel_slices_and_huge_images_are_refused() {
    fn image(gl: &mut Context, level: i32, size: [u32; 2], bytes: &[u8]) {
        gl.tex_image_2d(TEXTURE_2D, level, InternalFormat::Rgba, size, Pixels::rgba(bytes));
    }
    assert_all_refused(
        |gl| image(gl, 0, [2, 2], &[255; 16]),
        &[
            |gl| image(gl, 0, [2, 2], &[0; 15]),
            |gl| image(gl, 0, [u32::MAX; 2], &[0; 16]),
            |gl| image(gl, 0, [1 << 16; 2], &[]),
            |gl| image(gl, i32::MAX, [1, 1], &[0; 4]),
            |gl| gl.tex_sub_image_2d(TEXTURE_2D, 0, [0, 0], [2, 2], Pixels::rgba(&[0; 15])),
            |gl| gl.tex_sub_image_2d(TEXTURE_2D, 0, [1, 0], [2, 2], Pixels::rgba(&[0; 16])),
            |gl| gl.tex_sub_image_2d(TEXTURE_2D, 0, [i32::MAX; 2], [2, 2], Pixels::rgba(&[0; 16])),
            |gl| _ = gl.read_pixels([0, 0], [2, 2], PixelsMut::rgba(&mut [0; 15])),
            |gl| _ = gl.read_rgba([0, 0], [u32::MAX; 2]),
        ],
    );
}

#[test]
fn a_mesh_with_an_index_out_of_range_is_refused() {
    let vertices = &Model::new(TRIANGLES, 1).vertices[..3];
    assert!(Mesh::new(TRIANGLES, vertices, &[0, 1, 2]).is_ok());
    for (vertices, wild) in [(vertices, 3), (vertices, u32::MAX), (&[], 0)] {
        assert!(Mesh::new(TRIANGLES, vertices, &[0, 1, wild]).is_err());
    }
}

#[test]
fn each_stack_is_as_deep_as_stated() {
    on_each_api(SIZE, |gl| {
        for &mode in MatrixMode::ALL {
            gl.matrix_mode(mode);
            (1..limits::MATRIX_STACK_DEPTH).for_each(|_| gl.push_matrix());
            assert_eq!(gl.get_error(), None);
            gl.push_matrix();
            assert_refused(gl, StackOverflow);
            assert_eq!(gl.matrix_depth(mode), limits::MATRIX_STACK_DEPTH);
        }
        (0..limits::ATTRIB_STACK_DEPTH).for_each(|_| gl.push_attrib(AttribMask::all()));
        assert_eq!(gl.get_error(), None);
        gl.push_attrib(AttribMask::all());
        assert_refused(gl, StackOverflow);
        assert_usable(gl);
    });
}

#[test]
fn textures_are_as_large_as_the_capabilities_say() {
    on_each_api(SIZE, |gl| {
        let largest = gl.capabilities().max_texture_size;
        let bytes = GREEN.repeat(largest as usize + 1);
        for (width, error) in [(largest, None), (largest + 1, Some(InvalidValue))] {
            gl.tex_image_2d(TEXTURE_2D, 0, InternalFormat::Rgba, [width, 1], Pixels::rgba(&bytes));
            assert_eq!(gl.get_error().map(|misuse| misuse.kind), error);
        }
    });
}

#[test]
fn a_draw_past_the_vertex_limit_is_refused() {
    let indices = vec![0_u8; limits::VERTICES_PER_DRAW + 1];
    on_each_api(SIZE, |gl| {
        gl.draw_elements(TRIANGLES, &corners(), &indices[..]);
        assert_refused(gl, OutOfMemory);
    });
}

#[test]
fn names_work_up_to_the_largest() {
    on_each_api(SIZE, |gl| {
        gl.bind_texture(TEXTURE_2D, u32::MAX);
        assert!(![0, u32::MAX].contains(&gl.gen_texture()));
        gl.new_list(u32::MAX, ListMode::Compile);
        gl.end_list();
        assert_ne!(gl.gen_lists(5), 0);
        gl.delete_lists(u32::MAX, u32::MAX);
        assert!(!gl.is_list(u32::MAX));
        assert_eq!(gl.gen_lists(u32::MAX), 0);
    });
}

#[test]
fn everything_at_once_fits_in_one_program() {
    crate::common::assert_matches_driver(SIZE, |gl| {
        for unit in 0..limits::TEXTURE_UNITS {
            gl.active_texture(unit);
            texture(gl, InternalFormat::Rgba, &[[250 - unit as u8; 4]]);
            gl.enable(Capability::TextureGenS);
            gl.matrix_mode(MatrixMode::Texture);
            gl.rotatef(30.0, 1.0, 1.0, 1.0);
            gl.multi_tex_coord4f(unit, 0.1, 0.2, 0.3, 0.4);
        }
        for index in 0..limits::LIGHTS {
            gl.enable(Capability::light(index).unwrap());
            gl.light(index, LightParameter::Position([0.1, 0.2, 3.0, 1.0].into()));
            gl.light(index, LightParameter::SpotCutoff(80.0));
        }
        for index in 0..limits::CLIP_PLANES {
            gl.enable(Capability::clip_plane(index).unwrap());
            gl.clip_plane(index, [0.0, 1.0, 0.0, 0.5 + index as f32].into());
        }
        gl.light_model(LightModel::TwoSide(true));
        gl.light_model(LightModel::ColorControl(ColorControl::SeparateSpecularColor));
        for capability in [Capability::Lighting, Capability::Fog, Capability::PolygonStipple] {
            gl.enable(capability);
        }
        quad(gl, WHOLE);
    });
}

#[test]
fn indices_know_their_range() {
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let highest = u32::MAX >> dice.u32(0..32);
        let indices: Vec<u32> = (0..dice.usize(1..20)).map(|_| dice.u32(..=highest)).collect();
        let range = |indices: &[u32]| {
            *indices.iter().min().unwrap() as usize..*indices.iter().max().unwrap() as usize + 1
        };
        assert_eq!(Indices::from(&indices).range(), range(&indices), "{indices:?}");
        let shorts: Vec<u16> = indices.iter().map(|&index| index as u16).collect();
        let widened: Vec<u32> = shorts.iter().map(|&index| index.into()).collect();
        assert_eq!(Indices::from(&shorts).range(), range(&widened), "{shorts:?}");
    }
}

#[test]
fn dropping_a_mapped_buffer_unmaps_it_and_keeps_what_was_written() {
    on_each_api(SIZE, |gl| {
        gl.buffer_data(1, &[1_u8, 2], BufferUsage::StaticDraw);
        gl.map_buffer(1).unwrap()[1] = 9;
        let mut bytes = [0; 2];
        assert_eq!((gl.get_buffer_sub_data(1, 0, &mut bytes), bytes), (Ok(()), [1, 9]));
    });
}
