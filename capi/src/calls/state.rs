//! Switches, errors and flushes.

use crate::constants::*;
use crate::convert::choice;
use crate::refusal::Checked;
use crate::session::Session;
use fixedgl::{BlendFactor, BlendFunc, Capability, Compare, Face, GlEnum};

impl Session {
    #[inline]
    pub fn enable(&mut self, name: u32) -> Checked {
        self.switch(name, true)
    }

    #[inline]
    pub fn disable(&mut self, name: u32) -> Checked {
        self.switch(name, false)
    }

    #[inline]
    fn switch(&mut self, name: u32, on: bool) -> Checked {
        match Capability::from_gl(name) {
            Some(capability) => self.gl.set_enabled(capability, on),
            None => return self.switch_own(name, on),
        }
        Ok(())
    }

    /// The switches that the core lacks: debug output's, and the arrays of `GL_EXT_vertex_array`.
    #[cold]
    fn switch_own(&mut self, name: u32, on: bool) -> Checked {
        self.outside_block()?;
        match name {
            GL_DEBUG_OUTPUT => self.debug.enabled = on,
            GL_DEBUG_OUTPUT_SYNCHRONOUS => self.debug.synchronous = on,
            _ => return self.client.switch(name, on),
        }
        Ok(())
    }

    pub fn is_enabled(&self, name: u32) -> Checked<bool> {
        Ok(match (name, self.client.is_enabled(name)) {
            (_, Some(on)) => on,
            (GL_DEBUG_OUTPUT, _) => self.debug.enabled,
            (GL_DEBUG_OUTPUT_SYNCHRONOUS, _) => self.debug.synchronous,
            _ => self.state().is_enabled(choice(name)?),
        })
    }

    pub fn blend_func_separate(
        &mut self,
        src_rgb: BlendFactor,
        dst_rgb: BlendFactor,
        src_alpha: BlendFactor,
        dst_alpha: BlendFactor,
    ) {
        self.gl.blend_func_separate(BlendFunc { src_rgb, dst_rgb, src_alpha, dst_alpha });
    }

    pub fn stencil_func_separate_ati(
        &mut self,
        front: Compare,
        back: Compare,
        reference: i32,
        mask: u32,
    ) {
        self.gl.stencil_func_separate(Face::Front, front, reference, mask);
        self.gl.stencil_func_separate(Face::Back, back, reference, mask);
    }

    pub fn get_error(&mut self) -> u32 {
        self.gl.get_error().map_or(0, |misuse| misuse.kind.to_gl())
    }

    pub fn flush(&mut self) {
        self.end_unswapped_frame();
        self.gl.flush();
    }

    pub fn finish(&mut self) {
        self.end_unswapped_frame();
        self.gl.finish();
    }

    /// A program that draws to the front buffer shows its frames by flushing.
    fn end_unswapped_frame(&mut self) {
        if self.draws_to_front() {
            self.gl.end_unswapped_frame();
            self.dispose_of_orphans();
        }
    }
}
