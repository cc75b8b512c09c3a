//! C's numbers to the core's types, and back.

use crate::refusal::{Checked, Refusal};
use fixedgl::ErrorKind::InvalidValue;
use fixedgl::program::{Program, Shader};
use fixedgl::{AttribMask, ClearMask, GlEnum};

/// One of the types that a function's suffix names.
pub trait Scalar: Copy {
    fn double(self) -> f64;

    fn float(self) -> f32;

    /// The value as a component of a colour or a normal.
    fn unit(self) -> f32;

    /// The nearest integer.
    fn integer(self) -> i32;

    /// The nearest value to `number`.
    fn nearest(number: f64) -> Self;

    /// The inverse of [`unit`](Self::unit).
    fn from_unit(unit: f64) -> Self;

    /// A mask or a name. An integer keeps its low bits.
    fn from_unsigned(bits: u32) -> Self;
}

macro_rules! scalars {
    ($($ty:ty: $is_integer:literal, |$value:ident| $unit:expr, $one:expr;)*) => {$(
        #[allow(clippy::unnecessary_cast, reason = "each cast is needed for most of the types")]
        impl Scalar for $ty {
            #[inline]
            fn double(self) -> f64 {
                self as f64
            }

            #[inline]
            fn float(self) -> f32 {
                self as f32
            }

            #[inline]
            fn unit(self) -> f32 {
                let $value = self;
                $unit
            }

            #[inline]
            fn integer(self) -> i32 {
                if $is_integer { self as i32 } else { self.double().round() as i32 }
            }

            fn nearest(number: f64) -> Self {
                (if $is_integer { number.round() } else { number }) as Self
            }

            fn from_unit(unit: f64) -> Self {
                Self::nearest(unit * $one as f64)
            }

            fn from_unsigned(bits: u32) -> Self {
                bits as Self
            }
        }
    )*};
}

// Table 2.9 of the OpenGL 1.5 specification.
scalars! {
    u8: true, |c| c as f32 / 255.0, u8::MAX;
    u16: true, |c| c as f32 / 65535.0, u16::MAX;
    u32: true, |c| (c as f64 / 4294967295.0) as f32, u32::MAX;
    i8: true, |c| (2.0 * c as f32 + 1.0) / 255.0, i8::MAX;
    i16: true, |c| (2.0 * c as f32 + 1.0) / 65535.0, i16::MAX;
    i32: true, |c| ((2.0 * c as f64 + 1.0) / 4294967295.0) as f32, i32::MAX;
    i64: true, |c| (c as i32).unit(), i32::MAX;
    f32: false, |c| c, 1;
    f64: false, |c| c as f32, 1;
}

/// Up to four components, with 0, 0, 1 for the missing y, z and w.
#[inline(always)]
pub fn padded<T: Copy, const N: usize>(components: [T; N], convert: impl Fn(T) -> f32) -> [f32; 4] {
    let at = |index: usize, default| if index < N { convert(components[index]) } else { default };
    [at(0, 0.0), at(1, 0.0), at(2, 0.0), at(3, 1.0)]
}

#[inline]
pub fn choice<E: GlEnum>(number: u32) -> Checked<E> {
    E::from_gl(number).ok_or(Refusal::Constant(number))
}

#[inline]
pub fn not_negative<S, U: TryFrom<S>>(number: S) -> Checked<U> {
    U::try_from(number).map_err(|_| Refusal::Because(InvalidValue, "a size or index is negative"))
}

/// Makes an argument what the method's parameter is. `How` only keeps the implementations apart.
pub trait Convert<To, How> {
    fn convert(self) -> Checked<To>;
}

pub struct AsItIs;
pub struct ByName;
pub struct ByValue;

impl<T> Convert<T, AsItIs> for T {
    #[inline(always)]
    fn convert(self) -> Checked<T> {
        Ok(self)
    }
}

impl<E: GlEnum> Convert<E, ByName> for u32 {
    #[inline(always)]
    fn convert(self) -> Checked<E> {
        choice(self)
    }
}

macro_rules! by_value {
    ($($c:ty => $rust:ty: $convert:expr;)*) => {$(
        impl Convert<$rust, ByValue> for $c {
            #[inline(always)]
            fn convert(self) -> Checked<$rust> {
                $convert(self)
            }
        }
    )*};
}

by_value! {
    u8 => bool: |flag| Ok(flag != 0);
    i32 => u32: not_negative;
    i32 => usize: not_negative;
    isize => usize: not_negative;
    u32 => Program: |name| Ok(Program(name));
    u32 => Shader: |name| Ok(Shader(name));
    u32 => AttribMask: |bits| Ok(AttribMask::from_bits_truncate(bits));
    u32 => ClearMask:
        |bits| ClearMask::from_bits(bits).ok_or(Refusal::Because(InvalidValue, "no such buffer"));
}

/// Makes what a method returns into what C is given.
pub trait Outcome<C> {
    fn outcome(self) -> Checked<C>;
}

macro_rules! outcomes {
    ($($rust:ty => $c:ty),*) => {$(
        impl Outcome<$c> for $rust {
            #[inline(always)]
            fn outcome(self) -> Checked<$c> {
                Ok(<$c>::from(self))
            }
        }
    )*};
}

outcomes!(() => (), bool => u8, u32 => u32, i32 => i32, usize => usize);

impl<C, T: Outcome<C>> Outcome<C> for Checked<T> {
    #[inline(always)]
    fn outcome(self) -> Checked<C> {
        self?.outcome()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_integer_types_range_is_the_unit_range() {
        assert_eq!([i8::MIN.unit(), i16::MIN.unit(), i32::MIN.unit()], [-1.0; 3]);
        assert_eq!([i8::MAX.unit(), i16::MAX.unit(), i32::MAX.unit()], [1.0; 3]);
        assert_eq!([u8::MAX.unit(), u16::MAX.unit(), u32::MAX.unit()], [1.0; 3]);
    }

    #[test]
    fn every_unsigned_short_comes_back_from_its_unit_value() {
        assert!((0..=u16::MAX).all(|value| u16::from_unit(value.unit().into()) == value));
    }
}
