//! Attaching to a GL context, sharing it with other code, and letting go of it.

use super::driver::{Driver, Tally, is_lost};
use super::pacing::keep_bins_mapped;
use super::parts::{Backend, Bound};
use super::raster::Raster;
use super::streams::Streams;
use super::textures::SCRATCH_UNIT;
use crate::state::{Rect, Viewport};
use crate::vocabulary::{Capabilities, Error};
use glow::HasContext;

const UNPACK_FLIP_Y_WEBGL: u32 = 0x9240;
const UNPACK_PREMULTIPLY_ALPHA_WEBGL: u32 = 0x9241;

impl Backend {
    pub fn new(driver: Driver) -> Result<Self, Error> {
        if is_lost(driver.gl()) {
            return Err(Error::Driver("the WebGL context is lost".into()));
        }
        let capabilities = Capabilities::query(&driver)?;
        if capabilities.features.quirks.rasterises_at_flush {
            keep_bins_mapped();
        }
        let streams = Streams::new(driver.gl(), &capabilities.features).map_err(Error::Driver)?;
        let mut backend = Self {
            driver,
            capabilities,
            raster: None,
            bound: Bound::default(),
            programs: Default::default(),
            streams,
            regrouper: Default::default(),
            residents: Default::default(),
            textures: Default::default(),
            framebuffers: Default::default(),
            scratch: Default::default(),
            queries: Default::default(),
            fences: Default::default(),
            rehearse: None,
            rehearsed_samples: None,
            tally: Tally::default(),
        };
        backend.take_over();
        Ok(backend)
    }

    /// Deletes every object but vertex arrays and queries, which die with the GL context. Any GL
    /// context that shares with this one may be current.
    pub fn delete_shareable(&mut self) {
        let gl = self.driver.gl();
        self.framebuffers.front = Default::default();
        self.scratch.delete(gl);
        self.textures.delete(gl);
        self.programs.delete(gl);
        self.streams.delete(gl);
        self.residents.delete(gl);
        self.fences.delete(gl);
    }

    /// Resets whatever other code may have left that the layer never sets itself.
    pub fn take_over(&mut self) {
        (self.raster, self.bound) = (None, Bound::default());
        let gl = self.driver.gl();
        self.framebuffers.take_over(gl);
        // SAFETY: the context is current, and each call is gated by the API that has it.
        unsafe {
            gl.disable(glow::RASTERIZER_DISCARD);
            gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
            gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
            (0..=SCRATCH_UNIT).for_each(|unit| gl.bind_sampler(unit, None));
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
            if let Some(provoking_vertex) = self.driver.provoking_vertex {
                provoking_vertex(glow::LAST_VERTEX_CONVENTION);
            }
        }
    }

    /// Leaves the context as other code expects to find it.
    pub fn release(&mut self, rect: Rect) {
        self.bound = Bound::default();
        self.set_raster(&Raster::plain(Viewport { rect, ..Viewport::default() }));
        let gl = self.driver.gl();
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
    }

    pub fn flush(&self) {
        // SAFETY: the context is current.
        unsafe { self.driver.gl().flush() }
    }

    pub fn finish(&self) {
        // SAFETY: the context is current.
        unsafe { self.driver.gl().finish() }
    }

    /// Deletes every object that the back end has made.
    pub fn delete(&mut self) {
        // An object that is still bound would outlive its deletion.
        self.release(
            self.raster
                .map_or_else(|| self.viewport_and_scissor().0, |raster| raster.viewport.rect),
        );
        let gl = self.driver.gl();
        self.framebuffers.delete_all(gl);
        // SAFETY: the context is current, and these objects are its own.
        unsafe {
            self.queries.drain().for_each(|query| gl.delete_query(query));
            let arrays = self
                .streams
                .vertex_arrays()
                .chain(self.residents.vertex_arrays())
                .chain(self.scratch.vertex_array());
            arrays.for_each(|array| gl.delete_vertex_array(array));
        }
        self.delete_shareable();
    }
}
