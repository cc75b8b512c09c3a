//! How calls address the images of a texture, and parts of them.

use super::level::Level;
use super::s3tc::BLOCK_SIDE;
use crate::vocabulary::ErrorKind::{InvalidOperation, InvalidValue};
use crate::vocabulary::{Checked, TextureTarget};

/// Which image of a texture is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub target: TextureTarget,
    pub face: usize,
    pub level: u32,
}

impl Place {
    pub const FIRST_2D: Self = Self { target: TextureTarget::Texture2D, face: 0, level: 0 };
}

/// An image of a texture: where it is, and what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mip {
    pub place: Place,
    pub level: Level,
}

impl Mip {
    /// The next of a chain.
    pub fn halved(self) -> Self {
        Self {
            place: Place { level: self.place.level + 1, ..self.place },
            level: self.level.halved(),
        }
    }
}

/// A box of texels. Along the axes that a texture lacks it starts at 0 and is 1 long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub origin: [u32; 3],
    pub size: [u32; 3],
}

impl Region {
    pub fn whole(size: [u32; 3]) -> Self {
        Self { origin: [0; 3], size }
    }

    pub fn is_empty(&self) -> bool {
        self.size.contains(&0)
    }
}

impl Level {
    /// For a sub-image at `offset`: where the part of it that is not border starts within it, and
    /// the texels that this part replaces.
    pub fn part<const N: usize>(
        &self,
        offset: [i32; N],
        size: [u32; N],
    ) -> Checked<([u32; 3], Region)> {
        let (mut skip, mut region) = ([0; 3], Region::whole([1; 3]));
        for axis in 0..N {
            let (start, side) = (i64::from(offset[axis]), i64::from(self.size[axis]));
            let (end, border) = (start + i64::from(size[axis]), i64::from(self.border));
            let within = start >= -border && end <= side + border;
            InvalidValue.unless(within, "the sub-image is not within the image")?;
            let on_block = |at: i64| at % i64::from(BLOCK_SIDE) == 0;
            let aligned = on_block(start) && (on_block(end) || end == side);
            InvalidOperation.unless(
                aligned || self.format.block_size().is_none(),
                "the sub-image cuts through compressed blocks",
            )?;
            skip[axis] = (start < 0).into();
            region.origin[axis] = start.clamp(0, side) as u32;
            region.size[axis] = end.clamp(0, side) as u32 - region.origin[axis];
        }
        Ok((skip, region))
    }
}
