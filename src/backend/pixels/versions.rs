//! Changing a texture that recorded draws still have to sample, without submitting them.
//!
//! New texels for all of it go into another of the driver's textures. The old one stays as it was
//! until its draws are done, and is then used again. A renderer that streams lightmaps changes only
//! parts, dozens of times a frame. So a small texture to which that keeps happening gets a shadow of
//! its texels on the CPU, which is sent whole.

use super::upload::Payload;
use crate::backend::parts::Backend;
use crate::backend::texture_object::{Spare, Texture, TextureObject};
use crate::texture::{Level, Mip, Place};
use crate::vocabulary::{Checked, assign};

/// How often a texture interrupts the recording before it gets a shadow.
const PATIENCE: u32 = 8;
/// The bytes of the largest such texture. Sending more costs about what a submission does.
const LARGEST: usize = 64 << 10;
/// The bytes, and the number, of the old versions that are kept. Deleted textures may wait for their
/// draws up to as many bytes.
const SPARE_BYTES: usize = 8 << 20;
const SPARES: usize = 256;

impl TextureObject {
    /// Whether it is one image of plain colours, in a texture that nobody else knows.
    fn is_replaceable(&self, place: Place) -> bool {
        let is_plain = |it: &Level| it.format.base().is_color() && it.format.block_size().is_none();
        let is_all = |it: Mip| it.place == Place::FIRST_2D && is_plain(&it.level);
        let is_ours = !self.is_pinned && !self.imported;
        place == Place::FIRST_2D && is_ours && self.mips(place.target).all(is_all)
    }
}

impl Backend {
    /// Notes that an update of `object` had to wait for draws.
    pub fn note_interruption(&mut self, object: &mut TextureObject, mip: Mip) -> Checked {
        let Mip { place, level } = mip;
        object.interruptions = object.interruptions.saturating_add(1);
        let is_worth_it = object.interruptions >= PATIENCE && level.byte_len() <= LARGEST;
        if is_worth_it && object.shadow.is_none() && object.is_replaceable(place) {
            let sampled = self.read_texels(object, mip)?;
            object.shadow =
                Some(sampled.image().converted(level.storage.encoding(), level.conversion())?);
        }
        Ok(())
    }

    /// Whether `texture`, which is deleted, may stay until the open submission has drawn with it.
    pub fn spares_for_now(&mut self, texture: &Texture) -> bool {
        let object = texture.lock();
        let (submission, bytes) = &mut self.textures.deleted;
        let sizes = object.mips(texture.target).map(|it| it.level.byte_len().max(4096));
        let own = sizes.fold(0, usize::saturating_add);
        *bytes = if assign(submission, object.used_in) { own } else { bytes.saturating_add(own) };
        *bytes <= SPARE_BYTES
    }

    /// Gives `object` another texture, with room for `mip`, and tells whether there was
    /// one to spare. The draws of the open submission have marked it.
    pub fn renew_texture(&mut self, object: &mut TextureObject, mip: Mip) -> Checked<bool> {
        let suits =
            |old: &Level| old.byte_len() <= SPARE_BYTES / 8 && object.is_replaceable(mip.place);
        let Some(old) = object.level(0, 0).copied().filter(suits) else { return Ok(false) };
        let (spares, used_in) = (&mut self.textures.spares, object.used_in);
        let is_idle = |spare: &Spare| spare.used_in != used_in;
        let alike = spares.iter().position(|spare| is_idle(spare) && spare.level == mip.level);
        let handle = match alike.and_then(|at| spares.remove(at)) {
            Some(spare) => spare.handle,
            None => {
                while spares.len() >= SPARES
                    || spares.iter().map(|it| it.level.byte_len()).sum::<usize>() >= SPARE_BYTES
                {
                    if spares.pop_front_if(|spare| is_idle(spare)).is_none() {
                        return Ok(false);
                    }
                }
                let handle = self.new_texture()?;
                self.bind_on_scratch_unit(Place::FIRST_2D.target, handle.raw());
                self.send_to_bound(mip, None, Payload::Nothing, 0)?;
                handle
            }
        };
        let old = object.handle.replace(handle).map(|handle| Spare { handle, level: old, used_in });
        self.textures.spares.extend(old);
        (object.sampling, object.used_in) = (None, 0);
        Ok(true)
    }
}
