//! Executing a recording, and keeping on the GPU what its draws refer to.

use super::pacing::Pacer;
use super::parts::{Backend, Bound};
use super::programs::Make;
use super::recording::{Draw, Recording, Stretch, VertexSource};
use super::resident::CopyKind;
use super::stream::Stream;
use super::textures::gl_target;
use super::vertex_arrays::point;
use crate::geometry::Store;
use crate::shader::{Needs, ShaderKey};
use crate::state::Rect;
use crate::vocabulary::{Checked, assign, make_room};
use glow::HasContext;
use std::ops::Range;

const VEC4: i32 = size_of::<glam::Vec4>() as i32;

impl Backend {
    /// The program for `key`, compiled now if it is new, and what it reads.
    pub fn program(&mut self, key: &ShaderKey, make: Make) -> (Option<glow::Program>, &Needs) {
        let (compiled, before) =
            (&mut self.tally.programs_compiled, &mut self.bound.pipeline.program);
        let count = *compiled;
        let found =
            self.programs.get(self.driver.gl(), key, &self.capabilities.features, make, compiled);
        *before = before.filter(|_| *compiled == count);
        found
    }

    /// A copy of `store` and its size. If there is none yet, `make` gives its bytes.
    #[inline]
    pub fn resident<B: AsRef<[u8]>>(
        &mut self,
        store: &Store,
        kind: CopyKind,
        make: impl FnOnce() -> Checked<B>,
    ) -> Checked<(glow::Buffer, usize)> {
        match self.residents.find(store, kind) {
            Some(found) => Ok(found),
            None => self.add_resident(store, kind, make()?.as_ref()),
        }
    }

    fn add_resident(
        &mut self,
        store: &Store,
        kind: CopyKind,
        bytes: &[u8],
    ) -> Checked<(glow::Buffer, usize)> {
        self.bind_loose_array();
        self.tally.bytes_uploaded += bytes.len();
        Ok((self.residents.add(self.driver.gl(), store, kind, bytes)?, bytes.len()))
    }

    /// Whether `store` has patches that its copies lack.
    pub fn is_behind(&self, store: &Store) -> bool {
        self.residents.is_behind(store)
    }

    /// Gives them those. No draw may be pending.
    pub fn patch(&mut self, store: &Store) {
        self.bind_loose_array();
        self.tally.bytes_uploaded += self.residents.patch(self.driver.gl(), store);
    }

    /// Frees the programs and copies that have fallen out of use. No draw may be pending.
    pub fn tidy(&mut self, ends_frame: bool) {
        self.programs.trim(self.driver.gl(), ends_frame);
        self.residents.sweep(self.driver.gl());
        self.forget_bindings();
    }

    /// For when an object that is bound may be deleted, or changed by a sharing context.
    pub fn forget_bindings(&mut self) {
        self.bound = Bound::default();
    }

    /// Whether more may be recorded into the streams after a submission.
    pub fn can_append(&self) -> bool {
        self.streams.is_mapped
    }

    pub fn upload(&mut self, recording: &mut Recording) {
        if !self.streams.is_mapped {
            self.bind_loose_array();
        }
        self.tally.bytes_uploaded += self.streams.upload(self.driver.gl(), recording);
    }

    /// Has the next primitive start the streams afresh. No draw may be pending.
    pub fn retire(&mut self, recording: &mut Recording) {
        self.streams.retire(self.driver.gl());
        recording.vertices.fall_due();
    }

    /// Starts the streams afresh. No draw may be pending.
    pub fn rewind(&mut self, recording: &mut Recording) {
        self.bind_loose_array();
        self.streams.rewind(self.driver.gl(), recording);
        (self.bound.pipeline.uniforms, self.bound.window) = Default::default();
    }

    /// Appends some `words` of the vertex stream to `out`, wherever the stream lives.
    pub fn read_vertices(
        &mut self,
        stream: &Stream<f32>,
        words: Range<usize>,
        out: &mut Vec<f32>,
    ) -> Checked {
        make_room(out, words.len())?;
        let start = out.len();
        match stream.readable() {
            Some(all) => out.extend_from_slice(&all[words]),
            None if words.is_empty() => {}
            None => {
                out.resize(start + words.len(), 0.0);
                let out = bytemuck::cast_slice_mut(&mut out[start..]);
                self.streams.current().vertices.read(
                    self.driver.gl(),
                    words.start * size_of::<f32>(),
                    out,
                );
            }
        }
        Ok(())
    }

    /// [`execute`](Self::execute), with what the driver lacks for it made up for. `size` gives that
    /// of the host's framebuffer.
    pub fn submit(&mut self, recording: &mut Recording, size: &dyn Fn(&Self) -> Rect) -> Checked {
        let (rasters, mut outcome) = (recording.rasters.len(), Ok(()));
        // A rehearsal goes by the draws as they came.
        if self.rehearse.is_none() {
            let movable = |program| self.programs.movable(program);
            self.regrouper.run(recording, &self.capabilities.features, &movable);
        }
        if cfg!(target_family = "wasm") {
            recording.separate_sides();
        }
        match self.rehearse {
            Some(rehearse) => outcome = rehearse(self, recording, size),
            None => self.execute(recording),
        }
        recording.rasters.truncate(rasters);
        outcome
    }

