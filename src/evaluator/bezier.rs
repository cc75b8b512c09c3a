//! Bézier curves and patches, in double precision so that shared edges meet.

use crate::vocabulary::limits::EVAL_ORDER;
use glam::DVec4;

/// The Bernstein polynomials of one order, and their derivatives, at one parameter.
pub(super) struct Basis {
    order: usize,
    values: [f64; EVAL_ORDER],
    slopes: [f64; EVAL_ORDER],
}

impl Basis {
    pub fn new(order: usize, t: f64) -> Self {
        let mut values = [0.0; EVAL_ORDER];
        let mut slopes = [0.0; EVAL_ORDER];
        values[0] = 1.0;
        // Both follow from the values of one degree less.
        for degree in 1..order {
            let mut before = 0.0;
            for (value, slope) in values[..=degree].iter_mut().zip(&mut slopes) {
                *slope = degree as f64 * (before - *value);
                (*value, before) = (t * before + (1.0 - t) * *value, *value);
            }
        }
        Self { order, values, slopes }
    }

    pub fn values(&self) -> &[f64] {
        &self.values[..self.order]
    }

    pub fn slopes(&self) -> &[f64] {
        &self.slopes[..self.order]
    }
}

/// The sum of `points` under `weights`.
#[inline]
pub(super) fn blend(points: impl Iterator<Item = DVec4>, weights: &[f64]) -> DVec4 {
    points.zip(weights).map(|(point, weight)| point * *weight).sum()
}
