//! Bitmaps and pixel rectangles as the points that they come to.
//!
//! Mesa does not give their fragments the raster position's texture coordinates, fog distance and
//! secondary colour. So a plain context finds the fragments, and a point is drawn for each.

use super::lighting::{self, Colors};
use super::stand_in::StandIn;
use crate::common::{Gl, Reference, c};
use crate::draw::UNITS;
use crate::play::{Player, SIDE, SIZE};
use crate::script::{Call, Effect};
use fixedgl::glam::{Vec2, Vec4};
use fixedgl::program::ShaderKind;
use fixedgl::*;

const PIXELS: usize = (SIDE * SIDE) as usize;

/// The parts of the raster position that are not taken from the driver.
#[derive(Clone, Copy)]
struct Raster {
    colors: Option<Colors>,
    fog_distance: Option<f32>,
    /// The units on which Mesa must be given r in place of t.
    compares_in_1d: [bool; limits::TEXTURE_UNITS],
}

/// Makes `call`, which draws `effect`.
fn draw_as_points(player: &mut Player, call: &Call, effect: Effect, known: Raster) {
    let nudge = Vec4::from(player.nudge.texels.map(f32::from)) / 255.0;
    let driver = player.driver();
    if driver.get(c::CURRENT_RASTER_POSITION_VALID) == [0.0] {
        return (call.run)(player);
    }
    let [x, y, z] = driver.get(c::CURRENT_RASTER_POSITION);
    let raster = [c::CURRENT_RASTER_COLOR, c::CURRENT_RASTER_SECONDARY_COLOR];
    let [primary, secondary] = known.colors.unwrap_or(raster.map(|name| driver.get(name).into()));
    let distance = known.fog_distance.unwrap_or(driver.get::<1>(c::CURRENT_RASTER_DISTANCE)[0]);
    let ([zoom_x], [zoom_y]) = (driver.get(c::ZOOM_X), driver.get(c::ZOOM_Y));
    let transfer = transfer_of(driver);
    let (colors, depths) = read_buffers(player.gl);

    let plain: &mut dyn Gl = &mut Reference::new(SIZE);
    plain.window_pos3f(0.0, 0.0, 0.0);
    plain.enable(Capability::DepthTest);
    plain.depth_func(Compare::Always);
    if let Effect::Copy(_) = effect {
        let bytes = bytemuck::cast_slice(&depths);
        plain.draw_pixels(SIZE, Pixels::new(PixelFormat::DepthComponent, PixelType::Float, bytes));
        plain.disable(Capability::DepthTest);
        let bytes = colors.as_flattened();
        plain.draw_pixels(SIZE, Pixels::new(PixelFormat::Rgba, PixelType::UnsignedByte, bytes));
        plain.enable(Capability::DepthTest);
    }
    plain.enable(Capability::StencilTest);
    plain.stencil_op(StencilOp::Keep, StencilOp::Keep, StencilOp::Invert);
    plain.window_pos3f(x, y, z);
    plain.pixel_zoom(zoom_x, zoom_y);
    // Mesa rounds scaled depths to the image's own precision, so they are scaled below.
    let unscaled = PixelTransfer { depth_scale: 1.0, depth_bias: 0.0, ..transfer };
    plain.set_pixel_transfer(unscaled);
    (call.run)(&mut Player::new(plain));
    let refused = plain.error().is_some();
    let left = plain.reference().expect("it is the driver");
    let moved = Vec2::from(left.get(c::CURRENT_RASTER_POSITION)) - Vec2::new(x, y);
    // The call may have reset it.
    let transfer = if transfer_of(left) == unscaled { transfer } else { PixelTransfer::default() };
    let (colors, depths) = read_buffers(plain);
    let mut covered = [0; PIXELS];
    let stencil = PixelsMut::new(PixelFormat::StencilIndex, PixelType::UnsignedByte, &mut covered);
    plain.read_pixels([0, 0], SIZE, stencil);

    let has_colors =
        matches!(effect, Effect::Pixels(CopyType::Color) | Effect::Copy(CopyType::Color));
    let has_depths = !has_colors && effect != Effect::Bitmap;
    let scaled = |depth: f32| (depth * transfer.depth_scale + transfer.depth_bias).clamp(0.0, 1.0);
    let point = |at: usize| {
        let center = Vec2::new((at as u32 % SIDE) as f32, (at as u32 / SIDE) as f32) + 0.5;
        let place = (center / SIDE as f32).extend(if has_depths { scaled(depths[at]) } else { z })
            * 2.0
            - 1.0;
        let color = Vec4::from(colors[at].map(f32::from)) / 255.0 + nudge;
        [place.extend(1.0), if has_colors { color } else { primary }]
    };
    let points: Vec<_> = (0..PIXELS).filter(|&at| covered[at] != 0).map(point).collect();
    use_raster_position(player, secondary, distance, &known.compares_in_1d);
    draw_points(player.driver().raw(), &points);
    player.gl.use_linked(0);
    player.gl.set_pixel_transfer(transfer);
    player.gl.bitmap([0, 0], [0.0; 2], moved.into(), &[]);
    if refused {
        (call.run)(player);
    }
}

