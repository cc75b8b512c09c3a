//! The two calls of each shape.

use fixedgl::Context;

use super::polyhedra::Polyhedron;
use super::round::Round;

/// Declares the two functions of each shape, given what makes it from their arguments.
macro_rules! shapes {
    ($(
        $(#[$doc:meta])*
        $solid:ident $c_solid:literal, $wire:ident $c_wire:literal
            ($($length:ident),* $(; $($count:ident),+)?) = $make:path;
    )+) => {$(
        shapes!(@one $(#[$doc])* $solid $c_solid solid ($($length),*) ($($($count),+)?) $make);
        shapes!(@one #[doc = concat!("The edges of a [`", stringify!($solid), "`].")]
            $wire $c_wire wire ($($length),*) ($($($count),+)?) $make);
    )+};
    (@one $(#[$doc:meta])* $name:ident $c_name:literal $draw:ident
        ($($length:ident),*) ($($count:ident),*) $make:path) => {
        $(#[$doc])*
        #[doc(alias = $c_name)]
        #[track_caller]
        pub fn $name(gl: &mut Context, $($length: impl Into<f64>,)* $($count: u32,)*) {
            match $make($($length.into() as f32,)* $($count,)*) {
                Ok(shape) => shape.$draw(gl),
                Err(error) => error.report(gl, stringify!($name)),
            }
        }
    };
}

shapes! {
    /// A sphere about the origin, with its poles on the z axis.
    solid_sphere "glutSolidSphere", wire_sphere "glutWireSphere"
        (radius; slices, stacks) = Round::sphere;
    /// A closed cone, with its base at z = 0 and its tip at z = `height`.
    solid_cone "glutSolidCone", wire_cone "glutWireCone"
        (base, height; slices, stacks) = Round::cone;
    /// A closed cylinder from z = 0 to z = `height`.
    solid_cylinder "glutSolidCylinder", wire_cylinder "glutWireCylinder"
        (radius, height; slices, stacks) = Round::cylinder;
    /// A tube of radius `inner`, along a circle of radius `outer` about the z axis.
    solid_torus "glutSolidTorus", wire_torus "glutWireTorus"
        (inner, outer; sides, rings) = Round::torus;
    /// A cube about the origin, with edges of length `size`.
    solid_cube "glutSolidCube", wire_cube "glutWireCube" (size) = Polyhedron::cube;
    /// A tetrahedron with its corners 1 from the origin.
    solid_tetrahedron "glutSolidTetrahedron", wire_tetrahedron "glutWireTetrahedron"
        () = Polyhedron::tetrahedron;
    /// An octahedron with its corners 1 from the origin.
    solid_octahedron "glutSolidOctahedron", wire_octahedron "glutWireOctahedron"
        () = Polyhedron::octahedron;
    /// A dodecahedron with its corners √3 from the origin.
    solid_dodecahedron "glutSolidDodecahedron", wire_dodecahedron "glutWireDodecahedron"
        () = Polyhedron::dodecahedron;
    /// An icosahedron with its corners 1 from the origin.
    solid_icosahedron "glutSolidIcosahedron", wire_icosahedron "glutWireIcosahedron"
        () = Polyhedron::icosahedron;
    /// A rhombic dodecahedron with its sharp corners 1 from the origin.
    solid_rhombic_dodecahedron "glutSolidRhombicDodecahedron",
        wire_rhombic_dodecahedron "glutWireRhombicDodecahedron"
        () = Polyhedron::rhombic_dodecahedron;
}
