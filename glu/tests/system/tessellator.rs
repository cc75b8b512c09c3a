//! Two tessellators may cut a region into different triangles, so the regions are compared.

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::ffi::c_void;

use fastrand::Rng;
use fixedgl::glam::{DQuat, DVec2, DVec3, Vec3, dvec3};
use fixedgl::{Face, PolygonMode};
use fixedgl_glu::{Polygon, Triangles, WindingRule};

use crate::feedback::on_layer;
use crate::reference::{GLU, layer};

type Object = *mut c_void;
type Contours = Vec<Vec<DVec3>>;

/// What libGLU's callbacks gather. A vertex's data is its number, plus 1 so that it is never null.
#[derive(Default)]
struct Gathered {
    positions: Vec<DVec3>,
    blocks: Vec<Vec<DVec3>>,
}

extern "C" fn on_begin(_: u32, gathered: &mut Gathered) {
    gathered.blocks.push(Vec::new());
}

extern "C" fn on_vertex(data: usize, gathered: &mut Gathered) {
    gathered.blocks.last_mut().unwrap().push(gathered.positions[data - 1]);
}

extern "C" fn on_edge_flag(_: u8, _: &mut Gathered) {}

extern "C" fn on_combine(
    at: &DVec3,
    _: usize,
    _: usize,
    data: &mut usize,
    gathered: &mut Gathered,
) {
    gathered.positions.push(*at);
    *data = gathered.positions.len();
}

/// libGLU's loops, or its triangles.
fn by_glu(contours: &Contours, polygon: &Polygon, boundary_only: bool) -> Contours {
    let mut gathered = Gathered { positions: contours.concat(), blocks: Vec::new() };
    let tess = call!(GLU, gluNewTess() -> Object);
    for (which, callback) in [
        (100_106, on_begin as *const c_void),
        (100_107, on_vertex as *const c_void),
        (100_110, on_edge_flag as *const c_void),
        (100_111, on_combine as *const c_void),
    ] {
        call!(GLU, gluTessCallback(tess => Object, which => u32, callback => *const c_void));
    }
    for (which, value) in [(100_140, polygon.winding_rule as u32), (100_141, boundary_only.into())]
    {
        call!(GLU, gluTessProperty(tess => Object, which => u32, value.into() => f64));
    }
    let DVec3 { x, y, z } = polygon.normal;
    call!(GLU, gluTessNormal(tess => Object, x => f64, y => f64, z => f64));
    let user = &raw mut gathered;
    call!(GLU, gluTessBeginPolygon(tess => Object, user => *mut Gathered));
    let mut data = 0;
    for contour in contours {
        call!(GLU, gluTessBeginContour(tess => Object));
        for position in contour {
            data += 1;
            call!(GLU, gluTessVertex(tess => Object, position => *const DVec3, data => usize));
        }
        call!(GLU, gluTessEndContour(tess => Object));
    }
    call!(GLU, gluTessEndPolygon(tess => Object));
    call!(GLU, gluDeleteTess(tess => Object));
    if boundary_only {
        return gathered.blocks;
    }
    gathered.blocks.concat().chunks(3).map(<[_]>::to_vec).collect()
}

fn polygon_of(contours: &Contours, winding_rule: WindingRule, normal: DVec3) -> Polygon {
    let mut polygon = Polygon::new();
    (polygon.winding_rule, polygon.normal) = (winding_rule, normal);
    contours.iter().for_each(|contour| polygon.contour(contour.iter().copied()));
    polygon
}

fn loops_of(triangles: &Triangles) -> Contours {
    let corners = triangles.corners.iter().map(|at| triangles.vertices.positions[at.vertex]);
    Vec::from_iter(corners).chunks(3).map(<[_]>::to_vec).collect()
}

fn sides<T: Copy>(contour: &[T]) -> impl Iterator<Item = (T, T)> {
    contour.iter().copied().zip(contour.iter().copied().cycle().skip(1))
}

/// Twice the area, along the normal that the loops wind counterclockwise about.
fn area(loops: &[Vec<DVec3>]) -> DVec3 {
    loops.iter().flat_map(|contour| sides(contour)).map(|(a, b)| a.cross(b)).sum()
}

