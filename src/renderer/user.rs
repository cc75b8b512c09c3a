//! Drawing under a caller's program.

use super::parts::{Dirty, Hooks, Prepared, Renderer, Takeover};
use crate::backend::Pipeline;
use crate::geometry::Job;
use crate::geometry::{Diagonal, Topology};
use crate::program::{Executable, UniformValues};
use crate::shader::{
    Fitting, ShaderSource, Slot, StageKey, Supply, driver_unit, list_fragment_state,
    list_vertex_state,
};
use crate::state::{Attribute, PolygonMode, Side, State};
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::limits::IMAGE_UNITS;
use crate::vocabulary::{Checked, assign, make_room, set_bits};
use fixedgl_glsl::{BuiltIn, Stage};
use glam::Vec4;
use std::sync::Arc;

/// Up to this many vertices, a draw call costs more than carrying uniforms with them does.
const SMALL_BATCH: usize = 256;

static HOOKS: Hooks = Hooks {
    derive: Renderer::derive_for_program,
    draw_outlines: Renderer::draw_flagged_outlines,
    source: Renderer::program_source,
};

impl Renderer {
    /// Draws with `executable` from now on, or else with fixed function.
    pub fn use_executable(&mut self, executable: Option<Arc<Executable>>) {
        self.takeover = executable.as_deref().and_then(takeover);
        self.user.executable = executable;
        self.prepared.carried.clear();
        self.dirty |= Dirty::PROGRAM | Dirty::TEXTURES;
    }

    pub fn executable(&self) -> Option<&Executable> {
        self.user.executable.as_deref()
    }

    /// Draws arrays that have no positions. A vertex shader can make its own of anything.
    #[cold]
    pub fn draw_unplaced(&mut self, state: &mut State, job: &Job) -> Checked {
        if !self.shades_vertices(state) {
            return Ok(());
        }
        let position = self.user.position.unwrap_or(Vec4::W);
        self.make_room_for(state, Attribute::Position, position, false)?;
        let held = state.current.get(Attribute::Position);
        state.current.set(Attribute::Position, position);
        let outcome = self.draw_arrays(state, job);
        state.current.set(Attribute::Position, held);
        outcome
    }

    fn derive_for_program(&mut self, state: &State, pipeline: &mut Pipeline) -> Checked {
        // Out of the way meanwhile, which costs less than another reference.
        let Some(executable) = self.user.executable.take() else { return Ok(()) };
        let outcome = self.derive_with(&executable, state, pipeline);
        self.user.executable = Some(executable);
        outcome
    }

    fn derive_with(
        &mut self,
        executable: &Executable,
        state: &State,
        pipeline: &mut Pipeline,
    ) -> Checked {
        let mut values = executable.values();
        self.review_carried(executable, &mut values);
        if self.dirty.intersects(Dirty::PROGRAM | Dirty::TEXTURES) {
            pipeline.program = None;
            // A sampler that was never set may be one that a driver would have optimised away.
            let clashes = executable.has_clash(&values.units, values.chosen);
            InvalidOperation
                .unless(!clashes, "samplers of different types are on one texture unit")?;
            let free = IMAGE_UNITS - executable.linked.samplers.len();
            let stages = if executable.linked.fragment.is_some() { 0 } else { free };
            self.claim_textures(state, pipeline, stages)?;
            self.claim_slots(executable, &values.units, state, pipeline)?;
            self.choose_variant(executable, &values, state)?;
            pipeline.program = self.prepared.program;
        }
        if self.dirty.intersects(Dirty::PROGRAM | Dirty::UNIFORMS | Dirty::RASTER) {
            let fitting = Fitting { executable, slots: &self.user.slots, values: &values };
            let Prepared { key, stages, carried, .. } = &mut self.prepared;
            let rows =
                fitting.carried(key).iter().map(|&row| bytemuck::cast::<_, Vec4>(values.rows[row]));
            if !rows.clone().eq(carried.iter().copied()) {
                carried.clear();
                carried.extend(rows);
                self.dirty |= Dirty::OBJECT;
            }
            pipeline.uniforms = [
                self.recorder.add_uniforms(0, |block| {
                    list_vertex_state(block, key, state);
                    fitting.list(block, Stage::Vertex, key, state);
                }),
                self.recorder.add_uniforms(1, |block| {
                    list_fragment_state(block, key, state, stages);
                    fitting.list(block, Stage::Fragment, key, state);
                }),
            ];
        }
        Ok(())
    }

    fn review_carried(&mut self, executable: &Executable, values: &mut UniformValues) {
        let drawn = self
            .stats
            .vertices
            .wrapping_sub(std::mem::replace(&mut self.user.drawn, self.stats.vertices));
        let goes_on =
            !self.dirty.contains(Dirty::PROGRAM) && self.prepared.feed.supply == Supply::Stream;
        let fit = |rows: &[usize]| {
            let passed_on = |row: &&usize| {
                executable.linked.fragment.as_ref().is_some_and(|it| it.rows.contains(row))
            };
            // Fixed function's own varyings are not counted, so half of the limit is left to them.
            let (needed, most) = (
                4 * rows.iter().filter(passed_on).count(),
                self.gate.capabilities().shader_limits().varying_floats,
            );
            needed == 0 || executable.linked.varying_floats + needed <= most / 2
        };
        if values.carried.review(goes_on && drawn <= SMALL_BATCH, fit) {
            self.dirty |= Dirty::PROGRAM;
        }
    }

