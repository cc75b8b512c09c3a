//! The caller's buffers for selection and feedback.

use crate::constants::{GL_FEEDBACK_BUFFER_POINTER, GL_SELECTION_BUFFER_POINTER};
use crate::pointers::{In, Out};
use crate::refusal::Checked;

#[derive(Default)]
pub struct ResultBuffers {
    pub selection: Lent<u32>,
    pub feedback: Lent<f32>,
}

impl ResultBuffers {
    pub fn pointer(&self, name: u32) -> Option<In<u8>> {
        match name {
            GL_SELECTION_BUFFER_POINTER => Some(self.selection.start.into_in().cast()),
            GL_FEEDBACK_BUFFER_POINTER => Some(self.feedback.start.into_in().cast()),
            _ => None,
        }
    }
}

/// Memory that the caller lends past the call. It keeps its length, so nothing can overrun it.
#[derive(Default)]
pub struct Lent<T> {
    start: Out<T>,
    len: usize,
}

impl<T: Copy> Lent<T> {
    pub fn new(start: Out<T>, len: usize) -> Checked<Self> {
        start.check(len).map(|start| Self { start, len })
    }

    pub fn fill(&self, elements: &[T]) -> Checked {
        self.start.write(elements.iter().copied().take(self.len))
    }
}
