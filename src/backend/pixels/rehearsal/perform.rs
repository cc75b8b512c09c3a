//! Executing a recording whose draws may have to be rehearsed.

use super::halves::halves;
use super::stage::Theatre;
use super::survey::Survey;
use crate::backend::framebuffer::bindings::Role;
use crate::backend::parts::Backend;
use crate::backend::raster::Raster;
use crate::backend::recording::{Draw, Recording};
use crate::state::{Blend, BlendEquation, BlendFactor, BlendFunc, LogicOp, Rect};
use crate::vocabulary::{Checked, TextureTarget};
use glam::Vec4;
use std::mem::{swap, take};

/// Takes one off any byte from 192 up, by a margin that no blender's rounding can cross.
const ONE_OFF: Blend = Blend {
    func: BlendFunc::new(BlendFactor::Zero, BlendFactor::ConstantColor),
    equation: BlendEquation::Add,
    color: Vec4::splat(254.0 / 255.0),
};
/// A blender that keeps more than 8 bits takes off a little less each time, but not yet half a step.
const COUNTABLE_LAYERS: u8 = 15;

/// A logic op that the driver lacks, with the channels that it writes.
type Logic = Option<(LogicOp, [bool; 4])>;

/// A recording, with its rasters taken out so that others can stand in for them.
struct Script<'a> {
    recording: &'a mut Recording,
    rasters: Vec<Raster>,
}

impl Script<'_> {
    fn raster(&self, draw: &Draw) -> &Raster {
        &self.rasters[draw.pipeline.raster as usize]
    }
}

impl Backend {
    /// Has [`submit`](Self::submit) look out for draws that need a rehearsal.
    pub fn allow_rehearsals(&mut self) {
        self.rehearse = Some(Self::execute_rehearsed);
    }

    fn execute_rehearsed(
        &mut self,
        recording: &mut Recording,
        size: &dyn Fn(&Self) -> Rect,
    ) -> Checked {
        let lacks_logic = self.driver.logic_op.is_none();
        let logic = |raster: &Raster| -> Logic {
            let shows = lacks_logic && raster.color_mask != [false; 4];
            raster.logic_op.filter(|_| shows).map(|op| (op, raster.color_mask))
        };
        let is_needed = self.rehearsed_samples.is_some()
            || recording.rasters.iter().any(|it| logic(it).is_some());
        let chosen = self.framebuffers.chosen[Role::Draw as usize].as_ref();
        let whole = || {
            self.reachable(chosen.map_or_else(|| size(self), |chosen| Rect::of_size(chosen.size)))
        };
        let Some(whole) = (is_needed && !recording.draws.is_empty()).then(whole).flatten() else {
            self.execute(recording);
            return Ok(());
        };
        let reach = recording.reach(whole, &|program| self.programs.movable(program));
        let mut draws = take(&mut recording.draws);
        let mut script = Script { rasters: take(&mut recording.rasters), recording };
        let outcome = self.aside(|backend| {
            let theatre = backend.theatre(whole)?;
            // Logic op passes floating-point buffers by.
            let applies = (1..=10).contains(&theatre.description.info.color_bits[0]);
            let logics: Vec<_> =
                script.rasters.iter().map(|it| logic(it).filter(|_| applies)).collect();
            let logic = |draw: &Draw| logics[draw.pipeline.raster as usize];
            draws.chunk_by(|a, b| logic(a) == logic(b)).try_for_each(|run| {
                backend.perform(&mut script, &theatre, run, logic(&run[0]), reach)
            })
        });
        swap(&mut script.recording.draws, &mut draws);
        script.recording.rasters = script.rasters;
        outcome
    }

    /// Draws `draws`, none of whose fragments passes the tests outside `region`.
    fn perform(
        &mut self,
        script: &mut Script,
        theatre: &Theatre,
        draws: &[Draw],
        logic: Logic,
        region: Option<Rect>,
    ) -> Checked {
        let Theatre { real, description, whole, layers, source, .. } = *theatre;
        let is_tested =
            |draw| script.raster(draw).depth.is_some() || script.raster(draw).stencil.is_some();
        let tests = draws.iter().any(is_tested);
        let mut survey = Survey::default();
        if let Some(region) = region.filter(|_| logic.is_some() || self.rehearsed_samples.is_some())
        {
            self.set_stage(theatre, layers, region, tests);
            self.play(script, draws, |raster| on_stage(raster, theatre, region, Some(ONE_OFF)));
            survey = self.sum_layers(theatre, region)?;
            survey.reach = survey.reach.and_then(|reach| reach.intersection(whole));
        }
        let most_layers = if logic.is_some() { 1 } else { COUNTABLE_LAYERS };
        if survey.layers > most_layers
            && let Some(halves) = halves(draws)
        {
            return halves
                .iter()
                .try_for_each(|half| self.perform(script, theatre, half, logic, survey.reach));
        }
        if let Some(count) = &mut self.rehearsed_samples {
            let samples = survey.fragments * u64::from(description.info.samples.max(1));
            *count = count.saturating_add(samples.try_into().unwrap_or(u32::MAX));
        }
        if let Some((logic, reach)) = logic.zip(survey.reach) {
            self.set_stage(theatre, source, reach, tests);
            self.play(script, draws, |raster| on_stage(raster, theatre, reach, None));
            self.combine(theatre, reach, logic)?;
        }
        self.perform_on(real);
        self.play(script, draws, |raster| Raster {
            color_mask: raster.color_mask.map(|written| written && logic.is_none()),
            logic_op: raster.logic_op.filter(|_| logic.is_none()),
            ..raster
        });
        Ok(())
    }

    /// Executes `draws`, each in what `change` makes of its raster.
    fn play(&mut self, script: &mut Script, draws: &[Draw], change: impl Fn(Raster) -> Raster) {
        let Script { recording, rasters } = script;
        recording.draws.clear();
        recording.rasters.clear();
        for run in draws.chunk_by(|a, b| a.pipeline.raster == b.pipeline.raster) {
            let index = recording.rasters.len() as u32;
            recording.rasters.push(change(rasters[run[0].pipeline.raster as usize]));
            for mut draw in run.iter().copied() {
                draw.pipeline.raster = index;
                recording.draws.push(draw);
            }
        }
        // The passes have had the unit that pixel rectangles are drawn from.
        if let Some(image) = &self.scratch.image {
            self.bind_on_scratch_unit(TextureTarget::Texture2D, image.raw());
        }
        self.execute(recording);
    }
}

/// `raster` with its tests as they are, but writing all of the stage's colour within `region`.
fn on_stage(raster: Raster, theatre: &Theatre, region: Rect, blend: Option<Blend>) -> Raster {
    let (real, scissor) = (&theatre.description.info, raster.scissor.unwrap_or(region));
    Raster {
        scissor: Some(scissor.intersection(region).unwrap_or_default()),
        // The stage may have a buffer that the real one lacks.
        depth: raster.depth.filter(|_| real.depth_bits > 0),
        stencil: raster.stencil.filter(|_| real.stencil_bits > 0),
        blend,
        alpha_equation: None,
        logic_op: None,
        dither: false,
        color_mask: [true; 4],
        ..raster
    }
}
