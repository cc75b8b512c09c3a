//! A box filter, one row at a time.

use super::layout::Layout;
use crate::error::{Error, room_for, zeroes};

/// Which part of the source a new pixel is the mean of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Footprint {
    /// The part that it covers.
    Own,
    /// The same, widened to one source pixel, which interpolates. It wraps round at the edges.
    AtLeastAPixel,
}

/// What is added to an integer's mean before it is rounded down.
#[derive(Clone, Copy)]
pub(super) enum Rounding {
    Nearest,
    Down,
}

pub(super) fn resample(
    (from, source): (&Layout, &[u8]),
    (to, target): (&Layout, &mut [u8]),
    footprint: Footprint,
    rounding: Rounding,
) -> Result<(), Error> {
    let components = from.components;
    let [columns, rows, slices] =
        [0, 1, 2].map(|axis| Axis { from: from.size[axis], to: to.size[axis], footprint });
    let gains: Vec<f64> = (0..components).map(|index| to.one(index) / from.one(index)).collect();
    let bias = match rounding {
        Rounding::Nearest => 0.5,
        Rounding::Down => 0.0,
    };
    // Every row has the same weights across.
    let taps_of = |x| columns.taps(x).map(move |(column, weight)| (x, column, weight));
    let mut across = room_for(columns.from.saturating_add(columns.to.saturating_mul(2)))?;
    across.extend((0..columns.to).flat_map(taps_of));
    let mut wide = zeroes::<f64>(columns.from.saturating_mul(components))?;
    let mut means = zeroes::<f64>(columns.to.saturating_mul(components))?;

    for (y, z) in (0..slices.to).flat_map(|z| (0..rows.to).map(move |y| (y, z))) {
        wide.fill(0.0);
        for (slice, depth) in slices.taps(z) {
            for (row, height) in rows.taps(y) {
                from.accumulate(&source[from.row(row, slice)], depth * height, &mut wide);
            }
        }
        means.fill(0.0);
        for &(x, column, width) in &across {
            let (means, wide) = (&mut means[x * components..], &wide[column * components..]);
            for ((mean, sum), gain) in means.iter_mut().zip(wide).zip(&gains) {
                *mean += sum * width * gain;
            }
        }
        to.write(&means, bias, &mut target[to.row(y, z)]);
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Axis {
    from: usize,
    to: usize,
    footprint: Footprint,
}

impl Axis {
    /// The source pixels under the new pixel `index`, with weights that add up to 1.
    fn taps(self, index: usize) -> impl Iterator<Item = (usize, f64)> {
        // In these units a source pixel is `2 * to` long and a new one `2 * from`, so all is exact.
        let (from, to) = (self.from as i64, self.to as i64);
        let reach = if self.footprint == Footprint::Own { from } else { from.max(to) };
        let centre = (2 * index as i64 + 1) * from;
        let (low, high, pixel) = (centre - reach, centre + reach, 2 * to);
        (low.div_euclid(pixel)..=(high - 1) / pixel).map(move |at| {
            let overlap = high.min((at + 1) * pixel) - low.max(at * pixel);
            (at.rem_euclid(from) as usize, overlap as f64 / (2 * reach) as f64)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_add_up_to_one_and_use_every_source_pixel_alike() {
        for footprint in [Footprint::Own, Footprint::AtLeastAPixel] {
            for (from, to) in (1..20).flat_map(|from| (1..20).map(move |to| (from, to))) {
                let (axis, mut used) = (Axis { from, to, footprint }, vec![0.0; from]);
                for index in 0..to {
                    let total: f64 = axis.taps(index).map(|(_, weight)| weight).sum();
                    assert!((total - 1.0).abs() < 1e-12, "{from} to {to}");
                    axis.taps(index).for_each(|(at, weight)| used[at] += weight);
                }
                let even = |share: &f64| (share - to as f64 / from as f64).abs() < 1e-12;
                assert!(footprint != Footprint::Own || used.iter().all(even), "{from} to {to}");
            }
        }
    }
}
