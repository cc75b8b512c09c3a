//! Counts a frame's real state changes from the renderer's calls alone, with no layer involved.

use std::collections::HashSet;

use fixedgl::glam::{Mat4, Vec3, Vec4};
use fixedgl::*;

use super::level;

#[path = "../../src/renderer/mod.rs"]
#[allow(unused, reason = "only the viewer uses all of it")]
pub mod renderer;

/// Stands in for the layer's context. Matrices and colours count as no change.
#[derive(Default)]
pub struct Context {
    /// How many blocks began in another state than the block before them.
    pub changes: usize,
    pub blocks: usize,
    state: State,
    last_drawn_in: Option<State>,
    unit: usize,
    textures_made: u32,
}

#[derive(Clone, Default, PartialEq)]
struct State {
    enabled: HashSet<Capability>,
    units: [Unit; 2],
    alpha_func: Option<(Compare, f32)>,
    blend_func: Option<(BlendFactor, BlendFactor)>,
    fog: Option<Fog>,
    depth_func: Option<Compare>,
    depth_range: Option<(f64, f64)>,
    keeps_depth: bool,
    keeps_color: [bool; 4],
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Unit {
    enabled: bool,
    texture: u32,
}

impl State {
    /// Without whatever is switched off, and so cannot show.
    fn in_effect(&self) -> Self {
        let is_on = |capability| self.enabled.contains(&capability);
        Self {
            units: self.units.map(|unit| if unit.enabled { unit } else { Unit::default() }),
            alpha_func: self.alpha_func.filter(|_| is_on(Capability::AlphaTest)),
            blend_func: self.blend_func.filter(|_| is_on(Capability::Blend)),
            fog: self.fog.filter(|_| is_on(Capability::Fog)),
            ..self.clone()
        }
    }
}

macro_rules! no_change {
    ($($method:ident($($argument:ty),*);)+) => {$(
        fn $method(&mut self, $(_: $argument),*) {}
    )+};
}

impl Context {
    fn begin(&mut self, _: Primitive) {
        let state = Some(self.state.in_effect());
        self.blocks += 1;
        self.changes += usize::from(state != self.last_drawn_in);
        self.last_drawn_in = state;
    }

    fn clear(&mut self, _: ClearMask) {
        (self.changes, self.blocks, self.last_drawn_in) = (0, 0, None);
    }

    fn enable(&mut self, capability: Capability) {
        match capability {
            Capability::Texture2D => self.state.units[self.unit].enabled = true,
            _ => _ = self.state.enabled.insert(capability),
        }
    }

    fn disable(&mut self, capability: Capability) {
        match capability {
            Capability::Texture2D => self.state.units[self.unit].enabled = false,
            _ => _ = self.state.enabled.remove(&capability),
        }
    }

    fn gen_texture(&mut self) -> u32 {
        self.textures_made += 1;
        self.textures_made
    }

    fn active_texture(&mut self, unit: usize) {
        self.unit = unit;
    }

    fn bind_texture(&mut self, _: TextureTarget, name: u32) {
        self.state.units[self.unit].texture = name;
    }

    fn alpha_func(&mut self, compare: Compare, reference: f32) {
        self.state.alpha_func = Some((compare, reference));
    }

    fn blend_func(&mut self, source: BlendFactor, destination: BlendFactor) {
        self.state.blend_func = Some((source, destination));
    }

    fn set_fog(&mut self, fog: Fog) {
        self.state.fog = Some(fog);
    }

    fn depth_func(&mut self, compare: Compare) {
        self.state.depth_func = Some(compare).filter(|&compare| compare != Compare::Less);
    }

    fn depth_range(&mut self, near: f64, far: f64) {
        self.state.depth_range = Some((near, far)).filter(|&range| range != (0.0, 1.0));
    }

    fn depth_mask(&mut self, write: bool) {
        self.state.keeps_depth = !write;
    }

    fn color_mask(&mut self, write: [bool; 4]) {
        self.state.keeps_color = write.map(|write| !write);
    }

    no_change! {
        clear_color(f32, f32, f32, f32);
        color(Vec4);
        color3f(f32, f32, f32);
        color4f(f32, f32, f32, f32);
        end();
        load_matrix(Mat4);
        matrix_mode(MatrixMode);
        multi_tex_coord2f(usize, f32, f32);
        tex_coord2f(f32, f32);
        tex_image_2d(TextureTarget, i32, InternalFormat, [u32; 2], Pixels);
        tex_parameter(TextureTarget, TexParameter);
        tex_sub_image_2d(TextureTarget, i32, [i32; 2], [u32; 2], Pixels);
        vertex(Vec3);
    }
}
