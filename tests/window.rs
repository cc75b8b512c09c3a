//! Windows. A process has one event loop, on one thread, so this is a single test.

use std::time::{Duration, Instant};

use fixedgl::{Api, ClearMask, Context, Error, Headless, Window, winit::dpi::PhysicalSize};

fn fill(gl: &mut Context, [red, green, blue, alpha]: [u8; 4]) {
    gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
    gl.color4ub(red, green, blue, alpha);
    gl.rectf(-1.0, -1.0, 1.0, 1.0);
}

#[test]
#[ignore = "needs a display: scripts/test-examples runs it under Xvfb"]
fn windows_draw_beside_a_headless_context_resize_and_close() {
    let [red, green, blue] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
    let mut core = Window::new("core", 64, 48, Api::Core).unwrap();
    let mut headless = Headless::new(8, 8, Api::Core).unwrap();
    let mut gles = Window::new("gles", 32, 24, Api::Gles).unwrap();
    fill(&mut core, red);
    fill(&mut headless, green);
    fill(&mut gles, blue);
    assert_eq!(core.screenshot().unwrap()[(63, 47)].0, red);
    assert_eq!(headless.screenshot().unwrap()[(7, 7)].0, green);
    assert_eq!(gles.screenshot().unwrap()[(31, 23)].0, blue);
    assert_eq!(core.swap_buffers().unwrap().draw_calls, 1);
    let buffers = core.framebuffer_info();
    assert_eq!([buffers.depth_bits, buffers.stencil_bits], [24, 8]);

    drop(gles);
    _ = core.native().request_inner_size(PhysicalSize::new(100, 80));
    let deadline = Instant::now() + Duration::from_secs(30);
    while core.size() != [100, 80] {
        assert!(core.poll() && Instant::now() < deadline, "the window was not resized");
        core.swap_buffers().unwrap();
    }
    fill(&mut core, green);
    assert!(core.screenshot().unwrap().pixels().all(|pixel| pixel.0 == green));

    drop(core);
    assert!(Window::new("again", 8, 8, Api::Core).unwrap().poll());
    let elsewhere =
        || matches!(Window::new("elsewhere", 8, 8, Api::Core), Err(Error::NoDisplay(_)));
    assert!(std::thread::spawn(elsewhere).join().unwrap());
}
