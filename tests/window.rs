//! Windows. A process has one event loop, on one thread, so this is a single test.

use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use fixedgl::glam::{Vec2, vec2};
use fixedgl::winit::dpi::PhysicalSize;
use fixedgl::winit::window::CursorGrabMode;
use fixedgl::{
    Api, ClearMask, Context, DrawBuffer, Error, Headless, Primitive, QueryTarget, Window,
    WindowOptions,
};

fn fill(gl: &mut Context, [red, green, blue, alpha]: [u8; 4]) {
    gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
    gl.color4ub(red, green, blue, alpha);
    gl.rectf(-1.0, -1.0, 1.0, 1.0);
}

/// Polls and swaps until `done`.
#[track_caller]
fn wait(window: &mut Window, mut done: impl FnMut(&Window) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    loop {
        assert!(window.poll());
        let is_done = done(window);
        // A new size reaches Mesa's buffers with a swap.
        window.swap_buffers().unwrap();
        if is_done {
            return;
        }
        assert!(Instant::now() < deadline, "the window never did that");
    }
}

fn xdotool(commands: &str) {
    let status = Command::new("xdotool").args(commands.split(' ')).status();
    assert!(status.expect("xdotool is installed").success(), "{commands}");
}

fn focus(window: &mut Window) {
    wait(window, |window| {
        // openbox, when new, can leave a window waiting until its next event.
        xdotool("set_desktop 0");
        window.native().is_visible() == Some(true)
    });
    xdotool(&format!("windowactivate --sync {}", u64::from(window.native().id())));
    wait(window, |window| window.native().has_focus());
}

/// What the window makes of a mouse that moves by (10, 4), twice.
fn motion(window: &mut Window) -> Vec2 {
    xdotool("mousemove_relative 10 4 mousemove_relative 10 4");
    let mut total = Vec2::ZERO;
    wait(window, |window| {
        total += window.mouse_motion();
        total.x >= 20.0
    });
    // Whatever else is on its way has come by now.
    std::thread::sleep(Duration::from_millis(100));
    assert!(window.poll());
    total + window.mouse_motion()
}

/// Full screen and the focus need one. Where one runs already, this one just leaves.
struct WindowManager(Child);

