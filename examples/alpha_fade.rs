//! Fading a model that has a colour at each vertex, without touching its vertices.
//!
//! The whole fade is one call, `set_alpha_scale`. The layer adds a texture stage that reads one
//! texel of an alpha ramp. With `--stages 1` the model's own texture leaves no stage free, and the
//! layer falls back to rewriting vertex alpha: watch the bytes uploaded.

use std::f32::consts::TAU;

use common::{Fading, Form, Frame, Input, Key, Scale, Scene, shapes::Shape, textures};
use fixedgl::{
    BlendFactor, Capability, ClearMask, Compare, Context, FadeMethod, MatrixMode, Mesh,
    TextureTarget,
    fade::{Easing, Tween, TweenChain},
    glam::{Vec3, vec2, vec3},
};

/// Too little to see, and enough for the layer to do all the work of a fade that changes.
const TREMBLE: f32 = 1e-4;

struct AlphaFade {
    fading: Fading,
    model: Mesh,
    texture: u32,
    fade: TweenChain,
    alpha: f32,
    held: bool,
    trembled: bool,
    method_used: Option<FadeMethod>,
}

impl AlphaFade {
    /// Vertices are rewritten only when alpha changes, so an alpha that stood quite still would
    /// make the dearest method look like the cheapest.
    fn next_alpha(&mut self, time: f32) -> f32 {
        if !self.held {
            self.alpha = self.fade.at(time);
            return self.alpha;
        }
        self.trembled ^= true;
        self.alpha.clamp(2.0 * TREMBLE, 1.0 - TREMBLE) - TREMBLE * f32::from(self.trembled)
    }
}

impl Scene for AlphaFade {
    const NAME: &str = "alpha_fade";
    const ABOUT: &str = "A textured, vertex-coloured model in the classic fade loop";
    const KEYS: &[(&str, &str)] = &[Fading::KEYS[0], Fading::KEYS[1], ("Space", "hold this alpha")];
    type Args = Fading;

    fn new(gl: &mut Context, fading: Fading) -> anyhow::Result<Self> {
        let rainbow =
            |along: f32| ((vec3(0.0, 1.0, 2.0) / 3.0 + along) * TAU).map(f32::cos) * 0.45 + 0.6;
        let model = Shape::knot(240, 24).painted(|vertex| rainbow(vertex.tex_coord[0]).extend(1.0));
        let fade_in = Tween::new(0.25, 1.0, 2.0, Easing::InOut)?;
        Ok(Self {
            fading,
            model: model.shaded().tiled(vec2(30.0, 3.0)).mesh()?,
            texture: textures::checker(gl),
            fade: fade_in.then(fade_in.reversed()).looping(),
            alpha: 1.0,
            held: false,
            trembled: false,
            method_used: None,
        })
    }

    fn update(&mut self, input: &Input, _: &Frame) {
        self.fading.update(input);
        self.held ^= input.pressed(Key::Space);
    }

    fn settings(&mut self, form: &mut Form) {
        self.fading.settings(form);
        self.held |= form.number("alpha", &mut self.alpha, 0.0..=1.0, Scale::Steps(0.01));
        form.switch("hold this alpha", &mut self.held);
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
        self.fading.apply(gl);

        // Depth first, so that the knot does not show through itself.
        gl.set_alpha_scale(1.0);
        gl.color_mask([false; 4]);
        gl.draw_mesh(&self.model);
        gl.color_mask([true; 4]);

        gl.set_alpha_scale(self.next_alpha(frame.time));
        gl.draw_mesh(&self.model);
        self.method_used = gl.fade_method_used();
    }

    fn status(&self) -> Vec<String> {
        let used = self.method_used.map_or("none needed".into(), |method| format!("{method:?}"));
        let mut lines = vec![
            format!("alpha {:.2}, method: {used}", self.alpha).to_lowercase(),
            self.fading.flags(),
        ];
        lines.extend(self.held.then(|| "held, but at the cost of a changing fade".into()));
        lines
    }
}

common::main!(AlphaFade);
