//! Judges what the layer makes of a script.

use crate::common::{Picture, TOLERANCE, apis};
use crate::nudge::Nudge;
use crate::play::{Observation, SIDE, SIZE, on_driver, on_layer};
use crate::reference::Plan;
use crate::script::Script;
use crate::tally::Tally;
use fixedgl::Api;

/// A difference between the layer and what it was compared with.
pub struct Fault {
    pub comparison: Comparison,
    found: Observation,
    expected: Observation,
    /// The indices of the values that differ.
    wrong: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    WithDriver(Api),
    WithFlushed(Api),
}

impl Comparison {
    pub fn api(self) -> Api {
        let (Self::WithDriver(api) | Self::WithFlushed(api)) = self;
        api
    }
}

impl Fault {
    /// What is left of this fault in `script`, which is a part of the one that it was found in.
    /// No nudge could explain its pixels, so only those that move the picture are tried again.
    pub fn recurs(&self, script: &Script, plan: &Plan) -> Option<Self> {
        let judge = &mut Judge { nudges: 4, ..Judge::new(script, plan) };
        judge.judge(self.comparison).into_iter().find_map(|mut fault| {
            let is_alike = match self.per_pixel() {
                0 => fault.per_pixel() == 0,
                _ => {
                    fault.wrong.retain(|at| self.wrong.contains(at));
                    fault.found.what == self.found.what && !fault.wrong.is_empty()
                }
            };
            is_alike.then_some(fault)
        })
    }

    /// How many values a pixel has, or 0 if this is no buffer.
    fn per_pixel(&self) -> usize {
        let is_buffer = ["colour", "depth", "stencil"].contains(&&*self.found.what);
        usize::from(is_buffer) * self.found.values.len() / (SIDE * SIDE) as usize
    }

    pub fn describe(&self, seed: u64) -> String {
        let Self { comparison, found, expected, wrong } = self;
        let per_pixel = self.per_pixel();
        let pixel = wrong[0].checked_div(per_pixel);
        let shown = pixel.map_or(wrong[0].saturating_sub(8)..wrong[0] + 8, |pixel| {
            pixel * per_pixel..(pixel + 1) * per_pixel
        });
        let [ours, theirs] =
            [found, expected].map(|side| side.values.get(shown.clone()).unwrap_or(&side.values));
        let (count, what) = (wrong.len(), &found.what);
        let mut text =
            format!("{comparison:?}: {count} values of {what} differ: {ours:?}, not {theirs:?}");
        if let Some(pixel) = pixel {
            text += &format!(" at ({}, {})", pixel as u32 % SIDE, pixel as u32 / SIDE);
        }
        if per_pixel == 4 {
            let [ours, theirs] = [found, expected]
                .map(|side| Picture::new(SIZE, side.values.iter().map(|&it| it as u8).collect()));
            text += &format!(
                "; see {}",
                ours.save_beside(&theirs, TOLERANCE, &format!("seed-{seed}")).display()
            );
        }
        text
    }
}

/// The observations with values beyond the tolerance of the first of `runs`. A value on which
/// the runs themselves disagree by more than that may lie anywhere among theirs.
fn faults(
    comparison: Comparison,
    seen: &[Observation],
    runs: &[Vec<Observation>],
) -> impl Iterator<Item = Fault> {
    seen.iter().enumerate().rev().filter_map(move |(index, found)| {
        let expected = &runs[0][index];
        let tolerance =
            if matches!(comparison, Comparison::WithDriver(_)) { found.tolerance } else { 0.0 };
        if found == expected {
            return None;
        }
        let is_wrong = |&at: &usize| {
            let Some(&value) = found.values.get(at) else { return true };
            let others = runs.iter().filter_map(|run| run[index].values.get(at).copied());
            let Some(usual) = others.clone().next() else { return true };
            let [low, high] = [f64::min, f64::max].map(|outer| others.clone().fold(usual, outer));
            let [low, high] = if high - low > tolerance { [low, high] } else { [usual; 2] };
            !(low - tolerance..=high + tolerance).contains(&value)
        };
        let wrong: Vec<usize> =
            (0..found.values.len().max(expected.values.len())).filter(is_wrong).collect();
        (!wrong.is_empty()).then(|| Fault {
            comparison,
            found: found.clone(),
            expected: expected.clone(),
            wrong,
        })
    })
}

/// The driver's runs of one script, each made when it is first needed.
struct Judge<'a> {
    script: &'a Script,
    plan: &'a Plan,
    /// The first is the plain one, and the rest are nudged.
    runs: Vec<Vec<Observation>>,
    /// The draws whose quads all runs cut the other way.
    recut: u64,
    /// How many of the nudges it may try.
    nudges: usize,
}

impl<'a> Judge<'a> {
    fn new(script: &'a Script, plan: &'a Plan) -> Self {
        Self { script, plan, runs: Vec::new(), recut: 0, nudges: usize::MAX }
    }

    fn judge(&mut self, comparison: Comparison) -> Vec<Fault> {
        let api = comparison.api();
        let (seen, questions) = on_layer(self.script, api, false);
        if comparison == Comparison::WithFlushed(api) {
            return faults(comparison, &seen, &[on_layer(self.script, api, true).0]).collect();
        }
        let run = |nudge, recut| on_driver(&self.plan.groups, Nudge { recut, ..nudge }, &questions);
        let wrong = |runs: &[_]| -> usize {
            faults(comparison, &seen, runs).map(|fault| fault.wrong.len()).sum()
        };
        if self.runs.is_empty() {
            self.runs.push(run(Nudge::default(), 0));
        }
        let mut left = wrong(&self.runs);
        for draw in 0..if left > 0 { self.plan.stand_ins.open_cuts } else { 0 } {
            let recut = self.recut ^ 1 << draw;
            let other = vec![run(Nudge::default(), recut)];
            if wrong(&other) < wrong(&self.runs[..1]) {
                (left, self.runs, self.recut) = (wrong(&other), other, recut);
            }
        }
        let mut nudges = Nudge::all().take(self.nudges).skip(self.runs.len() - 1);
        while left > 0
            && let Some(nudge) = nudges.next()
        {
            self.runs.push(run(nudge, self.recut));
            left = wrong(&self.runs);
        }
        faults(comparison, &seen, &self.runs).collect()
    }
}

/// Compares `script` with the driver on each back end that it suits, and if `flushed`, with itself
/// flushed after each draw.
pub fn check(script: &Script, plan: &Plan, flushed: bool, tally: &mut Tally) -> Option<Fault> {
    let mut judge = Judge::new(script, plan);
    let apis = apis().filter(|&api| plan.suits(api));
    tally.on_gles += apis.clone().count() - 1;
    let with_itself = flushed.then_some(Comparison::WithFlushed(Api::Core));
    let comparisons = apis.map(Comparison::WithDriver).chain(with_itself);
    let fault = comparisons.flat_map(|comparison| judge.judge(comparison)).next();
    let colors = &judge.runs[0].last().expect("colour is observed").values;
    tally.scripts += 1;
    tally.blank += usize::from(colors.chunks(4).all(|pixel| pixel == &colors[..4]));
    tally.nudged += usize::from(judge.runs.len() > 1);
    fault
}
