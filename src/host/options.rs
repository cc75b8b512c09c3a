//! What a window is asked to be, and the driver's configuration that comes nearest.

use std::cmp::Reverse;

use glutin::config::{ColorBufferType, Config, ConfigTemplateBuilder};
use glutin::prelude::*;

use super::native::Api;

/// How [`Window::with_options`](crate::Window::with_options) opens a window.
///
/// ```no_run
/// use fixedgl::{Window, WindowOptions};
///
/// let options = WindowOptions { samples: 4, fullscreen: true, ..WindowOptions::default() };
/// let mut gl = Window::with_options("Game", 1280, 720, options)?;
/// gl.grab_pointer(true);
/// # Ok::<(), fixedgl::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WindowOptions {
    /// The kind of GL. Core by default.
    pub api: Api,
    /// Whether a swap waits for the screen. It does by default.
    pub vsync: bool,
    /// Samples to a pixel, for antialiasing; 0 by default. The window gets the nearest count that
    /// the driver has, which [`framebuffer_info`](crate::Context::framebuffer_info) tells.
    pub samples: u8,
    /// Whether it starts out covering its screen. Not by default.
    pub fullscreen: bool,
}

impl Default for WindowOptions {
    fn default() -> Self {
        Self { api: Api::Core, vsync: true, samples: 0, fullscreen: false }
    }
}

/// The least that a configuration must have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Request {
    depth_and_stencil: bool,
    samples: u8,
}

impl Request {
    /// What to ask for, until the driver agrees.
    ///
    /// Most platforms list all that they have, and [`best`] chooses. macOS `makes_to_order` just one.
    pub fn in_turn(samples: u8, makes_to_order: bool) -> impl Iterator<Item = Self> {
        let powers = [16, 8, 4, 2, 0].into_iter().filter(move |&count| count <= samples);
        let orders = powers.map(|samples| Self { depth_and_stencil: true, samples });
        let anything = Self { depth_and_stencil: false, samples: 0 };
        orders.filter(move |_| makes_to_order).chain([anything])
    }

    pub fn template(self) -> ConfigTemplateBuilder {
        let [alpha, depth, stencil] = if self.depth_and_stencil { [8, 24, 8] } else { [0; 3] };
        let template = ConfigTemplateBuilder::new().with_alpha_size(alpha);
        let template = template.with_depth_size(depth).with_stencil_size(stencil);
        if self.samples == 0 { template } else { template.with_multisampling(self.samples) }
    }
}

/// The one that is most like the headless framebuffer, with about so many `samples`.
pub(super) fn best(configs: impl Iterator<Item = Config>, samples: u8) -> Option<Config> {
    let rgb8 = ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 };
    // The weightiest point comes first.
    configs.min_by_key(|config| {
        Reverse((
            config.hardware_accelerated(),
            config.color_buffer_type() == Some(rgb8),
            config.depth_size() >= 24,
            config.stencil_size() >= 8,
            (config.num_samples() > 1) == (samples > 1),
            Reverse(config.num_samples().abs_diff(samples)),
            // Under a compositor, such a window shows the desktop through whatever was blended.
            config.supports_transparency() != Some(true),
            config.alpha_size() >= 8,
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_configuration_made_to_order_is_asked_for_depth_and_stencil_first() {
        let asked = |samples, makes_to_order| {
            let requests = Request::in_turn(samples, makes_to_order);
            Vec::from_iter(requests.map(|request| (request.depth_and_stencil, request.samples)))
        };
        assert_eq!(asked(0, true), [(true, 0), (false, 0)]);
        assert_eq!(asked(6, true), [(true, 4), (true, 2), (true, 0), (false, 0)]);
        assert_eq!(asked(6, false), [(false, 0)]);
    }
}
