//! Fades that a game steps tic by tic: the lights dim, a bridge fades away under a ball, a ghost
//! wall comes back and the colormap shifts. Software steps are on the left, and exact values
//! on the right.
//!
//! `game.rs` runs the fades. This file only draws what they say, with `set_alpha_scale` for alpha
//! and `set_color_grade` and `set_distance_darkness` for light and colormap.

mod game;

use common::{
    Fading, Font, Form, Frame, Input, Key, Scene, field_of_view, pixel_projection, shapes::Shape,
    textures,
};
use fixedgl::{
    AttribMask, BlendFactor, Capability, ClearMask, Context, DarkPlane, MatrixMode, Mesh,
    TextureTarget,
    fade::{Flags, Steps},
    glam::{Mat4, Vec3, Vec3Swizzles, vec2, vec3},
};

use game::{Game, PIT_DEPTH, TICS_PER_SECOND};

const BALL_RADIUS: f32 = 0.55;
/// Darkness by distance goes by the game's own units.
const UNITS_PER_METRE: f32 = 6.0;

#[derive(clap::Args)]
struct Args {
    /// Let darkness grow with distance
    #[arg(long)]
    darkness: bool,
    #[command(flatten)]
    fading: Fading,
}

struct Room {
    darkness: bool,
    fading: Fading,
    masonry: Mesh,
    floors: Mesh,
    /// The part of the pit's floor that lies under the bridge.
    shade: Mesh,
    bridge: Mesh,
    wall: Mesh,
    ball: Mesh,
    bricks: u32,
    tiles: u32,
    font: Font,
}

/// A box between two corners, with its texture at one scale on every face.
fn block(low: [f32; 3], high: [f32; 3], color: Vec3) -> Shape {
    let (low, high) = (Vec3::from(low), Vec3::from(high));
    let matrix = Mat4::from_translation(low.midpoint(high)) * Mat4::from_scale((high - low) / 2.0);
    let mut block = Shape::cube().transformed(matrix).painted(|_| color.extend(1.0)).shaded();
    for vertex in &mut block.vertices {
        let (point, facing) = (Vec3::from(vertex.position) / 2.0, Vec3::from(vertex.normal).abs());
        vertex.tex_coord = [point.zy(), point.xz(), point.xy()][facing.max_position()].into();
    }
    block
}

fn flag_names(Flags { exists, translucent, solid }: Flags) -> String {
    let flags = [(exists, " exists"), (translucent, " translucent"), (solid, " solid")];
    flags.into_iter().filter_map(|(on, name)| on.then_some(name)).collect()
}

impl Room {
    fn draw_room(&self, gl: &mut Context, game: &Game) {
        let (colormap, light) = (game.colormap.colormap(), game.light.level());
        let set_light = |gl: &mut Context, light, plane| {
            gl.set_color_grade(Some(colormap.grade(light)));
            gl.set_distance_darkness(self.darkness.then(|| colormap.darkness(light, plane)));
        };
        gl.bind_texture(TextureTarget::Texture2D, self.tiles);
        set_light(gl, game.bridge.cast_light(light, light / 3), DarkPlane::Floor);
        gl.draw_mesh(&self.shade);
        set_light(gl, light, DarkPlane::Floor);
        gl.draw_mesh(&self.floors);
        set_light(gl, light, DarkPlane::Wall);

        let (x, height) = (game.ball.x as f32 / 1000.0, game.ball.height as f32 / 1000.0);
        gl.push_matrix();
        gl.translatef(x, height + BALL_RADIUS, 1.0);
        gl.rotatef((x / BALL_RADIUS).to_degrees(), 0.0, 0.0, -1.0);
        gl.draw_mesh(&self.ball);
        gl.pop_matrix();

        gl.bind_texture(TextureTarget::Texture2D, self.bricks);
        gl.draw_mesh(&self.masonry);
        for (mesh, flags, alpha) in [
            (&self.wall, game.wall.flags(), game.wall.translucency().alpha_scale()),
            (&self.bridge, game.bridge.flags(), game.bridge.alpha_scale()),
        ] {
            if flags.exists {
                gl.set_enabled(Capability::Blend, flags.translucent);
                gl.set_alpha_scale(alpha);
                gl.draw_mesh(mesh);
            }
        }
        gl.set_alpha_scale(1.0);
        gl.set_color_grade(None);
        gl.set_distance_darkness(None);
    }

    /// The values on show, as bars and as numbers.
    fn draw_gauges(&self, gl: &mut Context, game: &Game, title: &str, size: [u32; 2]) {
        let Game { light, bridge, wall, .. } = game;
        let (tint, ghost) = (game.colormap.colormap().tint, wall.translucency());
        let gauges = [
            (f32::from(light.level()) / 255.0, format!("light  {:3}", light.level())),
            (
                bridge.alpha_scale(),
                format!("bridge {:3}{}", bridge.alpha(), flag_names(bridge.flags())),
            ),
            (
                ghost.alpha_scale(),
                format!("wall   {:3}{}", ghost.level(), flag_names(wall.flags())),
            ),
            (f32::from(tint[3]) / 255.0, format!("tint   {tint:?}")),
        ];
        pixel_projection(gl, size);
        // On a narrow screen the bars are short, and a long text takes two lines.
        let bar = if size[0] < 340 { 24.0 } else { 80.0 };
        let mut corner =
            vec2(size[0] as f32 / 2.0 - 170.0, size[1] as f32 - 125.0).max(vec2(4.0, 0.0));
        gl.color3f(1.0, 0.85, 0.4);
        self.font.draw(gl, corner, title);
        corner.y += 17.0;
        for (share, text) in gauges {
            for (length, grey) in [(bar, 0.25), (bar * share, 0.95)] {
                gl.color3f(grey, grey, grey);
                gl.rectf(corner.x, corner.y + 3.0, corner.x + length, corner.y + 10.0);
            }
            let start = corner + vec2(bar + 10.0, 0.0);
            let lines = Font::wrap(&text, size[0] as f32 - start.x);
            self.font.draw_lines(gl, start, &lines);
            corner.y += 4.0 + Font::CELL.y * lines.len() as f32;
        }
    }
}

