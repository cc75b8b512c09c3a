//! Fog against its equations in closed form, and against the driver.

use crate::common::{Gl, Picture, apis, assert_matches_driver, layer_picture};
use crate::scenes::*;
use fixedgl::glam::{DVec3, DVec4, Vec4};
use fixedgl::*;

const SURFACE: Vec4 = Vec4::new(1.0, 0.6, 0.1, 0.5);
/// Its alpha must never show.
const HAZE: Vec4 = Vec4::new(0.1, 0.3, 0.9, 0.9);

/// One of each mode, each leaving about half of the colour at `reach`.
fn fogs(reach: f32) -> [Fog; 3] {
    let linear = Fog::linear(0.5 * reach, 1.5 * reach, HAZE);
    [linear, Fog::exp(0.7 / reach, HAZE), Fog::exp2(0.8 / reach, HAZE)]
}

/// The spec's equations, written apart from `Fog::factor`.
fn fogged(fog: Fog, eye: DVec3) -> [u8; 4] {
    let z = if fog.distance == FogDistance::EyeRadial { eye.length() } else { eye.z.abs() };
    let [start, end, density] = [fog.start, fog.end, fog.density].map(f64::from);
    let factor = match fog.mode {
        FogMode::Linear => ((end - z) / (end - start)).clamp(0.0, 1.0),
        FogMode::Exp => (-density * z).exp(),
        FogMode::Exp2 => (-(density * z).powi(2)).exp(),
    };
    assert!((f64::from(fog.factor(z as f32)) - factor).abs() < 1e-5);
    let color: DVec4 = HAZE.with_w(SURFACE.w).as_dvec4().lerp(SURFACE.as_dvec4(), factor);
    (color * 255.0).round().as_u8vec4().into()
}

fn draw(gl: &mut dyn Gl, fog: Fog, corners: [[f32; 3]; 4]) {
    gl.enable(Capability::Fog);
    gl.set_fog(fog);
    gl.color4f(SURFACE.x, SURFACE.y, SURFACE.z, SURFACE.w);
    gl.begin(Primitive::Quads);
    corners.iter().for_each(|&[x, y, z]| gl.vertex3f(x, y, z));
    gl.end();
}

fn wall(z: f32) -> [[f32; 3]; 4] {
    [[-z, -z, -z], [z, -z, -z], [z, z, -z], [-z, z, -z]]
}

/// Checks each pixel whose ray, given with a z of -1, `hits` the surface.
#[track_caller]
fn assert_closed_form(
    fog: Fog,
    scene: impl Fn(&mut dyn Gl),
    hits: impl Fn(DVec3) -> Option<DVec3>,
) {
    for api in apis() {
        let picture = layer_picture(SIZE, api, |gl| scene(&mut **gl));
        let expected = picture.pixels().flat_map(|(x, y, _)| {
            let [x, y] = [x, y].map(|pixel| (f64::from(pixel) + 0.5) / 16.0 - 1.0);
            hits(DVec3::new(x, y, -1.0)).map_or(NOTHING, |eye| fogged(fog, eye))
        });
        picture.assert_near(&Picture::new(SIZE, expected.collect()), &format!("{api:?}, {fog:?}"));
    }
}

#[test]
fn ground_that_crosses_the_eye_plane_is_fogged_per_pixel() {
    let ground =
        [[-99.0, -1.0, 70.0], [99.0, -1.0, 70.0], [99.0, -1.0, -90.0], [-99.0, -1.0, -90.0]];
    for fog in fogs(3.0).into_iter().flat_map(|fog| [fog, fog.radial()]) {
        let scene = |gl: &mut dyn Gl| {
            perspective(gl, 0.1, 100.0);
            draw(gl, fog, ground);
        };
        assert_closed_form(fog, scene, |ray| (ray.y < 0.0).then(|| ray / -ray.y));
    }
}

#[test]
fn fog_is_right_at_a_distance_of_50_000() {
    for fog in fogs(50_000.0).into_iter().flat_map(|fog| [fog, fog.radial()]) {
        let scene = |gl: &mut dyn Gl| {
            perspective(gl, 4.0, 100_000.0);
            draw(gl, fog, wall(50_000.0));
        };
        assert_closed_form(fog, scene, |ray| Some(ray * 50_000.0));
    }
}

#[test]
fn each_mode_matches_the_driver() {
    let slope = [[-1.0, -1.0, -1.0], [9.0, -9.0, -9.0], [9.0, 9.0, -9.0], [-1.0, 1.0, -1.0]];
    let quake = Fog::linear(0.0, 512.0, [0.3, 0.3, 0.3, 1.0]);
    for fog in fogs(3.0).into_iter().chain([quake, Fog::default()]) {
        assert_matches_driver(SIZE, |gl| {
            perspective(gl, 0.5, 100.0);
            draw(gl, fog, slope);
        });
    }
}

#[test]
fn the_defaults_are_those_of_gl() {
    let Fog { mode, density, start, end, color, distance, .. } = Fog::default();
    assert_eq!((mode, density, start, end, color), (FogMode::Exp, 1.0, 0.0, 1.0, Vec4::ZERO));
    assert_eq!(distance, FogDistance::EyePlaneAbsolute);
}

/// GL leaves this open, and Mesa fogs what is near and not what is far.
#[test]
fn a_start_that_equals_the_end_gives_no_nan() {
    let fog = Fog::linear(10.0, 10.0, HAZE);
    assert_eq!([5.0, 10.0, 15.0].map(|z| fog.factor(z)), [1.0, 0.0, 0.0]);
    for (z, expected) in [(5.0, SURFACE), (10.0, HAZE), (15.0, HAZE)] {
        let expected = (expected.with_w(SURFACE.w) * 255.0).as_u8vec4().into();
        for api in apis() {
            let picture = layer_picture(SIZE, api, |gl| {
                perspective(&mut **gl, 1.0, 100.0);
                draw(&mut **gl, fog, wall(z));
            });
            picture.assert_pixel(16, 16, expected);
        }
    }
}

#[test]
fn a_status_bar_is_clear_of_the_fog_of_its_frame() {
    let picture = assert_matches_driver(SIZE, |gl| {
        gl.enable(Capability::Fog);
        gl.set_fog(Fog::linear(-1.0, 0.0, [0.0, 0.0, 1.0, 1.0]));
        paint(gl, RED);
        quad(gl, WHOLE);
        gl.disable(Capability::Fog);
        quad(gl, [-1.0, -1.0, 1.0, -0.5]);
    });
    assert_eq!([picture.at(16, 2), picture.at(16, 16)], [RED, BLUE]);
}
