//! The layer in a resizable window.

use std::{
    num::NonZeroU32,
    ops::{Deref, DerefMut},
    rc::Rc,
};

use glam::Vec2;
use glutin::{prelude::*, surface::SwapInterval};
use winit::{dpi::PhysicalSize, event::WindowEvent, window::Fullscreen};

use super::{
    desktop::{DesktopWindow, Inbox},
    native::{Api, Native, check_size},
    options::WindowOptions,
    pointer::Grab,
    surface,
};
use crate::context::Context;
use crate::renderer::Stats;
use crate::vocabulary::Error;

/// The most that X11 and most drivers take.
const LARGEST_SIDE: u32 = 16384;

/// A resizable window that derefs to the [`Context`] that draws in it.
///
/// The program keeps its own loop, as with SDL or GLFW. All windows belong to one thread, which on
/// macOS is the main one. A program that runs its own winit event loop attaches with
/// [`Context::from_loader`] instead.
///
/// ```no_run
/// use fixedgl::{Api, ClearMask, Window};
///
/// let mut gl = Window::new("Blue", 640, 480, Api::Core)?;
/// while gl.poll() {
///     gl.clear_color(0.55, 0.55, 1.0, 1.0);
///     gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
///     gl.swap_buffers()?;
/// }
/// # Ok::<(), fixedgl::Error>(())
/// ```
pub struct Window {
    context: Context,
    native: Rc<Native>,
    inbox: Inbox,
    grab: Grab,
    size: [u32; 2],
}

impl Window {
    /// Opens a window of this many pixels, with depth and stencil buffers, synchronised to the screen.
    ///
    /// Fails with [`Error::NoDisplay`] where there is no desktop.
    pub fn new(title: &str, width: u32, height: u32, api: Api) -> Result<Self, Error> {
        Self::with_options(title, width, height, WindowOptions { api, ..WindowOptions::default() })
    }

