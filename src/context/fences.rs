//! Fences: marks in the stream of drawing that the caller, or a sharing context, can wait for.

use super::layer::Context;
use crate::backend::Fence;
use crate::renderer::Access;
use crate::vocabulary::ErrorKind::InvalidValue;
use crate::vocabulary::{Checked, Misuse, lock};
use std::sync::Arc;
use std::time::Duration;

impl Context {
    /// Sets a fence, which is passed when all that was drawn before it is done, and gives its name.
    ///
    /// Another context sees it passed only after this one has been [flushed](Self::flush). On the
    /// web, where nothing can be waited for and nothing needs to be, it is passed at once.
    ///
    /// ```
    /// # use fixedgl::{Api, Headless};
    /// # let mut gl = Headless::new(1, 1, Api::Core)?;
    /// gl.rectf(-1.0, -1.0, 1.0, 1.0);
    /// let drawn = gl.fence()?;
    /// assert!(gl.wait_for_fence(drawn, std::time::Duration::MAX)?);
    /// gl.delete_fence(drawn);
    /// # Ok::<(), fixedgl::Error>(())
    /// ```
    ///
    /// # Errors
    /// Between `begin` and `end`, or if the driver cannot make one.
    #[doc(alias = "glFenceSync")]
    #[track_caller]
    pub fn fence(&mut self) -> Result<u32, Misuse> {
        self.immediate("fence", |gl| {
            let name = lock(&gl.shared.fences).generate()?;
            let fence = gl.renderer.access(Access::Framebuffer)?.create_fence()?;
            *lock(&gl.shared.fences).slot(name)? = Some(fence);
            Ok(name)
        })
    }

    /// Whether `name` is a fence's.
    #[doc(alias = "glIsSync")]
    pub fn is_fence(&self, name: u32) -> bool {
        self.find_fence(name).is_ok()
    }

    /// Deletes a fence.
    #[doc(alias = "glDeleteSync")]
    #[track_caller]
    pub fn delete_fence(&mut self, name: u32) {
        _ = self.immediate("delete_fence", |gl| {
            let fence = lock(&gl.shared.fences).remove(name);
            fence.map_or(Ok(()), |fence| gl.renderer.backend().map(|it| it.delete_fence(&fence)))
        });
    }

    /// Waits at most `timeout` for a fence, and tells whether it is passed.
    ///
    /// # Errors
    /// If there is no such fence.
    #[doc(alias("glClientWaitSync", "glGetSynciv"))]
    #[track_caller]
    pub fn wait_for_fence(&mut self, name: u32, timeout: Duration) -> Result<bool, Misuse> {
        self.immediate("wait_for_fence", |gl| {
            let fence = gl.find_fence(name)?;
            Ok(gl.renderer.access(Access::Unseen)?.wait_for_fence(&fence, timeout))
        })
    }

    /// Has the GPU, and not the caller, wait for a fence before it draws any more.
    #[doc(alias = "glWaitSync")]
    #[track_caller]
    pub fn draw_after_fence(&mut self, name: u32) {
        _ = self.immediate("draw_after_fence", |gl| {
            let fence = gl.find_fence(name)?;
            gl.renderer.access(Access::Unseen).map(|backend| backend.draw_after_fence(&fence))
        });
    }

    fn find_fence(&self, name: u32) -> Checked<Arc<Fence>> {
        lock(&self.shared.fences).get(name).cloned().ok_or(InvalidValue.because("no such fence"))
    }
}
