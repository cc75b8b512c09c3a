//! Copying from the framebuffer into a texture, all on the GPU.

use super::pass::{Pass, exact_raster};
use crate::backend::formats::{is_srgb, readable_as};
use crate::backend::framebuffer::blit::Blit;
use crate::backend::framebuffer::description::{Buffer, Description};
use crate::backend::parts::Backend;
use crate::backend::raster::Raster;
use crate::backend::texture_object::TextureObject;
use crate::pixels::{Placement, RGBA8};
use crate::state::{Compare, Rect};
use crate::texture::{Level, Mip};
use crate::vocabulary::{Checked, Swizzle};
use glow::HasContext;

impl Backend {
    /// Copies `rect` to `origin` in an image of full storage, and tells whether that was possible.
    /// Unless it `may_draw`, it makes no fragments.
    pub fn copy_to_texture(
        &mut self,
        object: &mut TextureObject,
        mip @ Mip { place, level }: Mip,
        origin: [u32; 3],
        rect: Rect,
        may_draw: bool,
    ) -> Checked<bool> {
        let format = level.storage.encoding().0;
        let (source, buffers) = (self.source_of(format)?, Buffer::addressed_by(format));
        let Some(part) = self.reachable(rect) else { return Ok(true) };
        let [x, y] = [origin[0] as i32 + (part.x - rect.x), origin[1] as i32 + (part.y - rect.y)];
        let unseen = buffers == [Buffer::Color] && source.view != Swizzle::IDENTITY;
        if !unseen && (!self.is_embedded() || self.gles_can_copy(&source, &level)) {
            return self.aside(|backend| {
                backend.resolve(&source, buffers, part)?;
                backend.bind_for_editing(place.target, object)?;
                let (gl, to, index) = (backend.driver.gl(), place.gl_target(), place.level as i32);
                let (z, Rect { x: left, y: bottom, width: w, height: h }) =
                    (origin[2] as i32, part);
                // SAFETY: the context is current.
                unsafe {
                    match to == glow::TEXTURE_3D {
                        true => gl.copy_tex_sub_image_3d(to, index, x, y, z, left, bottom, w, h),
                        false => gl.copy_tex_sub_image_2d(to, index, x, y, left, bottom, w, h),
                    }
                }
                Ok(true)
            });
        }
        let draw_to_image =
            |backend: &mut Self, object| backend.draw_to_texture(object, mip, origin[2]).is_ok();
        let (landing, held) = (Rect { x, y, ..part }, level.gl_format());
        let is_canvas = cfg!(target_family = "wasm") && source.is_window;
        if source.format(Buffer::Depth) == held && source.info.samples == 0 && !is_canvas {
            return self.aside(|backend| {
                let is_bound = draw_to_image(backend, object);
                if is_bound {
                    let mask = buffers.iter().map(|buffer| buffer.bit()).sum();
                    backend.blit(Blit::exact(part, landing), mask);
                }
                Ok(is_bound)
            });
        }
        let decodes = level.format.is_srgb() || is_srgb(source.format(Buffer::Color));
        if !may_draw || buffers.len() > 1 || buffers == [Buffer::Color] && decodes {
            return Ok(false);
        }
        self.aside(|backend| {
            let (landed, pass) = match buffers {
                [Buffer::Color] => {
                    backend.capture_color(&source, part)?;
                    let pass = Pass::swizzled(source.view.then(level.swizzles()[0]));
                    (Rect::default(), pass)
                }
                _ => (backend.capture_depth(&source, part)?, Pass::DEPTH),
            };
            if !draw_to_image(backend, object) {
                return Ok(false);
            }
            let raster = Raster { depth: Some(Compare::Always), ..exact_raster(landing) };
            backend
                .run_pass(pass, Placement::at([x - landed.x, y - landed.y]), &raster)
                .map(|()| true)
        })
    }

    /// GLES copies colours of one kind, and makes up no channel.
    fn gles_can_copy(&self, source: &Description, level: &Level) -> bool {
        let is_bytes = |format| readable_as(format) == RGBA8 && !is_srgb(format);
        let channels = source.info.color_bits.iter().take_while(|&&bits| bits > 0).count();
        level.format.base().is_color()
            && (level.is_native() || self.capabilities.images.swizzles)
            && level.storage.channels() <= channels
            && is_bytes(source.format(Buffer::Color))
            && is_bytes(level.gl_format())
    }
}
