//! A context straight on a GPU or a software rasteriser, with no display server.

use std::sync::LazyLock;

use glutin::{
    api::egl,
    config::{ConfigSurfaceTypes, ConfigTemplateBuilder},
    display::Display,
    prelude::*,
};

use super::native::{Native, Profile};
use crate::vocabulary::Error;

/// One for each device that opens, GPUs first. They are never closed: EGL gives every thread the
/// same handle, so closing one would end the other threads' contexts.
static DISPLAYS: LazyLock<Vec<egl::display::Display>> = LazyLock::new(|| {
    let devices = egl::device::Device::query_devices().into_iter().flatten();
    // SAFETY: no native display handle is passed.
    devices
        .filter_map(|device| unsafe { egl::display::Display::with_device(&device, None) }.ok())
        .collect()
});

/// A context on the first device that has the profile.
pub(super) fn open(profile: Profile) -> Result<Native, Error> {
    let mut cause = "EGL offers no device (on Debian, install libegl1 and libgl1-mesa-dri)".into();
    for display in DISPLAYS.iter() {
        match open_on(&Display::Egl(display.clone()), profile) {
            Ok(native) => return Ok(native),
            Err(error) => cause = error.to_string(),
        }
    }
    Err(profile.unavailable(cause))
}

fn open_on(display: &Display, profile: Profile) -> glutin::error::Result<Native> {
    let api = match profile {
        Profile::Gles => glutin::config::Api::GLES3,
        Profile::Core | Profile::Compatibility => glutin::config::Api::OPENGL,
    };
    let template = ConfigTemplateBuilder::new().with_api(api);
    let template = template.with_surface_type(ConfigSurfaceTypes::empty()).build();
    // SAFETY: the template names no native window.
    let config = unsafe { display.find_configs(template) }?.next();
    let config = config.ok_or(glutin::error::ErrorKind::NotSupported("the driver lacks it"))?;
    Native::new(&config, &profile.attributes().build(None))
}
