//! Calls that gather selection and feedback.

use crate::common::c;
use fixedgl::*;
use std::cell::Cell;

/// How many numbers the buffers of selection and feedback hold.
pub const REPORT_CAPACITY: usize = 1 << 16;

calls! {
    trait ReportCalls for |reference, gl| {
        fn start_selection() {
            gl.SelectBuffer(REPORT_CAPACITY as i32, reference.report.as_ptr() as _);
            gl.RenderMode(c::SELECT);
        } else |context| {
            context.select_buffer(REPORT_CAPACITY);
            context.render_mode(RenderMode::Select);
        }
        // Goes back to drawing, and gives the words of the hit records.
        fn finish_selection() -> Vec<u32> {
            let (hits, words) = (gl.RenderMode(c::RENDER), &reference.report);
            let end = (0..hits).fold(0, |at, _| at + 3 + words[at].get() as usize);
            words[..end].iter().map(Cell::get).collect()
        } else |context| {
            let hits = context.render_mode(RenderMode::Render).unwrap_or(0);
            if hits == 0 { Vec::new() } else { context.selection().words().to_vec() }
        }
        fn start_feedback(ty: FeedbackType) {
            gl.FeedbackBuffer(REPORT_CAPACITY as i32, ty.to_gl(), reference.report.as_ptr() as _);
            gl.RenderMode(c::FEEDBACK);
        } else |context| {
            context.feedback_buffer(REPORT_CAPACITY, ty);
            context.render_mode(RenderMode::Feedback);
        }
        // Goes back to drawing, and gives what was fed back, or nothing if it overflowed.
        fn finish_feedback() -> Vec<f32> {
            let count = gl.RenderMode(c::RENDER).max(0) as usize;
            reference.report[..count].iter().map(|word| f32::from_bits(word.get())).collect()
        } else |context| {
            let count = context.render_mode(RenderMode::Render).unwrap_or(0);
            context.feedback().values().iter().copied().take(count).collect()
        }
    }
}
