//! The steps of a rehearsal that call GL.

use super::stage::{Sheet, Theatre, tested};
use super::survey::{Survey, TILE, in_whole_tiles, tiles_of};
use crate::backend::framebuffer::bindings::Role;
use crate::backend::framebuffer::blit::Blit;
use crate::backend::framebuffer::description::Buffer;
use crate::backend::parts::Backend;
use crate::backend::pixels::pass::{Pass, exact_raster};
use crate::backend::raster::Raster;
use crate::pixels::Placement;
use crate::state::{LogicOp, Rect};
use crate::vocabulary::{Checked, GlEnum};
use glam::Vec4;
use glow::HasContext;

fn pass(name: &'static str, constant: i32) -> Pass {
    let body = include_str!("../../../../shaders/rehearsal.glsl");
    Pass { name, body, ..Pass::scaled(0.0, Vec4::splat(constant as f32)) }
}

impl Backend {
    pub(super) fn perform_on(&self, framebuffer: Option<glow::Framebuffer>) {
        self.framebuffers.bind(self.driver.gl(), Role::Draw, framebuffer);
    }

    /// Binds `sheet`, white around `region`, and with the real depth and stencil if `tests`.
    pub(super) fn set_stage(&mut self, theatre: &Theatre, sheet: Sheet, region: Rect, tests: bool) {
        self.perform_on(Some(sheet.framebuffer));
        let buffers = tested(&theatre.description).map(Buffer::bit).sum();
        if tests && buffers != 0 {
            self.framebuffers.bind(self.driver.gl(), Role::Read, theatre.real);
            self.blit(Blit::exact(region, region), buffers);
        }
        self.set_raster(&Raster { scissor: Some(in_whole_tiles(region)), ..exact_raster(region) });
        // SAFETY: the context is current.
        unsafe {
            self.driver.gl().clear_color(1.0, 1.0, 1.0, 1.0);
            self.driver.gl().clear(glow::COLOR_BUFFER_BIT);
        }
    }

    /// Adds up the layers within `region`. This waits for the GPU.
    pub(super) fn sum_layers(&mut self, theatre: &Theatre, region: Rect) -> Checked<Survey> {
        let (tiles, sum) = (tiles_of(region), pass("SUM", TILE));
        self.perform_on(Some(theatre.sums.framebuffer));
        self.run_pass_on(theatre.layers.texture, sum, Placement::at([0; 2]), &exact_raster(tiles))?;
        self.read_from(theatre.sums.framebuffer);
        let Rect { x, y, width, height } = tiles;
        let mut sums = vec![[0; 4]; width as usize * height as usize];
        let room = glow::PixelPackData::Slice(Some(sums.as_flattened_mut()));
        // SAFETY: the context is current, and its rows of four-byte pixels are packed tightly.
        unsafe {
            self.driver.gl().read_pixels(x, y, width, height, glow::RGBA, glow::UNSIGNED_BYTE, room)
        };
        Ok(Survey::of(tiles, &sums))
    }

    /// Applies `op` to the real pixels in `region` that have a layer, within `color_mask`.
    pub(super) fn combine(
        &mut self,
        theatre: &Theatre,
        region: Rect,
        (op, color_mask): (LogicOp, [bool; 4]),
    ) -> Checked {
        self.copy_stored_colors(theatre, region);
        self.perform_on(theatre.real);
        self.bind_first_units([theatre.source, theatre.stored].map(|sheet| Some(sheet.texture)));
        // The low bits of GL's number for a logic op are its truth table.
        let combine = pass("COMBINE", op.to_gl() as i32 & 15);
        let raster = Raster { color_mask, ..exact_raster(region) };
        let outcome =
            self.run_pass_on(theatre.layers.texture, combine, Placement::at([0; 2]), &raster);
        // WebGL refuses to draw to a texture that a sampler could read.
        self.bind_first_units([None; 2]);
        outcome
    }

    /// The buffer that is drawn to need not be the one that is chosen for reading.
    fn copy_stored_colors(&mut self, theatre: &Theatre, region: Rect) {
        let gl = self.driver.context.clone();
        Role::BOTH.into_iter().for_each(|role| self.framebuffers.bind(&gl, role, theatre.real));
        // SAFETY: the context is current.
        let ask = |buffer| unsafe { gl.get_parameter_i32(buffer) } as u32;
        let (read, drawn) = match ask(glow::DRAW_BUFFER0) {
            glow::FRONT_AND_BACK => (ask(glow::READ_BUFFER), glow::FRONT),
            drawn => (ask(glow::READ_BUFFER), drawn),
        };
        let choose = |buffer| {
            if drawn != read {
                // SAFETY: the context is current, and the driver checks the buffer.
                unsafe { gl.read_buffer(buffer) }
            }
        };
        choose(drawn);
        self.perform_on(Some(theatre.stored.framebuffer));
        self.blit(Blit::exact(region, region), Buffer::Color.bit());
        choose(read);
    }

    fn bind_first_units(&mut self, textures: [Option<glow::Texture>; 2]) {
        self.forget_bindings();
        for (unit, texture) in (glow::TEXTURE0..).zip(textures) {
            // SAFETY: the context is current, and the texture is its own.
            unsafe {
                self.driver.gl().active_texture(unit);
                self.driver.gl().bind_texture(glow::TEXTURE_2D, texture);
            }
        }
    }
}
