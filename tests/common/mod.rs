//! Draws the same calls with the layer and with the driver's own fixed function.
//!
//! ```ignore
//! common::assert_matches_driver([32, 32], |gl| {
//!     gl.color3f(1.0, 0.5, 0.0);
//!     gl.rectf(-0.5, -0.5, 0.5, 0.5);
//! });
//! ```
//!
//! [`Gl`] has the methods of `fixedgl::Context`; each is one line in `calls/`. For anything else,
//! [`Reference::raw`] gives the driver's functions.

#![allow(dead_code, unused_imports, reason = "each test binary uses a part")]

mod apis;
mod calls;
pub mod capped;
mod driver_calls;
mod picture;
mod reference;

pub use apis::apis;
pub use calls::{Gl, Pointer};
pub use driver_calls::{DriverCalls, counting};
pub use gl_bindings as c;
pub use picture::{Picture, TOLERANCE};
pub use reference::Reference;

use fixedgl::{Api, Headless};

/// A new layer. Without a GL driver the test fails.
pub fn layer([width, height]: [u32; 2], api: Api) -> Headless {
    Headless::new(width, height, api).unwrap_or_else(|error| panic!("{error}"))
}

/// Runs `test` on a new layer of each back end.
pub fn on_each_api(size: [u32; 2], mut test: impl FnMut(&mut Headless)) {
    for api in apis() {
        println!("on {api:?}");
        test(&mut layer(size, api));
    }
}

/// What the driver's compatibility profile makes of `scene`, which must leave no error.
#[track_caller]
pub fn driver_picture(size: [u32; 2], scene: impl FnOnce(&mut dyn Gl)) -> Picture {
    let mut reference = Reference::new(size);
    let gl: &mut dyn Gl = &mut reference;
    scene(gl);
    assert_eq!(gl.error(), None, "the driver refused a call");
    reference.picture()
}

/// What a new layer makes of `scene`, which must leave no error.
#[track_caller]
pub fn layer_picture(size: [u32; 2], api: Api, scene: impl FnOnce(&mut Headless)) -> Picture {
    let mut gl = layer(size, api);
    scene(&mut gl);
    assert_eq!(gl.get_error(), None, "on {api:?}");
    Picture::of(&mut gl)
}

/// Plays `scene` on the driver and on both back ends, and requires pictures within [`TOLERANCE`]
/// of the driver's, which is returned. A blank picture fails, since it would prove nothing.
#[track_caller]
pub fn assert_matches_driver(size: [u32; 2], scene: impl Fn(&mut dyn Gl)) -> Picture {
    let expected = driver_picture(size, &scene);
    assert!(!expected.is_blank(), "the scene draws nothing");
    for api in apis() {
        let picture = layer_picture(size, api, |gl| scene(&mut **gl));
        picture.assert_near(&expected, &format!("{api:?} against the driver"));
    }
    expected
}
