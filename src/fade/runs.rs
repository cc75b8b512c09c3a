//! Gathers repeats of a model into runs, without changing the picture.
//!
//! Blending needs far objects first only where they overlap on the screen. So an object may move
//! back to an earlier run of its model, as long as it passes nothing that it overlaps.

use glam::Vec3;

/// How many objects back the search goes. It keeps the time linear.
const LOOKBACK: usize = 256;

/// The directions from the eye in which an object may show.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cone {
    axis: Vec3,
    /// Of half its opening.
    sin: f32,
    cos: f32,
}

impl Cone {
    /// Overlaps all others.
    pub const EVERYWHERE: Self = Self { axis: Vec3::ZERO, sin: 0.0, cos: 0.0 };

    /// Around a sphere at `offset` from the eye.
    pub fn around(offset: Vec3, radius: f32) -> Self {
        let distance = offset.length();
        match radius / distance {
            sin @ 0.0..1.0 => Self { axis: offset / distance, sin, cos: (1.0 - sin * sin).sqrt() },
            _ => Self::EVERYWHERE,
        }
    }

    fn is_apart_from(&self, other: &Self) -> bool {
        const ROUNDING: f32 = 1e-6;
        self.axis.dot(other.axis) + ROUNDING < self.cos * other.cos - self.sin * other.sin
    }
}

/// What an object's place among the runs depends on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placing {
    pub model: Option<u32>,
    pub cone: Cone,
    /// The result. Objects are drawn by run, and within one in the order that they came in.
    pub run: usize,
}

/// Gives a run to each of `objects`, which come back to front. `models` is room for one per run.
pub(super) fn assign<T>(
    objects: &mut [T],
    placing: impl Fn(&mut T) -> &mut Placing,
    models: &mut Vec<Option<u32>>,
) {
    models.clear();
    // What is no longer searched is taken to overlap.
    let mut floor = 0;
    for index in 0..objects.len() {
        if let Some(passed) = index.checked_sub(LOOKBACK + 1) {
            floor = floor.max(placing(&mut objects[passed]).run);
        }
        let Placing { model, cone, .. } = *placing(&mut objects[index]);
        let mut earliest = floor;
        if model.is_none() {
            earliest = models.len().saturating_sub(1);
        } else {
            for behind in objects[index.saturating_sub(LOOKBACK)..index].iter_mut().rev() {
                let behind = placing(behind);
                if behind.run > earliest && !cone.is_apart_from(&behind.cone) {
                    earliest = behind.run;
                }
            }
        }
        let run = (earliest..models.len()).find(|&run| models[run] == model);
        placing(&mut objects[index]).run = run.unwrap_or_else(|| {
            models.push(model);
            models.len() - 1
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn runs(mut objects: Vec<Placing>) -> Vec<usize> {
        assign(&mut objects, |object| object, &mut Vec::new());
        objects.iter().map(|object| object.run).collect()
    }

    fn at(x: f32, model: u32) -> Placing {
        Placing { model: Some(model), cone: Cone::around(Vec3::new(x, 0.0, 100.0), 1.0), run: 0 }
    }

    #[test]
    fn an_object_passes_only_what_it_does_not_overlap() {
        assert_eq!(runs(vec![at(0.0, 7), at(2.1, 8), at(4.2, 7), at(6.3, 8)]), [0, 1, 0, 1]);
        assert_eq!(runs(vec![at(0.0, 7), at(1.9, 8), at(3.8, 7), at(3.8, 7)]), [0, 1, 2, 2]);
        let unknown = Placing { model: None, cone: Cone::EVERYWHERE, run: 0 };
        assert_eq!(runs(vec![at(0.0, 7), unknown, unknown, at(9.0, 7)]), [0, 1, 1, 2]);
    }

    #[test]
    fn spheres_that_share_a_ray_keep_their_order() {
        let mut random = fastrand::Rng::with_seed(5);
        let mut number = |low: f32, high: f32| low + random.f32() * (high - low);
        let spheres = Vec::from_iter((0..1000).map(|_| {
            (
                Vec3::new(number(-90.0, 90.0), number(-9.0, 9.0), number(-5.0, 90.0)),
                number(0.0, 4.0),
            )
        }));
        let runs = runs(Vec::from_iter((0..).zip(&spheres).map(|(index, &(centre, radius))| {
            Placing { model: Some(index % 5), cone: Cone::around(centre, radius), run: 0 }
        })));
        for (later, (a, a_radius)) in spheres.iter().enumerate() {
            for (earlier, (b, b_radius)) in spheres[..later].iter().enumerate() {
                let reach = (a_radius / a.length()).asin() + (b_radius / b.length()).asin();
                assert!(runs[earlier] <= runs[later] || a.angle_between(*b) > reach);
            }
        }
        assert!(runs.iter().all(|&run| run < 300), "repeats are gathered");
    }
}
