//! When the pictures of an emulated front buffer change places, and when the front one is shown.

use super::parts::Moment;
use crate::backend::Picture;
use crate::context::layer::Context;
use crate::renderer::Access;
use crate::state::DrawBuffer;
use crate::vocabulary::Checked;

#[doc(hidden)]
impl Context {
    /// Has `present` swap the window's buffers when an emulated front buffer is to be seen.
    pub fn on_present(&mut self, present: Box<dyn Fn() + Send>) {
        self.framebuffers.present = Some(present);
    }

    /// Has a window of GLES, which always has a back buffer, stand for one that has none.
    #[track_caller]
    pub fn set_single_buffered(&mut self, single: bool) {
        _ = self.immediate("set_single_buffered", |gl| {
            if gl.renderer.access(Access::Framebuffer)?.set_single_buffered(single) {
                gl.framebuffers.keep_front = Some(Self::keep_front);
                gl.adopt_buffer_choices()?;
            }
            Ok(())
        });
    }

    /// Whether the program shows its frames by flushing, and not by swapping.
    pub fn draws_to_front(&self) -> bool {
        picture_of(self.framebuffers.host.0[0]) == Some(Picture::Front)
    }
}

impl Context {
    /// Follows a new choice for the window, before which it drew to `before`.
    pub(super) fn emulate_buffer_choice(&mut self, before: DrawBuffer) -> Checked {
        let drawn = picture_of(self.framebuffers.host.0[0]);
        let is_used = [drawn, picture_of(self.framebuffers.host.1)].contains(&Some(Picture::Front));
        if !is_used && self.framebuffers.keep_front.is_none() {
            return Ok(());
        }
        let window = self.renderer.surface(&self.state);
        let backend = self.renderer.access(Access::Framebuffer)?;
        let held = backend.picture_in_window();
        // Nothing was kept of the last frame, and the window is the best guess at it.
        if self.framebuffers.keep_front.replace(Self::keep_front).is_none() {
            backend.store_picture(Picture::Front, window)?;
        }
        if before.is_front_and_back() {
            backend.store_picture(Picture::Back, window)?;
        }
        if let Some(wanted) = drawn.filter(|&wanted| wanted != held) {
            backend.store_picture(held, window)?;
            if held == Picture::Front {
                self.framebuffers.present.iter().for_each(|present| present());
            }
            backend.load_picture(wanted)?;
        }
        self.follow_read_buffer()
    }

    fn keep_front(&mut self, moment: Moment) -> Checked {
        let window = self.renderer.surface(&self.state);
        let backend = self.renderer.access(Access::Framebuffer)?;
        let in_front = backend.picture_in_window() == Picture::Front;
        let is_both = self.framebuffers.host.0[0].is_front_and_back();
        match (moment, &self.framebuffers.present) {
            (Moment::Flush, Some(present)) if in_front => {
                backend.store_picture(Picture::Front, window)?;
                present();
                backend.load_picture(Picture::Front)?;
            }
            (Moment::Flush, _) => {}
            (Moment::BeforeSwap, _) => {
                if in_front && !is_both {
                    backend.load_picture(Picture::Back)?;
                }
                backend.store_picture(Picture::Front, window)?;
                backend.take_window_for(if in_front { Picture::Front } else { Picture::Back });
            }
        }
        self.follow_read_buffer()
    }

    fn follow_read_buffer(&mut self) -> Checked {
        let (drawn, read) = self.framebuffers.host;
        let picture = picture_of(read).filter(|_| !drawn[0].is_front_and_back());
        self.renderer.access(Access::Unseen)?.read_picture(picture);
        Ok(())
    }

    pub(in crate::context) fn tend_front_buffer(&mut self, moment: Moment) -> Checked {
        self.framebuffers.keep_front.map_or(Ok(()), |keep| keep(self, moment))
    }
}

fn picture_of(buffer: DrawBuffer) -> Option<Picture> {
    let picture = if buffer.is_back() { Picture::Back } else { Picture::Front };
    (buffer != DrawBuffer::None).then_some(picture)
}
