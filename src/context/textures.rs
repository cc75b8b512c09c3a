//! Texture objects, their binding and parameters, and the texture units' settings.

use super::layer::{Context, Setting};
use crate::backend::{Texture, TextureHandle};
use crate::renderer::{Access, Dirty};
use crate::state::{TexCoordName, TexEnv, TexGen};
use crate::texture::{Level, MinFilter, Mip, Place, TexParameter, TextureParameters};
use crate::vocabulary::ErrorKind::{InvalidEnum, InvalidOperation, InvalidValue};
use crate::vocabulary::limits::{IMAGE_UNITS, TEXTURE_UNITS};
use crate::vocabulary::{Checked, InternalFormat, Misuse, TextureTarget, lock};
use std::sync::Arc;

impl Context {
    /// An unused texture name. Any other number will do as well: binding makes the texture.
    #[doc(alias = "glGenTextures")]
    #[track_caller]
    pub fn gen_texture(&mut self) -> u32 {
        self.immediate("gen_texture", |gl| lock(&gl.shared.textures).generate()).unwrap_or(0)
    }

    /// Whether `name` has been bound and not deleted since.
    #[doc(alias = "glIsTexture")]
    pub fn is_texture(&self, name: u32) -> bool {
        lock(&self.shared.textures).get(name).is_some()
    }

    /// Deletes a texture. Units that had it bound go back to texture 0.
    #[doc(alias = "glDeleteTextures")]
    #[track_caller]
    pub fn delete_texture(&mut self, name: u32) {
        _ = self.immediate("delete_texture", |gl| {
            let Some(texture) = lock(&gl.shared.textures).remove(name) else { return Ok(()) };
            let target = texture.target as usize;
            for unit in 0..IMAGE_UNITS {
                if Arc::ptr_eq(&gl.renderer.textures.units[unit][target], &texture) {
                    gl.bind(unit, gl.renderer.textures.defaults[target].clone());
                }
            }
            gl.detach(|attached| attached.is_texture(&texture))?;
            // A program may never swap again before it makes the next, so only so much can wait.
            let is_awaited = gl.renderer.is_in_flight(&texture);
            if is_awaited && !gl.renderer.access(Access::Unseen)?.spares_for_now(&texture) {
                gl.renderer.access(Access::Framebuffer)?;
            }
            drop(texture);
            gl.renderer.access(Access::Unseen)?.free_retired_textures();
            Ok(())
        });
    }

    /// Chooses the unit, from 0, that texture calls and the texture matrix mode address.
    #[doc(alias = "glActiveTexture")]
    #[inline]
    #[track_caller]
    pub fn active_texture(&mut self, unit: usize) {
        self.command("active_texture", move |gl| {
            let limit = gl.state.shading.stage_limit;
            let units = if limit < TEXTURE_UNITS { limit } else { IMAGE_UNITS };
            InvalidEnum.unless(unit < units, "no such texture unit")?;
            gl.state.active_texture = unit;
            gl.units_in_use = gl.units_in_use.max(unit + 1);
            Ok(())
        });
    }

    /// Binds texture `name` to the active unit, and makes it if it is new.
    #[doc(alias = "glBindTexture")]
    #[inline]
    #[track_caller]
    pub fn bind_texture(&mut self, target: TextureTarget, name: u32) {
        self.setting("bind_texture", (Setting::Texture(target), name), move |gl| {
            // A sharing context may have changed what the name means.
            let unchanged = gl.state.unit().binding(target) == name && gl.shared.has_one_member();
            if unchanged { Ok(()) } else { gl.bind_by_name(gl.state.active_texture, target, name) }
        });
    }

    pub(super) fn bind_by_name(
        &mut self,
        unit: usize,
        target: TextureTarget,
        name: u32,
    ) -> Checked {
        let texture = match name {
            0 => self.renderer.textures.defaults[target as usize].clone(),
            _ => lock(&self.shared.textures)
                .slot(name)?
                .get_or_insert_with(|| Arc::new(Texture::new(name, target)))
                .clone(),
        };
        InvalidOperation.unless(texture.target == target, "that texture is of another kind")?;
        self.bind(unit, texture);
        Ok(())
    }

    fn bind(&mut self, unit: usize, texture: Arc<Texture>) {
        let target = texture.target as usize;
        self.state.units[unit].bound[target] = texture.name;
        self.renderer.textures.units[unit][target] = texture;
        self.renderer.touch(Dirty::TEXTURES);
    }

