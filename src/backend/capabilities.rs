//! What the driver can do, asked once.

use super::driver::Driver;
use crate::vocabulary::{Capabilities, Error, Features, ImageSupport, Quirks};
use glow::HasContext;

impl Capabilities {
    pub(super) fn query(driver: &Driver) -> Result<Self, Error> {
        let gl = driver.gl();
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
            let quirks = quirks_of(&renderer, &gl.get_parameter_string(glow::VERSION));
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
                images: ImageSupport::query(gl),
                features: Features {
                    embedded,
                    quirks,
                    persistent_maps: !embedded
                        && ((major, minor) >= (4, 4)
                            || gl.supported_extensions().contains("GL_ARB_buffer_storage")),
                    object_window: window,
                    #[cfg(feature = "shaders")]
                    varying_floats: count(glow::MAX_FRAGMENT_INPUT_COMPONENTS)
                        .min(count(glow::MAX_VERTEX_OUTPUT_COMPONENTS).saturating_sub(4))
                        as usize,
                    uniform_alignment: alignment,
                    window_extent: 1
                        << max_viewport[0].min(max_viewport[1]).clamp(1, 1 << 14).ilog2(),
                    max_line_width: widest(glow::ALIASED_LINE_WIDTH_RANGE),
                    max_smooth_line_width: if embedded {
                        0.0
                    } else {
                        widest(glow::SMOOTH_LINE_WIDTH_RANGE)
                    },
                },
            })
        }
    }
}

/// The one place where a driver is known by its name.
fn quirks_of(renderer: &str, version: &str) -> Quirks {
    let llvmpipe = renderer.starts_with("llvmpipe");
    let software = llvmpipe || renderer.starts_with("softpipe");
    let mesa = version.split_once("Mesa ").and_then(|(_, it)| it.split('.').next()?.parse().ok());
    Quirks {
        rasterises_at_flush: llvmpipe,
        overlooks_swizzles: llvmpipe,
        maps_plain_memory: software,
        clears_hide_flips: mesa.is_some() && !cfg!(target_family = "wasm"),
        hardens_smooth_points: software,
        reads_depths: mesa.is_some() && !cfg!(target_family = "wasm"),
        divides_directions: mesa.is_some_and(|major: u32| major <= 22),
        // Emscripten's own emulation, whose pictures ported programs expect, cuts 2D quads as they do.
        cuts_quads_by_state: llvmpipe || cfg!(target_os = "emscripten"),
    }
}
