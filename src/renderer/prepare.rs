//! The one place where the wanted state is compared with the open batch.
//!
//! Setters only store values and raise [`Dirty`] flags. At the start of a primitive, whatever is
//! flagged is derived again, and the batch ends only if the result really differs.

use super::parts::{Dirty, Prepared, Renderer};
use crate::backend::{Pipeline, Raster};
use crate::geometry::Layout;
use crate::shader::{
    Block, Details, Feed, KeyInputs, Needs, ObjectLayout, ShaderKey, generate, list_fragment_state,
    list_object, list_vertex_state,
};
use crate::state::{Attribute, Attributes, Capability, Enables, FadeMethod, State};
use crate::texture::Sampling;
use crate::vocabulary::ErrorKind::{InvalidOperation, OutOfMemory};
use crate::vocabulary::limits::TEXTURE_UNITS;
use crate::vocabulary::{Checked, NO_MEMORY, TextureTarget, assign, set_bits};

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

/// Once materials or texture matrices have ended so many batches in a frame, they stay in the object entries.
const RESTLESS_BATCHES: usize = 16;

impl Renderer {
    /// Whether the open batch still stands for `state`, but for the object entry.
    #[inline(always)]
    pub(super) fn is_settled(&self, state: &State) -> bool {
        self.dirty.difference(Dirty::OBJECT).is_empty()
            && self.prepared.enables == state.enables
            && !self.recorder.is_full()
    }

    /// Brings everything but the object entry up to date.
    #[inline]
    pub(super) fn prepare(&mut self, state: &State, feed: Feed) -> Checked {
        if self.is_settled(state) && self.prepared.feed == feed {
            Ok(())
        } else {
            self.derive(state, feed)
        }
    }

    /// Makes the recorder ready for streamed vertices.
    #[inline]
    pub(super) fn prepare_stream(&mut self, state: &State, feed: Feed) -> Checked {
        self.prepare(state, feed)?;
        self.place_changed_object(state);
        Ok(())
    }

    /// Prepares, with room for the `words` that a layout's stride makes necessary, and `indices`.
    /// It gives false if no stream could hold them.
    #[cfg_attr(not(target_family = "wasm"), inline(always))] // A page counts its bytes.
    pub(super) fn prepare_room(
        &mut self,
        state: &State,
        feed: Feed,
        words: impl Fn(usize) -> usize,
        indices: usize,
    ) -> Checked<bool> {
        self.prepare(state, feed)?;
        let (needed, recording) = (words(self.recorder.layout.stride), &self.recorder.recording);
        if !recording.vertices.could_hold(needed) || !recording.indices.could_hold(indices) {
            return Ok(false);
        }
        if !self.recorder.has_room(needed, indices) {
            self.rewind()?;
            self.prepare(state, feed)?;
            return self
                .recorder
                .has_room(words(self.recorder.layout.stride), indices)
                .then_some(true)
                .ok_or(NO_MEMORY);
        }
        Ok(true)
    }

    #[inline(always)]
    pub(super) fn place_changed_object(&mut self, state: &State) {
        if self.dirty.contains(Dirty::PALETTE) {
            self.place_object(state);
        }
    }

    #[inline(never)]
    pub(super) fn place_object(&mut self, state: &State) {
        let (fade, layout) = (self.vertex_fade(state), &self.prepared.needs.object);
        self.recorder.place_object(|entry| {
            list_object(entry, layout, state, fade);
            if cfg!(feature = "shaders") {
                self.prepared.carried.iter().for_each(|&row| entry.vec4("carried", row));
            }
        });
        self.dirty.remove(Dirty::PALETTE);
    }

    /// Has the next primitive take the long way, whatever it is.
    pub fn forget_shortcuts(&mut self) {
        (self.block.ready_for, self.series.joint) = (None, None);
    }