    /// Makes `name` stand for a 2D texture of the caller's own, and binds it.
    ///
    /// It is drawn with as RGBA, with the parameters that it has until
    /// [`tex_parameter`](Self::tex_parameter) is called on it, and the layer never deletes it.
    #[track_caller]
    pub fn import_texture(&mut self, name: u32, texture: glow::Texture, size: [u32; 2]) {
        _ = self.immediate("import_texture", |gl| {
            InvalidValue.unless(name != 0, "texture 0 cannot be replaced")?;
            let imported = Arc::new(Texture::new(name, TextureTarget::Texture2D));
            {
                let mut object = imported.lock();
                let support = &gl.capabilities().images;
                let level = Level::new(InternalFormat::Rgba, [size[0], size[1], 1], support);
                let parameters =
                    TextureParameters { min_filter: MinFilter::Linear, ..Default::default() };
                object.handle = Some(TextureHandle::imported(texture, parameters));
                let data = object.edit();
                data.set(Mip { place: Place::FIRST_2D, level });
                data.parameters = parameters;
                (data.imported, data.is_wide) = (true, true);
            }
            gl.delete_texture(name);
            *lock(&gl.shared.textures).slot(name)? = Some(imported.clone());
            gl.bind(gl.state.active_texture, imported);
            Ok(())
        });
    }

    /// The driver's texture behind `name`, with all that was drawn into it, for egui or the caller's
    /// own GL to sample.
    ///
    /// It stays the same until `name` is deleted, which deletes it. Ask again, or call
    /// [`end_frame`](Self::end_frame) or [`hand_over`](Self::hand_over), before sampling what was
    /// drawn since. Its parameters are the layer's to set. 1D and rectangle textures are 2D ones.
    ///
    /// # Errors
    /// If there is no such texture, or it is not complete.
    #[track_caller]
    pub fn lend_texture(&mut self, name: u32) -> Result<glow::Texture, Misuse> {
        self.immediate("lend_texture", |gl| {
            let texture = lock(&gl.shared.textures).get(name).cloned();
            let texture = texture.ok_or(InvalidValue.because("no such texture"))?;
            gl.pin(&texture)?;
            let mut object = texture.lock();
            let sampling = gl.renderer.backend()?.ready_for_sampling(texture.target, &mut object);
            let raw = sampling.and(object.handle.as_ref()).map(TextureHandle::raw);
            raw.ok_or(InvalidOperation.because("the texture is not complete"))
        })
    }

    /// Sets a parameter of the texture that is bound to `target`.
    #[doc(alias("glTexParameteri", "glTexParameterf", "glTexParameterfv", "glTexParameteriv"))]
    #[track_caller]
    pub fn tex_parameter(&mut self, target: TextureTarget, parameter: TexParameter) {
        self.command("tex_parameter", move |gl| {
            parameter.check_for(target)?;
            let old = gl.tex_parameters(target);
            let new = old.with(parameter)?;
            if new != old {
                let texture = gl.bound_texture(target).clone();
                gl.renderer.edit_texture(&texture)?.edit().parameters = new;
            }
            Ok(())
        });
    }

    /// The parameters of the texture that is bound to `target`.
    #[doc(alias("glGetTexParameteriv", "glGetTexParameterfv"))]
    pub fn tex_parameters(&self, target: TextureTarget) -> TextureParameters {
        self.bound_texture(target).lock().parameters
    }

    /// Sets the priority of texture `name`, if there is one.
    #[doc(alias = "glPrioritizeTextures")]
    #[track_caller]
    pub fn prioritize_texture(&mut self, name: u32, priority: f32) {
        self.command("prioritize_texture", move |gl| {
            if let Some(texture) = lock(&gl.shared.textures).get(name) {
                let mut data = texture.lock();
                let parameters = data.parameters.with(TexParameter::Priority(priority))?;
                data.edit().parameters = parameters;
            }
            Ok(())
        });
    }

    /// Sets part of the active unit's environment.
    #[doc(alias("glTexEnvi", "glTexEnvf", "glTexEnvfv", "glTexEnviv"))]
    #[inline]
    #[track_caller]
    pub fn tex_env(&mut self, parameter: TexEnv) {
        self.update("tex_env", Dirty::PROGRAM, move |gl| gl.state.unit_mut().env.set(parameter));
    }

    /// Sets how the active unit generates `coord`.
    #[doc(alias("glTexGeni", "glTexGenf", "glTexGend", "glTexGenfv", "glTexGeniv", "glTexGendv"))]
    #[track_caller]
    pub fn tex_gen(&mut self, coord: TexCoordName, parameter: TexGen) {
        self.update("tex_gen", Dirty::PROGRAM, move |gl| {
            let modelview = gl.state.matrices.modelview.top;
            gl.state.unit_mut().generators.set(coord, parameter, &modelview)
        });
    }

    pub(super) fn bound_texture(&self, target: TextureTarget) -> &Arc<Texture> {
        &self.renderer.textures.units[self.state.active_texture][target as usize]
    }
}
