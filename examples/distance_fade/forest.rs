//! The objects, their fades, and the flight.

use fixedgl::{
    Capability, ClearMask, Context, FadeMethod, Fog, MatrixMode,
    fade::{Body, DistanceFade, EmitterFade, FadeCounts, FadeQueue, FadingObject},
    glam::{Vec2, Vec3, vec2, vec3},
};

use super::models::{HAZE, Kind, Models, RADIUS, ground};

const FIELD_OF_VIEW: f32 = 50.0;

struct Prop {
    kind: Kind,
    foot: Vec3,
    size: f32,
    fading: FadingObject,
}

pub struct Forest {
    models: Models,
    props: Vec<Prop>,
    queue: FadeQueue,
}

impl Forest {
    pub fn new(gl: &mut Context, objects: u32) -> anyhow::Result<Self> {
        let mut forest =
            Self { models: Models::new(gl)?, props: Vec::new(), queue: FadeQueue::new() };
        forest.plant(objects)?;
        Ok(forest)
    }

    /// Replaces the objects.
    pub fn plant(&mut self, objects: u32) -> anyhow::Result<()> {
        // Small things go first. A beacon is a fire that must be seen from afar.
        let (trees, rocks) = (DistanceFade::new(110.0, 160.0)?, DistanceFade::new(45.0, 70.0)?);
        let sunbeams = DistanceFade::new(60.0, 130.0)?;
        let fire = EmitterFade { preset: DistanceFade::new(50.0, 90.0)?, placed: None };
        let beacon = EmitterFade { placed: Some(DistanceFade::new(150.0, 220.0)?), ..fire };

        let mut random = fastrand::Rng::with_seed(3);
        let mut place = |index: u32| {
            let spot = Vec2::from_angle(random.f32() * 360.0) * random.f32().sqrt() * RADIUS;
            let (foot, size) = (ground(spot), 0.7 + 0.7 * random.f32());
            let plume = [foot - vec3(3.0, 0.0, 3.0), foot + vec3(3.0, 20.0, 3.0)];
            let object = |fade, body| FadingObject::new(foot, fade, body);
            let (kind, fading) = match index * 1000 / objects {
                0..420 => (Kind::Pine(random.u64(..3) as usize), object(trees, Body::Solid)),
                420..620 => (Kind::Maple(random.u64(..3) as usize), object(trees, Body::Cutout)),
                620..972 => (Kind::Rock, object(rocks, Body::Solid)),
                972..990 => (Kind::Sunbeam, object(sunbeams, Body::Translucent)),
                990..998 => (Kind::Fire, FadingObject::emitter(plume, fire)),
                _ => (Kind::Fire, FadingObject::emitter(plume, beacon)),
            };
            // Told what each is and the room that it takes, the queue draws like with like.
            let mut model = kind.model(size);
            model.center += foot - fading.position;
            Prop { kind, foot, size, fading: fading.of_model(model) }
        };
        self.props = (0..objects).map(&mut place).collect();
        Ok(())
    }

    pub fn set_fading(&mut self, on: bool) {
        self.props.iter_mut().for_each(|prop| prop.fading.fade.enabled = on);
    }

    pub fn draw(&mut self, gl: &mut Context, time: f32, aspect: f64) -> FadeCounts {
        let (eye, target) = (flight(time), flight(time + 6.0) - Vec3::Y * 10.0);
        gl.clear(ClearMask::DEPTH);
        // The sky and the ground never fade, and this spares their pixels a sample of the ramp.
        let method = gl.state().shading.fade_method;
        gl.set_fade_method(FadeMethod::Uniform);
        Models::draw_sky(gl);
        gl.matrix_mode(MatrixMode::Projection);
        gl.perspective(FIELD_OF_VIEW.into(), aspect, 1.0, 600.0);
        gl.matrix_mode(MatrixMode::Modelview);
        gl.look_at(eye, target, Vec3::Y);
        gl.enable(Capability::DepthTest);
        gl.enable(Capability::Fog);
        gl.set_fog(Fog::exp2(0.005, HAZE).radial());
        self.models.draw_ground(gl);
        gl.set_fade_method(method);

        // Distance is the queue's business; what is beside or behind the camera is ours.
        let ahead = (target - eye).with_y(0.0).normalize();
        let spread = (FIELD_OF_VIEW / 2.0).to_radians().tan() * aspect as f32;
        let in_view = |prop: &Prop| {
            let offset = prop.foot - eye;
            offset.dot(ahead.cross(Vec3::Y)).abs() < offset.dot(ahead) * spread + 20.0
        };
        let props = self.props.iter_mut().enumerate().filter(|(_, prop)| in_view(prop));
        let counts = self.queue.arrange(eye, props.map(|(index, prop)| (index, &mut prop.fading)));

        self.queue.draw(gl, |gl, &index| {
            let Prop { kind, foot, size, .. } = self.props[index];
            gl.push_matrix();
            gl.translatef(foot.x, foot.y, foot.z);
            gl.scalef(size, size, size);
            self.models.draw(gl, kind, time + size * 100.0, ahead);
            gl.pop_matrix();
        });
        counts
    }
}

/// Where the camera is: on a wide circle, above the treetops.
fn flight(time: f32) -> Vec3 {
    let spot = Vec2::from_angle(time * 0.07) * vec2(130.0, 120.0);
    ground(spot) * vec3(1.0, 0.5, 1.0) + Vec3::Y * 26.0
}
