//! When recorded draws go to the driver.
//!
//! There is one rule: whoever wants the back end says what for, and the draws that this could see
//! or spoil are submitted first.

use super::parts::{Dirty, Renderer};
use super::stats::Stats;
use crate::backend::{Backend, Recording, Tally, Texture, TextureObject};
use crate::software::Reports;
use crate::state::Rect;
use crate::vocabulary::Checked;
use std::sync::MutexGuard;

/// What is about to be read or changed.
#[derive(Clone, Copy)]
pub(crate) enum Access<'a> {
    /// The framebuffer's pixels, which buffers are drawn to, or what is counted of the drawing.
    Framebuffer,
    Texture(&'a Texture),
    /// Nothing that a recorded draw depends on.
    Unseen,
}

impl Renderer {
    /// The back end, with the draws that `access` concerns behind it. No block may be open.
    #[inline]
    pub fn access(&mut self, access: Access) -> Checked<&mut Backend> {
        let concerned = match access {
            Access::Framebuffer => true,
            Access::Texture(texture) => {
                self.dirty |= Dirty::TEXTURES;
                self.is_in_flight(texture)
            }
            Access::Unseen => false,
        };
        if concerned {
            self.submit()?;
        }
        self.gate.enter()
    }

    /// The back end, for questions that no recorded draw can change the answer to.
    pub fn backend(&self) -> Checked<&Backend> {
        self.gate.ask()
    }

    /// Opens `texture` for a change, after drawing whatever was recorded with its old contents.
    pub fn edit_texture<'a>(
        &mut self,
        texture: &'a Texture,
    ) -> Checked<MutexGuard<'a, TextureObject>> {
        self.access(Access::Texture(texture))?;
        Ok(texture.lock())
    }

    /// Whether recorded draws sample `texture`.
    pub fn is_in_flight(&self, texture: &Texture) -> bool {
        // The mark holds one submission only, and a sharing context may have put its own there.
        let (mark, ours) = (texture.lock().used_in, self.recorder.submission());
        let listed = || self.textures.in_flight.iter().any(|used| std::ptr::eq(&**used, texture));
        mark == ours || mark != 0 && listed()
    }

    fn submit(&mut self) -> Checked {
        self.recorder.close_batch();
        if self.recorder.recording.draws.is_empty() && self.textures.in_flight.is_empty() {
            return Ok(());
        }
        let outcome = self.gate.enter().map(|backend| {
            let drawn = backend.submit(&mut self.recorder.recording, &|backend| {
                self.surface.told(backend).unwrap_or(self.surface.reach)
            });
            self.textures.in_flight.clear();
            backend.free_retired_textures();
            (drawn, backend.can_append())
        });
        self.recorder.submitted();
        // The next primitive must claim its textures for the next submission.
        self.dirty |= Dirty::TEXTURES | Dirty::OWN_ENTRY;
        let (drawn, can_append) = outcome?;
        drawn.and(if can_append { Ok(()) } else { self.restart_streams() })
    }

    /// Submits, and starts the streams afresh.
    pub(super) fn rewind(&mut self) -> Checked {
        self.submit()?;
        self.restart_streams()
    }

    fn restart_streams(&mut self) -> Checked {
        self.gate.enter()?.rewind(&mut self.recorder.recording);
        self.recorder.rewound();
        self.dirty |= Dirty::UNIFORMS | Dirty::OBJECT;
        Ok(())
    }

    /// Submits, and frees what has fallen out of use.
    pub(super) fn tidy(&mut self, ends_frame: bool) -> Checked {
        self.access(Access::Framebuffer)?.tidy(ends_frame);
        (self.prepared.program, self.streak) = Default::default();
        self.dirty |= Dirty::PROGRAM;
        Ok(())
    }

    pub fn end_frame(&mut self) -> Checked {
        self.tidy(true)?;
        self.prepared.ended_by_restless = 0;
        if self.scratch.converted.is_empty() {
            self.scratch.converted = Vec::new();
        }
        self.scratch.converted.clear();
        let Recording { vertices, objects, uniforms, .. } = &self.recorder.recording;
        if vertices.len + objects.len + uniforms.len > 0 {
            self.gate.enter()?.retire(&mut self.recorder.recording);
        }
        Ok(())
    }

    /// What was done since this was last asked.
    pub fn take_stats(&mut self) -> Stats {
        let Tally { draw_calls, bytes_uploaded, programs_compiled } = self.gate.take_tally();
        let staged = self.block.aside.as_ref().map_or(0, |aside| aside.0.heap_bytes());
        let stream_bytes = self.recorder.recording.heap_bytes() + staged + self.gate.stream_bytes();
        Stats {
            draw_calls,
            bytes_uploaded,
            programs_compiled,
            stream_bytes,
            ..std::mem::take(&mut self.stats)
        }
    }

    /// Sends the streams without drawing from them.
    pub fn upload(&mut self) -> Checked {
        self.gate.enter()?.upload(&mut self.recorder.recording);
        Ok(())
    }

    /// Takes the context back from code that may have changed anything, the framebuffer too.
    pub fn take_over(&mut self) -> Checked {
        self.dirty = Dirty::all();
        self.gate.enter().map(Backend::take_over)
    }

    /// Notes a framebuffer's first viewport, which covers all of it.
    pub fn adopt_viewport(&mut self, viewport: Rect) {
        self.surface.cover(viewport);
    }

    pub fn start_reporting(&mut self) {
        self.report = Some(Reports::take);
        self.dirty |= Dirty::RASTER;
    }
}
