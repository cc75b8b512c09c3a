//! `glXUseXFont`. The driver's makes its display lists behind the layer's back.

use crate::contexts;
use crate::dispatch::with_session;
use crate::errors::Timing;
use crate::refusal::{Checked, Refusal, require};
use crate::session::Session;
use crate::system::{Word, driver};
use fixedgl::ErrorKind::{InvalidOperation, InvalidValue};
use fixedgl::{ListMode, PixelStore};
use x11_dl::xlib::{self, Display, XChar2b, XCharStruct, XFontStruct, Xlib};

/// One character, in the terms of `glBitmap`.
#[derive(Default)]
struct Glyph {
    size: [u32; 2],
    origin: [f32; 2],
    advance: f32,
    /// Rows of whole bytes from the bottom, with the leftmost pixel in the top bit.
    bits: Vec<u8>,
}

pub unsafe fn glXUseXFont(font: Word, first: i32, count: i32, base: i32) {
    if contexts::bound_to_driver().is_some() {
        // SAFETY: the driver's function asks the same of its caller.
        return unsafe { driver::glXUseXFont(font, first, count, base) };
    }
    with_session("glXUseXFont", Timing::Unlisted, |session| {
        require(!session.is_compiling(), InvalidOperation, "a list is open")?;
        let xlib = super::xlib::xlib().ok_or(Refusal::Because(InvalidOperation, "no Xlib"))?;
        // SAFETY: the display is the driver's own, and the font's description is freed only here.
        unsafe {
            let display = driver::glXGetCurrentDisplay() as *mut Display;
            require(!display.is_null(), InvalidOperation, "no GLX context is current")?;
            let info = (xlib.XQueryFont)(display, font as _);
            require(!info.is_null(), InvalidValue, "no such font")?;
            let made = (0..count).try_for_each(|offset| {
                let code = u16::try_from(first.wrapping_add(offset)).ok();
                let glyph = code.map(|code| Glyph::render(xlib, display, info, code));
                glyph.unwrap_or_default().compile(session, base.wrapping_add(offset) as u32)
            });
            (xlib.XFreeFontInfo)(std::ptr::null_mut(), info, 1);
            made
        }
    });
}

impl Glyph {
    /// Has the X server draw character `code` of `font`, which must belong to `display`.
    unsafe fn render(
        xlib: &Xlib,
        display: *mut Display,
        font: *mut XFontStruct,
        code: u16,
    ) -> Self {
        let [byte1, byte2] = code.to_be_bytes();
        let text = XChar2b { byte1, byte2 };
        // SAFETY: the caller vouches for the display and the font; all else is made and freed here.
        unsafe {
            let mut metrics: XCharStruct = std::mem::zeroed();
            (xlib.XTextExtents16)(font, &text, 1, &mut 0, &mut 0, &mut 0, &mut metrics);
            let [left, right, ascent, descent] =
                [metrics.lbearing, metrics.rbearing, metrics.ascent, metrics.descent]
                    .map(i32::from);
            let (width, height) = ((right - left).max(0) as u32, (ascent + descent).max(0) as u32);
            let mut glyph = Self { advance: metrics.width.into(), ..Self::default() };
            if width == 0 || height == 0 {
                return glyph;
            }
            let root = (xlib.XDefaultRootWindow)(display);
            let pixmap = (xlib.XCreatePixmap)(display, root, width, height, 1);
            let gc = (xlib.XCreateGC)(display, pixmap, 0, std::ptr::null_mut());
            (xlib.XFillRectangle)(display, pixmap, gc, 0, 0, width, height);
            (xlib.XSetForeground)(display, gc, 1);
            (xlib.XSetFont)(display, gc, (*font).fid);
            (xlib.XDrawString16)(display, pixmap, gc, -left, ascent, &text, 1);
            let image = (xlib.XGetImage)(display, pixmap, 0, 0, width, height, 1, xlib::XYPixmap);
            if !image.is_null() {
                let is_set = |x, y| x < width && (xlib.XGetPixel)(image, x as i32, y as i32) != 0;
                let byte =
                    |x: u32, y| (x..x + 8).fold(0, |byte, x| byte << 1 | u8::from(is_set(x, y)));
                let row = |y| (0..width).step_by(8).map(move |x| byte(x, y));
                glyph.bits = (0..height).rev().flat_map(row).collect();
                (glyph.size, glyph.origin) = ([width, height], [-left as f32, descent as f32]);
                (xlib.XDestroyImage)(image);
            }
            (xlib.XFreeGC)(display, gc);
            (xlib.XFreePixmap)(display, pixmap);
            glyph
        }
    }

    fn compile(&self, session: &mut Session, list: u32) -> Checked {
        require(list != 0, InvalidValue, "0 is no list's name")?;
        let gl = &mut session.gl;
        let unpack = gl.state().unpack;
        gl.set_unpack(PixelStore::TIGHT);
        gl.new_list(list, ListMode::Compile);
        gl.bitmap(self.size, self.origin, [self.advance, 0.0], &self.bits);
        gl.end_list();
        gl.set_unpack(unpack);
        Ok(())
    }
}