    fn claim_slots(
        &mut self,
        executable: &Executable,
        units: &[u8],
        state: &State,
        pipeline: &mut Pipeline,
    ) -> Checked {
        for (slot, (target, &unit)) in executable.targets().zip(units).enumerate() {
            let unit = usize::from(unit);
            let found =
                self.claim_texture(unit, target, pipeline, driver_unit(slot))?.map(|sampling| {
                    let key = StageKey::of_sampler(&sampling, state.units[unit].env.lod_bias);
                    let kinds = &mut self.user.kinds;
                    let index = kinds.iter().position(|known| *known == key).unwrap_or_else(|| {
                        kinds.push(key);
                        kinds.len() - 1
                    });
                    Slot { unit, sampling, key, kind: index as u16 + 1 }
                });
            if assign(&mut self.user.slots[slot], found) {
                self.dirty |= Dirty::PROGRAM;
            }
        }
        self.user.slots[executable.linked.samplers.len()..].fill(None);
        Ok(())
    }

    fn choose_variant(
        &mut self,
        executable: &Executable,
        values: &UniformValues,
        state: &State,
    ) -> Checked {
        if self.dirty.contains(Dirty::PROGRAM) {
            let fitting = Fitting { executable, slots: &self.user.slots, values };
            let (key, fade) = fitting.key(&self.key_inputs(state));
            self.prepared.fade = fade;
            self.prepared.volatile =
                if fitting.is_volatile(&key) { Dirty::UNIFORMS } else { Dirty::empty() };
            if key != self.prepared.key || self.prepared.program.is_none() {
                let make = |features: &_| (fitting.source(&key, features), fitting.needs(&key));
                let (program, &needs) = self.gate.enter()?.program(&key, &make);
                self.adopt_program(&key, program, &needs);
            }
        }
        self.require_program()
    }

    fn program_source(&self) -> Option<ShaderSource> {
        let key = &self.prepared.key;
        let executable = self.executable().filter(|it| it.serial == key.user.serial)?;
        let values = &executable.values();
        Some(Fitting { executable, slots: &self.user.slots, values }.source(key, self.features()))
    }

    /// Draws the edges or corners of polygons that their edge flags let show.
    fn draw_flagged_outlines(&mut self, state: &State, job: &Job) -> Checked {
        let Job { vertices, primitive, elements, .. } = *job;
        let (flags, all) = (vertices.column(Attribute::EdgeFlag)?, primitive.parts(elements.len()));
        let flagged = |index| {
            let flag = flags.map_or(state.current.get(Attribute::EdgeFlag), |it| it.read(index));
            !primitive.heeds_edge_flags() || flag.x != 0.0
        };
        let mode = state.polygon_mode(Side::Front).or(state.polygon_mode(Side::Back));
        let drawn =
            if mode == Some(PolygonMode::Point) { Topology::Points } else { Topology::Lines };
        let mut indices = Vec::new();
        make_room(&mut indices, 3 * drawn.corners() * job.parts.len())?;
        for part in job.parts.clone() {
            let corners = primitive.triangle(part, Diagonal::FromLast).map(|at| elements.get(at));
            let outer = primitive.outer_edges(part, all);
            for at in (0..3).filter(|&at| outer[at] && flagged(corners[at])) {
                indices.extend((at..at + drawn.corners()).map(|at| corners[at % 3] as u32));
            }
        }
        self.draw_job(state, &Job::listed(vertices, drawn, &indices))
    }
}

/// `None` for a program with no shaders.
fn takeover(executable: &Executable) -> Option<Takeover> {
    let (linked, mut reads) = (&executable.linked, executable.reads);
    if linked.vertex.is_none() {
        let uses = |variable| linked.fragment.as_ref().map(|fragment| fragment.uses(variable));
        let coords = uses(BuiltIn::TexCoord)?;
        set_bits(coords.into()).for_each(|unit| reads.insert(Attribute::of_unit(unit)));
        reads.insert_if(coords != 0, Attribute::Normal);
        reads.insert_if(uses(BuiltIn::SecondaryColor)? != 0, Attribute::SecondaryColor);
        reads.insert_if(uses(BuiltIn::FogFragCoord)? != 0, Attribute::FogCoord);
    }
    let asks_side = linked.fragment.as_ref().is_some_and(|it| it.uses(BuiltIn::FrontFacing) != 0);
    Some(Takeover { vertex: linked.vertex.is_some(), reads, asks_side, hooks: &HOOKS })
}