    /// Draws everything in `recording`, binding only what differs from one draw to the next.
    pub(super) fn execute(&mut self, recording: &mut Recording) {
        self.upload_atlas();
        self.upload(recording);
        let mut pacer = Pacer::new(self.capabilities.features.quirks.rasterises_at_flush);
        let (mut raster, mut unit, mut source, mut own) = (None, None, None, None);
        for draw in &recording.draws {
            let Some(program) = draw.pipeline.program else { continue };
            if assign(&mut raster, Some(draw.pipeline.raster)) {
                self.set_raster(&recording.rasters[draw.pipeline.raster as usize]);
            }
            self.bind_pipeline(draw, &mut unit);
            if assign(&mut source, Some((draw.source, draw.span.indices))) {
                self.bind_vertices(draw, recording);
            }
            let gl = self.driver.gl();
            // SAFETY: the context is current and the objects are its own. Every range was recorded
            // within a stream or a resident copy, and every index was checked against its vertices.
            unsafe {
                if draw.own.len > 0 && assign(&mut own, Some((program, draw.own))) {
                    let values = bytemuck::cast_slice(draw.own.of(&recording.own));
                    gl.uniform_4_f32_slice(self.programs.own_uniform(program), values);
                }
                pacer.issue(gl, draw);
            }
            self.tally.draw_calls += 1;
        }
    }

    /// `active` is the active texture unit, if that is known.
    #[inline]
    fn bind_pipeline(&mut self, draw: &Draw, active: &mut Option<usize>) {
        let (gl, set) = (self.driver.gl(), self.streams.current());
        let (bound, wanted) = (&mut self.bound.pipeline, &draw.pipeline);
        // SAFETY: the context is current, the objects are its own, and the ranges are within them.
        unsafe {
            if assign(&mut bound.program, wanted.program) {
                gl.use_program(wanted.program);
            }
            for (unit, wanted @ &(target, texture)) in wanted.textures.iter() {
                if bound.textures.get(unit) != Some(wanted) {
                    bound.textures.set(unit, *wanted);
                    if assign(active, Some(unit)) {
                        gl.active_texture(glow::TEXTURE0 + unit as u32);
                    }
                    gl.bind_texture(gl_target(target), Some(texture));
                }
            }
            let bind = |binding, buffer, Stretch { start, len }| {
                gl.bind_buffer_range(
                    glow::UNIFORM_BUFFER,
                    binding,
                    Some(buffer),
                    start as i32 * VEC4,
                    len as i32 * VEC4,
                );
            };
            for (binding, (bound, wanted)) in
                (0..).zip(bound.uniforms.iter_mut().zip(wanted.uniforms))
            {
                if wanted.len > 0 && assign(bound, wanted) {
                    bind(binding, set.uniforms.buffer, wanted);
                }
            }
            if let Some(start) = draw.window
                && assign(&mut self.bound.window, draw.window)
            {
                bind(
                    2,
                    set.objects.buffer,
                    Stretch { start, len: self.capabilities.features.object_window as u32 },
                );
            }
        }
    }

    #[inline]
    fn bind_vertices(&mut self, draw: &Draw, recording: &Recording) {
        let gl = self.driver.gl();
        let mut bind = |array| {
            if assign(&mut self.bound.vertex_array, array) {
                // SAFETY: the context is current, and the array is its own.
                unsafe { gl.bind_vertex_array(array) };
            }
        };
        let (pointers, constants) = match draw.source {
            VertexSource::Stream(layout) => return bind(self.streams.current().array(gl, layout)),
            VertexSource::Arrays { pointers, constants } => {
                (pointers.of(&recording.pointers), constants.of(&recording.constants))
            }
        };
        let copy = draw.span.indices.and_then(|(_, buffer)| buffer);
        // SAFETY: the context is current, and the objects are its own.
        unsafe {
            let has_indices = if let Some((array, has_indices)) =
                self.residents.array(gl, pointers, draw.span.indices.map(|_| copy))
            {
                bind(Some(array));
                has_indices
            } else {
                bind(Some(self.streams.loose_array));
                let (stream, enabled) =
                    (self.streams.current().vertices.buffer, self.streams.loose_locations);
                self.streams.loose_locations = point(gl, pointers.iter().copied(), stream, enabled);
                false
            };
            if draw.span.indices.is_some() && !has_indices {
                gl.bind_buffer(
                    glow::ELEMENT_ARRAY_BUFFER,
                    copy.or(Some(self.streams.current().indices.buffer)),
                );
            }
            // A draw from an array leaves its constant undefined, so these are always set.
            for &(location, value) in constants {
                gl.vertex_attrib_4_f32(location.into(), value.x, value.y, value.z, value.w);
            }
        }
    }

    pub(super) fn bind_loose_array(&mut self) {
        if assign(&mut self.bound.vertex_array, Some(self.streams.loose_array)) {
            // SAFETY: the context is current, and the array is its own.
            unsafe { self.driver.gl().bind_vertex_array(self.bound.vertex_array) };
        }
    }
}