    /// Like [`new`](Self::new), with a choice of vsync, multisampling and full screen.
    pub fn with_options(
        title: &str,
        width: u32,
        height: u32,
        options: WindowOptions,
    ) -> Result<Self, Error> {
        let WindowOptions { api, vsync, samples, fullscreen } = options;
        check_size([width, height], LARGEST_SIDE)?;
        let attributes = winit::window::Window::default_attributes()
            .with_title(title.replace('\0', " "))
            .with_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)))
            .with_inner_size(PhysicalSize::new(width, height));
        let native = Rc::new(surface::open(&attributes, api.into(), samples)?);
        let context = native.attach()?;
        let (inbox, grab) = Default::default();
        let mut window = Self { context, native, inbox, grab, size: [0, 0] };
        // A display that has no say in this still shows the frames.
        window.set_vsync(vsync).ok();
        window.resize_surface(window.native().inner_size());
        Ok(window)
    }

    /// Collects [`events`](Self::events) without waiting, and returns false if the user asked to close.
    ///
    /// When the size has changed, it sets the viewport to the whole window. Some drivers keep the
    /// old buffers until the next swap.
    pub fn poll(&mut self) -> bool {
        desktop_window(&self.native).collect(&mut self.inbox);
        self.grab.update(&desktop_window(&self.native).winit);
        let resized = self.events().iter().rev().find_map(|event| match event {
            WindowEvent::Resized(size) => Some(*size),
            _ => None,
        });
        if let Some(size) = resized {
            self.resize_surface(size);
        }
        let closes =
            |event: &_| matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed);
        !self.events().iter().any(closes)
    }

    /// What the last [`poll`](Self::poll) found: keys, buttons, the pointer and more.
    pub fn events(&self) -> &[WindowEvent] {
        &self.inbox.events
    }

    /// How far the mouse itself moved before the last [`poll`](Self::poll), for looking around.
    pub fn mouse_motion(&self) -> Vec2 {
        self.inbox.mouse_motion
    }

    /// Hides the pointer and keeps it in the window, for [`mouse_motion`](Self::mouse_motion), or
    /// lets it go. It is free while another window has the focus, and is taken again on return.
    #[doc(alias("SDL_SetRelativeMouseMode", "SDL_WM_GrabInput"))]
    pub fn grab_pointer(&mut self, grab: bool) {
        self.grab.wanted = grab;
        self.grab.update(&desktop_window(&self.native).winit);
    }

    /// Whether the window holds the pointer now.
    pub fn is_pointer_grabbed(&self) -> bool {
        self.grab.held
    }

    /// Covers the window's screen, at that screen's own size, or goes back. The new size comes with a
    /// later [`poll`](Self::poll).
    #[doc(alias("glutFullScreen", "SDL_SetWindowFullscreen"))]
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.native().set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
    }

    /// Whether it covers its screen, or is about to.
    pub fn is_fullscreen(&self) -> bool {
        self.native().fullscreen().is_some()
    }

    /// Sets whether [`swap_buffers`](Self::swap_buffers) waits for the screen.
    ///
    /// Fails if the driver refuses. A driver's own settings may overrule it without saying so.
    #[doc(alias("SDL_GL_SetSwapInterval", "glXSwapIntervalEXT", "glfwSwapInterval"))]
    pub fn set_vsync(&mut self, vsync: bool) -> Result<(), Error> {
        let interval =
            if vsync { SwapInterval::Wait(NonZeroU32::MIN) } else { SwapInterval::DontWait };
        self.native.make_current()?;
        let Some(surface) = &self.native.surface else { return Ok(()) };
        let set = surface.set_swap_interval(&self.native.context, interval);
        set.map_err(|error| Error::Driver(format!("cannot set vsync: {error}")))
    }

    /// Width and height in pixels, never zero.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Ends the frame and shows it.
    #[doc(alias("glXSwapBuffers", "SwapBuffers", "SDL_GL_SwapWindow", "glutSwapBuffers"))]
    pub fn swap_buffers(&mut self) -> Result<Stats, Error> {
        let stats = self.context.end_frame();
        self.native.make_current()?;
        if let Some(surface) = &self.native.surface {
            let swapped = surface.swap_buffers(&self.native.context);
            swapped.map_err(|error| Error::Driver(format!("cannot swap buffers: {error}")))?;
        }
        Ok(stats)
    }

    /// The winit window, for its title, its icon and the like.
    pub fn native(&self) -> &winit::window::Window {
        &desktop_window(&self.native).winit
    }

    /// The frame so far, top row first. Call it before [`swap_buffers`](Self::swap_buffers).
    #[cfg(feature = "image")]
    pub fn screenshot(&mut self) -> Result<image::RgbaImage, Error> {
        // SAFETY: the context is current inside `try_hand_over`.
        let read = |gl: &glow::Context| unsafe { super::screenshot::read(gl, None, self.size) };
        let rows = self.context.try_hand_over(|gl| read(gl))??;
        Ok(super::screenshot::to_image(rows, self.size))
    }

    /// Writes the [`screenshot`](Self::screenshot) as the screen shows it, without alpha.
    #[cfg(feature = "image")]
    pub fn save_png(&mut self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
        super::screenshot::save_png(self.screenshot()?, path.as_ref())
    }

    fn resize_surface(&mut self, size: PhysicalSize<u32>) {
        // A minimised window has no size.
        let [width, height] =
            [size.width, size.height].map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
        if self.size == [width.get(), height.get()] {
            return;
        }
        let size = [width.get(), height.get()];
        self.size = size;
        self.context.on_drawable_size(Box::new(move || Some(size)));
        if let Some(surface) = &self.native.surface {
            self.context.hand_over(|_| surface.resize(&self.native.context, width, height));
        }
        self.context.viewport(0, 0, width.get() as _, height.get() as _);
    }
}

fn desktop_window(native: &Native) -> &DesktopWindow {
    native.window.as_ref().expect("`surface::open` always stores the window")
}

impl Deref for Window {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.context
    }
}

impl DerefMut for Window {
    fn deref_mut(&mut self) -> &mut Context {
        &mut self.context
    }
}
