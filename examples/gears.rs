//! A planetary gear, with lighting, display lists and picking.
//!
//! Each part is compiled into a display list once. A click draws the same lists again in selection
//! mode, through a pick matrix a few pixels wide, and the nearest hit lights up and slides out.

use std::f32::consts::{PI, TAU};

use common::{Frame, Input, NoArgs, Scene};
use fixedgl::{
    Capability, ClearMask, Context, Face, LightModel, LightParameter, ListMode, MaterialParameter,
    MatrixMode, Primitive, RenderMode,
    glam::{Mat4, Vec2, Vec3, vec3, vec4},
};

const SUN_TEETH: u32 = 18;
const PLANET_TEETH: u32 = 12;
const RING_TEETH: u32 = SUN_TEETH + 2 * PLANET_TEETH;
/// Gears mesh when their radii are in proportion to their teeth.
const RADIUS_PER_TOOTH: f32 = 0.05;
const ORBIT: f32 = (SUN_TEETH + PLANET_TEETH) as f32 * RADIUS_PER_TOOTH;
const CORNERS_PER_TOOTH: u32 = 8;

/// The parts, in the order of their names for selection.
const PARTS: [&str; 6] =
    ["ring", "sun", "carrier", "first planet", "second planet", "third planet"];

struct Gears {
    /// The display lists of the ring, the sun, the carrier and a planet.
    lists: [u32; 4],
    click: Option<Vec2>,
    picked: Option<usize>,
    /// How far each part has slid out.
    lifts: [f32; PARTS.len()],
}

/// A closed outline with a radius for each angle, counter-clockwise.
fn outline(corners: u32, radius: impl Fn(f32) -> f32) -> Vec<Vec2> {
    let angles = (0..corners).map(|corner| corner as f32 / corners as f32 * TAU);
    angles.map(|angle| Vec2::from_angle(angle) * radius(angle)).collect()
}

/// An outline with a tooth at angle zero. `play` leaves room between it and its partner.
fn toothed(teeth: u32, play: f32) -> Vec<Vec2> {
    outline(teeth * CORNERS_PER_TOOTH, |angle| {
        let height = ((angle * teeth as f32).cos() * 1.3).clamp(-1.0, 1.0);
        (teeth as f32 + 1.8 * height) * RADIUS_PER_TOOTH + play
    })
}

/// The solid between two outlines of as many corners, with a bevel at each front edge.
fn extrude(gl: &mut Context, inner: &[Vec2], outer: &[Vec2], [back, front]: [f32; 2]) {
    const BEVEL: f32 = 0.025;
    // The cross-section at one corner, all the way round.
    let section = |corner: usize| {
        let (inner, outer) = (inner[corner % inner.len()], outer[corner % outer.len()]);
        let inset = inner.normalize() * BEVEL;
        [
            inner.extend(back),
            outer.extend(back),
            outer.extend(front - BEVEL),
            (outer - inset).extend(front),
            (inner + inset).extend(front),
            inner.extend(front - BEVEL),
        ]
    };
    gl.begin(Primitive::Quads);
    for corner in 0..outer.len() {
        let (here, next) = (section(corner), section(corner + 1));
        for (from, to) in (0..6).map(|edge| (edge, (edge + 1) % 6)) {
            let quad = [here[from], next[from], next[to], here[to]];
            gl.normal((quad[2] - quad[0]).cross(quad[3] - quad[1]).normalize());
            quad.into_iter().for_each(|point| gl.vertex(point));
        }
    }
    gl.end();
}

/// Compiles a display list that sets a metal's colour and then draws `shape`.
fn compile(gl: &mut Context, color: Vec3, shape: impl FnOnce(&mut Context)) -> u32 {
    let list = gl.gen_lists(1);
    gl.new_list(list, ListMode::Compile);
    gl.material(Face::Front, MaterialParameter::AmbientAndDiffuse(color.extend(1.0)));
    gl.material(Face::Front, MaterialParameter::Specular((color * 0.3 + 0.25).extend(1.0)));
    shape(gl);
    gl.end_list();
    list
}

fn spur_gear(gl: &mut Context, teeth: u32, bore: f32) {
    let circle = |radius| outline(teeth * CORNERS_PER_TOOTH, |_| radius);
    let (hub, rim) = (circle(bore + 0.1), circle(teeth as f32 * RADIUS_PER_TOOTH - 0.2));
    extrude(gl, &circle(bore), &hub, [-0.2, 0.24]);
    extrude(gl, &hub, &rim, [-0.1, 0.1]);
    extrude(gl, &rim, &toothed(teeth, -0.015), [-0.2, 0.2]);
}

/// A three-lobed plate behind the planets, with a pin for each.
fn carrier(gl: &mut Context) {
    let plate = outline(120, |angle| ORBIT * (0.87 + 0.3 * (3.0 * angle).cos()));
    extrude(gl, &outline(120, |_| 0.45), &plate, [-0.4, -0.25]);
    for pin in 0..3 {
        let centre = Vec2::from_angle(pin as f32 * TAU / 3.0) * ORBIT;
        gl.push_matrix();
        gl.translatef(centre.x, centre.y, 0.0);
        extrude(gl, &outline(32, |_| 0.05), &outline(32, |_| 0.14), [-0.25, 0.36]);
        gl.pop_matrix();
    }
}

