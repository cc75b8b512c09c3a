//! Executing the recorded draws.

use super::pacing::Pacer;
use super::textures::gl_target;
use super::{Backend, raster};
use crate::GlEnum;
use crate::geometry::{Input, Inputs, Pipeline, Recorder, Source, Span};
use crate::state::assign;
use glow::HasContext;

const VEC4: usize = size_of::<glam::Vec4>();

impl Backend {
    /// Draws everything that `recorder` holds, binding only what differs from one draw to the next.
    pub fn submit(&mut self, recorder: &mut Recorder) {
        recorder.close_batch();
        if !recorder.draws.is_empty() {
            self.upload(recorder);
            self.execute(recorder);
        }
        recorder.submitted();
    }

    fn execute(&mut self, recorder: &Recorder) {
        let gl = self.driver.enter();
        let (loose_array, set) = (self.streams.loose_array, self.streams.current());
        let window_bytes = (self.capabilities.uniform_limits.window * VEC4) as i32;
        let mut pacer = Pacer::new(self.capabilities.features.paced);
        let mut bound = Pipeline { raster: u32::MAX, ..Pipeline::default() };
        let (mut source, mut window, mut active_unit, mut loose_inputs) = (None, None, None, None);

        for draw in recorder.draws.iter().filter(|draw| draw.pipeline.program.is_some()) {
            let wanted = &draw.pipeline;
            if assign(&mut bound.raster, wanted.raster) {
                let embedded = self.capabilities.features.embedded;
                raster::apply(
                    &self.driver,
                    embedded,
                    &mut self.raster,
                    &recorder.rasters[wanted.raster as usize],
                );
            }
            // SAFETY: the context is current and the objects are its own. Every range was recorded
            // within a stream or a resident copy, and every index was checked against its vertices.
            unsafe {
                if assign(&mut bound.program, wanted.program) {
                    gl.use_program(wanted.program);
                }
                for (unit, (bound, wanted)) in
                    (0..).zip(bound.textures.iter_mut().zip(wanted.textures))
                {
                    if let Some((target, texture)) = wanted
                        && assign(bound, wanted)
                    {
                        if assign(&mut active_unit, Some(unit)) {
                            gl.active_texture(glow::TEXTURE0 + unit);
                        }
                        gl.bind_texture(gl_target(target), Some(texture));
                    }
                }
                for (binding, (bound, wanted)) in
                    (0..).zip(bound.uniforms.iter_mut().zip(wanted.uniforms))
                {
                    if wanted.len > 0 && assign(bound, wanted) {
                        let [start, len] =
                            [wanted.start, wanted.len].map(|vec4s| vec4s as i32 * VEC4 as i32);
                        gl.bind_buffer_range(
                            glow::UNIFORM_BUFFER,
                            binding,
                            Some(set.uniforms.buffer),
                            start,
                            len,
                        );
                    }
                }
                if assign(&mut window, Some(draw.window)) {
                    let start = (draw.window * VEC4) as i32;
                    gl.bind_buffer_range(
                        glow::UNIFORM_BUFFER,
                        2,
                        Some(set.objects.buffer),
                        start,
                        window_bytes,
                    );
                }
                if assign(&mut source, Some(draw.source)) {
                    match draw.source {
                        Source::Stream(layout) => set.bind_array(gl, layout),
                        Source::Resident(at) => {
                            gl.bind_vertex_array(Some(loose_array));
                            let inputs = &recorder.inputs[at];
                            point_at(gl, inputs, loose_inputs.replace(inputs));
                        }
                    }
                }
                if let (Source::Resident(_), Span::Indices { buffer, .. }) =
                    (draw.source, draw.span)
                {
                    gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, buffer.or(Some(set.indices.buffer)));
                }
                self.tally.draw_calls += pacer.issue(gl, draw);
            }
        }
    }
}

/// Points the bound vertex array, which has the `old` inputs if they are known, at `inputs`.
///
/// # Safety
/// The context must be current, and own the buffers.
unsafe fn point_at(gl: &glow::Context, inputs: &Inputs, old: Option<&Inputs>) {
    for (at, input) in inputs.0.iter().enumerate() {
        let location = at as u32;
        // A streamed draw in between leaves constants undefined, so those are always set.
        let constant = matches!(input, Some(Input::Constant(_)));
        if !constant && old.is_some_and(|old| old.0[at] == *input) {
            continue;
        }
        // SAFETY: by the caller's promise.
        unsafe {
            match *input {
                Some(Input::Array { buffer, offset, stride, format }) => {
                    let (size, scalar) = (format.components.into(), format.scalar.to_gl());
                    gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
                    gl.enable_vertex_attrib_array(location);
                    gl.vertex_attrib_pointer_f32(
                        location,
                        size,
                        scalar,
                        format.normalized,
                        stride as i32,
                        offset as i32,
                    );
                }
                Some(Input::Constant(value)) => {
                    gl.disable_vertex_attrib_array(location);
                    gl.vertex_attrib_4_f32(location, value.x, value.y, value.z, value.w);
                }
                None => gl.disable_vertex_attrib_array(location),
            }
        }
    }
}
