//! Draws MDL models the way GLQuake does: strips and fans in immediate mode, with a colour for
//! each vertex. The far ones fade out through the layer's alpha ramp, so no colour has to know.

mod strips;

use common::mdl::Loop;
use fixedgl::fade::{Body, DistanceFade, FadeCounts, FadeQueue, FadingObject};
use fixedgl::glam::{Mat4, Vec3, vec3};
use fixedgl::{Capability, Compare, Context, MinFilter, TextureTarget};

use crate::level::{Figure, Level, Thing};
use crate::renderer::{Moment, Styles, upload};
use strips::Run;

/// Where the light seems to come from.
const SUN: Vec3 = vec3(0.6, 0.0, 0.8);
/// So that an item in a dark corner can still be made out.
const LEAST_LIGHT: f32 = 0.25;

/// The things of a level whose models the game has.
pub struct Things {
    models: Vec<Model>,
    placed: Vec<Placed>,
    queue: FadeQueue,
}

struct Model {
    figure: Figure,
    runs: Vec<Run>,
    skins: Vec<Loop<u32>>,
}

struct Placed {
    thing: Thing,
    model: usize,
    fading: FadingObject,
}

impl Things {
    /// Uploads the skins.
    pub fn new(gl: &mut Context, level: &Level) -> Self {
        let mut model = |figure: &Figure| {
            let size = figure.mdl.skin_size;
            // Mipmaps would blend the skin's background into its edges.
            let mut skin = |texels: &Vec<_>| upload(gl, size, texels, MinFilter::Linear);
            let skins = figure.skins.iter().map(|group| group.map(&mut skin)).collect();
            Model { figure: figure.clone(), runs: strips::join(&figure.mdl.triangles), skins }
        };
        let models: Vec<_> = level.figures.values().map(&mut model).collect();
        let names: Vec<_> = level.figures.keys().collect();
        let place = |thing: &Thing| {
            let model = names.binary_search(&&thing.model).ok()?;
            let body = if models[model].figure.mdl.has_holes { Body::Cutout } else { Body::Solid };
            let fading = FadingObject::new(thing.origin, DistanceFade::OFF, body);
            Some(Placed { thing: thing.clone(), model, fading })
        };
        let mut placed: Vec<_> = level.things.iter().filter_map(place).collect();
        // Those with one skin make one draw call.
        placed.sort_by_key(|placed| (placed.model, placed.thing.skin));
        Self { models, placed, queue: FadeQueue::new() }
    }

    pub fn count(&self) -> usize {
        self.placed.len()
    }

    pub fn textures(&self) -> impl Iterator<Item = u32> {
        self.models
            .iter()
            .flat_map(|model| &model.skins)
            .flat_map(|skin| &skin.0)
            .map(|skin| skin.0)
    }

    /// Draws those in sight, as the `between` of [`Renderer::draw_with`](crate::renderer::Renderer::draw_with).
    pub fn draw(&mut self, gl: &mut Context, moment: &Moment, fade: DistanceFade) -> FadeCounts {
        let (view, models) = (moment.view, &self.models);
        let in_sight = self.placed.iter_mut().enumerate().filter_map(|(index, placed)| {
            placed.fading.fade = fade;
            let radius = models[placed.model].figure.radius;
            moment.sees(placed.thing.origin, radius).then_some((index, &mut placed.fading))
        });
        let counts = self.queue.arrange(view.camera.position, in_sight);

        let camera = view.camera.view();
        gl.alpha_func(Compare::Greater, 0.5);
        self.queue.draw(gl, |gl, &index| {
            let Placed { thing, model, .. } = &self.placed[index];
            models[*model].draw(gl, thing, camera, moment);
        });
        gl.color3f(1.0, 1.0, 1.0);
        counts
    }
}

impl Model {
    fn draw(&self, gl: &mut Context, thing: &Thing, camera: Mat4, moment: &Moment) {
        let time = moment.view.time;
        let (pose, turn) = (self.figure.pose(thing, time), self.figure.turn(thing, time));
        let (light, sun) = (light_on(thing, moment.styles), turn.inverse() * SUN);
        let shade = |normal: Vec3| {
            if thing.is_flame { Vec3::ONE } else { light * (0.9 + 0.4 * normal.dot(sun)) }
        };
        let skin = self.skins.get(thing.skin).unwrap_or(&self.skins[0]);

        gl.load_matrix(camera * Mat4::from_rotation_translation(turn, thing.origin));
        gl.bind_texture(TextureTarget::Texture2D, *skin.at(time));
        if self.figure.mdl.has_holes {
            gl.enable(Capability::AlphaTest);
        }
        for run in &self.runs {
            gl.begin(run.primitive);
            for corner in &run.corners {
                gl.color(shade(pose.normals[corner.vertex]).min(Vec3::ONE).extend(1.0));
                gl.tex_coord2f(corner.tex_coord.x, corner.tex_coord.y);
                gl.vertex(pose.positions[corner.vertex]);
            }
            gl.end();
        }
        gl.disable(Capability::AlphaTest);
    }
}

fn light_on(thing: &Thing, styles: &Styles) -> Vec3 {
    let layer = |&(style, luxel): &(u8, [u8; 3])| {
        Vec3::from(luxel.map(f32::from)) * f32::from(styles.brightness(style))
    };
    let sum = thing.light.iter().map(layer).sum::<Vec3>() / (128.0 * f32::from(Styles::STEADY));
    sum.clamp(Vec3::splat(LEAST_LIGHT), Vec3::ONE)
}
