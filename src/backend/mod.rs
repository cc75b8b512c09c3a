//! The only code that calls GL.
//!
//! Every call here is sound on the promise that a [`Backend`] is made with: its context is current.
//! What the driver is given to read is always within a slice or a buffer that was checked above.
//!
//! Between submissions the back end remembers only the driver's [raster state](Backend::set_raster).
//! Programs, vertex arrays, buffers and textures are bound anew by each, so other code here may
//! change those bindings freely.

mod capabilities;
mod framebuffer;
mod memory;
mod mirror;
mod pacing;
mod pixels;
mod programs;
mod queries;
mod raster;
mod resident;
mod streams;
mod submit;
mod textures;

pub use capabilities::Capabilities;
pub use framebuffer::FramebufferInfo;

pub(crate) use capabilities::Features;
pub(crate) use memory::Memory;
pub(crate) use pixels::{Buffer, Placement};
pub(crate) use streams::slot_location;
pub(crate) use textures::{RetiredTextures, TextureHandle};

use crate::Error;
use crate::error::Refusal;
use crate::geometry::Raster;
use crate::state::{Rect, Viewport};
use glow::HasContext;
use std::sync::Arc;

const UNPACK_FLIP_Y_WEBGL: u32 = 0x9240;
const UNPACK_PREMULTIPLY_ALPHA_WEBGL: u32 = 0x9241;

pub(crate) struct Backend {
    driver: Driver,
    capabilities: Capabilities,
    /// `None` while the driver's state is unknown.
    raster: Option<Raster>,
    programs: programs::Programs,
    streams: streams::Streams,
    residents: resident::Residents,
    textures: textures::Textures,
    scratch: pixels::Scratch,
    queries: rustc_hash::FxHashSet<glow::Query>,
    tally: Tally,
    abandoned: bool,
}

/// The context, and the way to reach it.
struct Driver {
    gl: Arc<glow::Context>,
    activate: Option<Box<dyn Fn()>>,
    /// Desktop functions that glow lacks.
    logic_op: Option<EnumFunction>,
    provoking_vertex: Option<EnumFunction>,
}

type EnumFunction = unsafe extern "system" fn(u32);

impl Driver {
    /// The context, made current if its host has said how.
    #[inline]
    fn enter(&self) -> &glow::Context {
        if let Some(activate) = &self.activate {
            activate();
        }
        &self.gl
    }
}

/// What the driver was asked to do since this was last taken.
#[derive(Default)]
pub(crate) struct Tally {
    pub draw_calls: usize,
    pub bytes_uploaded: usize,
    pub programs_compiled: usize,
}

/// For a driver's refusal to make an object.
fn exhausted(_: String) -> Refusal {
    crate::ErrorKind::OutOfMemory.because("the driver could not make an object")
}

/// Whether a browser has taken the context away. It then ignores calls and answers with null.
fn is_lost(gl: &glow::Context) -> bool {
    // SAFETY: a WebGL context is always current.
    cfg!(target_family = "wasm") && unsafe { gl.get_parameter_string(glow::VERSION) }.is_empty()
}

impl Backend {
    /// # Safety
    /// `gl` must be current whenever the result is used or dropped.
    pub unsafe fn from_glow(gl: Arc<glow::Context>) -> Result<Self, Error> {
        Self::new(Driver { gl, activate: None, logic_op: None, provoking_vertex: None })
    }

    /// # Safety
    /// As for [`from_glow`](Self::from_glow), and `loader` must give that context's functions.
    #[cfg(not(target_family = "wasm"))]
    pub unsafe fn from_loader(
        mut loader: impl FnMut(&std::ffi::CStr) -> *const std::ffi::c_void,
    ) -> Result<Self, Error> {
        use std::ffi::{c_char, c_void};
        use std::mem::transmute;
        type GetString = unsafe extern "system" fn(u32) -> *const c_char;
        // SAFETY: each pointer is null, which becomes `None`, or the GL function of that type.
        let driver = unsafe {
            // glow panics where there is no version to read.
            let get_string = transmute::<*const c_void, Option<GetString>>(loader(c"glGetString"));
            if get_string.is_none_or(|get_string| get_string(glow::VERSION).is_null()) {
                return Err(Error::Driver("no GL context is current".into()));
            }
            let gl = glow::Context::from_loader_function_cstr(&mut loader);
            let desktop = !gl.version().is_embedded;
            let [logic_op, provoking_vertex] = [c"glLogicOp", c"glProvokingVertex"].map(|name| {
                transmute::<*const c_void, Option<EnumFunction>>(loader(name)).filter(|_| desktop)
            });
            Driver { gl: Arc::new(gl), activate: None, logic_op, provoking_vertex }
        };
        Self::new(driver)
    }

