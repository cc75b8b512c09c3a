//! A GL context that draws in a window.

use glutin::prelude::*;
use glutin_winit::{ApiPreference, DisplayBuilder, GlWindow};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowAttributes};

use super::desktop;
use super::native::{Native, Profile};
use super::options::{self, Request};
use crate::vocabulary::Error;

/// A window with a context, which is not yet current.
pub(super) fn open(
    attributes: &WindowAttributes,
    profile: Profile,
    samples: u8,
) -> Result<Native, Error> {
    let opened = desktop::open(|event_loop| create(event_loop, attributes, profile, samples))?;
    let (window, mut native) = opened.map_err(|error| profile.unavailable(error))?;
    native.window = Some(window);
    Ok(native)
}

fn create(
    event_loop: &ActiveEventLoop,
    attributes: &WindowAttributes,
    profile: Profile,
    samples: u8,
) -> Result<(Window, Native), Box<dyn std::error::Error>> {
    // Headless contexts use EGL, and a thread cannot go between EGL and GLX contexts.
    let preference =
        if cfg!(windows) { ApiPreference::FallbackEgl } else { ApiPreference::PreferEgl };
    let mut built = Err("nothing was asked for".into());
    for request in Request::in_turn(samples, cfg!(target_os = "macos")) {
        built = DisplayBuilder::new()
            .with_preference(preference)
            .with_window_attributes(Some(attributes.clone()))
            .build(event_loop, request.template(), |configs| {
                options::best(configs, samples).expect("a display has a config")
            });
        if built.is_ok() {
            break;
        }
    }
    let (window, config) = built?;
    let window = window.ok_or("no window was made")?;

    let handle = window.window_handle()?.as_raw();
    let mut native = Native::new(&config, &profile.attributes().build(Some(handle)))?;
    let surface = window.build_surface_attributes(Default::default())?;
    // SAFETY: the caller stores the window in `native`, where it outlives the surface.
    native.surface = Some(unsafe { native.display.create_window_surface(&config, &surface) }?);
    Ok((window, native))
}
