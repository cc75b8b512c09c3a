//! What a back end can do, as plain data.

use super::image_support::ImageSupport;

/// The limits and abilities that depend on the driver. The rest are in [`limits`](crate::limits).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Capabilities {
    /// The name of the driver's renderer.
    pub renderer: String,
    /// The driver's version string.
    pub version: String,
    /// The longest side of a 1D or 2D texture.
    pub max_texture_size: u32,
    /// The longest side of a 3D texture.
    pub max_3d_texture_size: u32,
    /// The longest side of a cube map.
    pub max_cube_map_size: u32,
    /// The highest degree of anisotropic filtering; 1 if there is none.
    pub max_anisotropy: f32,
    /// The largest width and height of the viewport.
    pub max_viewport: [i32; 2],
    /// The largest point.
    pub max_point_size: f32,
    /// The bits of precision in a vertex's place within a pixel.
    pub subpixel_bits: u32,
    /// Whether the driver has a logic op. If not, the layer emulates it, which is far slower.
    pub logic_op: bool,
    /// Whether the driver's occlusion queries can count. If not, likewise.
    pub sample_counts: bool,
    /// Its formats, and its limits for framebuffer objects.
    pub images: ImageSupport,
    pub(crate) features: Features,
}

/// What the code above the back end goes by.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Features {
    /// GLES or WebGL.
    pub embedded: bool,
    pub quirks: Quirks,
    /// Whether a buffer can stay mapped while it is drawn from.
    pub persistent_maps: bool,
    /// The length of the shaders' array of object entries.
    pub object_window: usize,
    /// The floats that can pass between the stages.
    #[cfg(feature = "shaders")]
    pub varying_floats: usize,
    /// What a uniform block's start must be a multiple of, in `vec4`s.
    pub uniform_alignment: usize,
    /// The side of the viewport for window coordinates. A power of two keeps the mapping exact.
    pub window_extent: i32,
    pub max_line_width: f32,
    /// 0 where there are no smooth lines.
    pub max_smooth_line_width: f32,
}

/// What is done differently for one driver.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Quirks {
    /// It rasterises only when flushed, on other cores than the caller's, so draws are paced.
    pub rasterises_at_flush: bool,
    /// Its own fixed function cuts a quad along one diagonal or the other, and the layer follows.
    pub cuts_quads_by_state: bool,
    /// Its mapped buffers are plain memory, which is as quick to read as to write.
    pub maps_plain_memory: bool,
    /// If a clear is the first to see a new framebuffer, the bound program keeps the way up of the old.
    pub clears_hide_flips: bool,
    /// Its own smooth points are hard discs, whose alpha grows toward the centre.
    pub hardens_smooth_points: bool,
    /// Its own fixed function divides a cube map's coordinates by q, which GL lets a driver ignore.
    pub divides_directions: bool,
    /// It takes a fragment shader that only moves its inputs about for one that copies them in order.
    /// Its linker makes such shaders of plain ones, by merging the components that it finds equal.
    pub overlooks_swizzles: bool,
    /// Even its GLES reads stencil indices, and depths that are not floats as 32-bit integers.
    pub reads_depths: bool,
}

impl Features {
    /// Whether the driver can draw such a line by itself.
    #[inline]
    pub fn draws_line(&self, width: f32, smooth: bool) -> bool {
        if smooth { width <= self.max_smooth_line_width } else { width < self.max_line_width + 0.5 }
    }
}

#[cfg(test)]
impl Features {
    /// The least that OpenGL 3.3 offers.
    pub const CORE: Self = Self {
        embedded: false,
        quirks: Quirks {
            rasterises_at_flush: false,
            cuts_quads_by_state: false,
            maps_plain_memory: false,
            clears_hide_flips: false,
            hardens_smooth_points: false,
            divides_directions: false,
            overlooks_swizzles: false,
            reads_depths: false,
        },
        persistent_maps: false,
        object_window: 1024,
        #[cfg(feature = "shaders")]
        varying_floats: 60,
        uniform_alignment: 16,
        window_extent: 4096,
        max_line_width: 1.0,
        max_smooth_line_width: 1.0,
    };
}

impl Capabilities {
    /// Whether the context is GLES or WebGL.
    pub fn is_embedded(&self) -> bool {
        self.features.embedded
    }
}

/// What a framebuffer has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FramebufferInfo {
    /// The bits of red, green, blue and alpha.
    pub color_bits: [u32; 4],
    /// The bits of depth.
    pub depth_bits: u32,
    /// The bits of stencil.
    pub stencil_bits: u32,
    /// The samples per pixel, or 0 if it is not multisampled.
    pub samples: u32,
    /// Whether it is a window with a back buffer.
    pub double_buffered: bool,
}
