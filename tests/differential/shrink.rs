//! Cuts a failing script down until nothing more can go.

use crate::compare::Fault;
use crate::reference::Plan;
use crate::script::{Script, Step};
use std::rc::Rc;

/// `progress` hears of each shorter script, in case the next one crashes the reference.
pub fn shrink(mut script: Script, mut fault: Fault, mut progress: impl FnMut(&Script, &Fault)) {
    let mut attempt = |script: &mut Script, range: std::ops::Range<usize>, steps: Vec<Step>| {
        let mut candidate = script.clone();
        candidate.0.splice(range, steps);
        // Without some step, a draw may have become one that GL leaves open.
        let plan = Plan::of(&candidate);
        let allowed = pairs_its_modes(&candidate)
            && plan.breaches.is_empty()
            && plan.suits(fault.comparison.api());
        let Some(found) = allowed.then(|| fault.recurs(&candidate, &plan)).flatten() else {
            return false;
        };
        progress(&candidate, &found);
        (*script, fault) = (candidate, found);
        true
    };
    loop {
        let mut shrunk = false;
        let mut chunk = script.0.len().div_ceil(2);
        while chunk > 0 {
            let mut end = script.0.len();
            while end > 0 {
                let start = end.saturating_sub(chunk);
                shrunk |= attempt(&mut script, start..end, Vec::new()) && chunk == 1;
                end = start;
            }
            chunk /= 2;
        }
        // A start and its finish can only go together.
        for end in (2..=script.0.len()).rev() {
            shrunk |= end <= script.0.len() && attempt(&mut script, end - 2..end, Vec::new());
        }
        for at in (0..script.0.len()).rev() {
            while let Some(step) = script.0.get(at).cloned()
                && simpler(&step).into_iter().any(|steps| attempt(&mut script, at..at + 1, steps))
            {
                shrunk = true;
            }
        }
        if !shrunk {
            return;
        }
    }
}

/// Whether each start of selection or feedback is followed by its own finish.
fn pairs_its_modes(script: &Script) -> bool {
    let text = script.to_string();
    let calls = text.lines().filter_map(|line| line.trim().split_once('(')?.0.split_once('_'));
    let marks = Vec::from_iter(calls.filter(|call| ["start", "finish"].contains(&call.0)));
    marks.chunks(2).all(|pair| matches!(pair, [("start", mode), ("finish", same)] if mode == same))
}

/// What could stand in for `step`, and is less.
fn simpler(step: &Step) -> Vec<Vec<Step>> {
    match step {
        Step::Draw(draw) => {
            draw.simpler().into_iter().map(|less| vec![Step::Draw(Rc::new(less))]).collect()
        }
        &Step::List { name, mode, ref steps } => {
            let edits = steps.iter().enumerate().flat_map(|(at, inner)| {
                std::iter::once(Vec::new()).chain(simpler(inner)).map(move |less| {
                    let steps = [&steps[..at], &less, &steps[at + 1..]].concat();
                    vec![Step::List { name, mode, steps }]
                })
            });
            std::iter::once(steps.clone()).chain(edits).collect()
        }
        _ => Vec::new(),
    }
}
