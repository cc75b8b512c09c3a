//! Draws a level the way GLQuake does: every visible polygon anew on each frame, between a
//! `begin` and an `end`. The layer makes a few dozen draw calls of those thousands of blocks.
//!
//! It takes `Context` from its parent module, so that the tests can count its calls and the
//! benchmark can send the same ones to the driver's own fixed function.

mod glows;
mod lightmaps;
mod liquids;
mod sky;
mod styles;
mod textures;
mod visibility;

use std::ops::RangeInclusive;

use fixedgl::glam::{Mat4, Vec3, Vec4};
use fixedgl::{
    BlendFactor, Capability, ClearMask, Compare, Fog, MatrixMode, Primitive, TextureTarget,
};

use super::Context;
use super::level::{self, Camera, Finish, Level, Vertex};
use glows::Glows;
use lightmaps::Lightmaps;
use liquids::Liquids;
use sky::Sky;
pub use styles::Styles;
use textures::Textures;
pub use textures::upload;
use visibility::{Surface, Visibility};

const WATER_ALPHA: f32 = 0.55;
const LIGHTMAPPED: RangeInclusive<Finish> = Finish::Solid..=Finish::Fence;

/// What to draw a frame from.
#[derive(Clone, Copy)]
pub struct View {
    pub camera: Camera,
    /// Width over height.
    pub aspect: f32,
    /// In seconds.
    pub time: f32,
    pub fog: Option<Fog>,
    /// Whether there is a second texture stage for the lightmaps.
    pub multitexture: bool,
}

/// What whoever draws within a frame needs to know of it.
pub struct Moment<'a> {
    pub view: &'a View,
    pub styles: &'a Styles,
    renderer: &'a Renderer,
}

impl Moment<'_> {
    /// Whether a ball may show.
    pub fn sees(&self, center: Vec3, radius: f32) -> bool {
        self.renderer.visibility.sees(&self.renderer.level, center, Vec3::splat(radius))
    }
}

pub struct Renderer {
    level: Level,
    textures: Textures,
    lightmaps: Lightmaps,
    liquids: Liquids,
    sky: Option<Sky>,
    glows: Glows,
    visibility: Visibility,
    /// For each model, its modelview matrix in this frame.
    modelviews: Vec<Mat4>,
}