    fn new(driver: Driver) -> Result<Self, Error> {
        if is_lost(driver.enter()) {
            return Err(Error::Driver("the WebGL context is lost".into()));
        }
        let capabilities = Capabilities::query(&driver)?;
        let streams =
            streams::Streams::new(driver.enter(), &capabilities.features).map_err(Error::Driver)?;
        let mut backend = Self {
            driver,
            capabilities,
            raster: None,
            programs: Default::default(),
            streams,
            residents: Default::default(),
            textures: Default::default(),
            scratch: Default::default(),
            queries: Default::default(),
            tally: Tally::default(),
            abandoned: false,
        };
        backend.take_over();
        Ok(backend)
    }

    #[inline]
    pub fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    pub fn take_tally(&mut self) -> Tally {
        std::mem::take(&mut self.tally)
    }

    #[cfg(all(any(feature = "headless", feature = "window"), not(target_family = "wasm")))]
    pub fn on_activate(&mut self, activate: Box<dyn Fn()>) {
        self.driver.activate = Some(activate);
    }

    pub fn abandon(&mut self) {
        self.abandoned = true;
    }

    /// Deletes every object but vertex arrays and queries, which die with the GL context. Any GL
    /// context that shares with this one may be current.
    pub fn delete_shareable(&mut self) {
        let gl = self.driver.enter();
        self.textures.delete(gl);
        self.scratch.delete(gl);
        self.programs.delete(gl);
        self.streams.delete(gl);
        self.residents.delete(gl);
    }

    /// Resets whatever other code may have left that the layer never sets itself.
    pub fn take_over(&mut self) {
        self.raster = None;
        let gl = self.driver.enter();
        // SAFETY: the context is current, and each call is gated by the API that has it.
        unsafe {
            gl.disable(glow::RASTERIZER_DISCARD);
            gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
            gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
            (0..=textures::SCRATCH_UNIT).for_each(|unit| gl.bind_sampler(unit, None));
            gl.pixel_store_i32(glow::PACK_ALIGNMENT, 4);
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 4);
            for parameter in [
                glow::PACK_ROW_LENGTH,
                glow::PACK_SKIP_ROWS,
                glow::PACK_SKIP_PIXELS,
                glow::UNPACK_ROW_LENGTH,
                glow::UNPACK_SKIP_ROWS,
                glow::UNPACK_SKIP_PIXELS,
                glow::UNPACK_IMAGE_HEIGHT,
                glow::UNPACK_SKIP_IMAGES,
            ] {
                gl.pixel_store_i32(parameter, 0);
            }
            if cfg!(target_family = "wasm") {
                gl.pixel_store_i32(UNPACK_FLIP_Y_WEBGL, 0);
                gl.pixel_store_i32(UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0);
            }
            if self.capabilities.features.embedded {
                return;
            }
            for parameter in [
                glow::PACK_SWAP_BYTES,
                glow::UNPACK_SWAP_BYTES,
                glow::PACK_IMAGE_HEIGHT,
                glow::PACK_SKIP_IMAGES,
            ] {
                gl.pixel_store_i32(parameter, 0);
            }
            for switch in [
                glow::DEPTH_CLAMP,
                glow::PRIMITIVE_RESTART,
                glow::SAMPLE_MASK,
                glow::TEXTURE_CUBE_MAP_SEAMLESS,
            ] {
                gl.disable(switch);
            }
            gl.enable(glow::PROGRAM_POINT_SIZE);
            gl.polygon_mode(glow::FRONT_AND_BACK, glow::FILL);
            if let Some(provoking_vertex) = self.driver.provoking_vertex {
                provoking_vertex(glow::LAST_VERTEX_CONVENTION);
            }
        }
    }

    /// Leaves the context as other code expects to find it.
    pub fn release(&mut self, rect: Rect) -> &Arc<glow::Context> {
        self.set_raster(&Raster::plain(Viewport { rect, ..Viewport::default() }));
        let gl = self.driver.enter();
        // SAFETY: the context is current.
        unsafe {
            gl.use_program(None);
            gl.bind_vertex_array(None);
            gl.bind_buffer(glow::ARRAY_BUFFER, None);
            gl.active_texture(glow::TEXTURE0);
            if !self.capabilities.features.embedded {
                gl.disable(glow::PROGRAM_POINT_SIZE);
            }
        }
        &self.driver.gl
    }

    pub fn flush(&self) {
        // SAFETY: the context is current.
        unsafe { self.driver.enter().flush() }
    }

    pub fn finish(&self) {
        // SAFETY: the context is current.
        unsafe { self.driver.enter().finish() }
    }
}

impl Drop for Backend {
    fn drop(&mut self) {
        if self.abandoned {
            return;
        }
        // An object that is still bound would outlive its deletion.
        self.release(
            self.raster
                .map_or_else(|| self.viewport_and_scissor().0, |raster| raster.viewport.rect),
        );
        self.free_retired_textures();
        let gl = self.driver.enter();
        // SAFETY: the context is current, and these objects are its own.
        unsafe {
            self.queries.drain().for_each(|query| gl.delete_query(query));
            let arrays = self.streams.vertex_arrays().chain(self.scratch.vertex_array());
            arrays.for_each(|array| gl.delete_vertex_array(array));
        }
        self.delete_shareable();
    }
}
