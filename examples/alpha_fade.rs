//! Fading a model that has a colour at each vertex, without touching its vertices.
//!
//! The whole fade is one call, `set_alpha_scale`. The layer adds a texture stage that reads one
//! texel of an alpha ramp. With `--stages 1` the model's own texture leaves no stage free, and the
//! layer falls back to rewriting vertex alpha: watch the bytes uploaded.

use std::f32::consts::TAU;

use clap::ValueEnum;
use common::{Frame, Input, Key, MethodChoice, Scene, shapes::Shape, textures};
use fixedgl::{
    BlendFactor, Capability, ClearMask, Compare, Context, FadeMethod, MatrixMode, Mesh,
    TextureTarget,
    fade::{Easing, Tween, TweenChain},
    glam::{Vec3, vec2, vec3},
};

#[derive(clap::Args)]
struct Args {
    /// How to apply the fade
    #[arg(long, value_enum, default_value = "auto")]
    method: MethodChoice,
    /// How many texture stages the card has
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=8))]
    stages: u8,
}

struct AlphaFade {
    args: Args,
    model: Mesh,
    texture: u32,
    fade: TweenChain,
    alpha: f32,
    method_used: Option<FadeMethod>,
}

impl Scene for AlphaFade {
    const NAME: &str = "alpha_fade";
    const ABOUT: &str = "A textured, vertex-coloured model in the classic fade loop";
    const KEYS: &[(&str, &str)] = &[("M", "next method"), ("1-8", "texture stages")];
    type Args = Args;

    fn new(gl: &mut Context, args: Args) -> anyhow::Result<Self> {
        let rainbow =
            |along: f32| ((vec3(0.0, 1.0, 2.0) / 3.0 + along) * TAU).map(f32::cos) * 0.45 + 0.6;
        let model = Shape::knot(240, 24).painted(|vertex| rainbow(vertex.tex_coord[0]).extend(1.0));
        let fade_in = Tween::new(0.25, 1.0, 2.0, Easing::InOut)?;
        Ok(Self {
            args,
            model: model.shaded().tiled(vec2(30.0, 3.0)).mesh()?,
            texture: textures::checker(gl),
            fade: fade_in.then(fade_in.reversed()).looping(),
            alpha: 1.0,
            method_used: None,
        })
    }

    fn update(&mut self, input: &Input, _: &Frame) {
        if input.pressed(Key::Char('m')) {
            let methods = MethodChoice::value_variants();
            self.args.method = methods[(self.args.method as usize + 1) % methods.len()];
        }
        let digit = (1..=8).find(|digit| input.pressed(Key::Char((b'0' + digit).into())));
        self.args.stages = digit.unwrap_or(self.args.stages);
    }

    fn draw(&mut self, gl: &mut Context, frame: &Frame) {
        gl.clear_color(0.55, 0.55, 1.0, 1.0);
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        gl.perspective(40.0, frame.aspect(), 1.0, 10.0);
        gl.matrix_mode(MatrixMode::Modelview);
        gl.load_identity();
        gl.look_at(vec3(0.0, 0.0, 3.4), Vec3::ZERO, Vec3::Y);
        gl.rotatef(frame.time * 20.0, 0.3, 1.0, 0.2);

        gl.enable(Capability::DepthTest);
        gl.enable(Capability::CullFace);
        gl.depth_func(Compare::LessEqual);
        gl.enable(Capability::Texture2D);
        gl.bind_texture(TextureTarget::Texture2D, self.texture);
        gl.enable(Capability::Blend);
        gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
        gl.set_stage_limit(self.args.stages.into());
        gl.set_fade_method(frame.controls.method.unwrap_or(self.args.method.into()));

        // Depth first, so that the knot does not show through itself.
        gl.set_alpha_scale(1.0);
        gl.color_mask([false; 4]);
        gl.draw_mesh(&self.model);
        gl.color_mask([true; 4]);

        self.alpha = frame.controls.alpha.unwrap_or_else(|| self.fade.at(frame.time));
        gl.set_alpha_scale(self.alpha);
        gl.draw_mesh(&self.model);
        self.method_used = gl.fade_method_used();
    }

    fn status(&self) -> Vec<String> {
        let used = self.method_used.map_or("none needed".into(), |method| format!("{method:?}"));
        let Args { method, stages } = self.args;
        let lines = [
            format!("alpha {:.2}, method: {used}", self.alpha),
            format!("--method {method:?} --stages {stages}"),
        ];
        lines.map(|line| line.to_lowercase()).into()
    }
}

common::main!(AlphaFade);
