//! The Rust types that uniforms can be set to.

use fixedgl_glsl::Scalar::{Float, Int};
use fixedgl_glsl::Shape;
use glam::{IVec2, IVec3, IVec4, Mat2, Mat3, Mat4, Vec2, Vec3, Vec4};

/// A type that matches one of GLSL's. As in GL, a `bool` takes integers or floats, and a sampler
/// takes the number of its texture unit as an `i32`. A matrix is an array of its columns.
pub trait UniformValue: bytemuck::NoUninit {
    /// The type in GLSL.
    const SHAPE: Shape;
}

macro_rules! uniform_values {
    ($($($ty:ty),+ => $shape:expr;)+) => {
        $($(impl UniformValue for $ty { const SHAPE: Shape = $shape; })+)+
    };
}

uniform_values! {
    f32 => Shape::vector(Float, 1);
    Vec2, [f32; 2] => Shape::vector(Float, 2);
    Vec3, [f32; 3] => Shape::vector(Float, 3);
    Vec4, [f32; 4] => Shape::vector(Float, 4);
    i32 => Shape::vector(Int, 1);
    IVec2, [i32; 2] => Shape::vector(Int, 2);
    IVec3, [i32; 3] => Shape::vector(Int, 3);
    IVec4, [i32; 4] => Shape::vector(Int, 4);
    Mat2, [[f32; 2]; 2] => Shape::matrix(2, 2);
    Mat3, [[f32; 3]; 3] => Shape::matrix(3, 3);
    Mat4, [[f32; 4]; 4] => Shape::matrix(4, 4);
    [[f32; 3]; 2] => Shape::matrix(2, 3);
    [[f32; 4]; 2] => Shape::matrix(2, 4);
    [[f32; 2]; 3] => Shape::matrix(3, 2);
    [[f32; 4]; 3] => Shape::matrix(3, 4);
    [[f32; 2]; 4] => Shape::matrix(4, 2);
    [[f32; 3]; 4] => Shape::matrix(4, 3);
}