impl WindowManager {
    fn start() -> Self {
        let mut openbox = Command::new("openbox");
        openbox.args(["--startup", "echo"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut manager = Self(openbox.spawn().expect("openbox is installed"));
        // The line comes once it is ready.
        _ = manager.0.stdout.as_mut().unwrap().read(&mut [0]).unwrap();
        manager
    }
}

impl Drop for WindowManager {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
#[ignore = "needs an X display: scripts/test-examples runs it under Xvfb"]
fn windows() {
    they_draw_beside_a_headless_context_resize_and_close();
    they_have_the_samples_asked_for();
    the_front_buffer_is_a_picture_of_its_own();
    let _manager = WindowManager::start();
    full_screen_comes_and_goes();
    a_grabbed_pointer_moves_as_far_as_a_free_one();
}

fn they_have_the_samples_asked_for() {
    for (api, samples) in [(Api::Core, 0), (Api::Core, 4), (Api::Gles, 4), (Api::Core, 255)] {
        let options = WindowOptions { api, samples, vsync: false, ..WindowOptions::default() };
        let mut gl = Window::with_options("samples", 32, 32, options).unwrap();
        gl.set_vsync(true).unwrap();
        let buffers = gl.framebuffer_info();
        assert_eq!(buffers.samples > 1, samples > 0, "{options:?}");
        if api == Api::Core {
            // They are counted, since llvmpipe 22 shows only one sample of each pixel.
            gl.begin_query(QueryTarget::SamplesPassed, 1);
            fill(&mut gl, [255; 4]);
            gl.end_query();
            assert_eq!(gl.query_result(1).unwrap(), 32 * 32 * buffers.samples.max(1));
        }
        fill(&mut gl, [255; 4]);
        assert_eq!(gl.screenshot().unwrap()[(9, 9)].0, [255; 4]);
        assert_eq!([buffers.depth_bits, buffers.stencil_bits], [24, 8]);
    }
}

fn the_front_buffer_is_a_picture_of_its_own() {
    let [red, green, blue] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
    let paint = |gl: &mut Context, buffer, [r, g, b]: [u8; 3]| {
        gl.draw_buffer(buffer);
        fill(gl, [r, g, b, 255]);
    };
    let front_and_back = |gl: &mut Context| {
        [DrawBuffer::Front, DrawBuffer::Back].map(|buffer| {
            gl.read_buffer(buffer);
            <[u8; 3]>::try_from(&gl.read_rgba([5, 5], [1, 1]).unwrap()[..3]).unwrap()
        })
    };
    let gl = &mut Window::new("front", 32, 32, Api::Gles).unwrap();
    paint(gl, DrawBuffer::Back, red);
    paint(gl, DrawBuffer::Front, green);
    assert_eq!(front_and_back(gl), [green, red]);
    gl.draw_buffer(DrawBuffer::Back);
    assert_eq!(front_and_back(gl), [green, red]);
    gl.swap_buffers().unwrap();
    paint(gl, DrawBuffer::Back, blue);
    assert_eq!(front_and_back(gl), [red, blue]);
    paint(gl, DrawBuffer::FrontAndBack, green);
    gl.draw_buffer(DrawBuffer::Back);
    assert_eq!(front_and_back(gl), [green, green]);
    assert_eq!(gl.get_error(), None);
}

fn full_screen_comes_and_goes() {
    let options = WindowOptions { fullscreen: true, ..WindowOptions::default() };
    let mut gl = Window::with_options("full", 200, 150, options).unwrap();
    focus(&mut gl);
    let screen: [u32; 2] = gl.native().current_monitor().unwrap().size().into();
    for fullscreen in [true, false, true] {
        assert_eq!(gl.is_fullscreen(), fullscreen);
        wait(&mut gl, |window| window.size() == if fullscreen { screen } else { [200, 150] });
        fill(&mut gl, [0, 255, 0, 255]);
        assert!(gl.screenshot().unwrap().pixels().all(|pixel| pixel.0 == [0, 255, 0, 255]));
        gl.set_fullscreen(!fullscreen);
    }
}

fn a_grabbed_pointer_moves_as_far_as_a_free_one() {
    let mut game = Window::new("game", 200, 150, Api::Core).unwrap();
    // Before the window is on the screen, as programs do.
    game.grab_pointer(true);
    focus(&mut game);
    wait(&mut game, Window::is_pointer_grabbed);
    // Ten of these reach the window's corner, where the pointer itself stays put.
    for _ in 0..12 {
        assert_eq!(motion(&mut game), vec2(20.0, 8.0));
    }

    let mut other = Window::new("other", 50, 50, Api::Core).unwrap();
    focus(&mut other);
    wait(&mut game, |game| !game.is_pointer_grabbed());
    drop(other);
    focus(&mut game);
    wait(&mut game, Window::is_pointer_grabbed);

    game.grab_pointer(false);
    assert!(!game.is_pointer_grabbed());
    let inside = format!("mousemove --window {} 20 20", u64::from(game.native().id()));
    for (place, mode) in [
        ("mousemove 0 0", CursorGrabMode::None),
        (&inside, CursorGrabMode::None),
        (&inside, CursorGrabMode::Confined),
    ] {
        xdotool(place);
        game.native().set_cursor_grab(mode).unwrap();
        assert_eq!(motion(&mut game), vec2(20.0, 8.0), "{place}, {mode:?}");
    }
}

fn they_draw_beside_a_headless_context_resize_and_close() {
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
    core.begin(Primitive::Points);
    assert!(matches!(core.screenshot(), Err(Error::Misuse(_))));
    core.end();
    assert_eq!(core.swap_buffers().unwrap().draw_calls, 1);
    let buffers = core.framebuffer_info();
    assert_eq!([buffers.depth_bits, buffers.stencil_bits], [24, 8]);

    drop(gles);
    _ = core.native().request_inner_size(PhysicalSize::new(100, 80));
    wait(&mut core, |window| window.size() == [100, 80]);
    fill(&mut core, green);
    assert!(core.screenshot().unwrap().pixels().all(|pixel| pixel.0 == green));

    drop(core);
    assert!(Window::new("again", 8, 8, Api::Core).unwrap().poll());
    let elsewhere =
        || matches!(Window::new("elsewhere", 8, 8, Api::Core), Err(Error::NoDisplay(_)));
    assert!(std::thread::spawn(elsewhere).join().unwrap());
}
