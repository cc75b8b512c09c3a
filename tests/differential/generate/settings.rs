//! Random state, a function per feature. Each switches its feature on and sets some of it.

use super::dice::{Dice, one_of};
use crate::script::{Call, Step};
use fixedgl::glam::{Mat4, Vec3, Vec4};
use fixedgl::{Capability::*, *};

/// A step for `first`, and for up to `most` of what `setting` gives.
pub fn some(dice: &Dice, first: &[Call], most: usize, setting: impl Fn() -> Call) -> Vec<Step> {
    let settings = (0..=dice.below(most)).map(|_| setting());
    first.iter().cloned().chain(settings).map(Step::from).collect()
}

pub fn switch(dice: &Dice, choices: &[Capability]) -> Call {
    let capability = dice.pick(choices);
    if dice.one_in(5) { call!(disable(capability)) } else { call!(enable(capability)) }
}

/// A projection, and a modelview matrix that leaves the unit cube in view.
pub fn camera(dice: &Dice) -> Vec<Step> {
    let [left, right, bottom, top] =
        [-1.0, 1.0, -1.0, 1.0].map(|to| to * f64::from(dice.real(0.8..1.2)));
    let (near, far) = (dice.real(1.0..2.2).into(), dice.real(3.2..9.0).into());
    let lens = if dice.one_in(3) {
        call!(ortho(left, right, bottom, top, near, far))
    } else {
        let [left, right, bottom, top] = [left, right, bottom, top].map(|edge| edge * near / 2.5);
        call!(frustum(left, right, bottom, top, near, far))
    };
    vec![Step::Call(Call::all(vec![
        call!(matrix_mode(MatrixMode::Projection)),
        Call::new("load_identity()", |player| player.load_nudge()),
        lens,
        call!(matrix_mode(MatrixMode::Modelview)),
        call!(load_identity()),
        call!(translatef(0.0, 0.0, -dice.real(2.3..2.8))),
    ]))]
}

pub fn transform(dice: &Dice) -> Call {
    let ([x, y, z], size) = (dice.vector(0.4).into(), || dice.real(0.6..1.4));
    let shear = Mat4::from_cols(
        Vec4::X + dice.vector(0.3).extend(0.0),
        Vec4::Y + dice.vector(0.3).extend(0.0),
        Vec4::Z + dice.vector(0.3).extend(0.0),
        Vec4::W,
    );
    one_of!(
        dice,
        call!(translatef(x, y, z)),
        call!(rotatef(dice.around(60.0), x, y, z)),
        call!(rotatef(dice.around(180.0), 0.0, 0.0, z)),
        call!(scalef(size() * dice.pick(&[1.0, -1.0]), size(), size())),
        call!(mult_matrix(shear)),
    )
}

pub fn matrices(dice: &Dice) -> Vec<Step> {
    some(dice, &[], 4, || {
        one_of!(dice, transform(dice), transform(dice), call!(push_matrix()), call!(pop_matrix()))
    })
}

pub fn material(dice: &Dice) -> MaterialParameter {
    use MaterialParameter::*;
    let color = dice.color();
    let shininess = Shininess(dice.pick(&[0.0, 1.0, dice.real(0.0..30.0), 128.0]));
    let matte = [Emission(color * 0.4), Ambient(color), Diffuse(color), AmbientAndDiffuse(color)];
    dice.pick(&[dice.pick(&matte), dice.pick(&matte), Specular(color), shininess])
}

/// `call` and then a new colour, without which Mesa's material would not start to follow.
pub fn then_color(dice: &Dice, call: Call) -> Call {
    let [red, green, blue, alpha] = dice.color().into();
    Call::all(vec![call, call!(color4f(red, green, blue, alpha))])
}

pub fn lighting(dice: &Dice) -> Vec<Step> {
    use LightParameter::*;
    let index = dice.pick(&[0, 0, 1, 7]);
    let place = || (dice.vector(1.5) + Vec3::Z).extend(1.0) * dice.pick(&[1.0, 1.0, 0.5]);
    let light = || {
        one_of!(
            dice,
            Ambient(dice.color() * 0.5),
            Diffuse(dice.color()),
            Specular(dice.color()),
            Position(place()),
            Position(place().with_w(0.0)),
            SpotDirection(dice.vector(0.6) - Vec3::Z),
            SpotExponent(dice.mostly(dice.real(0.0..8.0), 129.0)),
            SpotCutoff(dice.mostly(dice.pick(&[dice.real(20.0..90.0), 90.0, 180.0]), 100.0)),
            ConstantAttenuation(dice.mostly(dice.real(0.3..2.0), -1.0)),
            LinearAttenuation(dice.unit()),
            QuadraticAttenuation(dice.unit()),
        )
    };
    let on = [
        call!(enable(Lighting)),
        call!(enable(Capability::light(index).unwrap())),
        call!(light(index, Position(place().with_w(dice.pick(&[0.0, 1.0]))))),
        call!(light(index, Diffuse(dice.color()))),
        call!(material(
            Face::FrontAndBack,
            MaterialParameter::Shininess(dice.pick(&[1.0, 3.0, 7.5, 20.0]))
        )),
        call!(material(Face::FrontAndBack, MaterialParameter::Specular(dice.color() / 2.0))),
    ];
    some(dice, &on, 12, || {
        one_of!(
            dice,
            call!(light(index, light())),
            call!(light(dice.mostly(index, 8), light())),
            call!(light(index, light())),
            call!(material(dice.any::<Face>(), material(dice))),
            then_color(
                dice,
                call!(color_material(dice.any::<Face>(), dice.any::<fixedgl::ColorMaterial>()))
            ),
            then_color(dice, switch(dice, &[ColorMaterial])),
            switch(dice, &[Normalize, RescaleNormal]),
            call!(light_model(dice.pick(&[
                LightModel::Ambient(dice.color() / 2.0),
                LightModel::LocalViewer(!dice.one_in(4)),
                LightModel::TwoSide(!dice.one_in(4)),
                LightModel::ColorControl(dice.any()),
            ]))),
        )
    })
}

