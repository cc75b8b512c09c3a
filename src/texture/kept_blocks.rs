//! The S3TC blocks that a texture's images came from, which GLES does not give back.

use super::image::{Mip, Place};
use super::s3tc;
use crate::pixels::OwnedImage;
use crate::vocabulary::{Checked, InternalFormat};

type Decode = fn(InternalFormat, [u32; 2], &[u8]) -> Checked<OwnedImage>;

/// Each image comes with its decoder, so that a program which gives no blocks links none.
#[derive(Debug, Default)]
pub(crate) struct KeptBlocks(Vec<(Place, Vec<u8>, Decode)>);

impl KeptBlocks {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn insert(&mut self, place: Place, blocks: Vec<u8>) {
        self.remove(place);
        self.0.push((place, blocks, s3tc::decode));
    }

    pub fn remove(&mut self, place: Place) -> Option<Vec<u8>> {
        let at = self.0.iter().position(|kept| kept.0 == place)?;
        Some(self.0.swap_remove(at).1)
    }

    /// What `mip` yields when it is sampled, if its blocks are here.
    pub fn texels_of(&self, Mip { place, level }: Mip) -> Option<Checked<OwnedImage>> {
        let (_, blocks, decode) = self.0.iter().find(|kept| kept.0 == place)?;
        let texels = decode(level.format, level.area(), blocks);
        Some(texels.map(|texels| texels.viewed(level.format.base().sampled())))
    }
}