/// Where each part is when the carrier has turned by `angle`, and the ring stands still.
fn placements(angle: f32) -> [Mat4; PARTS.len()] {
    let [sun, planet, ring] = [SUN_TEETH, PLANET_TEETH, RING_TEETH].map(|teeth| teeth as f32);
    let sun_angle = angle * (1.0 + ring / sun);
    let [first, second, third] = [0.0, 1.0, 2.0].map(|pin| {
        let bearing = angle + pin * TAU / 3.0;
        // Where the sun shows it a tooth, the planet must show a gap.
        let spin = bearing + PI + (sun * (bearing - sun_angle) - PI) / planet;
        Mat4::from_translation((Vec2::from_angle(bearing) * ORBIT).extend(0.0))
            * Mat4::from_rotation_z(spin)
    });
    let [ring, sun, carrier] = [PI / ring, sun_angle, angle].map(Mat4::from_rotation_z);
    [ring, sun, carrier, first, second, third]
}

impl Gears {
    /// Draws every part under its name. The projection is multiplied onto the current one.
    fn draw_parts(&self, gl: &mut Context, frame: &Frame) {
        gl.perspective(32.0, frame.aspect(), 4.0, 20.0);
        gl.matrix_mode(MatrixMode::Modelview);
        gl.load_identity();
        gl.look_at(vec3(4.0 * (frame.time * 0.3).cos(), -4.5, 8.2), vec3(0.0, -0.15, 0.0), Vec3::Y);
        for (part, placement) in placements(frame.time * 0.3).into_iter().enumerate() {
            let glow = if self.picked == Some(part) {
                vec4(0.3, 0.25, 0.1, 1.0)
            } else {
                Vec3::ZERO.extend(1.0)
            };
            gl.material(Face::Front, MaterialParameter::Emission(glow));
            gl.push_name(part as u32);
            gl.push_matrix();
            gl.translatef(0.0, 0.0, self.lifts[part]);
            gl.mult_matrix(placement);
            gl.call_list(self.lists[part.min(3)]);
            gl.pop_matrix();
            gl.pop_name();
        }
    }

    /// The part nearest to the camera under `click`.
    fn pick(&self, gl: &mut Context, frame: &Frame, click: Vec2) -> Option<usize> {
        let viewport = gl.state().viewport.rect;
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        let from_bottom = frame.size[1] as f32 - click.y;
        gl.pick_matrix([click.x.into(), from_bottom.into()], [3.0, 3.0], viewport);
        gl.select_buffer(4 * PARTS.len());
        gl.render_mode(RenderMode::Select);
        self.draw_parts(gl, frame);
        gl.render_mode(RenderMode::Render);
        let nearest = gl.selection().hits().min_by(|a, b| a.near.total_cmp(&b.near));
        nearest.map(|hit| hit.names[0] as usize)
    }
}

impl Scene for Gears {
    const NAME: &str = "gears";
    const ABOUT: &str = "A lit planetary gear in display lists, with parts to pick";
    const KEYS: &[(&str, &str)] = &[("Click", "pick a part")];
    type Args = NoArgs;

    fn new(gl: &mut Context, _: NoArgs) -> anyhow::Result<Self> {
        use Capability::{CullFace, DepthTest, Light0, Light1, Lighting};
        [DepthTest, CullFace, Lighting, Light0, Light1].into_iter().for_each(|it| gl.enable(it));
        gl.light(0, LightParameter::Position(vec4(-3.0, 4.0, -4.0, 1.0)));
        gl.light(1, LightParameter::Position(vec4(1.0, -0.6, 0.4, 0.0)));
        gl.light(1, LightParameter::Diffuse(vec4(0.25, 0.3, 0.45, 1.0)));
        gl.light_model(LightModel::LocalViewer(true));
        gl.material(Face::Front, MaterialParameter::Shininess(30.0));

        let casing = outline(RING_TEETH * CORNERS_PER_TOOTH, |_| 2.45);
        let lists = [
            compile(gl, vec3(0.3, 0.42, 0.58), |gl| {
                extrude(gl, &toothed(RING_TEETH, 0.015), &casing, [-0.22, 0.22])
            }),
            compile(gl, vec3(0.9, 0.66, 0.18), |gl| spur_gear(gl, SUN_TEETH, 0.22)),
            compile(gl, vec3(0.36, 0.38, 0.4), carrier),
            compile(gl, vec3(0.8, 0.33, 0.18), |gl| spur_gear(gl, PLANET_TEETH, 0.15)),
        ];
        Ok(Self { lists, click: None, picked: None, lifts: [0.0; PARTS.len()] })
    }

    fn update(&mut self, input: &Input, frame: &Frame) {
        self.click = input.click;
        for (part, lift) in self.lifts.iter_mut().enumerate() {
            // The carrier lies behind the rest, so it leaves by the back.
            let out = if PARTS[part] == "carrier" { -0.7 } else { 0.7 };
            let wanted = if self.picked == Some(part) { out } else { 0.0 };
            *lift += (wanted - *lift) * frame.delta * 8.0;
        }
    }

    fn draw(&mut self, gl: &mut Context, frame: &Frame) {
        if let Some(click) = self.click {
            self.picked = self.pick(gl, frame, click);
        }
        gl.clear_color(0.07, 0.08, 0.1, 1.0);
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        self.draw_parts(gl, frame);
    }

    fn status(&self) -> Vec<String> {
        vec![format!("picked: {}", self.picked.map_or("nothing", |part| PARTS[part]))]
    }
}

common::main!(Gears);
