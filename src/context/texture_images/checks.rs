//! Which image a call addresses, and whether there can be such an image.

use crate::context::layer::Context;
use crate::pixels::Encoding;
use crate::texture::{Level, Mip, Place, Storage, s3tc};
use crate::vocabulary::ErrorKind::{InvalidEnum, InvalidOperation, InvalidValue, OutOfMemory};
use crate::vocabulary::limits::MAX_IMAGE_PIXELS;
use crate::vocabulary::{BaseFormat, Checked, ImageTarget, InternalFormat, TextureTarget};

/// The arguments that describe a new image, whatever its texels come from.
#[derive(Clone, Copy)]
pub(super) struct Definition<const N: usize> {
    pub target: ImageTarget,
    pub level: i32,
    pub format: InternalFormat,
    pub size: [u32; N],
    pub border: bool,
}

impl Context {
    /// The longest side that level 0 of `target` can have.
    pub(in crate::context) fn longest_side(&self, target: TextureTarget) -> u32 {
        let capabilities = self.capabilities();
        match target {
            TextureTarget::Texture3D => capabilities.max_3d_texture_size,
            TextureTarget::CubeMap => capabilities.max_cube_map_size,
            _ => capabilities.max_texture_size,
        }
    }

    pub(in crate::context) fn place(&self, target: ImageTarget, level: i32) -> Checked<Place> {
        let (face, target) = (target.face()?, target.texture_target());
        let longest =
            if target == TextureTarget::Rectangle { 1 } else { self.longest_side(target) };
        let level = u32::try_from(level).ok().filter(|&level| level <= longest.max(1).ilog2());
        Ok(Place { target, face, level: level.ok_or(InvalidValue.because("no such level"))? })
    }

    /// An image of `N` dimensions that has been defined.
    pub(super) fn existing_image<const N: usize>(
        &self,
        target: ImageTarget,
        level: i32,
    ) -> Checked<Mip> {
        let suits = target.texture_target().dimensions() == N && !target.is_proxy();
        InvalidEnum.unless(suits, "the target does not suit the call")?;
        let mip = self.mip_at(self.place(target, level)?);
        mip.ok_or(InvalidOperation.because("the level has no image"))
    }

    pub(super) fn mip_at(&self, place: Place) -> Option<Mip> {
        self.bound_texture(place.target).lock().mip(place)
    }

    /// Finds the faults that are errors even for a proxy.
    pub(super) fn check_definition<const N: usize>(
        &self,
        Definition { target, level, format, size, border }: Definition<N>,
        source: Option<Encoding>,
    ) -> Checked<Mip> {
        let suits = target.texture_target().dimensions() == N;
        InvalidEnum.unless(suits, "the target does not suit the call")?;
        let place = self.place(target, level)?;
        let mut interior = [1; 3];
        for (interior, side) in interior.iter_mut().zip(size) {
            *interior = (side.checked_sub(2 * u32::from(border)))
                .ok_or(InvalidValue.because("the image is smaller than its border"))?;
        }
        let square = place.target != TextureTarget::CubeMap || interior[0] == interior[1];
        InvalidValue.unless(square || target.is_proxy(), "a cube map's faces must be square")?;
        let (support, is_rectangle) =
            (&self.capabilities().images, place.target == TextureTarget::Rectangle);
        InvalidValue.unless(!border || !is_rectangle, "a rectangle has no border")?;
        let (base, exists) = (format.base(), support.floats || !format.is_float());
        InvalidValue.unless(base != BaseFormat::Stencil, "a texture cannot hold stencil alone")?;
        InvalidValue.unless(exists, "the driver has no floating-point textures")?;
        source.map_or(Ok(()), |source| format.check_source(source))?;
        let is_flat = base != BaseFormat::Depth || N < 3;
        InvalidOperation.unless(is_flat, "a depth texture cannot have three dimensions")?;
        if format.block_size().is_some() {
            s3tc::check_format(format)?;
            InvalidEnum.unless(N == 2 && !is_rectangle, "S3TC is for 2D textures and cube maps")?;
            InvalidOperation.unless(!border, "S3TC images have no border")?;
        }
        let format = if format.is_srgb() { format } else { format.as_reported() };
        let storage = Storage::compact(format, source, support);
        Ok(Mip { place, level: Level { format, storage, size: interior, border, samples: 0 } })
    }

    /// Finds what a proxy reports by forgetting its image.
    pub(super) fn check_room(&self, mip @ Mip { place, level }: Mip) -> Checked<Mip> {
        let longest = self.longest_side(place.target) >> place.level;
        let is_square = place.target != TextureTarget::CubeMap || level.size[0] == level.size[1];
        let fits = is_square && level.size.iter().all(|&side| side <= longest);
        InvalidValue.unless(fits, "the image is larger than the driver allows")?;
        OutOfMemory
            .unless(level.texel_count() <= MAX_IMAGE_PIXELS, "the image has too many texels")?;
        Ok(mip)
    }
}
