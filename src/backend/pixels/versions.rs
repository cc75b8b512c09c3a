//! Changing a texture that recorded draws still have to sample, without submitting them.
//!
//! New texels for all of it go into another of the driver's textures. The old one stays as it was
//! until its draws are done, and is then used again. A renderer that streams lightmaps changes only
//! parts, dozens of times a frame. So a small texture to which that keeps happening gets a shadow of
//! its texels on the CPU, which is sent whole.

use crate::backend::parts::Backend;
use crate::backend::texture_object::{Spare, TextureObject};
use crate::pixels::{Conversion, Image};
use crate::texture::{Level, Place, Region};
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
        let is_all = |(_, index, level)| index == 0 && is_plain(level);
        place == Place::FIRST_2D && !self.is_pinned && !self.imported && self.levels().all(is_all)
    }
}

impl Backend {
    /// Notes that an update of `object` had to wait for draws.
    pub fn note_interruption(
        &mut self,
        object: &mut TextureObject,
        place: Place,
        level: &Level,
    ) -> Checked {
        object.interruptions = object.interruptions.saturating_add(1);
        let is_worth_it = object.interruptions >= PATIENCE && level.byte_len() <= LARGEST;
        if is_worth_it && object.shadow.is_none() && object.is_replaceable(place) {
            let sampled = self.read_texels(object, place, level)?;
            object.shadow =
                Some(sampled.image().converted(level.storage.encoding(), level.conversion())?);
        }
        Ok(())
    }

    /// Whether `object`, which is deleted, may stay until the open submission has drawn with it.
    pub fn spares_for_now(&mut self, object: &TextureObject) -> bool {
        let (submission, bytes) = &mut self.textures.deleted;
        let own: usize = object.levels().map(|(.., level)| level.byte_len().max(4096)).sum();
        *bytes = if assign(submission, object.used_in) { own } else { *bytes + own };
        *bytes <= SPARE_BYTES
    }

    /// Gives `object` another texture, with room for `level` at `place`, and tells whether there was
    /// one to spare. The draws of the open submission have marked it.
    pub fn renew_texture(
        &mut self,
        object: &mut TextureObject,
        place: Place,
        level: &Level,
    ) -> Checked<bool> {
        let suits = |old: &Level| old.byte_len() <= SPARE_BYTES / 8 && object.is_replaceable(place);
        let Some(old) = object.level(0, 0).copied().filter(suits) else { return Ok(false) };
        let (spares, used_in) = (&mut self.textures.spares, object.used_in);
        let is_idle = |spare: &Spare| spare.used_in != used_in;
        let alike = spares.iter().position(|spare| is_idle(spare) && spare.level == *level);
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
                self.define_bound(Place::FIRST_2D, level, None, 0)?;
                handle
            }
        };
        let old = object.handle.replace(handle).map(|handle| Spare { handle, level: old, used_in });
        self.textures.spares.extend(old);
        (object.sampling, object.used_in) = (None, 0);
        Ok(true)
    }

    /// [`write_texels`](Self::write_texels) by way of the shadow, from pixels of any encoding. All of
    /// the shadow is sent if the texture `is_renewed`.
    pub fn write_shadowed(
        &mut self,
        object: &mut TextureObject,
        region: Region,
        (image, conversion): (Image, Conversion),
        is_renewed: bool,
    ) -> Checked {
        let Some(mut shadow) = object.shadow.take() else { return Ok(()) };
        shadow.destination().cropped(region.origin, region.size).write(&image, conversion);
        let sent = if is_renewed { Region::whole(shadow.image().size()) } else { region };
        let texels = shadow.image().cropped(sent.origin, sent.size);
        let outcome = self.write_texels(object, Place::FIRST_2D, sent, texels);
        object.shadow = Some(shadow);
        outcome
    }
}
