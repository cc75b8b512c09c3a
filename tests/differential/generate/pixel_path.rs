//! Random bitmaps, pixel rectangles, evaluators, selection and feedback.

use super::dice::{Dice, one_of};
use super::images::Image;
use super::settings::some;
use crate::common::{Gl, TOLERANCE};
use crate::script::{Call, Effect, Fragments, MESH, Step};
use fixedgl::glam::{Vec3, Vec4};
use fixedgl::*;

pub fn transfer(dice: &Dice) -> Vec<Step> {
    some(dice, &[], 2, || {
        let arithmetic = PixelTransfer {
            scale: Vec4::ZERO.map(|_| dice.real(0.3..1.2)),
            bias: Vec4::ZERO.map(|_| dice.around(0.2)),
            depth_scale: dice.real(0.5..1.2),
            depth_bias: dice.around(0.2),
            index_shift: dice.int(-2..=2),
            index_offset: dice.int(0..=9),
            ..Default::default()
        };
        let zoom = || dice.pick(&[1.0, 2.0, 3.0, -1.0, -2.0]);
        one_of!(dice, call!(set_pixel_transfer(arithmetic)), call!(pixel_zoom(zoom(), zoom())))
    })
}

pub fn rectangles(dice: &Dice) -> Vec<Step> {
    let ([x, y, z], [red, green, blue, alpha]) = (dice.vector(0.8).into(), dice.color().into());
    let (place, position) = one_of!(
        dice,
        (Some(Vec3::new(x, y, z)), call!(raster_pos3f(x, y, z))),
        (None, call!(window_pos3f(dice.real(-3.0..20.0), dice.real(-3.0..20.0), dice.unit()))),
    );
    let size = [dice.count(0..=11), dice.count(1..=9)];
    let (extent, from) = ([size[0], size[1], 1], [dice.int(0..=12), dice.int(0..=12)]);
    let (origin, advance) = ([dice.around(3.0); 2], [dice.around(5.0), dice.around(5.0)]);
    let draw = |image: Image| {
        let draw = move |gl: &mut dyn Gl, pixels: Pixels| gl.draw_pixels(size, pixels);
        let text = format!("draw_pixels({size:?})");
        // Mesa clips by skipping pixels, and then swaps the bytes of those that it skips.
        let unswapped = image.unswapped().call(text.clone(), draw);
        let given = image.call(text, draw);
        Call::new(given.text.clone(), move |player| {
            (if player.is_driver() { &unswapped } else { &given }.run)(player);
        })
    };
    let bitmap = || {
        let bits = Image::new(dice, PixelFormat::ColorIndex, PixelType::Bitmap, extent);
        bits.call(format!("bitmap({size:?}, {origin:?}, {advance:?})"), move |gl, pixels| {
            gl.bitmap(size, origin, advance, pixels.bytes);
        })
    };
    let stencil = || Image::new(dice, PixelFormat::StencilIndex, PixelType::UnsignedByte, extent);
    let what: CopyType = dice.any();
    let (effect, call) = one_of!(
        dice,
        (Effect::Bitmap, bitmap()),
        (Effect::Bitmap, bitmap()),
        (Effect::Pixels(CopyType::Color), draw(Image::color(dice, extent))),
        (Effect::Pixels(CopyType::Color), draw(Image::color(dice, extent))),
        // What stands in for Mesa's pixels cannot scale a depth before it is clamped.
        (Effect::Pixels(CopyType::Depth), draw(Image::depth(dice, extent).clamped())),
        (Effect::Pixels(CopyType::Stencil), draw(stencil())),
        (Effect::Copy(what), call!(copy_pixels(from, size, what))),
    );
    // What stands in for Mesa's pixels is a program itself.
    let before =
        vec![super::shaders::no_program(), call!(color4f(red, green, blue, alpha)), position];
    let calls = vec![call; if effect == Effect::Bitmap { 2 } else { 1 }];
    // After an empty image, Mesa overlooks the colour that was set before it.
    let after = Vec::from_iter((size[0] == 0).then(|| call!(color4f(alpha, blue, green, red))));
    vec![Step::Fragments(Fragments { effect, place, before, calls, after }.into())]
}

pub fn read_back(dice: &Dice) -> Vec<Step> {
    use PixelFormat::*;
    let (from, size) = ([dice.int(0..=15), dice.int(0..=15)], [dice.count(0..=8), 4]);
    let format = dice.pick(&[Rgba, Rgb, Bgra, Bgr, Alpha, Green]);
    let store = super::images::store(dice, [size[0], size[1], 1], true);
    let text = format!("read_pixels({from:?}, {size:?}) as {format:?}, {store:?}");
    let read = Call::new(text, move |player| {
        let mut bytes = vec![7; 500];
        player.gl.set_pack(store);
        let pixels = PixelsMut::new(format, PixelType::UnsignedByte, &mut bytes);
        player.gl.read_pixels(from, size, pixels);
        player.gl.set_pack(PixelStore::default());
        player.observe("what is read back", bytes, TOLERANCE.into());
    });
    vec![read.into()]
}