    #[inline(never)]
    fn derive(&mut self, state: &State, feed: Feed) -> Checked {
        self.forget_shortcuts();
        if self.gate.needs_tidying() {
            self.tidy(false)?;
        }
        if self.recorder.is_due() {
            self.rewind()?;
            OutOfMemory.unless(!self.recorder.is_due(), "there is no memory for the streams")?;
        }
        let (old, new) = (self.prepared.enables, state.enables);
        let refed = assign(&mut self.prepared.feed, feed);
        if refed || old.differs(new, const { Enables::ALL.without(PROGRAM_ONLY) }) {
            self.dirty |= Dirty::RASTER;
        }
        if refed || old.differs(new, const { Enables::ALL.without(RASTER_ONLY) }) {
            self.dirty |= Dirty::PROGRAM;
        }
        self.prepared.enables = new;

        let mut pipeline = Pipeline { topology: feed.topology, ..*self.recorder.pipeline() };
        if self.dirty.contains(Dirty::RASTER) {
            state.framebuffers.check_complete()?;
            self.surface.cover(state.viewport.rect);
            let margin = self.needs_margin(state, feed);
            if assign(&mut self.prepared.margin, margin) {
                self.dirty |= Dirty::PROGRAM;
            }
            if feed.details.contains(Details::PLANE) {
                self.dirty |= Dirty::UNIFORMS;
            }
            pipeline.raster =
                self.recorder.add_raster(Raster::new(state, feed, margin, self.features()));
        }
        let Needs {
            layout: Layout { id: layout, .. },
            object: ObjectLayout { texture_matrices, .. },
        } = self.prepared.needs;
        let outcome = match self.takeover {
            Some(takeover) => (takeover.hooks.derive)(self, state, &mut pipeline),
            None => self.derive_fixed_function(state, &mut pipeline),
        };
        let mut restless = std::mem::take(&mut self.prepared.materials);
        if !restless.is_empty() && !self.differs_only_in_vertex_state(&pipeline) {
            restless = Attributes::NONE;
        }
        let needs = &self.prepared.needs;
        if layout == needs.layout.id && self.takeover.is_none() {
            let toggled = set_bits((texture_matrices ^ needs.object.texture_matrices).into());
            toggled.for_each(|unit| restless.insert(Attribute::of_unit(unit)));
        }
        self.recorder.set_pipeline(&pipeline);
        outcome?;
        self.dirty = self.dirty & Dirty::OBJECT | self.prepared.volatile;
        if !(restless - self.restless).is_empty() {
            self.prepared.ended_by_restless += 1;
            if self.prepared.ended_by_restless > RESTLESS_BATCHES {
                self.restless = self.restless | restless;
                self.dirty |= Dirty::PROGRAM;
                return self.derive(state, feed);
            }
        }
        Ok(())
    }

    #[inline]
    fn derive_fixed_function(&mut self, state: &State, pipeline: &mut Pipeline) -> Checked {
        let mut outcome = Ok(());
        if self.dirty.intersects(Dirty::PROGRAM | Dirty::TEXTURES) {
            outcome = self
                .claim_textures(state, pipeline, TEXTURE_UNITS)
                .and_then(|()| self.choose_program(state, pipeline));
            pipeline.program = self.prepared.program.filter(|_| outcome.is_ok());
        }
        if self.dirty.intersects(Dirty::PROGRAM | Dirty::UNIFORMS) {
            let Prepared { key, stages, .. } = &self.prepared;
            pipeline.uniforms = [
                self.recorder.add_uniforms(0, |block| list_vertex_state(block, key, state)),
                self.recorder
                    .add_uniforms(1, |block| list_fragment_state(block, key, state, stages)),
            ];
        }
        outcome
    }

    fn differs_only_in_vertex_state(&self, new: &Pipeline) -> bool {
        let old = self.recorder.pipeline();
        old.uniforms[0] != new.uniforms[0]
            && *old == Pipeline { uniforms: [old.uniforms[0], new.uniforms[1]], ..*new }
    }

    /// Finds the complete texture of each enabled unit among the first `units`.
    pub(super) fn claim_textures(
        &mut self,
        state: &State,
        pipeline: &mut Pipeline,
        units: usize,
    ) -> Checked {
        let (units, mut changed) = (units.min(state.shading.stage_limit), false);
        pipeline.textures.retain(0);
        for (unit, target) in state.enables.textured_units().filter(|used| used.0 < units) {
            if let Some(sampling) = self.claim_texture(unit, target, pipeline, unit)?
                && self.prepared.stages.get(unit) != Some(&sampling)
            {
                self.prepared.stages.set(unit, sampling);
                changed = true;
            }
        }
        changed |= self.prepared.stages.live() != pipeline.textures.live();
        self.prepared.stages.retain(pipeline.textures.live());
        if changed {
            self.dirty |= Dirty::PROGRAM;
        }
        Ok(())
    }