pub fn fog(dice: &Dice) -> Vec<Step> {
    use FogParameter::*;
    let on = [
        call!(enable(Fog)),
        call!(fog(Mode(dice.any()))),
        call!(fog(Density(dice.real(0.1..0.6)))),
        call!(fog(End(dice.real(2.5..6.0)))),
    ];
    some(dice, &on, 3, || {
        use FogDistance::{EyePlane, EyePlaneAbsolute};
        let invalid = dice.mostly(Start(dice.real(-1.0..2.4)), Density(-1.0));
        call!(fog(dice.pick(&[
            invalid,
            Color(dice.color()),
            Source(dice.any()),
            Distance(dice.pick(&[dice.any(), dice.any(), EyePlane, EyePlaneAbsolute]))
        ])))
    })
}

pub fn colors(dice: &Dice) -> Vec<Step> {
    some(dice, &[], 3, || {
        let [red, green, blue, alpha] = dice.color().into();
        let bytes = dice.bits().to_le_bytes();
        one_of!(
            dice,
            call!(shade_model(dice.any::<ShadeModel>())),
            call!(shade_model(ShadeModel::Flat)),
            switch(dice, &[ColorSum]),
            call!(color4f(red, green, blue, alpha)),
            call!(color4ub(bytes[0], bytes[1], bytes[2], bytes[3])),
            call!(secondary_color3f(red, green, blue)),
            call!(normal3f(red, green, blue)),
            call!(fog_coordf(4.0 * alpha.abs())),
        )
    })
}

pub fn clip_planes(dice: &Dice) -> Vec<Step> {
    let index = dice.below(limits::CLIP_PLANES);
    let plane = dice.vector(1.0).extend(dice.real(0.0..0.5));
    let on = Capability::clip_plane(index).unwrap();
    vec![call!(clip_plane(index, plane)).into(), switch(dice, &[on]).into()]
}

pub fn points(dice: &Dice) -> Vec<Step> {
    use PointParameter::*;
    let size = dice.mostly(dice.pick(&[dice.real(0.3..9.0), 2.0, 3.0, 6.0]), 0.0);
    some(dice, &[call!(point_size(size))], 4, || {
        one_of!(
            dice,
            switch(dice, &[PointSprite, PointSprite, PointSprite, PointSmooth]),
            call!(tex_env(TexEnv::CoordReplace(!dice.one_in(4)))),
            call!(point_parameter(dice.pick(&[
                SizeMin(dice.mostly(dice.real(0.0..3.0), -1.0)),
                SizeMax(dice.real(3.0..8.0)),
                FadeThreshold(dice.unit()),
                Attenuation(Vec3::ZERO.map(|_| dice.real(0.01..0.3))),
                SpriteOrigin(dice.any()),
            ]))),
        )
    })
}

pub fn lines(dice: &Dice) -> Vec<Step> {
    some(dice, &[], 4, || {
        one_of!(
            dice,
            call!(line_width(dice.mostly(dice.real(0.3..6.0), -1.0))),
            call!(line_stipple(dice.int(0..=3), dice.bits() as u16)),
            switch(dice, &[LineStipple, LineStipple, LineStipple, LineStipple, LineSmooth]),
        )
    })
}

pub fn polygons(dice: &Dice) -> Vec<Step> {
    some(dice, &[], 4, || {
        let rows = std::array::from_fn(|_| dice.bits());
        let stipple = Call::new("polygon_stipple(..)", move |player| {
            player.gl.polygon_stipple(rows);
            player.gl.enable(Capability::PolygonStipple);
        });
        one_of!(
            dice,
            call!(polygon_mode(dice.any::<Face>(), dice.any::<PolygonMode>())),
            call!(polygon_mode(dice.any::<Face>(), PolygonMode::Line)),
            call!(front_face(dice.any::<Winding>())),
            call!(cull_face(dice.pick(&[Face::Front, Face::Back, dice.any()]))),
            call!(polygon_offset(dice.around(3.0), dice.around(400_000.0))),
            switch(dice, &[PolygonOffsetFill, PolygonOffsetLine, PolygonOffsetPoint]),
            switch(dice, &[CullFace, CullFace, Capability::PolygonStipple]),
            stipple.clone(),
        )
    })
}

