//! GPU copies of meshes, baked lists and buffer objects.
//!
//! Their owners know nothing of contexts. Each copy is filed under its owner's address, which a
//! weak reference keeps from being used again, and is freed by the first sweep after the owner goes.

use super::{Backend, exhausted};
use crate::error::Checked;
use crate::fade::scale::fade_colors;
use crate::geometry::Geometry;
use glow::HasContext;
use rustc_hash::FxHashMap;
use std::any::Any;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};

#[derive(Default)]
pub(super) struct Residents {
    copies: FxHashMap<(usize, Part), GpuCopy>,
    /// Bytes that were added since the last sweep.
    unswept: usize,
    /// One piece of faded colours.
    faded: Vec<[u8; 4]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Vertices,
    Indices,
    FadedColors,
}

struct GpuCopy {
    owner: Weak<dyn Any>,
    buffer: glow::Buffer,
    /// For faded colours: their scale, and the last submission that draws with them.
    fade: Option<(f32, u64)>,
}

/// A program that never ends a frame still gets a sweep after this many new bytes.
const SWEEP_BYTES: usize = 64 << 20;
/// Colours are faded in pieces that stay in the cache until the driver has copied them.
const FADE_CHUNK: usize = 16 << 10;

fn address<T>(owner: &Arc<T>) -> usize {
    Arc::as_ptr(owner).addr()
}

impl Backend {
    /// The copy of `bytes`, which stay the same for as long as `owner` lives.
    pub fn resident_copy<T: Any>(&mut self, owner: &Arc<T>, bytes: &[u8]) -> Checked<glow::Buffer> {
        Ok(self.copy_of(owner, Part::Vertices, bytes)?.buffer)
    }

    /// The copies of the vertices and the indices.
    pub fn resident_geometry(
        &mut self,
        geometry: &Arc<Geometry>,
    ) -> Checked<(glow::Buffer, glow::Buffer)> {
        let vertices = self.resident_copy(geometry, &geometry.bytes)?;
        let indices =
            self.copy_of(geometry, Part::Indices, bytemuck::cast_slice(&geometry.indices))?;
        Ok((vertices, indices.buffer))
    }

    /// Whether a draw that is still pending in `submission` needs the colours at another scale.
    pub fn faded_copy_is_busy(
        &self,
        geometry: &Arc<Geometry>,
        scale: f32,
        submission: u64,
    ) -> bool {
        let copy = self.residents.copies.get(&(address(geometry), Part::FadedColors));
        copy.and_then(|copy| copy.fade)
            .is_some_and(|(held, used)| held != scale && used == submission)
    }

    /// A copy of `colors` with their alpha scaled, rewritten only when the scale has changed.
    pub fn faded_copy(
        &mut self,
        geometry: &Arc<Geometry>,
        colors: &[[u8; 4]],
        scale: f32,
        submission: u64,
    ) -> Checked<glow::Buffer> {
        let copy = self.copy_of(geometry, Part::FadedColors, colors.as_flattened())?;
        let (buffer, held) = (copy.buffer, copy.fade.replace((scale, submission)));
        if held.is_none_or(|(held, _)| held != scale) {
            let (gl, faded) = (self.driver.enter(), &mut self.residents.faded);
            faded.resize(FADE_CHUNK, [0; 4]);
            // SAFETY: the context is current, and the buffer is its own and as long as `colors`.
            unsafe {
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
                for (at, originals) in colors.chunks(FADE_CHUNK).enumerate() {
                    fade_colors(originals, scale, faded);
                    let (offset, bytes) =
                        (4 * at * FADE_CHUNK, faded[..originals.len()].as_flattened());
                    gl.buffer_sub_data_u8_slice(glow::ARRAY_BUFFER, offset as i32, bytes);
                }
            }
            self.tally.bytes_uploaded += size_of_val(colors);
        }
        Ok(buffer)
    }

    fn copy_of<T: Any>(
        &mut self,
        owner: &Arc<T>,
        part: Part,
        bytes: &[u8],
    ) -> Checked<&mut GpuCopy> {
        let vacant = match self.residents.copies.entry((address(owner), part)) {
            Entry::Occupied(copy) => return Ok(copy.into_mut()),
            Entry::Vacant(vacant) => vacant,
        };
        let (target, usage) = match part {
            Part::Vertices => (glow::ARRAY_BUFFER, glow::STATIC_DRAW),
            Part::Indices => (glow::ELEMENT_ARRAY_BUFFER, glow::STATIC_DRAW),
            Part::FadedColors => (glow::ARRAY_BUFFER, glow::DYNAMIC_DRAW),
        };
        let gl = self.driver.enter();
        // SAFETY: the context is current, and the objects are its own.
        let buffer = unsafe {
            let buffer = gl.create_buffer().map_err(exhausted)?;
            gl.bind_vertex_array(Some(self.streams.loose_array));
            gl.bind_buffer(target, Some(buffer));
            gl.buffer_data_u8_slice(target, bytes, usage);
            buffer
        };
        self.tally.bytes_uploaded += bytes.len();
        self.residents.unswept += bytes.len();
        Ok(vacant.insert(GpuCopy { owner: Arc::<T>::downgrade(owner), buffer, fade: None }))
    }

    /// Whether so much has become resident that it is time for a sweep.
    #[inline]
    pub fn needs_sweep(&self) -> bool {
        self.residents.unswept > SWEEP_BYTES
    }
}

impl Residents {
    /// Frees the copies whose owners are gone. No draw may be pending.
    pub fn sweep(&mut self, gl: &glow::Context) {
        self.unswept = 0;
        self.delete_if(gl, |copy| copy.owner.strong_count() == 0);
    }

    pub fn delete(&mut self, gl: &glow::Context) {
        self.delete_if(gl, |_| true);
    }

    fn delete_if(&mut self, gl: &glow::Context, unwanted: impl Fn(&GpuCopy) -> bool) {
        for (_, copy) in self.copies.extract_if(|_, copy| unwanted(copy)) {
            // SAFETY: the context is current, and the buffer is its own.
            unsafe { gl.delete_buffer(copy.buffer) };
        }
    }
}
