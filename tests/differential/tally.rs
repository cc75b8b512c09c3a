//! How much was really compared.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

/// Below this many scripts, shares mean nothing.
const ENOUGH_SCRIPTS: usize = 100;

#[derive(Default, Serialize, Deserialize)]
pub struct Tally {
    pub scripts: usize,
    /// Scripts that were played on GLES too.
    pub on_gles: usize,
    /// Scripts that end with one colour all over.
    pub blank: usize,
    /// Scripts for which the driver had to be nudged.
    pub nudged: usize,
    /// Scripts that are not counted above, because they crash the reference.
    pub crashes: usize,
    /// Draws that were compared.
    pub compared: usize,
    /// Draws by the rule that left them out.
    pub left_out: BTreeMap<String, usize>,
    /// How often the driver was given other calls for a draw, by the reason.
    pub stood_in: BTreeMap<String, usize>,
}

impl Tally {
    pub fn add(&mut self, other: Self) {
        self.scripts += other.scripts;
        self.on_gles += other.on_gles;
        self.blank += other.blank;
        self.nudged += other.nudged;
        self.crashes += other.crashes;
        self.compared += other.compared;
        for (sums, counts) in
            [(&mut self.left_out, other.left_out), (&mut self.stood_in, other.stood_in)]
        {
            counts.into_iter().for_each(|(name, count)| *sums.entry(name).or_default() += count);
        }
    }

    fn dropped(&self) -> usize {
        self.left_out.values().sum()
    }

    /// Fails a run that passes by comparing too little.
    pub fn assert_enough_was_compared(&self) {
        let Self { scripts, on_gles, blank, nudged, crashes, compared, .. } = *self;
        assert!(1000 * crashes <= scripts, "more than one script in 1,000 crashes the reference");
        if scripts >= ENOUGH_SCRIPTS {
            let draws = compared + self.dropped();
            assert!(20 * self.dropped() < draws, "the rules leave out one draw in twenty, or more");
            assert!(compared >= 4 * scripts, "a script has fewer than four draws");
            assert!(7 * blank <= scripts, "more than one picture in seven is blank");
            assert!(8 * nudged <= scripts, "more than one script in eight needs a nudge");
            let has_gles = crate::common::apis().count() > 1;
            assert!(!has_gles || 5 * on_gles >= 4 * scripts, "too few scripts suit GLES");
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { scripts, on_gles, blank, nudged, crashes, compared, left_out, stood_in } = self;
        let share = 100.0 * self.dropped() as f64 / (compared + self.dropped()) as f64;
        writeln!(
            out,
            "{scripts} scripts: {on_gles} on GLES too, {blank} end blank, {nudged} needed a nudge; \
             {crashes} more crash the reference\n\
             {compared} draws compared, {} left out ({share:.1} %)",
            self.dropped(),
        )?;
        for (what, counts) in [("left out", left_out), ("stood in", stood_in)] {
            counts
                .iter()
                .try_for_each(|(name, count)| writeln!(out, "{count:7} {what}: {name}"))?;
        }
        Ok(())
    }
}
