//! Selection and feedback: the two modes in which primitives are reported instead of drawn.
//!
//! The context owns both buffers, so that no pointer outlives a call. They grow as they fill.

mod feedback;
mod selection;

pub use feedback::{Feedback, FeedbackToken, FeedbackType};
pub use selection::{Hit, Selection};

gl_enum! {
    /// What becomes of primitives.
    #[derive(Default)]
    RenderMode {
        #[default]
        Render = "GL_RENDER" 0x1C00,
        Feedback = "GL_FEEDBACK" 0x1C01,
        Select = "GL_SELECT" 0x1C02,
    }
}

/// Numbers up to a capacity. Any more are dropped, and remembered as an overflow.
#[derive(Clone, Debug, Default)]
struct Bounded<T> {
    /// Of the last pass that has ended.
    finished: Vec<T>,
    gathering: Vec<T>,
    capacity: usize,
    overflowed: bool,
}

impl<T> Bounded<T> {
    fn write(&mut self, values: impl IntoIterator<Item = T>) {
        let mut values = values.into_iter();
        let room = self.capacity.saturating_sub(self.gathering.len());
        self.gathering.extend(values.by_ref().take(room));
        self.overflowed |= values.next().is_some();
    }

    /// Ends a pass, and tells whether all of it fitted.
    fn finish(&mut self) -> bool {
        self.finished = std::mem::take(&mut self.gathering);
        !std::mem::take(&mut self.overflowed)
    }
}
