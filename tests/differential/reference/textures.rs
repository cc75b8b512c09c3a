//! Stand-ins for texture units.

use super::scene::Stage;
use super::stand_in::StandIn;
use crate::common::c;
use crate::script::Call;
use fixedgl::*;

/// After one unit's matrix changes, `_mesa_update_texture_matrices` forgets that the other units
/// have any. A change of texture state makes Mesa look again.
pub fn find_matrices() -> Call {
    Call::new("touch the texture state", |player| {
        let driver = player.driver();
        let was_on = driver.get(c::TEXTURE_GEN_Q) != [0.0];
        for on in [!was_on, was_on] {
            let switch = Capability::TextureGenQ;
            if on { player.gl.enable(switch) } else { player.gl.disable(switch) }
        }
    })
}

/// OpenGL 1.4 leaves these open. The layer does as ARB_texture_env_crossbar says, and passes the
/// fragment on unchanged.
pub fn skip_broken_crossbars(it: &mut StandIn) -> bool {
    let scene = it.scene;
    let is_missing = |unit| unit < limits::TEXTURE_UNITS && !scene.any_stage(|it| it.unit == unit);
    let reads_missing = |combiner: &Combiner| {
        let used = match combiner.function {
            CombineFunction::Replace => 1,
            CombineFunction::Interpolate => 3,
            _ => 2,
        };
        combiner.arguments[..used].iter().any(|it| is_missing(it.source as usize))
    };
    let settings = |env: &Environment| {
        let (rgb, alpha) = (env.rgb.arguments[0], env.alpha.arguments[0]);
        let settings = [
            TexEnv::CombineRgb(env.rgb.function),
            TexEnv::CombineAlpha(env.alpha.function),
            TexEnv::SourceRgb(0, rgb.source),
            TexEnv::SourceAlpha(0, alpha.source),
            TexEnv::OperandRgb(0, rgb.operand),
            TexEnv::OperandAlpha(0, alpha.operand),
            TexEnv::RgbScale(env.rgb.scale.into()),
            TexEnv::AlphaScale(env.alpha.scale.into()),
        ];
        Call::all(settings.map(|setting| call!(tex_env(setting))).into())
    };
    let mut passing = Environment::default();
    for combiner in [&mut passing.rgb, &mut passing.alpha] {
        combiner.function = CombineFunction::Replace;
        combiner.arguments[0].source = CombineSource::Previous;
    }
    let broken = scene.stages.iter().filter(|Stage { env, .. }| {
        let has_alpha = env.rgb.function != CombineFunction::Dot3Rgba;
        env.mode == EnvMode::Combine
            && (reads_missing(&env.rgb) || has_alpha && reads_missing(&env.alpha))
    });
    broken.map(|stage| it.around_on(stage.unit, [&passing, &stage.env].map(settings))).count() > 0
}

/// `update_texgen` skips a unit without a texture, even if its coordinates are fed back.
pub fn texture_feedback(it: &mut StandIn) -> bool {
    use TextureTarget::Texture1D;
    let scene = it.scene;
    let is_textured = !scene.program.fragment && scene.any_stage(|it| it.unit == 0);
    if scene.state.render_mode != RenderMode::Feedback || is_textured {
        return false;
    }
    let on = Call::new("any texture", |player| {
        let texel = Pixels::new(PixelFormat::Rgba, PixelType::UnsignedByte, &[0; 4]);
        player.gl.bind_texture(Texture1D, 99);
        player.gl.tex_image_1d(Texture1D.into(), 0, InternalFormat::Rgba8, 1, texel);
        player.gl.enable(Capability::Texture1D);
    });
    let mut off = vec![call!(bind_texture(Texture1D, scene.state.units[0].binding(Texture1D)))];
    if !scene.state.enables.on_unit(Capability::Texture1D, 0) {
        off.push(call!(disable(Capability::Texture1D)));
    }
    it.around_on(0, [on, Call::all(off)]);
    true
}
