//! A bare GL context that draws into a framebuffer object.

use std::{
    ffi::{CStr, c_void},
    rc::Rc,
    sync::Arc,
};

use glow::HasContext;

use super::native::{Native, Profile, check_size};
use crate::vocabulary::Error;

/// The format and the attachment point of each renderbuffer.
const BUFFERS: [(u32, u32); 2] = [
    (glow::RGBA8, glow::COLOR_ATTACHMENT0),
    (glow::DEPTH24_STENCIL8, glow::DEPTH_STENCIL_ATTACHMENT),
];

/// A GL context with no layer on it, and a framebuffer of RGBA8, 24-bit depth and 8-bit stencil.
///
/// It is what [`Headless`](crate::Headless) is built on. Use it to test GL code of your own beside
/// the layer, or to draw a reference picture with the driver's own fixed function.
///
/// ```
/// use fixedgl::{ClearMask, Context, Offscreen, Profile};
///
/// let offscreen = Offscreen::new(1, 1, Profile::Core)?;
/// // SAFETY: the context is current, and stays so until the layer is dropped.
/// let mut gl = unsafe { Context::from_loader(|name| offscreen.get_proc_address(name)) }?;
/// gl.clear_color(1.0, 0.0, 0.0, 1.0);
/// gl.clear(ClearMask::COLOR);
/// gl.flush();
/// assert_eq!(offscreen.read_rgba()?, [255, 0, 0, 255]);
/// # Ok::<(), fixedgl::Error>(())
/// ```
pub struct Offscreen {
    gl: Arc<glow::Context>,
    pub(super) native: Rc<Native>,
    framebuffer: glow::Framebuffer,
    renderbuffers: [glow::Renderbuffer; 2],
    size: [u32; 2],
}

impl Offscreen {
    /// Makes the context and leaves it current, with its framebuffer bound and cleared.
    ///
    /// It takes an EGL device, which needs no display. Where there is none, as on Windows and
    /// macOS, it takes a hidden window, and the rules of [`Window`](crate::Window) apply.
    pub fn new(width: u32, height: u32, profile: Profile) -> Result<Self, Error> {
        let native = Rc::new(open(profile)?);
        native.make_current()?;
        // SAFETY: the context is current, and frees the objects when it ends.
        let mut offscreen = unsafe {
            let gl = glow::Context::from_loader_function_cstr(|name| native.get_proc_address(name));
            let framebuffer = gl.create_framebuffer().map_err(Error::Driver)?;
            let renderbuffer = || gl.create_renderbuffer().map_err(Error::Driver);
            let renderbuffers = [renderbuffer()?, renderbuffer()?];
            Self { gl: Arc::new(gl), native, framebuffer, renderbuffers, size: [0, 0] }
        };
        offscreen.resize(width, height)?;
        // SAFETY: the context is still current.
        unsafe { offscreen.gl.scissor(0, 0, width as i32, height as i32) };
        Ok(offscreen)
    }

    /// Makes this the thread's current context. Making or using any other one takes that away.
    pub fn make_current(&self) -> Result<(), Error> {
        self.native.make_current()
    }

    /// The address of a GL function. A driver may give one even for a function that it lacks.
    pub fn get_proc_address(&self, name: &CStr) -> *const c_void {
        self.native.get_proc_address(name)
    }

    /// The context's functions, to call while it is current.
    pub fn glow(&self) -> &Arc<glow::Context> {
        &self.gl
    }

    /// The framebuffer object that stands in for a window.
    pub fn framebuffer(&self) -> glow::Framebuffer {
        self.framebuffer
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Gives the framebuffer a new size, binds and clears it, and sets the viewport to all of it.
    ///
    /// Clearing turns the scissor test off and the write masks on.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        self.make_current()?;
        let gl = &self.gl;
        // SAFETY: the context is current, and the objects are its own.
        unsafe {
            let largest = gl.get_parameter_i32(glow::MAX_RENDERBUFFER_SIZE);
            check_size([width, height], largest as u32)?;
            self.size = [width, height];
            let (width, height) = (width as i32, height as i32);

            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer));
            for (buffer, (format, point)) in self.renderbuffers.into_iter().zip(BUFFERS) {
                gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
                gl.renderbuffer_storage(glow::RENDERBUFFER, format, width, height);
                gl.framebuffer_renderbuffer(
                    glow::FRAMEBUFFER,
                    point,
                    glow::RENDERBUFFER,
                    Some(buffer),
                );
            }
            if gl.check_framebuffer_status(glow::FRAMEBUFFER) != glow::FRAMEBUFFER_COMPLETE {
                return Err(Error::Driver(format!("no framebuffer of {width}x{height} pixels")));
            }
            gl.viewport(0, 0, width, height);
            // New storage may hold another program's pixels.
            gl.disable(glow::SCISSOR_TEST);
            gl.color_mask(true, true, true, true);
            gl.depth_mask(true);
            gl.stencil_mask(!0);
            gl.clear_buffer_f32_slice(glow::COLOR, 0, &[0.0; 4]);
            gl.clear_buffer_depth_stencil(glow::DEPTH_STENCIL, 0, 1.0, 0);
        }
        Ok(())
    }

    /// Makes the context current and reads the whole framebuffer, bottom row first.
    pub fn read_rgba(&self) -> Result<Vec<u8>, Error> {
        self.make_current()?;
        // SAFETY: the context is current.
        unsafe { super::screenshot::read(&self.gl, Some(self.framebuffer), self.size) }
    }
}

fn open(profile: Profile) -> Result<Native, Error> {
    #[cfg(any(windows, all(unix, not(target_vendor = "apple"))))]
    let device = super::device::open(profile);
    #[cfg(not(any(windows, all(unix, not(target_vendor = "apple")))))]
    let device = Err(profile.unavailable(
        "it takes a hidden window here, on the main thread, and the `window` feature",
    ));
    #[cfg(feature = "window")]
    let device = device.or_else(|no_device| {
        let hidden = winit::window::Window::default_attributes().with_visible(false);
        match super::surface::open(&hidden, profile, 0) {
            Err(Error::NoDisplay(cause)) if !cfg!(windows) => {
                log::debug!("no hidden window: {cause}");
                Err(no_device)
            }
            opened => opened,
        }
    });
    device
}
