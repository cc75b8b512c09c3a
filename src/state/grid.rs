//! The evaluators' grids.

/// Evenly spaced values of one parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridAxis {
    /// The steps from one end of the domain to the other.
    pub segments: u32,
    /// The values at step 0 and at step `segments`.
    pub domain: [f32; 2],
}

impl Default for GridAxis {
    fn default() -> Self {
        Self::new(1, 0.0, 1.0)
    }
}

impl GridAxis {
    /// An axis with the arguments of `glMapGrid1f`, in their order.
    pub const fn new(segments: u32, first: f32, last: f32) -> Self {
        Self { segments, domain: [first, last] }
    }

    /// The value at `step`, exact at both ends.
    pub(crate) fn at(&self, step: i32) -> f32 {
        let t = f64::from(step) / f64::from(self.segments);
        let [first, last] = self.domain.map(f64::from);
        ((1.0 - t) * first + t * last) as f32
    }
}

/// The grids that meshes and grid points are taken from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EvalGrids {
    /// For maps of one parameter.
    pub curve: GridAxis,
    /// For maps of two.
    pub surface: [GridAxis; 2],
}
