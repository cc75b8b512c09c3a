//! Which image a call addresses, and whether there can be such an image.

use crate::context::layer::Context;
use crate::pixels::Encoding;
use crate::texture::{Level, Place, Storage, s3tc};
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
        let last = if target == TextureTarget::Rectangle {
            0
        } else {
            self.longest_side(target).max(1).ilog2()
        };
        let level = u32::try_from(level).ok().filter(|&level| level <= last);
        Ok(Place { target, face, level: level.ok_or(InvalidValue.because("no such level"))? })
    }

    /// An image of `N` dimensions that has been defined.
    pub(super) fn existing_image<const N: usize>(
        &self,
        target: ImageTarget,
        level: i32,
    ) -> Checked<(Place, Level)> {
        let suits = target.texture_target().dimensions() == N && !target.is_proxy();
        InvalidEnum.unless(suits, "the target does not suit the call")?;
        let place = self.place(target, level)?;
        let level = self.level_at(place);
        Ok((place, level.ok_or(InvalidOperation.because("the level has no image"))?))
    }

    pub(super) fn level_at(&self, place: Place) -> Option<Level> {
        self.bound_texture(place.target).lock().level(place.face, place.level).copied()
    }

    /// Finds the faults that are errors even for a proxy.
    pub(super) fn check_definition<const N: usize>(
        &self,
        Definition { target, level, format, size, border }: Definition<N>,
        source: Option<Encoding>,
    ) -> Checked<(Place, Level)> {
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
        InvalidValue
            .unless(format.base() != BaseFormat::Stencil, "a texture cannot hold stencil alone")?;
        InvalidValue.unless(
            support.floats || !format.is_float(),
            "the driver has no floating-point textures",
        )?;
        source.map_or(Ok(()), |source| format.check_source(source))?;
        InvalidOperation.unless(
            format.base() != BaseFormat::Depth || N < 3,
            "a depth texture cannot have three dimensions",
        )?;
        if format.block_size().is_some() {
            s3tc::check_format(format)?;
            InvalidEnum.unless(N == 2 && !is_rectangle, "S3TC is for 2D textures and cube maps")?;
            InvalidOperation.unless(!border, "S3TC images have no border")?;
        }
        let level = Level::new(
            if format.is_srgb() { format } else { format.as_reported() },
            interior,
            support,
        );
        Ok((
            place,
            Level { storage: Storage::compact(level.format, source, support), border, ..level },
        ))
    }

    /// Finds what a proxy reports by forgetting its image.
    pub(super) fn check_room(&self, place: Place, level: &Level) -> Checked {
        let longest = self.longest_side(place.target) >> place.level;
        let [width, height, _] = level.size;
        InvalidValue.unless(
            level.size.iter().all(|&side| side <= longest)
                && (place.target != TextureTarget::CubeMap || width == height),
            "the image is larger than the driver allows",
        )?;
        let texels: u64 = level.size.map(u64::from).iter().product();
        OutOfMemory.unless(texels <= MAX_IMAGE_PIXELS as u64, "the image has too many texels")
    }
}
