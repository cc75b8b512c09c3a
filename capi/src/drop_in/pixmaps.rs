//! `GLX_EXT_texture_from_pixmap`. The driver's would fill a texture behind the layer's back, so
//! under the layer a binding is a copy, which the extension allows.
//!
//! Each function asks of its caller what the function that it hides asks.

use super::attributes::Attributes;
use super::xlib::xlib;
use crate::contexts;
use crate::dispatch::with_session;
use crate::errors::Timing;
use crate::pointers::In;
use crate::refusal::{Checked, Refusal, require};
use crate::session::Session;
use crate::system::{Word, driver};
use fixedgl::ErrorKind::InvalidOperation;
use fixedgl::{ImageTarget, InternalFormat, PixelFormat, PixelStore, PixelType, Pixels, lock};
use std::collections::BTreeMap;
use std::sync::Mutex;
use x11_dl::xlib::{XImage, ZPixmap};

const TEXTURE_FORMAT: i32 = 0x20D5;
const TEXTURE_TARGET: i32 = 0x20D6;
const FORMAT_RGBA: i32 = 0x20DA;
const TARGET_RECTANGLE: i32 = 0x20DD;

/// The X pixmap and the attributes of each GLX pixmap, by display and name.
static PIXMAPS: Mutex<BTreeMap<[Word; 2], (Word, Attributes<0>)>> = Mutex::new(BTreeMap::new());

pub unsafe fn glXCreatePixmap(display: Word, config: Word, pixmap: Word, list: In<i32>) -> Word {
    // SAFETY: see the head of the file.
    let made = unsafe { driver::glXCreatePixmap(display, config, pixmap, list) };
    lock(&PIXMAPS).insert([display, made], (pixmap, Attributes::read(list)));
    made
}

pub unsafe fn glXDestroyPixmap(display: Word, pixmap: Word) {
    contexts::draw_recorded();
    lock(&PIXMAPS).remove(&[display, pixmap]);
    // SAFETY: see the head of the file.
    unsafe { driver::glXDestroyPixmap(display, pixmap) }
}

pub unsafe fn glXBindTexImageEXT(display: Word, drawable: Word, buffer: i32, list: In<i32>) {
    if contexts::bound_to_driver().is_some() {
        // SAFETY: see the head of the file.
        return unsafe { driver::glXBindTexImageEXT(display, drawable, buffer, list) };
    }
    with_session("glXBindTexImageEXT", Timing::Unlisted, |session| {
        let known = lock(&PIXMAPS).get(&[display, drawable]).cloned().zip(xlib());
        let ((pixmap, attributes), xlib) =
            known.ok_or(Refusal::Because(InvalidOperation, "no such GLX pixmap"))?;
        let (display, pixmap, mut width, mut height) = (display as _, pixmap as _, 0, 0);
        // SAFETY: the display is open, and the image is freed only here.
        unsafe {
            let (root, x, y, border, depth) = (&mut 0, &mut 0, &mut 0, &mut 0, &mut 0);
            let get_geometry = xlib.XGetGeometry;
            get_geometry(display, pixmap, root, x, y, &mut width, &mut height, border, depth);
            let image = (xlib.XGetImage)(display, pixmap, 0, 0, width, height, !0, ZPixmap);
            require(!image.is_null(), InvalidOperation, "the pixmap cannot be read")?;
            let loaded = load(session, &*image, &attributes);
            (xlib.XDestroyImage)(image);
            loaded
        }
    });
}

/// The pixmap's top row is the texture's first, as with the driver.
fn load(session: &mut Session, image: &XImage, attributes: &Attributes<0>) -> Checked {
    let is_bgra = matches!(image.depth, 24 | 32) && image.bits_per_pixel == 32;
    require(is_bgra, InvalidOperation, "the pixmap must have 8 bits a channel")?;
    require(!session.is_compiling(), InvalidOperation, "a list is open")?;
    let is_rectangle = attributes.get(TEXTURE_TARGET) == Some(TARGET_RECTANGLE);
    let target = if is_rectangle { ImageTarget::Rectangle } else { ImageTarget::Texture2D };
    let has_alpha = attributes.get(TEXTURE_FORMAT) == Some(FORMAT_RGBA) && image.depth == 32;
    let format = if has_alpha { InternalFormat::Rgba8 } else { InternalFormat::Rgb8 };
    let size = [image.width as u32, image.height as u32];
    let len = image.bytes_per_line as usize * image.height as usize;
    let bytes = In::at(image.data.cast_const().cast()).bytes(len)?;
    let pixels = Pixels::new(PixelFormat::Bgra, PixelType::UnsignedByte, bytes);

    let (gl, row_length) = (&mut session.gl, image.bytes_per_line as u32 / 4);
    let unpack = gl.state().unpack;
    gl.set_unpack(PixelStore { row_length, ..PixelStore::TIGHT });
    gl.tex_image(target, 0, format, size, false, Some(pixels));
    gl.set_unpack(unpack);
    Ok(())
}

pub unsafe fn glXReleaseTexImageEXT(display: Word, drawable: Word, buffer: i32) {
    if contexts::bound_to_driver().is_some() {
        // SAFETY: see the head of the file.
        unsafe { driver::glXReleaseTexImageEXT(display, drawable, buffer) }
    }
}
