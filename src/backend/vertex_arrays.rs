//! Pointing a vertex array at its buffers.

use super::recording::Pointer;
use crate::geometry::{Format, Layout};
use crate::vocabulary::{GlEnum, assign, set_bits};
use glow::HasContext;

/// The pointers that read the vertex stream in `layout`.
pub(super) fn stream_pointers(layout: &Layout) -> impl Iterator<Item = Pointer> {
    let places =
        [(0, 4)].into_iter().chain(layout.slots().iter().map(|slot| (slot.offset, slot.width)));
    (0..).zip(places).map(|(location, (offset, width))| Pointer {
        buffer: None,
        is_lasting: false,
        offset: 4 * u32::from(offset),
        location,
        stride: 4 * layout.stride as u16,
        format: Format::floats(width.into()),
    })
}

/// Points the bound vertex array, which has the `enabled` locations, and gives those that it has then.
///
/// # Safety
/// The context must be current, and own the buffers.
pub(super) unsafe fn point(
    gl: &glow::Context,
    pointers: impl Iterator<Item = Pointer>,
    stream: glow::Buffer,
    enabled: u64,
) -> u64 {
    let (mut wanted, mut bound) = (0, None);
    // SAFETY: by the caller's promise.
    unsafe {
        for Pointer { buffer, offset, location, stride, format, .. } in pointers {
            if assign(&mut bound, buffer.or(Some(stream))) {
                gl.bind_buffer(glow::ARRAY_BUFFER, bound);
            }
            let (size, scalar) = (format.components.into(), format.scalar.to_gl());
            gl.vertex_attrib_pointer_f32(
                location.into(),
                size,
                scalar,
                format.normalized,
                stride.into(),
                offset as i32,
            );
            wanted |= 1 << location;
        }
        set_bits(wanted & !enabled)
            .for_each(|location| gl.enable_vertex_attrib_array(location as u32));
        set_bits(enabled & !wanted)
            .for_each(|location| gl.disable_vertex_attrib_array(location as u32));
    }
    wanted
}
