//! Updating a small texture that recorded draws still have to sample, without submitting them.
//!
//! A renderer that streams lightmaps draws, updates, and draws again, dozens of times a frame. Each
//! update would have to wait for the draws before it. So a texture to which that keeps happening
//! gets a shadow of its texels on the CPU, and each such update goes, whole, into another of the
//! driver's textures. The old one stays as it was until its draws are done, and is then used again.

use crate::backend::parts::Backend;
use crate::backend::texture_object::{Spare, TextureObject};
use crate::pixels::{Conversion, Image};
use crate::texture::{Level, Place, Region};
use crate::vocabulary::Checked;

/// How often a texture interrupts the recording before it gets a shadow.
const PATIENCE: u32 = 8;
/// The bytes of the largest such texture. Sending more costs about what a submission does.
const LARGEST: usize = 64 << 10;
/// The bytes, and the number, of the old versions that are kept.
const SPARE_BYTES: usize = 8 << 20;
const SPARES: usize = 256;

impl Backend {
    /// Notes that an update of `object` had to wait for draws.
    pub fn note_interruption(
        &mut self,
        object: &mut TextureObject,
        place: Place,
        level: &Level,
    ) -> Checked {
        object.interruptions = object.interruptions.saturating_add(1);
        let encoding @ (format, ty) = level.storage.encoding();
        let bytes = Region::whole(level.size).texel_count() * format.bits_per_pixel(ty)? / 8;
        let is_simple = place == Place::FIRST_2D
            && object.levels().count() == 1
            && level.format.base().is_color();
        let is_ours = !object.is_pinned && !object.imported && level.format.block_size().is_none();
        if object.interruptions >= PATIENCE
            && object.shadow.is_none()
            && bytes <= LARGEST
            && is_simple
            && is_ours
        {
            let sampled = self.read_color_texels(object, place, level)?;
            object.shadow = Some(sampled.image().converted(encoding, level.conversion())?);
        }
        Ok(())
    }

    /// Gives `object`, which has a shadow, another texture for what follows, and tells whether there
    /// was one to spare. The draws of the open submission have marked it.
    pub fn renew_texture(&mut self, object: &mut TextureObject, level: &Level) -> Checked<bool> {
        let Some(bytes) = object.shadow.as_ref().map(|shadow| shadow.bytes().len()) else {
            return Ok(false);
        };
        let (spares, used_in) = (&mut self.textures.spares, object.used_in);
        let is_idle = |spare: &Spare| spare.used_in != used_in;
        let alike = spares.iter().position(|spare| is_idle(spare) && spare.level == *level);
        let handle = match alike.and_then(|at| spares.remove(at)) {
            Some(spare) => spare.handle,
            None => {
                while spares.len() >= SPARES
                    || spares.iter().map(|it| it.bytes).sum::<usize>() >= SPARE_BYTES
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
        let old = object.handle.replace(handle).map(|handle| Spare {
            handle,
            level: *level,
            bytes,
            used_in,
        });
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
        let outcome = self.write_texels(
            object,
            Place::FIRST_2D,
            sent,
            shadow.image().cropped(sent.origin, sent.size),
        );
        object.shadow = Some(shadow);
        outcome
    }
}