impl Renderer {
    /// Uploads the level's textures and lightmaps.
    pub fn new(gl: &mut Context, level: Level) -> Self {
        let lightmaps = Lightmaps::new(gl, &level);
        Self {
            textures: Textures::new(gl, &level),
            liquids: Liquids::new(&level),
            sky: Sky::new(gl, &level),
            glows: Glows::new(gl),
            visibility: Visibility::new(&level, |face| lightmaps.page_of(face)),
            modelviews: Vec::new(),
            lightmaps,
            level,
        }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Every texture that it made.
    pub fn textures(&self) -> impl Iterator<Item = u32> {
        let sky = self.sky.iter().flat_map(|sky| [sky.front, sky.back]);
        self.textures
            .names
            .iter()
            .copied()
            .chain(self.lightmaps.textures())
            .chain(sky)
            .chain([self.glows.texture])
    }

    /// How many faces the last frame drew.
    pub fn faces_drawn(&self) -> usize {
        self.visibility.surfaces(Finish::Sky..=Finish::Water).len()
    }

    /// Clears and draws. It expects every capability off and the colour white, and leaves them so.
    pub fn draw(&mut self, gl: &mut Context, view: &View) {
        self.draw_with(gl, view, |_, _| {});
    }

    /// Calls `between` after the walls and before the water, with depth, culling, texturing and fog on.
    pub fn draw_with(
        &mut self,
        gl: &mut Context,
        view: &View,
        between: impl FnOnce(&mut Context, &Moment),
    ) {
        let (projection, camera) = (Camera::projection(view.aspect), view.camera.view());
        let styles = Styles::at(view.time, &self.level.dark_styles);
        self.modelviews.clear();
        let placements =
            self.level.models.iter().map(|model| model.placement(view.time, view.camera.position));
        self.modelviews.extend(placements.map(|placement| camera * placement));
        self.visibility.update(&self.level, view.camera.position, projection, &self.modelviews);
        let lit_faces = self.visibility.surfaces(LIGHTMAPPED).iter().map(|surface| surface.face);
        self.lightmaps.update(gl, &self.level, lit_faces, &styles);

        let backdrop = view.fog.map_or(Vec4::ZERO, |fog| fog.color);
        gl.clear_color(backdrop.x, backdrop.y, backdrop.z, 1.0);
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_matrix(projection);
        gl.matrix_mode(MatrixMode::Modelview);
        let always_on = [Capability::DepthTest, Capability::CullFace, Capability::Texture2D];
        always_on.into_iter().for_each(|capability| gl.enable(capability));

        self.draw_sky(gl, view);
        if view.multitexture {
            self.draw_walls_in_one_pass(gl, view);
        } else {
            self.draw_walls_in_passes(gl, view);
        }
        set_fog(gl, view.fog);
        between(gl, &Moment { view, styles: &styles, renderer: self });
        self.draw_liquids(gl, view);
        gl.load_matrix(camera);
        self.glows.draw(gl, &self.level.glows, view, &styles);

        always_on.into_iter().for_each(|capability| gl.disable(capability));
        set_fog(gl, None);
    }

    /// The sky's faces only mark, in the depth buffer, where the sky shows.
    fn draw_sky(&self, gl: &mut Context, view: &View) {
        let finishes = Finish::Sky..=Finish::Sky;
        let Some(sky) = &self.sky else { return };
        if self.visibility.surfaces(finishes.clone()).is_empty() {
            return;
        }
        gl.color_mask([false; 4]);
        gl.disable(Capability::Texture2D);
        self.each_surface(gl, finishes, |gl, surface| {
            polygon(gl, self.vertices(surface), |_, _| {})
        });
        gl.enable(Capability::Texture2D);
        gl.color_mask([true; 4]);
        sky.draw(gl, view);
    }

    /// The texture on the first stage, times the lightmap on the second.
    fn draw_walls_in_one_pass(&self, gl: &mut Context, view: &View) {
        set_fog(gl, view.fog);
        gl.active_texture(1);
        gl.enable(Capability::Texture2D);
        self.each_wall(gl, |gl, surface| {
            gl.active_texture(1);
            let to_page = self.lightmaps.bind(gl, surface.face);
            gl.active_texture(0);
            self.textures.bind(gl, &self.level, surface.texture, view.time);
            polygon(gl, self.vertices(surface), |gl, vertex| {
                let light = to_page(vertex.luxel);
                gl.tex_coord2f(vertex.tex_coord.x, vertex.tex_coord.y);
                gl.multi_tex_coord2f(1, light.x, light.y);
            });
        });
        gl.active_texture(1);
        gl.disable(Capability::Texture2D);
        gl.active_texture(0);
    }

    /// The texture, and then the lightmap multiplied onto it by blending.
    ///
    /// Fog makes that `f * texture * light + (1 - f) * fog colour`. Fog in either pass would be
    /// darkened by the other, so the light is fogged to black and one more pass adds the colour.
    fn draw_walls_in_passes(&self, gl: &mut Context, view: &View) {
        self.each_wall(gl, |gl, surface| {
            self.textures.bind(gl, &self.level, surface.texture, view.time);
            polygon(gl, self.vertices(surface), |gl, vertex| {
                gl.tex_coord2f(vertex.tex_coord.x, vertex.tex_coord.y)
            });
        });

        // Equal depth keeps the later passes out of a fence's holes.
        gl.depth_func(Compare::Equal);
        blended(gl, BlendFactor::Zero, BlendFactor::SrcColor, |gl| {
            set_fog(gl, view.fog.map(to_black));
            self.each_surface(gl, LIGHTMAPPED, |gl, surface| {
                let to_page = self.lightmaps.bind(gl, surface.face);
                polygon(gl, self.vertices(surface), |gl, vertex| {
                    let light = to_page(vertex.luxel);
                    gl.tex_coord2f(light.x, light.y);
                });
            });
        });
        if view.fog.is_some() {
            blended(gl, BlendFactor::One, BlendFactor::One, |gl| {
                set_fog(gl, view.fog);
                gl.disable(Capability::Texture2D);
                gl.color3f(0.0, 0.0, 0.0);
                self.each_surface(gl, LIGHTMAPPED, |gl, surface| {
                    polygon(gl, self.vertices(surface), |_, _| {})
                });
                gl.enable(Capability::Texture2D);
            });
        }
        gl.depth_func(Compare::Less);
    }

    fn draw_liquids(&self, gl: &mut Context, view: &View) {
        let liquid = |gl: &mut Context, surface: &Surface| {
            self.textures.bind(gl, &self.level, surface.texture, view.time);
            self.liquids.draw(gl, surface.face, view.time);
        };
        self.each_surface(gl, Finish::Lava..=Finish::Lava, liquid);
        blended(gl, BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha, |gl| {
            gl.color4f(1.0, 1.0, 1.0, WATER_ALPHA);
            self.each_surface(gl, Finish::Water..=Finish::Water, liquid);
        });
    }

    fn each_wall(&self, gl: &mut Context, draw: impl Fn(&mut Context, &Surface)) {
        self.each_surface(gl, Finish::Solid..=Finish::Solid, &draw);
        gl.enable(Capability::AlphaTest);
        gl.alpha_func(Compare::Greater, 0.5);
        self.each_surface(gl, Finish::Fence..=Finish::Fence, &draw);
        gl.disable(Capability::AlphaTest);
    }

    /// Visits what is visible of some finishes, texture by texture, each under its model's matrix.
    fn each_surface(
        &self,
        gl: &mut Context,
        finishes: RangeInclusive<Finish>,
        draw: impl Fn(&mut Context, &Surface),
    ) {
        for surfaces in self.visibility.surfaces(finishes).chunk_by(|a, b| a.model == b.model) {
            gl.load_matrix(self.modelviews[surfaces[0].model]);
            surfaces.iter().for_each(|surface| draw(gl, surface));
        }
    }

    fn vertices(&self, surface: &Surface) -> &[Vertex] {
        &self.level.faces[surface.face].vertices
    }
}

/// One polygon; `attributes` gives each vertex whatever it needs beside its position.
fn polygon(gl: &mut Context, vertices: &[Vertex], attributes: impl Fn(&mut Context, &Vertex)) {
    gl.begin(Primitive::Polygon);
    for vertex in vertices {
        attributes(gl, vertex);
        gl.vertex(vertex.position);
    }
    gl.end();
}

/// Draws over what is there without writing depth, and puts the colour back to white.
fn blended(
    gl: &mut Context,
    source: BlendFactor,
    destination: BlendFactor,
    draw: impl FnOnce(&mut Context),
) {
    gl.enable(Capability::Blend);
    gl.blend_func(source, destination);
    gl.depth_mask(false);
    draw(gl);
    gl.depth_mask(true);
    gl.disable(Capability::Blend);
    gl.color3f(1.0, 1.0, 1.0);
}

fn set_fog(gl: &mut Context, fog: Option<Fog>) {
    match fog {
        Some(fog) => {
            gl.set_fog(fog);
            gl.enable(Capability::Fog);
        }
        None => gl.disable(Capability::Fog),
    }
}

/// Fog that dims and adds no colour, for passes over pixels that have their share of it already.
fn to_black(mut fog: Fog) -> Fog {
    fog.color = Vec4::ZERO;
    fog
}

fn bind(gl: &mut Context, texture: u32) {
    gl.bind_texture(TextureTarget::Texture2D, texture);
}
