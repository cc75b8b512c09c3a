//! Enabling, disabling, and asking for the state.

use super::layer::{Context, Phase, Setting};
use crate::state::{Capability, State};
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::limits::TEXTURE_UNITS;
use crate::vocabulary::{Checked, Misuse};

impl Context {
    /// All the state that `glGet` and `glIsEnabled` would tell of, but for
    /// [matrices](Self::matrix) and objects.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Takes the first call that was refused since this was last asked.
    #[doc(alias = "glGetError")]
    pub fn get_error(&mut self) -> Option<Misuse> {
        self.errors.first.take()
    }

    /// Whether a `begin` awaits its `end`.
    #[inline]
    pub fn in_begin_end(&self) -> bool {
        self.phase.contains(Phase::IN_BLOCK)
    }

    /// Whether a `new_list` awaits its `end_list`.
    #[inline]
    pub fn is_compiling(&self) -> bool {
        self.phase.contains(Phase::COMPILING)
    }

    /// Switches `capability` on.
    #[doc(alias = "glEnable")]
    #[inline]
    #[track_caller]
    pub fn enable(&mut self, capability: Capability) {
        self.setting("enable", (Setting::Switch(capability), 1), move |gl| {
            gl.switch(capability, true)
        });
    }

    /// Switches `capability` off.
    #[doc(alias = "glDisable")]
    #[inline]
    #[track_caller]
    pub fn disable(&mut self, capability: Capability) {
        self.setting("disable", (Setting::Switch(capability), 0), move |gl| {
            gl.switch(capability, false)
        });
    }

    /// Switches `capability` on or off.
    #[inline]
    #[track_caller]
    pub fn set_enabled(&mut self, capability: Capability, on: bool) {
        if on { self.enable(capability) } else { self.disable(capability) }
    }

    #[inline]
    fn switch(&mut self, capability: Capability, on: bool) -> Checked {
        use Capability::{TextureGenQ, TextureGenR, TextureGenS, TextureGenT};
        let generates = matches!(capability, TextureGenS | TextureGenT | TextureGenR | TextureGenQ);
        InvalidOperation.unless(
            !generates || self.state.active_texture < TEXTURE_UNITS,
            "the active unit has no coordinates",
        )?;
        if capability == Capability::ColorMaterial {
            self.settle_color_material();
        }
        self.state.enables.set(capability, self.state.active_texture, on);
        Ok(())
    }
}
