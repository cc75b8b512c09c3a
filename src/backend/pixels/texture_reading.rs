//! Reading the texels of the driver's textures.

use super::transfer::{PACK, exactly};
use crate::backend::formats::readable_as;
use crate::backend::framebuffer::description::Description;
use crate::backend::parts::Backend;
use crate::backend::texture_object::TextureObject;
use crate::pixels::{Destination, OwnedImage};
use crate::state::Rect;
use crate::texture::Mip;
use crate::vocabulary::Checked;
use glow::{HasContext, PixelPackData};

impl Backend {
    /// Has desktop GL read an image into `room` as it stores it, and tells whether it could.
    pub fn get_texels(
        &mut self,
        object: &mut TextureObject,
        Mip { place, level }: Mip,
        room: &mut Destination,
    ) -> Checked<bool> {
        let Ok(transfer) = exactly(room.transfer(), level.size) else { return Ok(false) };
        if self.is_embedded() {
            return Ok(false);
        }
        self.bind_for_editing(place.target, object)?;
        let (gl, target, index) = (self.driver.gl(), place.gl_target(), place.level as i32);
        // SAFETY: the context is current and is desktop GL, and the image is found to fit the room.
        unsafe {
            // It differs for an imported texture, or after the driver ran out of memory.
            let side = |axis| gl.get_tex_level_parameter_i32(target, index, axis) as u32;
            let fits = [glow::TEXTURE_WIDTH, glow::TEXTURE_HEIGHT, glow::TEXTURE_DEPTH].map(side)
                == level.size;
            if fits {
                transfer.hand_over(gl, PACK, |format, ty, bytes| {
                    gl.get_tex_image(target, index, format, ty, PixelPackData::Slice(Some(bytes)));
                });
            }
            Ok(fits)
        }
    }

    /// What an image that is not empty yields when it is sampled, with any stencil indices.
    pub fn read_texels(&mut self, object: &mut TextureObject, mip: Mip) -> Checked<OwnedImage> {
        let level = mip.level;
        let (format, is_color) = (level.gl_format(), level.format.base().is_color());
        let encoding = if is_color { readable_as(format) } else { level.storage.encoding() };
        let mut texels = OwnedImage::blank(encoding, level.size)?;
        let ([width, height, slices], mut room) = (level.size, texels.destination());
        let is_done = self.get_texels(object, mip, &mut room)?;
        let source = Description { formats: [glow::NONE, format, format], ..Description::NOTHING };
        for slice in (0..slices).filter(|_| !is_done) {
            let room = &mut room.cropped([0, 0, slice], [width, height, 1]);
            self.aside(|backend| {
                let framebuffer = backend.draw_to_texture(object, mip, slice)?;
                backend.read_from(framebuffer);
                match is_color {
                    true => backend.read_directly(Rect::of_size(level.area()), room),
                    false => backend.read_by_passes(&source, Rect::of_size(level.area()), room),
                }
            })?;
        }
        Ok(texels.viewed(level.swizzles()[1]))
    }
}
