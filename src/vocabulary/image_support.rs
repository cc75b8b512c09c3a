//! What a back end can do with images and framebuffers.

/// The driver's limits and formats for textures, renderbuffers and framebuffer objects.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ImageSupport {
    /// The longest side of a renderbuffer.
    pub max_renderbuffer_size: u32,
    /// The most samples in a pixel of a renderbuffer.
    pub max_samples: u32,
    /// The most draw buffers, and likewise colour attachments.
    pub max_draw_buffers: usize,
    /// Whether there are floating-point formats. They can then be filtered and drawn into.
    pub floats: bool,
    /// Whether 32-bit floats can be blended.
    pub(crate) blends_floats: bool,
    pub(crate) unorm16: bool,
    pub(crate) swizzles: bool,
    pub(crate) s3tc: bool,
    /// Whether colours are encoded for an sRGB buffer until that is switched off.
    pub(crate) srgb_switch: bool,
    /// Whether the driver converts between any two formats, as desktop GL does.
    pub(crate) converts: bool,
}

#[cfg(test)]
impl ImageSupport {
    pub(crate) const DESKTOP: Self = Self {
        floats: true,
        blends_floats: true,
        unorm16: true,
        swizzles: true,
        s3tc: true,
        converts: true,
        ..Self::WEB
    };

    /// The least that WebGL2 offers.
    pub(crate) const WEB: Self = Self {
        max_renderbuffer_size: 2048,
        max_samples: 4,
        max_draw_buffers: 4,
        floats: false,
        blends_floats: false,
        unorm16: false,
        swizzles: false,
        s3tc: false,
        srgb_switch: false,
        converts: false,
    };
}