impl Scene for Room {
    const NAME: &str = "timed_fades";
    const ABOUT: &str = "Light, surface, object and colormap fades, in software steps and exact";
    const POSTER_TIME: f32 = 2.6;
    const KEYS: &[(&str, &str)] =
        &[("D", "darkness by distance"), Fading::KEYS[0], Fading::KEYS[1]];
    type Args = Args;

    fn new(gl: &mut Context, Args { darkness, fading }: Args) -> anyhow::Result<Self> {
        let pit = -PIT_DEPTH as f32 / 1000.0;
        let (stone, gold, moss) =
            (vec3(0.78, 0.8, 0.85), vec3(1.0, 0.8, 0.15), vec3(0.4, 0.7, 0.5));
        let both_sides = |side: f32| {
            let span = |a: f32, b: f32| if side < 0.0 { (-b, -a) } else { (a, b) };
            let part = |(left, right), [bottom, top]: [f32; 2], [back, front]: [f32; 2]| {
                block([left, bottom, back], [right, top, front], stone)
            };
            let ledge = part(span(2.0, 4.0), [pit - 0.3, 0.0], [-2.0, 3.0]);
            let jamb = part(span(1.5, 4.0), [pit, 4.0], [-2.6, -2.0]);
            ledge.join(jamb).join(part(span(4.0, 4.4), [pit - 0.3, 4.0], [-2.6, 3.0]))
        };
        let lintel = block([-1.5, 3.0, -2.6], [1.5, 4.0, -2.0], stone);
        let sill = block([-1.5, pit, -4.0], [1.5, 0.0, -2.0], stone);
        let alcove = block([-2.0, 0.0, -4.2], [2.0, 3.5, -4.0], vec3(0.3, 0.3, 0.4));
        let treasure = Shape::knot(90, 10).painted(|_| [1.0, 0.85, 0.2, 1.0].into()).shaded();
        let pit_floor = |back, front| block([-2.0, pit - 0.3, back], [2.0, pit, front], moss);
        let ball = Shape::sphere(32, 16).transformed(Mat4::from_scale(Vec3::splat(BALL_RADIUS)));

        gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
        Ok(Self {
            darkness,
            fading,
            masonry: [both_sides(1.0), lintel, sill, alcove]
                .into_iter()
                .fold(both_sides(-1.0), Shape::join)
                .mesh()?,
            floors: (pit_floor(-2.0, 0.2).join(pit_floor(1.8, 3.0)))
                .join(treasure.transformed(Mat4::from_translation(vec3(0.0, 1.1, -3.2))))
                .mesh()?,
            shade: pit_floor(0.2, 1.8).mesh()?,
            bridge: block([-2.0, -0.25, 0.2], [2.0, 0.0, 1.8], gold).mesh()?,
            wall: block([-1.5, 0.0, -2.4], [1.5, 3.0, -2.1], vec3(0.2, 0.85, 1.0)).mesh()?,
            ball: ball
                .painted(|_| [1.0, 0.25, 0.25, 1.0].into())
                .shaded()
                .tiled(vec2(2.0, 1.0))
                .mesh()?,
            bricks: textures::bricks(gl),
            tiles: textures::checker(gl),
            font: Font::new(gl),
        })
    }

    fn update(&mut self, input: &Input, _: &Frame) {
        self.darkness ^= input.pressed(Key::Char('d'));
        self.fading.update(input);
    }

    fn settings(&mut self, form: &mut Form) {
        form.switch("darkness", &mut self.darkness);
        self.fading.settings(form);
    }

    fn draw(&mut self, gl: &mut Context, frame: &Frame) {
        self.fading.apply(gl);
        gl.clear_color(0.05, 0.05, 0.07, 1.0);
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        let half @ [width, height] = [frame.size[0].div_ceil(2), frame.size[1]];
        for (left, steps, title) in
            [(0, Steps::Software, "software steps"), (width, Steps::Exact, "exact values")]
        {
            let game = Game::after((frame.time * TICS_PER_SECOND as f32) as u32, steps);
            gl.viewport(left as i32, 0, width as i32, height as i32);
            gl.matrix_mode(MatrixMode::Projection);
            gl.load_identity();
            let aspect = f64::from(width) / f64::from(height);
            gl.perspective(field_of_view(46.0, aspect), aspect, 6.0, 240.0);
            gl.matrix_mode(MatrixMode::Modelview);
            gl.load_identity();
            gl.scalef(UNITS_PER_METRE, UNITS_PER_METRE, UNITS_PER_METRE);
            gl.look_at(vec3(0.0, 6.5, 17.0), vec3(0.0, -0.9, 0.0), Vec3::Y);

            gl.push_attrib(AttribMask::ENABLE);
            gl.enable(Capability::DepthTest);
            gl.enable(Capability::CullFace);
            gl.enable(Capability::Texture2D);
            self.draw_room(gl, &game);
            gl.pop_attrib();
            self.draw_gauges(gl, &game, title, half);
        }
    }
}

common::main!(Room);
