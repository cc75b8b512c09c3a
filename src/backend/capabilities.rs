//! What the driver can do, asked once.

use super::Driver;
use crate::Error;
use crate::ErrorKind::InvalidOperation;
use crate::error::Checked;
use crate::geometry::UniformLimits;
use crate::state::Capability;
use glow::HasContext;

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
    /// Whether there is a logic op.
    pub logic_op: bool,
    /// Whether occlusion queries can count.
    pub sample_counts: bool,
    pub(crate) features: Features,
    pub(crate) uniform_limits: UniformLimits,
}

/// What the code above the back end goes by.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Features {
    /// GLES or WebGL.
    pub embedded: bool,
    /// Whether the driver rasterises only when it is flushed, on other cores than the caller's.
    pub paced: bool,
    /// Whether a buffer can stay mapped while it is drawn from.
    pub persistent_maps: bool,
    /// The length of the shaders' array of object entries.
    pub object_window: usize,
    /// The side of the viewport for window coordinates. A power of two keeps the mapping exact.
    pub window_extent: i32,
    pub max_line_width: f32,
    /// 0 where there are no smooth lines.
    pub max_smooth_line_width: f32,
}

impl Features {
    /// Whether the driver can draw such a line by itself.
    #[inline]
    pub fn draws_line(&self, width: f32, smooth: bool) -> bool {
        if smooth { width <= self.max_smooth_line_width } else { width < self.max_line_width + 0.5 }
    }
}

impl Capabilities {
    pub(super) fn query(driver: &Driver) -> Result<Self, Error> {
        let gl = driver.enter();
        let glow::Version { major, minor, is_embedded: embedded, .. } = *gl.version();
        // SAFETY: the context is current, each slice is as long as its answer, and each question is
        // gated by the version or extension that has it.
        unsafe {
            let version = gl.get_parameter_string(glow::VERSION);
            if (major, minor) < if embedded { (3, 0) } else { (3, 3) } {
                return Err(Error::ContextTooOld(version));
            }
            let count = |parameter| gl.get_parameter_i32(parameter).max(0) as u32;
            let upper_end = |parameter| {
                let mut range = [1.0; 2];
                gl.get_parameter_f32_slice(parameter, &mut range);
                range[1]
            };
            let mut max_viewport = [0; 2];
            gl.get_parameter_i32_slice(glow::MAX_VIEWPORT_DIMS, &mut max_viewport);
            let anisotropic = gl
                .supported_extensions()
                .iter()
                .any(|name| name.ends_with("_texture_filter_anisotropic"));
            // A forward-compatible context reports wide lines, and then refuses them.
            let thin_only = !embedded
                && count(glow::CONTEXT_FLAGS) & glow::CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT != 0;
            let widest = |parameter| if thin_only { 1.0 } else { upper_end(parameter) };
            // Browsers translate shaders, and long arrays are slow to compile there.
            let largest_block = if cfg!(target_family = "wasm") { 16 << 10 } else { 64 << 10 };
            let window =
                count(glow::MAX_UNIFORM_BLOCK_SIZE).clamp(16 << 10, largest_block) as usize / 16;
            let alignment =
                (count(glow::UNIFORM_BUFFER_OFFSET_ALIGNMENT) as usize).div_ceil(16).max(1);
            let renderer = gl.get_parameter_string(glow::RENDERER);
            let paced = !cfg!(target_family = "wasm") && renderer.starts_with("llvmpipe");
            Ok(Self {
                renderer,
                version,
                max_texture_size: count(glow::MAX_TEXTURE_SIZE),
                max_3d_texture_size: count(glow::MAX_3D_TEXTURE_SIZE),
                max_cube_map_size: count(glow::MAX_CUBE_MAP_TEXTURE_SIZE),
                max_anisotropy: if anisotropic {
                    gl.get_parameter_f32(glow::MAX_TEXTURE_MAX_ANISOTROPY)
                } else {
                    1.0
                },
                max_viewport,
                max_point_size: upper_end(if embedded {
                    glow::ALIASED_POINT_SIZE_RANGE
                } else {
                    glow::POINT_SIZE_RANGE
                }),
                subpixel_bits: count(glow::SUBPIXEL_BITS),
                logic_op: driver.logic_op.is_some(),
                sample_counts: !embedded,
                features: Features {
                    embedded,
                    paced,
                    persistent_maps: !embedded
                        && ((major, minor) >= (4, 4)
                            || gl.supported_extensions().contains("GL_ARB_buffer_storage")),
                    object_window: window,
                    window_extent: 1
                        << max_viewport[0].min(max_viewport[1]).clamp(1, 1 << 14).ilog2(),
                    max_line_width: widest(glow::ALIASED_LINE_WIDTH_RANGE),
                    max_smooth_line_width: if embedded {
                        0.0
                    } else {
                        widest(glow::SMOOTH_LINE_WIDTH_RANGE)
                    },
                },
                uniform_limits: UniformLimits { alignment, window },
            })
        }
    }

    /// Whether the context is GLES or WebGL.
    pub fn is_embedded(&self) -> bool {
        self.features.embedded
    }

    /// Refuses a switch that the driver cannot follow and the layer cannot stand in for.
    #[inline]
    pub(crate) fn check_switch(&self, capability: Capability, on: bool) -> Checked {
        let desktop = !self.features.embedded;
        let (possible, cause) = match (capability, on) {
            (Capability::ColorLogicOp, true) => {
                (self.logic_op, "logic op needs desktop GL, attached through a loader")
            }
            (Capability::PolygonSmooth, true) => (desktop, "GLES has no smooth polygons"),
            (Capability::SampleAlphaToOne, true) => (desktop, "GLES has no alpha-to-one"),
            (Capability::Multisample, false) => (desktop, "GLES cannot switch multisampling off"),
            _ => return Ok(()),
        };
        InvalidOperation.unless(possible, cause)
    }
}
