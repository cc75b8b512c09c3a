//! The one way to the back end, which makes sure that its context is current.

use super::driver::Tally;
use super::parts::Backend;
use super::texture_object::RetiredTextures;
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Capabilities, Checked, Quirks};

/// Makes a GL context current, and tells whether that worked.
pub(crate) type Activate = Box<dyn Fn() -> bool + Send>;

pub(crate) struct Gate {
    backend: Backend,
    /// Without it, whoever attached keeps the context current.
    pub activate: Option<Activate>,
    pub abandoned: bool,
}

impl Gate {
    pub fn new(backend: Backend) -> Self {
        Self { backend, activate: None, abandoned: false }
    }

    /// The back end, for questions.
    #[inline]
    pub fn ask(&self) -> Checked<&Backend> {
        let current = self.activate.as_ref().is_none_or(|activate| activate());
        InvalidOperation.unless(current, "the GL context cannot be made current")?;
        Ok(&self.backend)
    }

    #[inline]
    pub fn enter(&mut self) -> Checked<&mut Backend> {
        self.ask()?;
        Ok(&mut self.backend)
    }

    #[inline]
    pub fn capabilities(&self) -> &Capabilities {
        &self.backend.capabilities
    }

    pub fn glow(&self) -> &std::sync::Arc<glow::Context> {
        &self.backend.driver.context
    }

    pub fn quirks_mut(&mut self) -> &mut Quirks {
        &mut self.backend.capabilities.features.quirks
    }

    pub fn retired_textures(&self) -> RetiredTextures {
        self.backend.textures.retired.clone()
    }

    pub fn take_tally(&mut self) -> Tally {
        std::mem::take(&mut self.backend.tally)
    }

    /// Whether so much has been made that it is time to tidy up.
    #[inline]
    pub fn needs_tidying(&self) -> bool {
        self.backend.programs.is_overfull() || self.backend.residents.needs_sweep()
    }

    pub fn stream_bytes(&self) -> usize {
        self.backend.streams.bytes()
    }
}

impl Drop for Gate {
    fn drop(&mut self) {
        if !self.abandoned && self.ask().is_ok() {
            self.backend.delete();
        }
    }
}