    /// If the texture of `unit` for `target` is complete, puts it on the `driver_unit` of `pipeline`
    /// and marks it as in use.
    #[inline]
    pub(super) fn claim_texture(
        &mut self,
        unit: usize,
        target: TextureTarget,
        pipeline: &mut Pipeline,
        driver_unit: usize,
    ) -> Checked<Option<Sampling>> {
        let texture = &self.textures.units[unit][target as usize];
        let mut object = texture.lock();
        if object.sampling.is_none() {
            self.gate.ask()?.ready_for_sampling(target, &mut object);
        }
        let (Some(Some(sampling)), Some(handle)) = (object.sampling, &object.handle) else {
            return Ok(None);
        };
        pipeline.textures.set(driver_unit, (target, handle.raw()));
        if assign(&mut object.used_in, self.recorder.submission()) {
            self.textures.in_flight.push(texture.clone());
        }
        Ok(Some(sampling))
    }

    fn choose_program(&mut self, state: &State, pipeline: &mut Pipeline) -> Checked {
        if self.dirty.contains(Dirty::PROGRAM) {
            let ((key, fade), prepared) =
                (ShaderKey::new(&self.key_inputs(state)), &mut self.prepared);
            (prepared.fade, prepared.volatile) = (fade, Dirty::empty());
            if key != prepared.key || prepared.program.is_none() {
                let make = |features: &_| (generate(&key, features), Needs::of(&key));
                let (program, &needs) = self.gate.enter()?.program(&key, &make);
                self.adopt_program(&key, program, &needs);
            }
        }
        if let Some(unit) = self.prepared.key.ramp_unit()
            && let Some(ramp) = self.gate.enter()?.ramp()
        {
            pipeline.textures.set(unit, ramp);
        }
        self.require_program()
    }

    #[inline]
    pub(super) fn key_inputs<'a>(&'a self, state: &'a State) -> KeyInputs<'a> {
        let Self { prepared: Prepared { ref stages, feed, margin, .. }, extras, restless, .. } =
            *self;
        KeyInputs { state, stages, feed, extras, restless, margin }
    }

    #[inline]
    pub(super) fn adopt_program(
        &mut self,
        key: &ShaderKey,
        program: Option<glow::Program>,
        needs: &Needs,
    ) {
        let prepared = &mut self.prepared;
        if needs.object != prepared.needs.object {
            self.dirty |= Dirty::OBJECT;
        }
        (prepared.key, prepared.needs, prepared.program) = (*key, *needs, program);
        self.recorder.set_layout(&needs.layout);
    }

    pub(super) fn require_program(&self) -> Checked {
        InvalidOperation.unless(
            self.prepared.program.is_some(),
            "the driver refused the generated shader; see the log",
        )
    }

    /// Gives vertices room for `attributes` from now on. No block may be open.
    #[inline]
    pub(super) fn add_extras(&mut self, attributes: Attributes) {
        if !(attributes - self.extras).is_empty() {
            self.extras = self.extras | attributes;
            self.dirty |= Dirty::PROGRAM;
        }
    }

    /// Counts a draw of `vertices` in the prepared state.
    #[inline]
    pub(super) fn count_draw(&mut self, state: &State, vertices: usize) {
        self.stats.vertices += vertices;
        if let Some(method) = self.prepared.fade {
            self.prepared.fade_used = state.shading.fades().then_some(method);
            self.prepared.fade_used.into_iter().for_each(|method| self.stats.fades.count(method));
        }
    }

    /// The factor for the vertices' alpha, if that is how they fade.
    #[inline]
    pub(super) fn vertex_fade(&self, state: &State) -> Option<f32> {
        (self.prepared.fade == Some(FadeMethod::Vertex) && state.shading.fades())
            .then_some(state.shading.color_scale.w)
    }
}
