//! Headless contexts: many at once, their sizes and their screenshots.

#[path = "common/apis.rs"]
mod apis;

use apis::apis;
use fixedgl::{
    Api, Capability, ClearMask, Context, Error, Headless, InternalFormat, MinFilter, Pixels,
    Primitive, TexParameter, TextureTarget, image,
};

/// A context whose texture 1 has this colour. Every context gives it the same name in the driver.
fn with_texture(api: Api, color: [u8; 4]) -> Headless {
    let mut gl = Headless::new(4, 4, api).unwrap();
    let target = TextureTarget::Texture2D;
    gl.bind_texture(target, 1);
    gl.tex_parameter(target, TexParameter::MinFilter(MinFilter::Nearest));
    gl.tex_image_2d(target, 0, InternalFormat::Rgba, [1, 1], Pixels::rgba(&color));
    gl.enable(Capability::Texture2D);
    gl
}

fn fill(gl: &mut Context) {
    gl.clear(ClearMask::COLOR);
    gl.rectf(-1.0, -1.0, 1.0, 1.0);
}

fn centre(gl: &mut Headless) -> [u8; 4] {
    gl.screenshot().unwrap()[(2, 2)].0
}

#[test]
fn contexts_on_one_thread_take_turns_and_outlive_each_other() {
    let color = |index: usize| [50 * index as u8, 255, 0, 255];
    let mut contexts: Vec<_> =
        (0..4).zip(apis().cycle()).map(|(index, api)| with_texture(api, color(index))).collect();
    while !contexts.is_empty() {
        contexts.iter_mut().for_each(|gl| fill(gl));
        for (index, gl) in contexts.iter_mut().enumerate().rev() {
            assert_eq!(centre(gl), color(index));
            assert_eq!(gl.read_rgba([0, 0], [1, 1]).unwrap(), color(index));
        }
        // Dropped while the first is current, whose objects it must leave alone.
        contexts.pop();
    }
}

#[test]
fn contexts_come_and_go_on_many_threads() {
    std::thread::scope(|scope| {
        for (thread, api) in (0..6).zip(apis().cycle()) {
            scope.spawn(move || {
                for round in 0..3 {
                    let color = [40 * thread, 80 * round, 255, 255];
                    let mut gl = with_texture(api, color);
                    fill(&mut gl);
                    assert_eq!(centre(&mut gl), color);
                }
            });
        }
    });
}

#[test]
fn a_resized_framebuffer_is_clear_and_drawn_on_to_its_corners() {
    for api in apis() {
        let mut gl = with_texture(api, [0, 0, 255, 255]);
        fill(&mut gl);
        gl.resize(9, 7).unwrap();
        assert!(gl.screenshot().unwrap().iter().all(|&byte| byte == 0));
        fill(&mut gl);
        let picture = gl.screenshot().unwrap();
        assert_eq!(picture.dimensions(), (9, 7));
        assert!(picture.pixels().all(|pixel| pixel.0 == [0, 0, 255, 255]));
    }
}

#[test]
fn impossible_sizes_are_refused_and_change_nothing() {
    let mut gl = with_texture(Api::Core, [255; 4]);
    fill(&mut gl);
    for [width, height] in [[0, 4], [4, 0], [1 << 20, 1], [u32::MAX, u32::MAX]] {
        assert!(matches!(Headless::new(width, height, Api::Core), Err(Error::Size { .. })));
        assert!(matches!(gl.resize(width, height), Err(Error::Size { .. })));
    }
    assert_eq!((gl.size(), centre(&mut gl)), ([4, 4], [255; 4]));
}

#[test]
fn a_png_has_its_top_row_first_and_is_opaque() {
    let mut gl = Headless::new(3, 2, Api::Core).unwrap();
    gl.color4f(1.0, 0.0, 0.0, 0.2);
    gl.rectf(-1.0, 0.0, 1.0, 1.0);
    assert_eq!(gl.screenshot().unwrap()[(0, 0)].0, [255, 0, 0, 51]);

    let path = format!("{}/top row.PNG", env!("CARGO_TARGET_TMPDIR"));
    gl.save_png(&path).unwrap();
    let saved = image::open(path).unwrap().into_rgba8();
    assert_eq!([saved[(2, 0)].0, saved[(2, 1)].0], [[255, 0, 0, 255], [0, 0, 0, 255]]);
}

#[test]
fn a_png_that_cannot_be_written_is_named() {
    let mut gl = Headless::new(1, 1, Api::Core).unwrap();
    let path = format!("{}/no such folder/shot.png", env!("CARGO_TARGET_TMPDIR"));
    assert!(gl.save_png(&path).unwrap_err().to_string().contains(&path));
}

#[test]
fn inside_a_block_a_screenshot_and_a_resize_are_refused() {
    let mut gl = Headless::new(4, 4, Api::Core).unwrap();
    gl.begin(Primitive::Triangles);
    gl.vertex2f(-1.0, -1.0);
    assert!(matches!(gl.screenshot(), Err(Error::Misuse(_))));
    assert!(matches!(gl.resize(8, 8), Err(Error::Misuse(_))));
    gl.vertex2f(3.0, -1.0);
    gl.vertex2f(-1.0, 3.0);
    gl.end();
    assert_eq!((gl.size(), centre(&mut gl)), ([4, 4], [255; 4]));
}

/// A layer that has left its thread is the one way to a context that cannot be made current.
#[test]
fn a_layer_whose_context_cannot_be_made_current_says_so_and_draws_in_no_other() {
    let mut home = with_texture(Api::Core, [255, 0, 0, 255]);
    let away: &mut Context = &mut home;
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut local = with_texture(Api::Core, [0, 255, 0, 255]);
            fill(&mut local);
            local.finish();
            away.clear(ClearMask::COLOR);
            fill(away);
            away.finish();
            assert!(away.get_error().is_some() && away.read_rgba([0, 0], [1, 1]).is_err());
            assert_eq!(centre(&mut local), [0, 255, 0, 255]);
        });
    });
    home.get_error();
    fill(&mut home);
    assert_eq!(centre(&mut home), [255, 0, 0, 255]);
}
