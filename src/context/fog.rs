//! Fog.

use super::layer::Context;
use crate::renderer::Dirty;
use crate::state::{Fog, FogParameter};

impl Context {
    /// Sets one parameter of fog.
    #[doc(alias("glFogi", "glFogf", "glFogfv", "glFogiv"))]
    #[track_caller]
    pub fn fog(&mut self, parameter: FogParameter) {
        self.update("fog", Dirty::PROGRAM, move |gl| {
            gl.state.fog.set(gl.state.fog.with(parameter))
        });
    }

    /// Sets all of fog at once. It shows while [`Fog`](crate::Capability::Fog) is enabled.
    ///
    /// ```
    /// # use fixedgl::{Api, Capability, Fog, Headless};
    /// # let mut gl = Headless::new(1, 1, Api::Core)?;
    /// gl.set_fog(Fog::exp2(0.02, [0.5, 0.6, 0.7, 1.0]));
    /// gl.enable(Capability::Fog);
    /// # Ok::<(), fixedgl::Error>(())
    /// ```
    #[track_caller]
    pub fn set_fog(&mut self, fog: Fog) {
        self.update("set_fog", Dirty::PROGRAM, move |gl| gl.state.fog.set(fog));
    }
}