/// How often the loops go round `point`, in the plane that `tilt` turns z = 0 into.
fn winding(loops: &Contours, tilt: DQuat, point: DVec2) -> i32 {
    let flat = |at: DVec3| (tilt.inverse() * at).truncate() - point;
    let angles = loops.iter().flat_map(|at| sides(at)).map(|(a, b)| flat(a).angle_to(flat(b)));
    (angles.sum::<f64>() / TAU).round() as i32
}

/// Odd seeds give a coarse grid, full of shared vertices and edges. Most planes are tilted, which
/// rounds what was in line.
fn random_contours(seed: u64) -> (Contours, DQuat) {
    let random = &mut Rng::with_seed(seed);
    let coarse = seed % 2 == 1;
    let axis = dvec3(random.f64(), random.f64(), random.f64()) * 4.0 - 2.0;
    let tilt = if seed % 4 == 1 { DQuat::IDENTITY } else { DQuat::from_scaled_axis(axis) };
    let contour = |random: &mut Rng| {
        let count = random.usize(..9);
        let mut number = || if coarse { random.u8(..=5).into() } else { random.f64() * 5.0 };
        (0..count).map(|_| tilt * dvec3(number(), number(), 0.0)).collect()
    };
    ((0..random.usize(1..4)).map(|_| contour(random)).collect(), tilt)
}

#[test]
fn random_polygons_have_the_region_that_glu_finds() {
    let (mut filled, mut crossed) = (0, 0);
    // libGLU misplaces crossings of edges that are nearly in line, so the next test takes those.
    for seed in (0..800).filter(|seed| seed % 4 != 3) {
        let ((contours, tilt), random) = (random_contours(seed), &mut Rng::with_seed(!seed));
        // Contours of no total area have no side of their own.
        let sides = if area(&contours).length() < 1e-6 { 1..3 } else { 0..3 };
        let normal = tilt * DVec3::Z * [0.0, 1.0, -2.0][random.usize(sides)];
        for &rule in WindingRule::ALL {
            let (polygon, case) = (polygon_of(&contours, rule, normal), (seed, rule));
            let (triangles, outline) = (polygon.triangulate().unwrap(), polygon.outline().unwrap());
            let at = |&vertex: &usize| outline.vertices.positions[vertex];
            let loops = outline.loops.iter().map(|numbers| numbers.iter().map(at).collect());
            let ours = [loops_of(&triangles), loops.collect()];
            for (ours, boundary_only) in ours.iter().zip([false, true]) {
                let theirs = by_glu(&contours, &polygon, boundary_only);
                assert!(area(ours).abs_diff_eq(area(&theirs), 1e-5), "{case:?}");
                for point in (0..20).map(|_| DVec2::new(random.f64(), random.f64()) * 5.0) {
                    assert_eq!(
                        winding(ours, tilt, point),
                        winding(&theirs, tilt, point),
                        "{case:?}"
                    );
                }
            }
            let unsigned: f64 = ours[0].chunks(1).map(|triangle| area(triangle).length()).sum();
            assert!(
                (unsigned - area(&ours[0]).length()).abs() < 1e-5,
                "{case:?} has a flipped one"
            );
            filled += usize::from(!triangles.corners.is_empty());
            crossed += usize::from(!triangles.vertices.crossings.is_empty());
        }
    }
    assert!(filled > 1500 && crossed > 1000, "{filled} filled, {crossed} with crossings");
}

#[test]
fn edges_that_are_nearly_in_line_are_filled_by_the_rule() {
    let rules: [fn(i32) -> bool; 5] =
        [|n| n % 2 != 0, |n| n != 0, |n| n > 0, |n| n < 0, |n| n.abs() >= 2];
    for seed in (3..1200).step_by(4) {
        let ((contours, tilt), random) = (random_contours(seed), &mut Rng::with_seed(!seed));
        for (&rule, is_inside) in WindingRule::ALL.iter().zip(rules) {
            let triangles = polygon_of(&contours, rule, tilt * DVec3::Z).triangulate().unwrap();
            let triangles = loops_of(&triangles);
            for point in (0..20).map(|_| DVec2::new(random.f64(), random.f64()) * 5.0) {
                let expected = i32::from(is_inside(winding(&contours, tilt, point)));
                assert_eq!(winding(&triangles, tilt, point), expected, "{seed}, {rule:?}");
            }
        }
    }
}