pub fn depth(dice: &Dice) -> Vec<Step> {
    let anywhere = || f64::from(dice.real(-0.1..1.1));
    some(dice, &[call!(enable(DepthTest))], 3, || {
        one_of!(
            dice,
            call!(depth_func(dice.pick(&[Compare::Less, dice.any()]))),
            call!(depth_func(Compare::LessEqual)),
            call!(depth_mask(!dice.one_in(3))),
            call!(depth_range(f64::from(dice.real(-0.1..0.4)), f64::from(dice.real(0.6..1.1)))),
            call!(depth_range(f64::from(dice.real(0.6..1.1)), f64::from(dice.real(-0.1..0.4)))),
            call!(clear_depth(anywhere())),
        )
    })
}

pub fn stencil(dice: &Dice) -> Vec<Step> {
    let op = || dice.any::<StencilOp>();
    let mask = || dice.pick(&[0xFF, dice.bits() & 0xFF]);
    some(dice, &[call!(enable(StencilTest)), call!(stencil_op(op(), op(), op()))], 3, || {
        one_of!(
            dice,
            call!(stencil_func(dice.any::<Compare>(), dice.pick(&[0, 1, 2, 255, 300, -1]), mask())),
            call!(stencil_mask(mask())),
            call!(clear_stencil(dice.int(0..=3))),
        )
    })
}

pub fn blending(dice: &Dice) -> Vec<Step> {
    // GL 1.5 refuses it for the destination, and later versions do not.
    let dst = || {
        Some(dice.any())
            .filter(|&it| it != BlendFactor::SrcAlphaSaturate)
            .unwrap_or(BlendFactor::One)
    };
    let by_alpha = call!(blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha));
    some(dice, &[call!(enable(Blend)), by_alpha], 3, || {
        let [red, green, blue, alpha] = dice.color().into();
        let separate = BlendFunc {
            src_rgb: dice.any(),
            dst_rgb: dst(),
            src_alpha: dice.any(),
            dst_alpha: dst(),
        };
        one_of!(
            dice,
            call!(blend_func(dice.any::<BlendFactor>(), dst())),
            call!(blend_func_separate(separate)),
            call!(blend_equation(dice.any::<BlendEquation>())),
            call!(blend_color(red, green, blue, alpha)),
        )
    })
}

/// The stencil test of each side, and a blend equation for alpha.
pub fn separate(dice: &Dice) -> Vec<Step> {
    let (face, op) = (|| dice.any::<Face>(), || dice.any::<StencilOp>());
    some(dice, &[switch(dice, &[StencilTest, StencilTest, Blend])], 5, || {
        one_of!(
            dice,
            call!(stencil_op_separate(face(), op(), op(), op())),
            call!(stencil_func_separate(face(), dice.any::<Compare>(), dice.int(0..=2), 0xFF)),
            call!(stencil_mask_separate(face(), dice.bits() & 0xFF)),
            call!(blend_equation_separate(
                dice.any::<BlendEquation>(),
                dice.any::<BlendEquation>()
            )),
        )
    })
}

pub fn alpha_test(dice: &Dice) -> Vec<Step> {
    some(dice, &[call!(enable(AlphaTest))], 1, || {
        let func = dice.pick(&[Compare::Less, Compare::Greater, dice.any()]);
        call!(alpha_func(func, dice.pick(&[dice.real(0.3..0.7), dice.real(-0.1..1.1)])))
    })
}

pub fn logic_op(dice: &Dice) -> Vec<Step> {
    some(dice, &[switch(dice, &[ColorLogicOp])], 1, || call!(logic_op(dice.any::<LogicOp>())))
}

pub fn framebuffer(dice: &Dice) -> Vec<Step> {
    some(dice, &[], 4, || {
        let (corner, side) = (|| dice.int(-4..=8), || dice.mostly(dice.int(14..=30), -1));
        let [red, green, blue, alpha] = dice.color().into();
        let buffers = ClearMask::from_bits_truncate(dice.bits()) - ClearMask::ACCUM;
        one_of!(
            dice,
            call!(viewport(corner(), corner(), side(), side())),
            call!(scissor(corner(), corner(), side(), side())),
            switch(dice, &[ScissorTest, ScissorTest, Dither]),
            call!(color_mask([(); 4].map(|()| !dice.one_in(3)))),
            call!(clear_color(red, green, blue, alpha)),
            call!(clear(buffers)),
            // Mesa's attribute stack leaves out the last two.
            call!(hint(dice.pick(&HintTarget::ALL[..5]), Hint::Nicest)),
            call!(flush()),
        )
    })
}
