//! What happens when memory runs out. Each test runs in a process of its own, under a cap.
#![cfg(target_os = "linux")]

use crate::common::{Picture, layer};
use crate::scenes::*;
use fixedgl::*;

const MIB: usize = 1 << 20;

/// Runs `test` with about 64 MiB of address space free, after `warm` has compiled its shaders.
fn with_little_memory(warm: LayerCalls, test: impl FnOnce(&mut Headless)) {
    if crate::common::capped::ran_under_a_cap() {
        return;
    }
    let gl = &mut layer(SIZE, Api::Core);
    assert_usable(gl);
    paint(&mut **gl, WHITE);
    warm(gl);
    gl.clear(ClearMask::COLOR);
    gl.finish();
    let mut ballast = Vec::with_capacity(1000);
    while let Ok(block) = bytemuck::try_zeroed_vec::<u8>(32 * MIB) {
        ballast.push(block);
    }
    ballast.truncate(ballast.len() - 2);
    test(gl);
}

#[test]
fn a_list_that_does_not_fit_leaves_the_old_one() {
    with_little_memory(
        |_| (),
        |gl| {
            gl.new_list(1, ListMode::Compile);
            quad(&mut **gl, WHOLE);
            gl.end_list();
            let fillings: [LayerCalls; 2] =
                [|gl| gl.vertex2f(0.0, 0.0), |gl| gl.scalef(1.0, 1.0, 1.0)];
            for fill in fillings {
                gl.new_list(1, ListMode::Compile);
                gl.begin(Primitive::Points);
                let refusal = (0..20_000_000).find_map(|_| {
                    fill(gl);
                    gl.get_error()
                });
                gl.end_list();
                assert_eq!(refusal.map(|it| it.kind), Some(ErrorKind::OutOfMemory));
            }
            gl.call_list(1);
            Picture::of(gl).assert_pixel(5, 5, WHITE);
        },
    );
}

#[test]
fn buffers_and_names_that_do_not_fit_are_refused() {
    with_little_memory(
        |_| (),
        |gl| {
            gl.buffer_zeroed(1, 512 * MIB, BufferUsage::StaticDraw);
            assert_refused(gl, ErrorKind::OutOfMemory);
            assert_eq!(gl.gen_lists(1 << 24), 0);
            assert_refused(gl, ErrorKind::OutOfMemory);
            gl.enable(Capability::Map2Vertex3);
            gl.eval_mesh2(PolygonMode::Point, 0..=5000, 0..=5000);
            assert_refused(gl, ErrorKind::OutOfMemory);
            assert_usable(gl);
        },
    );
}

#[test]
fn a_block_larger_than_the_memory_is_drawn_whole() {
    with_little_memory(
        |_| (),
        |gl| {
            gl.begin(Primitive::Triangles);
            (0..2_400_000).for_each(|_| gl.vertex2f(5.0, 5.0));
            [[-1, -1], [3, -1], [-1, 3]].into_iter().for_each(|corner| gl.vertex2iv(corner));
            gl.end();
            assert_eq!(gl.get_error(), None);
            Picture::of(gl).assert_pixel(5, 5, WHITE);
        },
    );
}

#[test]
fn a_wireframe_on_the_cpu_is_shaded_in_pieces() {
    fn culled_outlines(gl: &mut Context) {
        gl.polygon_mode(Face::FrontAndBack, PolygonMode::Line);
        gl.enable(Capability::CullFace);
        quad(gl, [-0.5, -0.5, 0.5, 0.5]);
    }
    with_little_memory(culled_outlines, |gl| {
        let mut corners = vec![[0_i16; 2]; 400_000];
        corners.extend([[-1, -1], [1, -1], [1, 1], [-1, 1]]);
        gl.scalef(0.6, 0.6, 1.0);
        gl.draw_arrays(
            Primitive::Quads,
            &Arrays::new().vertex(Array::new(&corners)),
            0,
            corners.len(),
        );
        assert_eq!(gl.get_error(), None);
        assert!(Picture::of(gl).coverage() > 60);
    });
}

#[test]
fn images_that_do_not_fit_are_refused() {
    const SIDE: u32 = 8192;
    let bits = vec![0x55; (SIDE * SIDE / 8) as usize];
    let indices = Pixels::new(PixelFormat::ColorIndex, PixelType::Bitmap, &bits);
    let colors = vec![0; 4 * (SIDE * SIDE) as usize];
    let (flat, size) = (TextureTarget::Texture2D, [SIDE; 2]);
    let calls: [&dyn Fn(&mut Context); 6] = [
        &|gl| gl.tex_image_2d(flat, 0, InternalFormat::Rgba, size, indices),
        &|gl| gl.draw_pixels(size, indices),
        &|gl| gl.copy_pixels([0, 0], size, CopyType::Depth),
        &|gl| _ = gl.read_rgba([0, 0], size),
        &|gl| {
            gl.new_list(1, ListMode::Compile);
            gl.draw_pixels(size, Pixels::rgba(&colors));
            gl.end_list();
        },
        &|gl| {
            gl.bind_renderbuffer(1);
            gl.renderbuffer_storage(InternalFormat::Rgba8, size, 0);
        },
    ];
    let large = &mut layer([4096; 2], Api::Core);
    with_little_memory(
        |_| (),
        |gl| {
            large.accum(AccumOp::Add, 0.5);
            assert_refused(large, ErrorKind::OutOfMemory);
            for call in calls {
                call(gl);
                assert_refused(gl, ErrorKind::OutOfMemory);
            }
            assert_usable(gl);
        },
    );
}
