//! A program that is written against `gl_generator`'s bindings, on the layer.

use fixedgl::{Api, Capability, Context, ErrorKind, Headless, ListMode};
use fixedgl_capi::{Layer, get_proc_address};
use gl_bindings::{self as gl, Gl};

const GREEN: [u8; 4] = [0, 255, 0, 255];

fn layer_on(host: &mut Headless) -> Layer {
    // SAFETY: each test keeps its host, and so its GL context, until the layer is dropped.
    Layer::new(unsafe { Context::from_glow(host.hand_over(Clone::clone)) }.unwrap())
}

fn on_layer(test: impl FnOnce(&Gl, &mut Layer)) {
    let mut host = Headless::new(8, 8, Api::Core).unwrap();
    test(&Gl::load_with(get_proc_address), &mut layer_on(&mut host));
}

fn center(raw: &Gl) -> [u8; 4] {
    let mut pixel = [0; 4];
    // SAFETY: there is room for the one pixel.
    unsafe { raw.ReadPixels(4, 4, 1, 1, gl::RGBA, gl::UNSIGNED_BYTE, pixel.as_mut_ptr().cast()) };
    pixel
}

#[test]
fn raw_calls_are_batched() {
    on_layer(|raw, layer| {
        let corners = [[-1.0_f32, -1.0], [3.0, -1.0], [-1.0, 3.0]];
        // SAFETY: the array outlives the draws, and holds their three vertices.
        unsafe {
            raw.Color4ubv(GREEN.as_ptr());
            raw.EnableClientState(gl::VERTEX_ARRAY);
            raw.VertexPointer(2, gl::FLOAT, 0, corners.as_ptr().cast());
            (0..100).for_each(|_| raw.DrawArrays(gl::TRIANGLES, 0, 3));
        }
        assert_eq!(layer.end_frame().draw_calls, 1);
        assert_eq!(center(raw), GREEN);
    });
}

#[test]
fn both_kinds_of_call_share_a_block_a_list_and_the_error() {
    on_layer(|raw, layer| {
        layer.with(|gl| gl.new_list(1, ListMode::Compile));
        // SAFETY: these take no pointers.
        unsafe {
            raw.Begin(gl::TRIANGLES);
            layer.with(|gl| gl.color3f(0.0, 1.0, 0.0));
            raw.Vertex2i(-1, -1);
            layer.with(|gl| gl.vertex2f(3.0, -1.0));
            raw.Vertex2d(-1.0, 3.0);
            raw.End();
            raw.EndList();
            raw.CallList(1);
            assert_eq!(center(raw), GREEN);

            layer.with(Context::pop_matrix);
            assert_eq!(raw.GetError(), gl::STACK_UNDERFLOW);
            raw.Enable(0x1234);
        }
        assert_eq!(layer.with(Context::get_error).unwrap().kind, ErrorKind::InvalidEnum);
    });
}

#[test]
fn raw_calls_never_reach_a_layer_that_is_lent_or_gone() {
    let (mut host, raw) =
        (Headless::new(8, 8, Api::Core).unwrap(), Gl::load_with(get_proc_address));
    // SAFETY: it takes no pointers.
    let enable_fog = || unsafe { raw.Enable(gl::FOG) };
    let (mut first, second) = (layer_on(&mut host), layer_on(&mut host));
    first.with(|_| {
        enable_fog();
        drop(second);
    });
    enable_fog();
    assert!(!first.with(|gl| gl.state().is_enabled(Capability::Fog)));
    first.make_current();
    enable_fog();
    assert!(first.with(|gl| gl.state().is_enabled(Capability::Fog)));
}
