//! The calls that C has once for each type of number. Each hands on to the form that takes floats.

use super::layer::Context;
use crate::state::Attribute;
use glam::{DMat4, DVec2, DVec3, DVec4, IVec2, IVec3, Mat4, Vec2, Vec3, Vec4};

/// Each line is a name, its name in C, its arguments and the call that it stands for.
macro_rules! spellings {
    ($($name:ident $c_name:literal ($($argument:ident: $ty:ty),+) => $method:ident($($value:expr),+);)+) => {
        impl Context {$(
            #[doc = concat!("`", $c_name, "`: see [`", stringify!($method), "`](Self::", stringify!($method), ").")]
            #[doc(alias = $c_name)]
            #[inline]
            #[track_caller]
            pub fn $name(&mut self, $($argument: $ty),+) {
                self.$method($($value),+);
            }
        )+}
    };
}

/// The same for calls whose arguments are all of one type, and become `f32` one by one.
macro_rules! scalars {
    ($($method:ident $arguments:tt: $($name:ident $c_name:literal $ty:ty),+;)+) => {
        $($(scalars!(@one $name $c_name $ty, $method $arguments);)+)+
    };
    (@one $name:ident $c_name:literal $ty:ty, $method:ident ($($argument:ident),+)) => {
        spellings! { $name $c_name ($($argument: $ty),+) => $method($($argument as f32),+); }
    };
}

scalars! {
    vertex2f(x, y): vertex2d "glVertex2d" f64, vertex2i "glVertex2i" i32, vertex2s "glVertex2s" i16;
    vertex3f(x, y, z): vertex3d "glVertex3d" f64, vertex3i "glVertex3i" i32, vertex3s "glVertex3s" i16;
    vertex4f(x, y, z, w): vertex4d "glVertex4d" f64, vertex4i "glVertex4i" i32;
    color3f(red, green, blue): color3d "glColor3d" f64;
    color4f(red, green, blue, alpha): color4d "glColor4d" f64;
    normal3f(x, y, z): normal3d "glNormal3d" f64;
    tex_coord2f(s, t): tex_coord2d "glTexCoord2d" f64, tex_coord2i "glTexCoord2i" i32, tex_coord2s "glTexCoord2s" i16;
    tex_coord3f(s, t, r): tex_coord3d "glTexCoord3d" f64, tex_coord3i "glTexCoord3i" i32;
    rectf(x1, y1, x2, y2): rectd "glRectd" f64, recti "glRecti" i32, rects "glRects" i16;
    raster_pos2f(x, y): raster_pos2d "glRasterPos2d" f64, raster_pos2i "glRasterPos2i" i32;
    raster_pos3f(x, y, z): raster_pos3d "glRasterPos3d" f64, raster_pos3i "glRasterPos3i" i32;
    window_pos2f(x, y): window_pos2d "glWindowPos2d" f64, window_pos2i "glWindowPos2i" i32;
    translatef(x, y, z): translated "glTranslated" f64;
    rotatef(degrees, x, y, z): rotated "glRotated" f64;
    scalef(x, y, z): scaled "glScaled" f64;
    eval_coord1f(u): eval_coord1d "glEvalCoord1d" f64;
    eval_coord2f(u, v): eval_coord2d "glEvalCoord2d" f64;
}

spellings! {
    vertex2fv "glVertex2fv" (v: impl Into<Vec2>) => vertex(v.into().extend(0.0));
    vertex2dv "glVertex2dv" (v: impl Into<DVec2>) => vertex(v.into().as_vec2().extend(0.0));
    vertex2iv "glVertex2iv" (v: impl Into<IVec2>) => vertex(v.into().as_vec2().extend(0.0));
    vertex3fv "glVertex3fv" (v: impl Into<Vec3>) => vertex(v);
    vertex3dv "glVertex3dv" (v: impl Into<DVec3>) => vertex(v.into().as_vec3());
    vertex3iv "glVertex3iv" (v: impl Into<IVec3>) => vertex(v.into().as_vec3());
    vertex4fv "glVertex4fv" (v: impl Into<Vec4>) => attribute(Attribute::Position, v.into());
    color3fv "glColor3fv" (v: impl Into<Vec3>) => color(v.into().extend(1.0));
    color3dv "glColor3dv" (v: impl Into<DVec3>) => color(v.into().as_vec3().extend(1.0));
    color4fv "glColor4fv" (v: impl Into<Vec4>) => color(v);
    color4dv "glColor4dv" (v: impl Into<DVec4>) => color(v.into().as_vec4());
    color3ubv "glColor3ubv" (v: [u8; 3]) => color3ub(v[0], v[1], v[2]);
    color4ubv "glColor4ubv" (v: [u8; 4]) => color4ub(v[0], v[1], v[2], v[3]);
    normal3fv "glNormal3fv" (v: impl Into<Vec3>) => normal(v);
    normal3dv "glNormal3dv" (v: impl Into<DVec3>) => normal(v.into().as_vec3());
    tex_coord1f "glTexCoord1f" (s: f32) => tex_coord2f(s, 0.0);
    tex_coord2fv "glTexCoord2fv" (v: impl Into<Vec2>) => tex_coord(v);
    tex_coord2dv "glTexCoord2dv" (v: impl Into<DVec2>) => tex_coord(v.into().as_vec2());
    load_matrixf "glLoadMatrixf" (columns: &[f32; 16]) => load_matrix(Mat4::from_cols_array(columns));
    load_matrixd "glLoadMatrixd" (columns: &[f64; 16]) => load_matrix(DMat4::from_cols_array(columns).as_mat4());
    mult_matrixf "glMultMatrixf" (columns: &[f32; 16]) => mult_matrix(Mat4::from_cols_array(columns));
    mult_matrixd "glMultMatrixd" (columns: &[f64; 16]) => mult_matrix(DMat4::from_cols_array(columns).as_mat4());
    clip_planed "glClipPlane" (index: usize, plane: impl Into<DVec4>) => clip_plane(index, plane.into().as_vec4());
    look_atd "gluLookAt" (eye: impl Into<DVec3>, center: impl Into<DVec3>, up: impl Into<DVec3>)
        => look_at(eye.into().as_vec3(), center.into().as_vec3(), up.into().as_vec3());
}

impl Context {
    /// [`translatef`](Self::translatef) by an array or a vector.
    #[inline]
    #[track_caller]
    pub fn translate(&mut self, by: impl Into<Vec3>) {
        let Vec3 { x, y, z } = by.into();
        self.translatef(x, y, z);
    }

    /// [`rotatef`](Self::rotatef) about an array or a vector.
    #[inline]
    #[track_caller]
    pub fn rotate(&mut self, degrees: f32, axis: impl Into<Vec3>) {
        let Vec3 { x, y, z } = axis.into();
        self.rotatef(degrees, x, y, z);
    }

    /// [`scalef`](Self::scalef) by an array or a vector.
    #[inline]
    #[track_caller]
    pub fn scale(&mut self, by: impl Into<Vec3>) {
        let Vec3 { x, y, z } = by.into();
        self.scalef(x, y, z);
    }
}
