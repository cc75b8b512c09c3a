//! The colour scale, by which anything fades, and the colour grade.

use super::layer::Context;
use crate::renderer::Dirty;
use crate::shader::ShaderSource;
use crate::state::{ColorGrade, DistanceDarkness, FadeMethod, FadeOrder};
use crate::vocabulary::ErrorKind::InvalidValue;
use crate::vocabulary::limits::TEXTURE_UNITS;
use crate::vocabulary::{Checked, assign};
use glam::Vec4;

impl Context {
    /// Multiplies the alpha of all that follows by `alpha`, which is clamped to 0..1.
    ///
    /// The scale applies after texturing and before the alpha test, and shows through blending.
    /// Until something first fades it costs nothing. That first fade compiles a shader for each state
    /// drawn from then on; after it, a change of scale ends no batch, to and from 1 either.
    ///
    /// ```
    /// # use fixedgl::{Api, BlendFactor, Capability, FadeMethod, Headless};
    /// # let mut gl = Headless::new(1, 1, Api::Core)?;
    /// gl.enable(Capability::Blend);
    /// gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
    /// gl.set_alpha_scale(0.2);
    /// gl.rectf(-1.0, -1.0, 1.0, 1.0);
    /// assert_eq!(gl.fade_method_used(), Some(FadeMethod::Texture));
    /// # Ok::<(), fixedgl::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn set_alpha_scale(&mut self, alpha: f32) {
        self.command("set_alpha_scale", move |gl| {
            gl.rescale(gl.state.shading.color_scale.with_w(alpha))
        });
    }

    /// Like [`set_alpha_scale`](Self::set_alpha_scale), for all four channels.
    #[track_caller]
    pub fn set_color_scale(&mut self, scale: impl Into<Vec4>) {
        let scale = scale.into();
        self.command("set_color_scale", move |gl| gl.rescale(scale));
    }

    #[inline]
    fn rescale(&mut self, scale: Vec4) -> Checked {
        InvalidValue.unless(!scale.is_nan(), "the scale is NaN")?;
        let other_shaders = self.state.shading.rescale(scale);
        self.renderer.touch(if other_shaders {
            Dirty::PROGRAM | Dirty::OBJECT
        } else {
            Dirty::OBJECT
        });
        Ok(())
    }

    /// Chooses how the alpha scale is applied.
    #[track_caller]
    pub fn set_fade_method(&mut self, method: FadeMethod) {
        self.set("set_fade_method", Dirty::PROGRAM, |state| &mut state.shading.fade_method, method);
    }

    /// Chooses whether the alpha test sees the alpha scale.
    #[track_caller]
    pub fn set_fade_order(&mut self, order: FadeOrder) {
        self.set("set_fade_order", Dirty::PROGRAM, |state| &mut state.shading.fade_order, order);
    }

    /// How the last thing drawn was faded: never `Auto`, and `None` if its alpha scale was 1.
    pub fn fade_method_used(&self) -> Option<FadeMethod> {
        self.renderer.fade_method_used()
    }

    /// Acts like a card with only `stages` texture units, from 1 to 8; those beyond are switched
    /// off. GLQuake's cards had 1 or 2.
    #[track_caller]
    pub fn set_stage_limit(&mut self, stages: usize) {
        self.update("set_stage_limit", Dirty::PROGRAM, move |gl| {
            InvalidValue
                .unless((1..=TEXTURE_UNITS).contains(&stages), "there are 1 to 8 stages")?;
            gl.state.active_texture = gl.state.active_texture.min(stages - 1);
            Ok(assign(&mut gl.state.shading.stage_limit, stages))
        });
    }

    /// Sets the colour grade, or switches it off.
    #[track_caller]
    pub fn set_color_grade(&mut self, grade: Option<ColorGrade>) {
        self.update("set_color_grade", Dirty::PROGRAM, move |gl| {
            let finite = grade.is_none_or(|grade| {
                grade.tint.extend(grade.tint_strength).is_finite()
                    && grade.fade.extend(grade.fade_amount).is_finite()
            });
            InvalidValue.unless(finite, "the grade is not finite")?;
            Ok(assign(&mut gl.state.shading.grade, grade))
        });
    }

    /// Makes the colour grade's fade grow with distance, or switches that off. With no grade the
    /// fade is toward black.
    #[track_caller]
    pub fn set_distance_darkness(&mut self, darkness: Option<DistanceDarkness>) {
        self.set(
            "set_distance_darkness",
            Dirty::PROGRAM,
            |state| &mut state.shading.darkness,
            darkness,
        );
    }

    /// The GLSL that the last primitive was drawn with.
    pub fn shader_source(&self) -> ShaderSource {
        self.renderer.shader_source()
    }
}
