//! The driver's compatibility profile.

use super::calls::REPORT_CAPACITY;
use super::{Picture, c};
use fixedgl::{Offscreen, PixelStore, Profile};
use std::cell::Cell;
use std::ffi::CString;

/// A framebuffer like that of `Headless`, drawn in by the driver's own fixed function.
pub struct Reference {
    functions: Box<c::Gl>,
    offscreen: Offscreen,
    /// What the driver was last told, so that slices can be checked before it reads them.
    pub(super) unpack: Cell<PixelStore>,
    /// Likewise, before it writes them.
    pub(super) pack: Cell<PixelStore>,
    /// What the driver writes selection and feedback into, for as long as the context lives.
    pub(super) report: Vec<Cell<u32>>,
}

impl Reference {
    /// Without a driver that has a compatibility profile, the test fails.
    pub fn new([width, height]: [u32; 2]) -> Self {
        let offscreen = Offscreen::new(width, height, Profile::Compatibility)
            .unwrap_or_else(|error| panic!("{error}"));
        let functions = Box::new(c::Gl::load_with(|name| {
            offscreen.get_proc_address(&CString::new(name).expect("a function's name has no NUL"))
        }));
        let report = vec![Cell::new(0); REPORT_CAPACITY];
        Self { functions, offscreen, report, unpack: Cell::default(), pack: Cell::default() }
    }

    /// Makes the context current and gives its functions. Using any other context undoes that.
    pub fn raw(&self) -> &c::Gl {
        self.offscreen.make_current().expect("the reference can be made current");
        &self.functions
    }

    /// The name of the framebuffer object that stands in for a window.
    pub fn window(&self) -> u32 {
        self.offscreen.framebuffer().0.get()
    }

    /// `glGetFloatv`.
    pub fn get<const N: usize>(&self, name: u32) -> [f32; N] {
        let mut values = [0.0; 16];
        // SAFETY: the context is current, and no piece of state has more than 16 numbers.
        unsafe { self.raw().GetFloatv(name, values.as_mut_ptr()) };
        std::array::from_fn(|at| values[at])
    }

    /// All that has been drawn, whatever the pixel store and transfer.
    pub fn picture(&self) -> Picture {
        let (gl, size @ [width, height]) = (self.raw(), self.offscreen.size());
        let mut rgba = vec![0_u8; 4 * (width * height) as usize];
        // SAFETY: the context is current, and with the store reset the pixels fill `rgba` exactly.
        unsafe {
            gl.PushAttrib(c::PIXEL_MODE_BIT);
            gl.PushClientAttrib(c::CLIENT_PIXEL_STORE_BIT);
            for name in [c::RED_SCALE, c::GREEN_SCALE, c::BLUE_SCALE, c::ALPHA_SCALE] {
                gl.PixelTransferf(name, 1.0);
            }
            for name in [c::RED_BIAS, c::GREEN_BIAS, c::BLUE_BIAS, c::ALPHA_BIAS, c::MAP_COLOR] {
                gl.PixelTransferf(name, 0.0);
            }
            for name in [c::PACK_ROW_LENGTH, c::PACK_SKIP_PIXELS, c::PACK_SKIP_ROWS] {
                gl.PixelStorei(name, 0);
            }
            gl.PixelStorei(c::PACK_ALIGNMENT, 1);
            let out = rgba.as_mut_ptr().cast();
            gl.ReadPixels(0, 0, width as i32, height as i32, c::RGBA, c::UNSIGNED_BYTE, out);
            gl.PopClientAttrib();
            gl.PopAttrib();
        }
        Picture::new(size, rgba)
    }
}
