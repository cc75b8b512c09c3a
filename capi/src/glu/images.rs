//! Mipmaps and scaling. These return GLU's error, and set none of GL's.

use super::strings::{INVALID_ENUM, INVALID_OPERATION, INVALID_VALUE};
use crate::calls::byte_len;
use crate::convert::{choice, not_negative};
use crate::dispatch::with_session;
use crate::errors::Timing;
use crate::exports::symbol;
use crate::pointers::{In, Out};
use crate::refusal::{Checked, Refusal};
use crate::session::Session;
use fixedgl::ErrorKind::InvalidEnum;
use fixedgl::{ImageTarget, Pixels, PixelsMut};
use fixedgl_glu::{Error, Levels};

fn status(name: &'static str, work: impl Fn(&mut Session) -> Checked<Result<(), Error>>) -> u32 {
    let status = with_session(name, Timing::Unlisted, |session| {
        Ok(Some(match work(session) {
            Ok(outcome) => outcome.map_or_else(|error| error.code(), |()| 0),
            Err(Refusal::Constant(_) | Refusal::Because(InvalidEnum, _)) => INVALID_ENUM,
            Err(_) => INVALID_VALUE,
        }))
    });
    status.unwrap_or(INVALID_OPERATION)
}

/// GLU knows nothing of pixel buffer objects, so `data` is always an address.
fn source<'a, const N: usize>(
    session: &Session,
    size: [u32; N],
    [format, ty]: [u32; 2],
    data: In<u8>,
) -> Checked<Pixels<'a>> {
    let encoding @ (format, ty) = (choice(format)?, choice(ty)?);
    let len = byte_len(&session.state().unpack, size, encoding)?;
    Ok(Pixels::new(format, ty, data.bytes(len)?))
}

macro_rules! mipmaps {
    ($($whole:ident, $some:ident, $build:ident($($side:ident),*);)*) => {$(
        #[unsafe(export_name = symbol!($whole))]
        unsafe extern "system" fn $whole(
            target: u32, internal: u32, $($side: i32,)* format: u32, ty: u32, data: In<u8>,
        ) -> u32 {
            status(stringify!($whole), |session| {
                $(let $side = not_negative($side)?;)*
                let pixels = source(session, [$($side),*], [format, ty], data)?;
                let (target, size) = (choice::<ImageTarget>(target)?, ($($side),*).into());
                Ok(fixedgl_glu::$build(session, target, choice(internal)?, size, pixels))
            })
        }

        #[unsafe(export_name = symbol!($some))]
        unsafe extern "system" fn $some(
            target: u32, internal: u32, $($side: i32,)* format: u32, ty: u32,
            given: i32, first: i32, last: i32, data: In<u8>,
        ) -> u32 {
            status(stringify!($some), |session| {
                let size = [$(not_negative($side)?),*];
                let pixels = source(session, size, [format, ty], data)?;
                let loaded = not_negative(first)?..=not_negative(last)?;
                let levels = Levels { given: not_negative(given)?, loaded };
                let (target, internal) = (choice::<ImageTarget>(target)?, choice(internal)?);
                Ok(fixedgl_glu::build_mipmap_levels(session, target, internal, size, pixels, levels))
            })
        }
    )*};
}

mipmaps! {
    gluBuild1DMipmaps, gluBuild1DMipmapLevels, build_1d_mipmaps(width);
    gluBuild2DMipmaps, gluBuild2DMipmapLevels, build_2d_mipmaps(width, height);
    gluBuild3DMipmaps, gluBuild3DMipmapLevels, build_3d_mipmaps(width, height, depth);
}

#[unsafe(export_name = symbol!(gluScaleImage))]
unsafe extern "system" fn gluScaleImage(
    format: u32,
    from_width: i32,
    from_height: i32,
    from_type: u32,
    data: In<u8>,
    to_width: i32,
    to_height: i32,
    to_type: u32,
    out: Out<u8>,
) -> u32 {
    status("gluScaleImage", |session| {
        let from = [not_negative(from_width)?, not_negative(from_height)?];
        let to = [not_negative(to_width)?, not_negative(to_height)?];
        let pixels = source(session, from, [format, from_type], data)?;
        let encoding @ (format, ty) = (choice(format)?, choice(to_type)?);
        let len = byte_len(&session.state().pack, to, encoding)?;
        let target = PixelsMut::new(format, ty, out.bytes(len)?);
        Ok(fixedgl_glu::scale_image(session, from, pixels, to, target))
    })
}