fn transfer_of(driver: &Reference) -> PixelTransfer {
    let get = |name| driver.get::<1>(name)[0];
    PixelTransfer {
        scale: [c::RED_SCALE, c::GREEN_SCALE, c::BLUE_SCALE, c::ALPHA_SCALE].map(get).into(),
        bias: [c::RED_BIAS, c::GREEN_BIAS, c::BLUE_BIAS, c::ALPHA_BIAS].map(get).into(),
        depth_scale: get(c::DEPTH_SCALE),
        depth_bias: get(c::DEPTH_BIAS),
        index_shift: get(c::INDEX_SHIFT) as i32,
        index_offset: get(c::INDEX_OFFSET) as i32,
        ..Default::default()
    }
}

/// The colours and the depths. It resets the pixel transfer.
fn read_buffers(gl: &mut dyn Gl) -> (Vec<[u8; 4]>, Vec<f32>) {
    let (mut colors, mut depths) = (vec![[0; 4]; PIXELS], vec![0.0_f32; PIXELS]);
    gl.set_pixel_transfer(PixelTransfer::default());
    for (format, ty, bytes) in [
        (PixelFormat::Rgba, PixelType::UnsignedByte, colors.as_flattened_mut()),
        (PixelFormat::DepthComponent, PixelType::Float, bytemuck::cast_slice_mut(&mut depths)),
    ] {
        gl.read_pixels([0, 0], SIZE, PixelsMut::new(format, ty, bytes));
    }
    (colors, depths)
}

/// A vertex stage that gives each vertex the attributes of the raster position.
const VERTEX_SHADER: &str = "
    attribute vec4 color;
    varying vec4 gl_TexCoord[8];
    uniform vec4 given[10];
    void main() {
        gl_Position = gl_Vertex;
        gl_ClipVertex = vec4(0.0);
        gl_FrontColor = color;
        for (int unit = 0; unit < 8; unit++) gl_TexCoord[unit] = given[unit];
        gl_FrontSecondaryColor = given[8];
        gl_FogFragCoord = given[9].x;
    }";

/// Where [`VERTEX_SHADER`] takes its colour from.
const COLOR: u32 = 7;

fn use_raster_position(player: &mut Player, secondary: Vec4, distance: f32, r_for_t: &[bool]) {
    let [active] = player.driver().get(c::ACTIVE_TEXTURE);
    let mut given = [Vec4::ZERO; 10];
    for unit in UNITS {
        player.gl.active_texture(unit);
        given[unit] = player.driver().get(c::CURRENT_RASTER_TEXTURE_COORDS).into();
        if r_for_t[unit] {
            given[unit].y = given[unit].z;
        }
    }
    player.gl.active_texture((active as u32 - c::TEXTURE0) as usize);
    (given[8], given[9].x) = (secondary, distance);
    let program = player.gl.link(&[(ShaderKind::Vertex, VERTEX_SHADER)], &[(COLOR, "color")]);
    player.gl.use_linked(program);
    player.gl.set_vectors(program, "given", &given);
}

/// Draws a pixel for each position and colour.
fn draw_points(gl: &c::Gl, points: &[[Vec4; 2]]) {
    // SAFETY: the context is current, and each vector has four numbers.
    unsafe {
        gl.PushAttrib(c::POINT_BIT | c::VIEWPORT_BIT);
        gl.Viewport(0, 0, SIDE as i32, SIDE as i32);
        gl.DepthRange(0.0, 1.0);
        gl.PointSize(1.0);
        gl.PointParameterf(c::POINT_SIZE_MIN, 0.0);
        gl.Disable(c::POINT_SMOOTH);
        gl.Disable(c::POINT_SPRITE);
        gl.Begin(c::POINTS);
        for [position, color] in points {
            gl.VertexAttrib4fv(COLOR, color.as_ref().as_ptr());
            gl.Vertex4fv(position.as_ref().as_ptr());
        }
        gl.End();
        gl.PopAttrib();
    }
}

/// `st_Bitmap` and `st_DrawPixels` pass on too little of the raster position, and
/// `_mesa_RasterPos` lights it in object coordinates and by a normal that is not rescaled.
pub fn stand_in(it: &mut StandIn) -> bool {
    let scene = it.scene;
    let Some(fragments) = scene.fragments.filter(|_| scene.has_pixels()) else { return false };
    let lit = scene.on(Capability::Lighting);
    let scaled = fragments.effect == Effect::Pixels(CopyType::Depth)
        && scene.state.pixel.transfer.depth_scale != 1.0;
    let needed = scaled
        || lit
        || !scene.stages.is_empty()
        || scene.on(Capability::Fog)
        || scene.sums_colors();
    let colors = scene.lit_place().map(|place| lighting::of_raster(scene, place));
    // GL lets this be measured as for a polygon, and the layer does that.
    let measured = fragments.place.filter(|_| scene.state.fog.source == FogSource::FragmentDepth);
    let fog_distance = measured.map(|place| {
        let eye = scene.modelview.transform_point3(place);
        match scene.state.fog.distance {
            FogDistance::EyeRadial => eye.length(),
            FogDistance::EyePlane => eye.z,
            FogDistance::EyePlaneAbsolute => eye.z.abs(),
        }
    });
    let compares_in_1d =
        std::array::from_fn(|unit| scene.any_stage(|it| it.unit == unit && it.compares_in_1d()));
    let (effect, known) = (fragments.effect, Raster { colors, fog_distance, compares_in_1d });
    it.switch(Capability::ColorSum, scene.sums_colors());
    let as_points = |call: &Call| {
        let call = call.clone();
        Call::new("points", move |player| {
            if needed || player.nudge.texels != [0; 4] {
                draw_as_points(player, &call, effect, known);
            } else {
                (call.run)(player);
            }
        })
    };
    it.calls = Some(fragments.calls.iter().map(as_points).collect());
    needed
}