#[test]
fn edge_flags_mark_the_outline_and_crossings_mix_their_sources() {
    for (seed, &rule) in (0..1000).zip(WindingRule::ALL.iter().cycle()) {
        let contours = random_contours(seed).0;
        let triangles = polygon_of(&contours, rule, DVec3::ZERO).triangulate().unwrap();
        let edges = triangles.corners.chunks(3).flat_map(sides);
        let flags: HashMap<_, _> =
            edges.map(|(a, b)| ((a.vertex, b.vertex), a.edge_flag)).collect();
        for (&(from, to), &flag) in &flags {
            assert_eq!(flag, !flags.contains_key(&(to, from)), "seed {seed}");
        }

        let (vertices, own) = (&triangles.vertices, contours.concat());
        let mixed =
            vertices.interpolate(&Vec::from_iter(own.iter().map(|at| at.as_vec3()))).unwrap();
        for (mixed, position) in mixed.iter().zip(&vertices.positions) {
            assert!(mixed.abs_diff_eq(position.as_vec3(), 1e-5), "seed {seed}");
        }
    }
}

#[test]
fn a_bow_tie_crosses_in_its_middle_and_shows_only_its_outline_in_line_mode() {
    let mut bow = Polygon::new();
    bow.contour([[0.0, 0.0, 0.0], [0.8, 0.0, 0.8], [0.8, 0.0, 0.0], [0.0, 0.0, 0.8]]);
    let vertices = bow.triangulate().unwrap().vertices;
    assert!(vertices.positions[4].abs_diff_eq(dvec3(0.4, 0.0, 0.4), 1e-8));
    let heights = vertices.interpolate(&[1.0_f32, 2.0, 4.0, 9.0]).unwrap();
    assert!((heights[4] - 4.0).abs() < 1e-6);
    assert_eq!(vertices.interpolate(&[Vec3::ZERO; 3]), None);

    let mut arrow = Polygon::new();
    let corners = [[0.0, 0.0], [0.4, 0.2], [0.8, 0.0], [0.8, 0.5], [0.4, 0.9], [0.0, 0.5]];
    arrow.contour(corners.map(|[x, y]| [x, y, 0.0]));
    let mut gl = layer();
    assert_eq!(on_layer(&mut gl, |gl| arrow.triangulate().unwrap().draw(gl)).len(), 4);
    assert_eq!(on_layer(&mut gl, |gl| arrow.outline().unwrap().draw(gl)).len(), 6);
    gl.polygon_mode(Face::FrontAndBack, PolygonMode::Line);
    assert_eq!(on_layer(&mut gl, |gl| arrow.triangulate().unwrap().draw(gl)).len(), 6);
}

#[test]
fn size_and_place_do_not_matter_and_bad_numbers_are_refused() {
    let star = |scale: f64, shift: f64| {
        let tip = |index| DVec2::from_angle(f64::from(index) * TAU * 0.4).extend(0.0);
        let contours = vec![(0..5).map(|index| tip(index) * scale + shift).collect()];
        polygon_of(&contours, WindingRule::Odd, DVec3::ZERO).triangulate()
    };
    for (scale, shift) in [(1.0, 0.0), (1e-200, 0.0), (1e149, 0.0), (1e-3, 1e6)] {
        assert_eq!(star(scale, shift).unwrap().corners.len(), 15, "{scale} at {shift}");
    }
    assert_eq!(star(0.0, 3.0).unwrap().corners, []);
    assert_eq!(Polygon::new().triangulate().unwrap().corners, []);
    assert!([1e151, f64::NAN, f64::INFINITY].iter().all(|&scale| star(scale, 0.0).is_err()));
}
