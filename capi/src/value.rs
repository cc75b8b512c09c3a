//! The answer to a query, before it takes the type that the caller asked for.

use crate::convert::Scalar;
use crate::pointers::Out;
use crate::refusal::Checked;
use fixedgl::GlEnum;

/// How a number becomes an integer.
#[derive(Clone, Copy)]
enum Kind {
    Rounded,
    /// 1 becomes the largest integer, as for colours, normals and depths.
    Unit,
    /// It keeps its bits, as masks and names do.
    Unsigned,
}

pub struct Value {
    numbers: [f64; 16],
    len: usize,
    kind: Kind,
}

pub fn numbers<N: Into<f64>>(given: impl IntoIterator<Item = N>) -> Value {
    let mut value = Value { numbers: [0.0; 16], len: 0, kind: Kind::Rounded };
    for (slot, number) in value.numbers.iter_mut().zip(given) {
        *slot = number.into();
        value.len += 1;
    }
    value
}

pub fn number(number: impl Into<f64>) -> Value {
    numbers([number])
}

pub fn count(count: usize) -> Value {
    number(count as f64)
}

pub fn unsigned(bits: u32) -> Value {
    Value { kind: Kind::Unsigned, ..number(bits) }
}

pub fn named(constant: impl GlEnum) -> Value {
    number(constant.to_gl())
}

pub fn units<N: Into<f64>>(given: impl IntoIterator<Item = N>) -> Value {
    Value { kind: Kind::Unit, ..numbers(given) }
}

pub fn color(color: fixedgl::glam::Vec4) -> Value {
    units(color.to_array())
}

impl Value {
    pub fn write<T: Scalar>(&self, out: Out<T>) -> Checked {
        out.write(self.numbers[..self.len].iter().map(|&number| match self.kind {
            Kind::Rounded => T::nearest(number),
            Kind::Unit => T::from_unit(number),
            Kind::Unsigned => T::from_unsigned(number as u32),
        }))
    }

    pub fn write_flags(&self, out: Out<u8>) -> Checked {
        out.write(self.numbers[..self.len].iter().map(|&number| u8::from(number != 0.0)))
    }
}
