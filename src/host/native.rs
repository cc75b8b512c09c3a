//! The platform's GL context, through glutin.

use std::{
    ffi::{CStr, c_void},
    mem::ManuallyDrop,
    rc::Rc,
    thread::{self, ThreadId},
};

use glutin::{
    config::Config,
    context::{ContextApi, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Version},
    display::{Display, GetGlDisplay},
    prelude::*,
    surface::{Surface, WindowSurface},
};

use crate::context::Context;
use crate::vocabulary::Error;

/// The kind of GL that the layer draws with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Api {
    /// OpenGL 3.3 or later, core profile.
    #[default]
    Core,
    /// OpenGL ES 3.0 or later.
    Gles,
}

/// The kind of a bare GL context: an [`Api`], or the driver's own fixed function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Profile {
    /// OpenGL 3.3 or later, core profile.
    Core,
    /// OpenGL ES 3.0 or later.
    Gles,
    /// OpenGL with `glBegin` and the rest, to compare the layer with. Not every driver has it.
    Compatibility,
}

impl From<Api> for Profile {
    fn from(api: Api) -> Self {
        match api {
            Api::Core => Self::Core,
            Api::Gles => Self::Gles,
        }
    }
}

impl Profile {
    pub(super) fn attributes(self) -> ContextAttributesBuilder {
        let builder = ContextAttributesBuilder::new();
        let desktop = |major, minor| ContextApi::OpenGl(Some(Version::new(major, minor)));
        match self {
            Self::Core => builder.with_context_api(desktop(3, 3)).with_profile(GlProfile::Core),
            Self::Gles => builder.with_context_api(ContextApi::Gles(Some(Version::new(3, 0)))),
            Self::Compatibility => {
                builder.with_context_api(desktop(3, 0)).with_profile(GlProfile::Compatibility)
            }
        }
    }

    pub(super) fn unavailable(self, cause: impl std::fmt::Display) -> Error {
        let name = match self {
            Self::Core => "OpenGL 3.3 core",
            Self::Gles => "OpenGL ES 3.0",
            Self::Compatibility => "OpenGL compatibility",
        };
        Error::NoContext(format!("{name}: {cause}"))
    }
}

pub(super) fn check_size(size: [u32; 2], largest: u32) -> Result<(), Error> {
    let fits = size.iter().all(|side| (1..=largest).contains(side));
    if fits { Ok(()) } else { Err(Error::Size { size, largest }) }
}

/// A context and what it is made current with. The fields drop in the order that EGL needs.
pub(super) struct Native {
    pub context: PossiblyCurrentContext,
    /// `None` on an EGL device, which needs none.
    pub surface: Option<Surface<WindowSurface>>,
    pub display: Display,
    #[cfg(feature = "window")]
    pub window: Option<super::desktop::DesktopWindow>,
}

impl Native {
    /// A context with no surface yet.
    pub fn new(
        config: &Config,
        attributes: &glutin::context::ContextAttributes,
    ) -> glutin::error::Result<Self> {
        let display = config.display();
        // SAFETY: a window named in the attributes is stored in `window`, and outlives the context.
        let context = unsafe { display.create_context(config, attributes) }?;
        Ok(Self {
            context: context.treat_as_possibly_current(),
            surface: None,
            display,
            #[cfg(feature = "window")]
            window: None,
        })
    }

    pub fn make_current(&self) -> Result<(), Error> {
        match (&self.surface, &self.context) {
            _ if self.context.is_current() => Ok(()),
            (Some(surface), context) => context.make_current(surface),
            #[cfg(any(windows, all(unix, not(target_vendor = "apple"))))]
            (None, PossiblyCurrentContext::Egl(context)) => context.make_current_surfaceless(),
            (None, _) => Err(glutin::error::ErrorKind::BadSurface.into()),
        }
        .map_err(|error| Error::Driver(format!("cannot make the context current: {error}")))
    }

    pub fn get_proc_address(&self, name: &CStr) -> *const c_void {
        self.display.get_proc_address(name)
    }

    /// The layer on this context, which it keeps alive and makes current whenever it needs it.
    pub fn attach(self: &Rc<Self>) -> Result<Context, Error> {
        self.make_current()?;
        // SAFETY: the context is current now, and the hook makes it so before each later GL call.
        let mut layer = unsafe { Context::from_loader(|name| self.get_proc_address(name)) }?;
        let host = OnItsThread(ManuallyDrop::new(Rc::clone(self)), thread::current().id());
        layer.on_activate(Box::new(move || host.make_current()));
        Ok(layer)
    }
}

/// A context that only the thread which made it can reach, wherever its layer is sent.
struct OnItsThread(ManuallyDrop<Rc<Native>>, ThreadId);

// SAFETY: on any other thread it is neither used nor dropped.
unsafe impl Send for OnItsThread {}

impl OnItsThread {
    fn make_current(&self) -> bool {
        thread::current().id() == self.1
            && self.0.make_current().inspect_err(|error| log::error!("{error}")).is_ok()
    }
}

impl Drop for OnItsThread {
    fn drop(&mut self) {
        if thread::current().id() == self.1 {
            // SAFETY: it is not used again.
            unsafe { ManuallyDrop::drop(&mut self.0) }
        }
    }
}

impl Drop for Native {
    fn drop(&mut self) {
        // A context that is still current would only be marked for deletion.
        if self.context.is_current() {
            self.context.make_not_current_in_place().ok();
        }
    }
}
