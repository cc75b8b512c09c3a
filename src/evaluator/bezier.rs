//! Bézier curves and patches, in double precision so that shared edges meet.

use crate::vocabulary::limits::EVAL_ORDER;
use glam::{DVec4, Vec4};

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

/// The sum of a grid of control points, a row for each weight in `u` and a column for each in `v`.
pub(super) fn blend(points: &[Vec4], u: &[f64], v: &[f64]) -> DVec4 {
    let blend_row =
        |row: &[Vec4]| row.iter().zip(v).map(|(point, v)| point.as_dvec4() * *v).sum::<DVec4>();
    points.chunks(v.len()).zip(u).map(|(row, u)| blend_row(row) * *u).sum()
}