/// Maps for vertices and for some attributes, and a mesh of them.
pub fn evaluators(dice: &Dice) -> Vec<Step> {
    let (surface, mut calls) = (!dice.one_in(3), Vec::new());
    let attributes = [Map2::Color4, Map2::Normal, Map2::TextureCoord2, Map2::TextureCoord3];
    let vertices = dice.pick(&[Map2::Vertex3, Map2::Vertex4]);
    let mut switches = Vec::from_iter(dice.flip().then_some(Capability::AutoNormal));
    for map in attributes.into_iter().filter(|_| dice.flip()).chain([vertices]) {
        let ([u_order, v_order], stride) = ([2 + dice.below(3), 2 + dice.below(2)], 4);
        let point = |at: usize| {
            let [x, y] = [(at % u_order, u_order), (at / u_order, v_order)]
                .map(|(step, order)| 1.6 * step as f32 / (order - 1) as f32 - 0.8);
            let place = (glam::vec3(x, y, 0.0) + dice.vector(0.2)).extend(dice.real(0.8..1.2));
            if map == vertices { place } else { dice.color() }.to_array()
        };
        let points: Vec<f32> = (0..u_order * v_order).flat_map(point).collect();
        let u = MapAxis::new(0.0, dice.pick(&[1.0, 1.2]), stride, u_order);
        let v = MapAxis::new(dice.pick(&[0.0, -0.3]), 1.0, stride * u_order, v_order);
        let curve = Map1::ALL[map as usize];
        calls.push(Call::new(format!("map({map:?}, {u_order}, {v_order})"), move |player| {
            if surface {
                player.gl.map2(map, u, v, &points)
            } else {
                player.gl.map1(curve, u, &points)
            }
        }));
        switches.extend(Capability::from_gl(if surface { map.to_gl() } else { curve.to_gl() }));
    }
    let [u, v] = [(); 2].map(|()| GridAxis::new(dice.count(3..=5), 0.0, 1.0));
    let mode = dice.pick(&PolygonMode::ALL[..2 + usize::from(surface)]);
    calls.extend(switches.iter().map(|&switch| call!(enable(switch))));
    let [across, up] = MESH;
    let mesh = if surface {
        calls.push(call!(map_grid2(u, v)));
        Call::new(format!("eval_mesh2({mode:?})"), move |player| {
            player.gl.eval_mesh2(mode, across.clone(), up.clone());
        })
    } else {
        calls.push(call!(map_grid1(u)));
        Call::new(format!("eval_mesh1({mode:?})"), move |player| {
            player.gl.eval_mesh1(mode, across.clone());
        })
    };
    let mut after: Vec<Call> = switches.iter().map(|&switch| call!(disable(switch))).collect();
    // Mesa lets maps change the current values.
    after.extend([
        // Whole 255ths, so that no channel hangs on which way a half is rounded.
        call!(color4f(0.8, 0.4, 0.2, 0.6)),
        call!(normal3f(0.0, 0.6, 0.8)),
        call!(tex_coord2f(0.31, 0.57)),
    ]);
    let primitive = [Primitive::Points, Primitive::LineStrip, Primitive::QuadStrip][mode as usize];
    let effect = Effect::Mesh(primitive);
    let fragments = Fragments { effect, place: None, before: calls, calls: vec![mesh], after };
    vec![Step::Fragments(fragments.into())]
}

/// Makes `draws` in selection mode, with names between them.
pub fn selected(dice: &Dice, draws: impl Fn() -> Vec<Step>) -> Vec<Step> {
    let mut steps = vec![call!(start_selection()).into(), call!(push_name(1)).into()];
    for name in 2..5 {
        steps.extend(draws());
        let change =
            one_of!(dice, call!(push_name(name)), call!(load_name(name)), call!(pop_name()));
        steps.push(change.into());
    }
    steps.push(Step::from(Call::new("finish_selection()", |player| {
        let (mut names, mut depths) = (Vec::new(), Vec::new());
        let words = player.gl.finish_selection();
        let mut rest = &words[..];
        while let Some((&[count, near, far], after)) = rest.split_first_chunk() {
            let Some((stack, after)) = after.split_at_checked(count as usize) else { break };
            names.extend([&[count], stack].concat());
            // Mesa's depth of 1 overflows to 0.
            depths.extend(
                [near, far]
                    .map(|depth| f64::from(depth.wrapping_add(1 << 16)) / f64::from(u32::MAX)),
            );
            rest = after;
        }
        player.observe("the names that are hit", names, 0.0);
        player.observe("the depths that are hit", depths, 1e-4);
    })));
    steps
}

/// Makes `draws` in feedback mode.
pub fn fed_back(dice: &Dice, draws: Vec<Step>) -> Vec<Step> {
    let ty: FeedbackType = dice.any();
    let start = [call!(start_feedback(ty)), call!(pass_through(dice.unit()))];
    let finish = Call::new("finish_feedback()", move |player| {
        let values = crate::feedback::finish(player.gl, ty);
        player.observe("the feedback", values, 2.0 / 255.0);
    });
    [&start.map(Step::from)[..], &draws, &[finish.into()]].concat()
}
