//! A front buffer for GLES, which reaches only one of a window's buffers.
//!
//! The window holds whichever picture is drawn to, so that both share its depth and stencil. The
//! other waits in a texture. To show the front one, it is put into the window and the host swaps.
//! Drawing to both at once goes to the front picture, of which the back one then becomes a copy.

use super::bindings::Role;
use super::blit::Blit;
use super::description::Buffer;
use crate::backend::parts::Backend;
use crate::backend::pixels::pass::{Pass, exact_raster};
use crate::pixels::Placement;
use crate::state::Rect;
use crate::vocabulary::{Checked, assign};

/// One of the window's two pictures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Picture {
    Front,
    Back,
}

impl Backend {
    pub fn picture_in_window(&self) -> Picture {
        if self.framebuffers.front.is_in_window { Picture::Front } else { Picture::Back }
    }

    /// Tells whether that changed anything.
    pub fn set_single_buffered(&mut self, single: bool) -> bool {
        let changed =
            self.is_embedded() && assign(&mut self.framebuffers.front.is_only_buffer, single);
        if changed {
            self.take_window_for(if single { Picture::Front } else { Picture::Back });
            self.framebuffers.host_descriptions = Default::default();
        }
        changed
    }

    pub fn take_window_for(&mut self, picture: Picture) {
        self.framebuffers.front.is_in_window = picture == Picture::Front;
    }

    /// Makes what the window holds the stored `picture`.
    pub fn store_picture(&mut self, picture: Picture, window: Rect) -> Checked {
        let format = self.describe_host(Role::Draw).format(Buffer::Color);
        let Some(window) = self.reachable(window).filter(|_| format != glow::NONE) else {
            return Ok(());
        };
        // It may be the one that is replaced.
        self.framebuffers.front.read = None;
        let mut canvas = self.framebuffers.front.pictures[picture as usize].take();
        let stored = self.aside(|backend| {
            backend.draw_to_canvas(&mut canvas, format, window)?;
            backend.framebuffers.bind(backend.driver.gl(), Role::Read, None);
            backend.blit(Blit::exact(window, window), glow::COLOR_BUFFER_BIT);
            Ok(())
        });
        self.framebuffers.front.pictures[picture as usize] = canvas;
        stored
    }

    /// Puts the stored `picture` into the window. One that was never stored is what is there.
    pub fn load_picture(&mut self, picture: Picture) -> Checked {
        self.take_window_for(picture);
        let Some(canvas) = &self.framebuffers.front.pictures[picture as usize] else {
            return Ok(());
        };
        let (texture, rect) = (canvas.texture.raw(), canvas.rect);
        self.aside(|backend| {
            backend.framebuffers.bind(backend.driver.gl(), Role::Draw, None);
            backend.run_pass_on(texture, Pass::COPY, Placement::at([0, 0]), &exact_raster(rect))
        })
    }

    /// Has the host's framebuffer read as `picture`, or else as whichever the window holds.
    pub fn read_picture(&mut self, picture: Option<Picture>) {
        let waiting = picture.filter(|&picture| picture != self.picture_in_window());
        let stored =
            waiting.and_then(|picture| self.framebuffers.front.pictures[picture as usize].as_ref());
        self.framebuffers.front.read = stored.map(|canvas| canvas.framebuffer);
        self.framebuffers.restore(self.driver.gl());
    }
}
