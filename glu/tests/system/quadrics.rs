use std::ffi::c_void;

use fixedgl::ErrorKind;
use fixedgl::glam::Vec3;
use fixedgl_glu::{DrawStyle, Normals, Orientation, Quadric, Surface};

use crate::feedback::{Piece, assert_same_in_order, on_driver, on_layer};
use crate::reference::{Driver, GLU, layer};

type Object = *mut c_void;

fn draw_with_glu(quadric: Quadric, surface: Surface) {
    let q = call!(GLU, gluNewQuadric() -> Object);
    call!(GLU, gluQuadricDrawStyle(q => Object, quadric.draw_style as u32 => u32));
    call!(GLU, gluQuadricNormals(q => Object, quadric.normals as u32 => u32));
    call!(GLU, gluQuadricOrientation(q => Object, quadric.orientation as u32 => u32));
    call!(GLU, gluQuadricTexture(q => Object, quadric.texture.into() => u8));
    match surface {
        Surface::Sphere { radius, slices, stacks } => {
            call!(GLU, gluSphere(q => Object, radius => f64, slices => u32, stacks => u32));
        }
        Surface::Cylinder { base, top, height, slices, stacks } => call!(
            GLU,
            gluCylinder(q => Object, base => f64, top => f64, height => f64, slices => u32, stacks => u32)
        ),
        Surface::Disk { inner, outer, slices, loops, start, sweep } => call!(
            GLU,
            gluPartialDisk(q => Object, inner => f64, outer => f64, slices => u32, loops => u32,
                start => f64, sweep => f64)
        ),
    }
    call!(GLU, gluDeleteQuadric(q => Object));
}

fn every_quadric() -> impl Iterator<Item = Quadric> {
    (0..48).map(|index| Quadric {
        draw_style: DrawStyle::ALL[index % 4],
        normals: Normals::ALL[index / 4 % 3],
        orientation: Orientation::ALL[index / 12 % 2],
        texture: index >= 24,
    })
}

fn assert_drawn_as_by_glu(surfaces: &[Surface]) {
    let (mut gl, driver) = (layer(), Driver::new());
    for (&surface, quadric) in surfaces.iter().flat_map(|s| every_quadric().map(move |q| (s, q))) {
        let mut ours = on_layer(&mut gl, |gl| quadric.try_draw(gl, surface).unwrap());
        let mut theirs = on_driver(driver.current(), || draw_with_glu(quadric, surface));
        // libGLU takes these normals from memory that it has not filled.
        let undefined: &[_] = match surface {
            Surface::Sphere { .. } => &[DrawStyle::Line, DrawStyle::Silhouette, DrawStyle::Point],
            Surface::Cylinder { .. } => &[DrawStyle::Silhouette, DrawStyle::Point],
            Surface::Disk { .. } => &[],
        };
        if quadric.normals == Normals::Flat && undefined.contains(&quadric.draw_style) {
            let forget = |pieces: &mut Vec<Piece>| {
                pieces.iter_mut().flatten().for_each(|vertex| vertex.normal = Vec3::ZERO);
            };
            forget(&mut ours);
            forget(&mut theirs);
        }
        assert!(!theirs.is_empty() || quadric.draw_style == DrawStyle::Fill);
        assert_same_in_order(&ours, &theirs, &format!("{surface:?} as {quadric:?}"));
    }
}

fn sphere(radius: f64, slices: u32, stacks: u32) -> Surface {
    Surface::Sphere { radius, slices, stacks }
}

fn cylinder([base, top, height]: [f64; 3], slices: u32, stacks: u32) -> Surface {
    Surface::Cylinder { base, top, height, slices, stacks }
}

fn disk([inner, outer]: [f64; 2], [slices, loops]: [u32; 2], [start, sweep]: [f64; 2]) -> Surface {
    Surface::Disk { inner, outer, slices, loops, start, sweep }
}

#[test]
fn spheres_are_those_of_glu() {
    assert_drawn_as_by_glu(&[sphere(0.9, 7, 5), sphere(0.5, 3, 2), sphere(0.8, 300, 3)]);
}

#[test]
fn cylinders_are_those_of_glu() {
    assert_drawn_as_by_glu(&[
        cylinder([0.5, 0.5, 0.9], 8, 1),
        cylinder([0.9, 0.0, 0.7], 5, 3),
        cylinder([0.2, 0.6, 0.0], 3, 2),
    ]);
}

#[test]
fn disks_are_those_of_glu() {
    assert_drawn_as_by_glu(&[
        disk([0.0, 0.9], [7, 3], [0.0, 360.0]),
        disk([0.0, 0.9], [4, 1], [30.0, 100.0]),
        disk([0.3, 0.8], [5, 2], [10.0, -200.0]),
        disk([0.3, 0.8], [6, 1], [45.0, -500.0]),
        disk([0.5, 0.5], [6, 2], [0.0, 90.0]),
    ]);
}

#[test]
fn what_glu_refuses_is_refused() {
    let (mut gl, driver, quadric) = (layer(), Driver::new(), Quadric::new());
    for surface in [
        sphere(-0.5, 4, 4),
        sphere(0.5, 1, 4),
        sphere(0.5, 4, 0),
        cylinder([-0.1, 0.5, 0.5], 4, 4),
        cylinder([0.5, 0.5, 0.0], 4, 4),
        cylinder([0.5, 0.5, -0.5], 4, 4),
        disk([0.6, 0.5], [4, 4], [0.0, 360.0]),
        disk([0.0, 0.0], [4, 4], [0.0, 360.0]),
        disk([0.1, 0.5], [4, 0], [0.0, 360.0]),
    ] {
        assert!(on_driver(driver.current(), || draw_with_glu(quadric, surface)).is_empty());
        assert_eq!(quadric.try_draw(&mut gl, surface).unwrap_err().code(), 100_901);
    }
    assert_eq!(gl.get_error(), None);
    quadric.sphere(&mut gl, f32::NAN, 8, 8);
    assert_eq!(gl.get_error().unwrap().kind, ErrorKind::InvalidValue);
    quadric.cylinder(&mut gl, 1, 1, 1, 8, u32::MAX);
    assert_eq!(gl.get_error().unwrap().kind, ErrorKind::InvalidValue);
    assert_eq!(gl.end_frame().draw_calls, 0);
}
