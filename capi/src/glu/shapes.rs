//! Quadrics, and GLUT's shapes.

use super::strings::INVALID_ENUM;
use crate::dispatch::{command, with_session};
use crate::errors::Timing::Listed;
use crate::exports::symbol;
use fixedgl_glu::{DrawStyle, Normals, Orientation, Quadric, Surface, glut};

const ERROR_CALLBACK: u32 = 100_103;

type OnError = Option<unsafe extern "system" fn(u32)>;

/// A `GLUquadric`.
struct Object {
    quadric: Quadric,
    on_error: OnError,
}

impl Object {
    fn fail(&self, code: u32) {
        // SAFETY: the program gave this function for this purpose.
        self.on_error.inspect(|on_error| unsafe { on_error(code) });
    }
}

#[unsafe(export_name = symbol!(gluNewQuadric))]
extern "system" fn gluNewQuadric() -> Box<Object> {
    Box::new(Object { quadric: Quadric::new(), on_error: None })
}

#[unsafe(export_name = symbol!(gluDeleteQuadric))]
extern "system" fn gluDeleteQuadric(_: Option<Box<Object>>) {}

#[unsafe(export_name = symbol!(gluQuadricCallback))]
extern "system" fn gluQuadricCallback(object: Option<&mut Object>, which: u32, callback: OnError) {
    match object {
        Some(object) if which == ERROR_CALLBACK => object.on_error = callback,
        Some(object) => object.fail(INVALID_ENUM),
        None => {}
    }
}

macro_rules! settings {
    ($($name:ident: $field:ident = $convert:expr;)*) => {$(
        #[unsafe(export_name = symbol!($name))]
        extern "system" fn $name(object: Option<&mut Object>, number: u32) {
            let Some(object) = object else { return };
            match $convert(number) {
                Some(value) => object.quadric.$field = value,
                None => object.fail(INVALID_ENUM),
            }
        }
    )*};
}

settings! {
    gluQuadricDrawStyle: draw_style = DrawStyle::from_glu;
    gluQuadricNormals: normals = Normals::from_glu;
    gluQuadricOrientation: orientation = Orientation::from_glu;
}

#[unsafe(export_name = symbol!(gluQuadricTexture))]
extern "system" fn gluQuadricTexture(object: Option<&mut Object>, on: u8) {
    if let Some(object) = object {
        object.quadric.texture = on != 0;
    }
}

/// A negative count is as wrong as none.
fn count(count: i32) -> u32 {
    count.max(0) as u32
}

macro_rules! quadrics {
    ($($name:ident($($length:ident),*; $($count:ident),*; $($angle:ident),*) => $surface:expr;)*) => {$(
        #[unsafe(export_name = symbol!($name))]
        extern "system" fn $name(
            object: Option<&Object>, $($length: f64,)* $($count: i32,)* $($angle: f64,)*
        ) {
            let Some(object) = object else { return };
            $(let $count = count($count);)*
            let error = with_session(stringify!($name), Listed, |session| {
                Ok(object.quadric.try_draw(session, $surface).err())
            });
            error.inspect(|error| object.fail(error.code()));
        }
    )*};
}

quadrics! {
    gluSphere(radius; slices, stacks;) => Surface::Sphere { radius, slices, stacks };
    gluCylinder(base, top, height; slices, stacks;) =>
        Surface::Cylinder { base, top, height, slices, stacks };
    gluDisk(inner, outer; slices, loops;) =>
        Surface::Disk { inner, outer, slices, loops, start: 0.0, sweep: 360.0 };
    gluPartialDisk(inner, outer; slices, loops; start, sweep) =>
        Surface::Disk { inner, outer, slices, loops, start, sweep };
}

macro_rules! shapes {
    ($($solid:ident $draw_solid:ident, $wire:ident $draw_wire:ident $parameters:tt)*) => {$(
        shapes!(@one $solid $draw_solid $parameters);
        shapes!(@one $wire $draw_wire $parameters);
    )*};
    (@one $name:ident $draw:ident ($($length:ident),*; $($count:ident),*)) => {
        #[unsafe(export_name = symbol!($name))]
        extern "system" fn $name($($length: f64,)* $($count: i32,)*) {
            command(stringify!($name), |session| glut::$draw(session, $($length,)* $(count($count),)*));
        }
    };
}

shapes! {
    glutSolidSphere solid_sphere, glutWireSphere wire_sphere (radius; slices, stacks)
    glutSolidCone solid_cone, glutWireCone wire_cone (base, height; slices, stacks)
    glutSolidTorus solid_torus, glutWireTorus wire_torus (inner, outer; sides, rings)
    glutSolidCube solid_cube, glutWireCube wire_cube (size;)
    glutSolidTetrahedron solid_tetrahedron, glutWireTetrahedron wire_tetrahedron (;)
    glutSolidOctahedron solid_octahedron, glutWireOctahedron wire_octahedron (;)
    glutSolidDodecahedron solid_dodecahedron, glutWireDodecahedron wire_dodecahedron (;)
    glutSolidIcosahedron solid_icosahedron, glutWireIcosahedron wire_icosahedron (;)
}
