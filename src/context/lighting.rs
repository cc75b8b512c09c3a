//! Lights, materials and shading.

use super::layer::{Context, Setting};
use crate::renderer::Dirty;
use crate::state::{
    Attributes, Capability, ColorMaterial, Face, Light, LightModel, LightParameter,
    MaterialParameter, ShadeModel, Side,
};
use crate::vocabulary::ErrorKind::InvalidEnum;
use crate::vocabulary::assign;
use glam::{Vec3, Vec4};

impl Context {
    /// Chooses between interpolated colours and one colour per primitive.
    #[doc(alias = "glShadeModel")]
    #[inline]
    #[track_caller]
    pub fn shade_model(&mut self, model: ShadeModel) {
        self.setting("shade_model", (Setting::ShadeModel, model as u32), move |gl| {
            if assign(&mut gl.state.lighting.shade_model, model) {
                gl.renderer.touch(Dirty::PROGRAM);
            }
            Ok(())
        });
    }

    /// Sets a parameter of light `index`, from 0 to 7.
    #[doc(alias("glLightf", "glLighti", "glLightfv", "glLightiv"))]
    #[inline]
    #[track_caller]
    pub fn light(&mut self, index: usize, parameter: LightParameter) {
        self.command("light", move |gl| {
            let lights = &mut gl.state.lighting.lights;
            let light = lights.get_mut(index).ok_or(InvalidEnum.because("no such light"))?;
            let kind = |light: &Light| (light.is_positional(), light.is_spot());
            let before = kind(light);
            if light.set(parameter, &gl.state.matrices.modelview.top)? {
                gl.renderer.touch(if kind(light) == before {
                    Dirty::UNIFORMS
                } else {
                    Dirty::PROGRAM
                });
            }
            Ok(())
        });
    }

    /// Sets part of the lighting model.
    #[doc(alias("glLightModelf", "glLightModeli", "glLightModelfv", "glLightModeliv"))]
    #[track_caller]
    pub fn light_model(&mut self, setting: LightModel) {
        self.update("light_model", Dirty::PROGRAM, move |gl| {
            Ok(gl.state.lighting.set_model(setting))
        });
    }

    /// Chooses what follows the current colour while colour material is enabled.
    #[doc(alias = "glColorMaterial")]
    #[track_caller]
    pub fn color_material(&mut self, face: Face, tracked: ColorMaterial) {
        self.update("color_material", Dirty::PROGRAM, move |gl| {
            gl.settle_color_material();
            Ok(assign(&mut gl.state.lighting.color_material, (face, tracked)))
        });
    }

    /// Sets a parameter of the material. This is allowed between `begin` and `end`.
    #[doc(alias("glMaterialf", "glMateriali", "glMaterialfv", "glMaterialiv"))]
    #[inline]
    #[track_caller]
    pub fn material(&mut self, face: Face, parameter: MaterialParameter) {
        match (parameter, parameter.as_attributes(face)) {
            (MaterialParameter::ColorIndexes(indexes), _) => self.set_color_indexes(face, indexes),
            (_, Ok((attributes, value))) if self.is_compiling() => {
                attributes.iter().for_each(|attribute| self.attribute(attribute, value));
            }
            (_, Ok((attributes, value))) => self.set_materials(attributes, value),
            (_, Err(refusal)) => self.refuse_command("material", refusal),
        }
    }

    #[inline]
    pub(super) fn set_materials(&mut self, attributes: Attributes, value: Vec4) {
        if attributes.iter().any(|attribute| self.state.current.get(attribute) != value) {
            let open = self.in_begin_end();
            let outcome = self.renderer.set_materials(&mut self.state, attributes, value, open);
            self.note("material", outcome);
        }
    }

    #[cold]
    #[track_caller]
    fn set_color_indexes(&mut self, face: Face, indexes: Vec3) {
        self.command_anywhere("material", move |gl| {
            for side in Side::BOTH.into_iter().filter(|&side| face.includes(side)) {
                gl.state.lighting.color_indexes[side as usize] = indexes;
            }
            Ok(())
        });
    }

    /// Gives the materials the colour that they have been following, before that stops or moves.
    #[inline]
    pub(super) fn settle_color_material(&mut self) {
        if self.state.enables.has(Capability::ColorMaterial) {
            self.state.settle_color_material();
            let is_gloss = self.state.lighting.color_material.1 == ColorMaterial::Specular;
            self.renderer
                .touch(Dirty::OBJECT | if is_gloss { Dirty::PROGRAM } else { Dirty::UNIFORMS });
        }
    }
}
