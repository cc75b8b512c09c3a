//! The one place where the wanted state is compared with the open batch.
//!
//! Setters only store values and raise [`Dirty`] flags. At the start of a primitive, whatever is
//! flagged is derived again, and the batch ends only if the result really differs.

use super::{Context, Dirty};
use crate::geometry::{Diagonal, Feed, Pipeline, Raster, Supply, Topology};
use crate::shader::{self, Inputs, Needs, ShaderKey, ShaderSource, Stages};
use crate::state::{Capability, Enables, FadeMethod};

/// What the open batch was derived from.
#[derive(Default)]
pub(super) struct Prepared {
    enables: Enables,
    pub feed: Feed,
    stages: Stages,
    key: ShaderKey,
    pub needs: Needs,
    program: Option<glow::Program>,
    /// How the alpha scale is applied, if it is not 1.
    pub fade: Option<FadeMethod>,
    /// Whether the driver cannot rasterise this topology in this state.
    pub needs_software: bool,
}

/// The capabilities that only the driver's fixed state depends on.
const RASTER_ONLY: Enables = {
    use Capability::*;
    Enables::of(&[Blend, DepthTest, PolygonOffsetFill, ScissorTest, StencilTest, Dither, CullFace])
};

/// The capabilities that only the shader depends on.
const PROGRAM_ONLY: Enables = {
    use Capability::*;
    Enables::of(&[AlphaTest, ColorMaterial, ColorSum, Fog, Normalize, RescaleNormal])
        .union(Enables::span(Light0, Lighting))
        .union(Enables::span(Texture1D, TextureGenQ))
};

impl Context {
    /// Makes the recorder ready for streamed vertices of `topology`.
    #[inline]
    pub(super) fn prepare_stream(&mut self, topology: Topology, supply: Supply) {
        self.prepare(Feed { topology, supply });
        if self.dirty.contains(Dirty::OBJECT) {
            self.place_object();
        }
    }

    /// Brings everything but the object entry up to date.
    #[inline]
    pub(super) fn prepare(&mut self, feed: Feed) {
        let settled = self.dirty.difference(Dirty::OBJECT).is_empty()
            && self.prepared.feed == feed
            && self.prepared.enables == self.state.enables
            && !self.recorder.is_full();
        if !settled {
            self.derive(feed);
        }
    }

    #[inline(never)]
    pub(super) fn place_object(&mut self) {
        let fade = self.vertex_fade();
        let Self { prepared, state, matrices, .. } = self;
        self.recorder.place_object(prepared.needs.entry_len, |entry| {
            shader::write_object(entry, &prepared.needs.object, state, matrices, fade);
        });
        self.dirty.remove(Dirty::OBJECT);
    }

    #[inline(never)]
    fn derive(&mut self, feed: Feed) {
        if self.recorder.is_due()
            || self.backend.has_too_many_programs()
            || self.backend.needs_sweep()
        {
            self.rewind();
        }
        let (old, new) = (self.prepared.enables, self.state.enables);
        let refed = self.prepared.feed != feed;
        if refed || old.differs(new, const { Enables::ALL.without(PROGRAM_ONLY) }) {
            self.dirty |= Dirty::RASTER;
        }
        if refed || old.differs(new, const { Enables::ALL.without(RASTER_ONLY) }) {
            self.dirty |= Dirty::PROGRAM;
        }
        (self.prepared.enables, self.prepared.feed) = (new, feed);
        self.recorder.diagonal = Diagonal::of(&self.state);

        let mut pipeline = Pipeline { topology: feed.topology, ..*self.recorder.pipeline() };
        if self.dirty.contains(Dirty::RASTER) {
            let features = &self.backend.capabilities().features;
            pipeline.raster = self.recorder.add_raster(Raster::new(&self.state, feed, features));
            self.prepared.needs_software =
                crate::software::is_needed(&self.state, feed.topology, features);
        }
        if self.dirty.contains(Dirty::PROGRAM) {
            self.claim_textures(&mut pipeline);
            self.choose_program(&mut pipeline);
        }
        if self.dirty.intersects(Dirty::PROGRAM | Dirty::UNIFORMS) {
            let (Prepared { key, stages, .. }, state) = (&self.prepared, &self.state);
            self.recorder.add_uniforms(&mut pipeline.uniforms[0], |block| {
                shader::write_vertex_state(block, key, state);
            });
            self.recorder.add_uniforms(&mut pipeline.uniforms[1], |block| {
                shader::write_fragment_state(block, key, state, stages);
            });
        }
        self.recorder.set_pipeline(pipeline);
        self.dirty &= Dirty::OBJECT;
    }

    /// Finds the complete texture of each enabled unit, and marks it as in use.
    fn claim_textures(&mut self, pipeline: &mut Pipeline) {
        let submission = self.recorder.submission();
        pipeline.textures = Default::default();
        self.prepared.stages.clear();
        let limit = self.state.shading.stage_limit;
        for (unit, target) in self.state.enables.textured_units().filter(|used| used.0 < limit) {
            let texture = &self.textures.units[unit][target as usize];
            let mut data = texture.lock();
            if data.sampling.is_none() {
                data.sampling =
                    Some(data.describe(target, !self.backend.capabilities().is_embedded()));
                self.backend.apply_parameters(target, &mut data);
            }
            if let (Some(Some(sampling)), Some(handle)) = (&data.sampling, &data.handle) {
                self.prepared.stages.insert(unit, *sampling);
                pipeline.textures[unit] = Some((target, handle.raw()));
                if std::mem::replace(&mut data.used_in, submission) != submission {
                    self.textures.in_flight.push(texture.clone());
                }
            }
        }
    }

    fn choose_program(&mut self, pipeline: &mut Pipeline) {
        let prepared = &mut self.prepared;
        let (key, fade) = ShaderKey::new(&Inputs {
            state: &self.state,
            matrices: &self.matrices,
            stages: &prepared.stages,
            feed: prepared.feed,
            wide: self.wide,
        });
        prepared.fade = fade;
        if let Some(unit) = key.ramp_unit() {
            pipeline.textures[unit] = self.backend.ramp();
        }
        // The default key has no program yet, and a rewind may have dropped the one in use.
        if key != prepared.key || self.dirty.is_all() {
            let (program, needs) = self.backend.program(&key);
            if needs.object != prepared.needs.object {
                self.dirty |= Dirty::OBJECT;
            }
            (prepared.key, prepared.needs, prepared.program) = (key, *needs, *program);
            self.recorder.set_layout(&needs.layout);
        }
        pipeline.program = prepared.program;
        if pipeline.program.is_none() {
            let cause = "the driver refused the generated shader; see the log";
            self.report("begin", crate::ErrorKind::InvalidOperation, cause);
        }
    }

    /// The GLSL that the last primitive was drawn with.
    pub fn shader_source(&self) -> ShaderSource {
        shader::generate(&self.prepared.key, &self.backend.capabilities().features)
    }

    /// Counts a draw of `vertices`, and gives the factor for their alpha if that is how it fades.
    #[inline]
    pub(super) fn count_draw(&mut self, vertices: usize) -> Option<f32> {
        self.stats.vertices += vertices;
        let method = self.prepared.fade?;
        self.stats.fades.count(method);
        self.vertex_fade()
    }

    #[inline]
    pub(super) fn vertex_fade(&self) -> Option<f32> {
        (self.prepared.fade == Some(FadeMethod::Vertex)).then_some(self.state.shading.color_scale.w)
    }
}
