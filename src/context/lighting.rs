//! Lights, materials and shading.

use super::{Context, Dirty, Phase};
use crate::ErrorKind::InvalidEnum;
use crate::error::Checked;
use crate::geometry::Supply;
use crate::state::{
    Capability, ColorMaterial, Face, LightModel, LightParameter, MaterialParameter, ShadeModel,
    Side, assign,
};

impl Context {
    /// Chooses between interpolated colours and one colour per primitive.
    #[doc(alias = "glShadeModel")]
    #[inline]
    pub fn shade_model(&mut self, model: ShadeModel) {
        self.set("shade_model", Dirty::PROGRAM, |state| &mut state.lighting.shade_model, model);
    }

    /// Sets a parameter of light `index`, from 0 to 7.
    #[doc(alias("glLightf", "glLighti", "glLightfv", "glLightiv"))]
    pub fn light(&mut self, index: usize, parameter: LightParameter) {
        self.update("light", Dirty::PROGRAM, move |gl| {
            let lights = &mut gl.state.lighting.lights;
            let light = lights.get_mut(index).ok_or(InvalidEnum.because("no such light"))?;
            light.set(parameter, &gl.matrices.modelview.top)
        });
    }

    /// Sets part of the lighting model.
    #[doc(alias("glLightModelf", "glLightModeli", "glLightModelfv", "glLightModeliv"))]
    pub fn light_model(&mut self, setting: LightModel) {
        self.update("light_model", Dirty::PROGRAM, move |gl| {
            Ok(gl.state.lighting.set_model(setting))
        });
    }

    /// Chooses what follows the current colour while colour material is enabled.
    #[doc(alias = "glColorMaterial")]
    pub fn color_material(&mut self, face: Face, tracked: ColorMaterial) {
        self.update("color_material", Dirty::PROGRAM, move |gl| {
            gl.state.settle_color_material();
            Ok(assign(&mut gl.state.lighting.color_material, (face, tracked)))
        });
    }

    /// Sets a parameter of the material. This is allowed between `begin` and `end`.
    #[doc(alias("glMaterialf", "glMateriali", "glMaterialfv", "glMaterialiv"))]
    pub fn material(&mut self, face: Face, parameter: MaterialParameter) {
        self.command_anywhere("material", move |gl| gl.change_material(face, parameter));
    }

    fn change_material(&mut self, face: Face, parameter: MaterialParameter) -> Checked {
        let mut materials = self.state.lighting.materials;
        for side in Side::BOTH.into_iter().filter(|&side| face.includes(side)) {
            materials[side as usize] = materials[side as usize].with(parameter)?;
        }
        if materials == self.state.lighting.materials {
            return Ok(());
        }
        let streaming_lit =
            self.phase == Phase::IN_BLOCK && self.state.enables.has(Capability::Lighting);
        // A material is a uniform, so vertices with different ones are lit on the CPU.
        if streaming_lit && self.recorder.open_vertices() > 0 {
            self.spill_block();
        }
        self.state.lighting.materials = materials;
        self.dirty |= Dirty::UNIFORMS;
        if streaming_lit && self.phase == Phase::IN_BLOCK {
            self.prepare_stream(self.primitive.topology(), Supply::Streamed);
        }
        Ok(())
    }
}
