//! freeglut draws only in a window of its own, so this starts an X server. It is one test, since
//! freeglut belongs to one thread.

use std::ffi::{CString, c_char, c_void};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use fixedgl::glam::Vec3;
use fixedgl::{Context, ErrorKind};
use fixedgl_glu::glut;
use libloading::Library;

use crate::feedback::{Piece, assert_same_in_order, is_same, on_driver, on_layer};
use crate::reference::{c, layer, load};

struct Xvfb(Child);

impl Drop for Xvfb {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

/// Opens a window on a new X server, and gives its context's functions.
fn open_window(freeglut: &Library) -> (Xvfb, Box<c::Gl>) {
    let mut command = Command::new("Xvfb");
    command.args(["-displayfd", "1", "-noreset"]).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut server = Xvfb(command.spawn().expect("Xvfb is installed"));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let display = CString::new(format!(":{number}")).unwrap();
    let mut arguments = [c"test".as_ptr(), c"-display".as_ptr(), display.as_ptr()];
    let (mut count, arguments) = (3, arguments.as_mut_ptr());
    call!(freeglut, glutInit(&mut count => *mut i32, arguments => *mut *const c_char));
    call!(freeglut, glutCreateWindow(c"shapes".as_ptr() => *const c_char) -> i32);
    let functions = c::Gl::load_with(|name| {
        let name = CString::new(name).unwrap();
        call!(freeglut, glutGetProcAddress(name.as_ptr() => *const c_char) -> *const c_void)
    });
    (server, Box::new(functions))
}

/// A polyhedron's faces may come in any order.
fn assert_same_edges(ours: &[Piece], theirs: &[Piece], case: &str) {
    assert_eq!(ours.len(), theirs.len(), "{case}");
    for edge in theirs {
        assert!(ours.iter().any(|ours| is_same(ours, edge)), "{case} lacks {edge:?}");
    }
}

/// They may also be cut into other triangles, so each face's area and centre are compared.
fn assert_same_faces(ours: &[Piece], theirs: &[Piece], case: &str) {
    assert_eq!(ours.len(), theirs.len(), "{case}");
    for normal in theirs.iter().map(|triangle| triangle[0].normal) {
        let [ours, theirs] = [ours, theirs].map(|triangles| {
            let face = triangles.iter().filter(|piece| piece[0].normal.abs_diff_eq(normal, 1e-4));
            face.fold([Vec3::ZERO; 2], |[area, moment], triangle| {
                let [a, b, c] = [0, 1, 2].map(|corner| triangle[corner].position);
                let own = (b - a).cross(c - a);
                [area + own, moment + (a + b + c) * own.length()]
            })
        });
        let same = ours.iter().zip(theirs).all(|(ours, theirs)| ours.abs_diff_eq(theirs, 1e-4));
        assert!(same, "{case}: the face toward {normal} is {ours:?}, not {theirs:?}");
    }
}

#[test]
fn the_shapes_are_those_of_freeglut() {
    let freeglut = load("libglut.so", "libglut-dev");
    let (_server, driver) = open_window(&freeglut);
    // SAFETY: the window's context is current.
    unsafe { driver.Scalef(0.25, 0.25, 0.25) };

    let mut cases = Vec::new();
    macro_rules! case {
        ($compare:ident: $($ours:ident $theirs:ident),+; $arguments:tt) => {
            $(case!(@one $compare $ours $theirs $arguments);)+
        };
        (@one $compare:ident $ours:ident $theirs:ident ($($value:expr => $type:ty),*)) => {
            cases.push((
                stringify!($ours($($value),*)),
                (|gl| glut::$ours(gl, $($value),*)) as fn(&mut Context),
                on_driver(&driver, || call!(freeglut, $theirs($($value => $type),*))),
                $compare as fn(&[Piece], &[Piece], &str),
            ));
        };
    }
    case!(assert_same_in_order: solid_sphere glutSolidSphere, wire_sphere glutWireSphere;
        (2.5 => f64, 7 => u32, 5 => u32));
    case!(assert_same_in_order: solid_cone glutSolidCone, wire_cone glutWireCone;
        (1.5 => f64, 3.0 => f64, 6 => u32, 3 => u32));
    case!(assert_same_in_order: solid_cylinder glutSolidCylinder, wire_cylinder glutWireCylinder;
        (1.5 => f64, 3.0 => f64, 5 => u32, 2 => u32));
    case!(assert_same_in_order: solid_torus glutSolidTorus, wire_torus glutWireTorus;
        (0.5 => f64, 2.0 => f64, 5 => u32, 8 => u32));
    case!(assert_same_in_order: solid_cube glutSolidCube, wire_cube glutWireCube; (3.0 => f64));
    case!(assert_same_faces: solid_tetrahedron glutSolidTetrahedron,
        solid_octahedron glutSolidOctahedron, solid_dodecahedron glutSolidDodecahedron,
        solid_icosahedron glutSolidIcosahedron,
        solid_rhombic_dodecahedron glutSolidRhombicDodecahedron; ());
    case!(assert_same_edges: wire_tetrahedron glutWireTetrahedron,
        wire_octahedron glutWireOctahedron, wire_dodecahedron glutWireDodecahedron,
        wire_icosahedron glutWireIcosahedron,
        wire_rhombic_dodecahedron glutWireRhombicDodecahedron; ());
    call!(freeglut, glutExit());

    // A thread that has had a GLX context is left alone by EGL.
    let compare = move || {
        let mut gl = layer();
        gl.scalef(0.25, 0.25, 0.25);
        for (name, draw, theirs, compare) in cases {
            assert!(!theirs.is_empty(), "{name}");
            let [ours, theirs] = [on_layer(&mut gl, draw), theirs].map(with_unit_normals);
            compare(&ours, &theirs, name);
        }
    };
    std::thread::spawn(compare).join().unwrap();
}

/// The scale lengthens all, and freeglut's icosahedron and rhombic dodecahedron have short ones.
fn with_unit_normals(mut pieces: Vec<Piece>) -> Vec<Piece> {
    pieces.iter_mut().flatten().for_each(|vertex| vertex.normal = vertex.normal.normalize());
    pieces
}

#[test]
fn too_few_divisions_draw_nothing_and_too_many_are_refused() {
    let mut gl = layer();
    let pieces = on_layer(&mut gl, |gl| {
        glut::solid_sphere(gl, 0.5, 0, 9);
        glut::wire_sphere(gl, 0.5, 9, 1);
        glut::solid_cone(gl, 0.5, 0.5, 9, 0);
        glut::solid_cylinder(gl, 0.5, 0.5, 0, u32::MAX);
        glut::wire_cylinder(gl, 0.5, 0.5, u32::MAX, 0);
    });
    assert_eq!((pieces.len(), gl.get_error()), (0, None));
    glut::solid_torus(&mut gl, 1, 2, u32::MAX, 0);
    assert_eq!(gl.get_error().unwrap().kind, ErrorKind::InvalidValue);
}
