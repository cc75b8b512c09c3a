//! The pointers that C passes.
//!
//! An [`In`] or [`Out`] that is not null comes from an argument of an entry point, whose caller has
//! promised as many elements as GL's specification gives that argument. Each method in `calls` asks
//! for exactly that many, so this file holds all the unsafety of reading and writing them. Null is
//! `GL_INVALID_VALUE` unless nothing is to be read or written.

use crate::convert::{Outcome, Scalar};
use crate::refusal::{Checked, require};
use fixedgl::ErrorKind::InvalidValue;
use fixedgl::GlEnum;
use fixedgl::glam::{Vec3, Vec4};
use std::ffi::CStr;
use std::ptr::{null, null_mut};
use std::slice;

/// A `const T *`, which need not be aligned.
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct In<T>(*const T);

/// A `T *`, which need not be aligned.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Out<T>(*mut T);

impl<T> Default for In<T> {
    fn default() -> Self {
        Self(null())
    }
}

impl<T> Default for Out<T> {
    fn default() -> Self {
        Self(null_mut())
    }
}

impl<T> Outcome<Self> for In<T> {
    fn outcome(self) -> Checked<Self> {
        Ok(self)
    }
}

impl<T> Outcome<Self> for Out<T> {
    fn outcome(self) -> Checked<Self> {
        Ok(self)
    }
}

#[inline]
fn check<T>(pointer: *const T, count: usize) -> Checked {
    require(count == 0 || !pointer.is_null(), InvalidValue, "the pointer is null")?;
    let fits = count <= isize::MAX as usize / size_of::<T>();
    require(fits, InvalidValue, "the size is larger than memory")
}

impl<T: Copy> In<T> {
    /// A pointer to data of the library's own.
    pub fn to(elements: &[T]) -> Self {
        Self(elements.as_ptr())
    }

    /// A pointer that is only handed back to C.
    pub fn at(address: *const T) -> Self {
        Self(address)
    }

    pub fn raw(self) -> *const T {
        self.0
    }

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    /// The pointer as an offset into a buffer object.
    pub fn offset(self) -> usize {
        self.0.addr()
    }

    pub fn cast<U>(self) -> In<U> {
        In(self.0.cast())
    }

    pub fn skip(self, count: usize) -> Self {
        Self(self.0.wrapping_add(count))
    }

    #[inline]
    pub fn array<const N: usize>(self) -> Checked<[T; N]> {
        check(self.0, N)?;
        // SAFETY: see the head of the file.
        Ok(unsafe { self.0.cast::<[T; N]>().read_unaligned() })
    }

    #[inline]
    pub fn iter(self, count: usize) -> Checked<impl Iterator<Item = T> + Clone> {
        check(self.0, count)?;
        // SAFETY: see the head of the file.
        Ok((0..count).map(move |index| unsafe { self.0.add(index).read_unaligned() }))
    }
}

impl In<u8> {
    /// A string of `len` bytes, or up to its zero if `len` is negative. It must not outlive the call.
    pub fn text<'a>(self, len: i32) -> Checked<&'a [u8]> {
        match usize::try_from(len) {
            Ok(len) => self.bytes(len),
            Err(_) => {
                check(self.0, 1)?;
                // SAFETY: see the head of the file.
                Ok(unsafe { CStr::from_ptr(self.0.cast()) }.to_bytes())
            }
        }
    }

    /// The result must not outlive the call.
    #[inline]
    pub fn bytes<'a>(self, count: usize) -> Checked<&'a [u8]> {
        check(self.0, count)?;
        // SAFETY: see the head of the file.
        Ok(if count == 0 { &[] } else { unsafe { slice::from_raw_parts(self.0, count) } })
    }
}

impl<T> Out<T> {
    /// A pointer to data of the library's own.
    pub fn to(elements: &mut [T]) -> Self {
        Self(elements.as_mut_ptr())
    }

    /// A pointer that C gave earlier, on its way back.
    pub fn back<U>(pointer: In<U>) -> Self {
        Self(pointer.0.cast_mut().cast())
    }

    pub fn is_null(&self) -> bool {
        self.0.is_null()
    }

    pub fn cast<U>(self) -> Out<U> {
        Out(self.0.cast())
    }

    pub fn into_in(self) -> In<T> {
        In(self.0)
    }

    pub fn skip(self, count: usize) -> Self {
        Self(self.0.wrapping_add(count))
    }

    /// Writes element `index` of a result that the caller may decline by passing null.
    pub fn offer(self, index: usize, element: T) {
        if !self.0.is_null() {
            _ = self.skip(index).write([element]);
        }
    }

    /// Refuses now what a later write of `count` elements would refuse.
    pub fn check(self, count: usize) -> Checked<Self> {
        check(self.0, count).map(|()| self)
    }

    pub fn write(self, elements: impl IntoIterator<Item = T>) -> Checked {
        elements.into_iter().enumerate().try_for_each(|(index, element)| {
            check(self.0, 1)?;
            // SAFETY: see the head of the file.
            unsafe { self.0.add(index).write_unaligned(element) };
            Ok(())
        })
    }
}

impl Out<u8> {
    /// Writes as much of `text` as `room` bytes hold with a zero after it, and tells how much.
    pub fn write_text(self, room: usize, text: &[u8]) -> Checked<usize> {
        let len = text.len().min(room.saturating_sub(1));
        self.write(text[..len].iter().copied().chain([0]).take(room)).map(|()| len)
    }

    /// The result must not outlive the call.
    pub fn bytes<'a>(self, count: usize) -> Checked<&'a mut [u8]> {
        check(self.0, count)?;
        // SAFETY: see the head of the file.
        Ok(if count == 0 { &mut [] } else { unsafe { slice::from_raw_parts_mut(self.0, count) } })
    }
}

/// The value that `glFogf` or `glFogfv`, and their like, were given.
#[derive(Clone, Copy)]
pub enum Numbers<T> {
    One(T),
    Many(In<T>),
}

impl<T: Scalar> Numbers<T> {
    #[inline]
    fn first(self) -> Checked<T> {
        match self {
            Self::One(number) => Ok(number),
            Self::Many(pointer) => pointer.array().map(|[number]| number),
        }
    }

    /// GL refuses one number for a vector, but drivers fill it up with zeroes, and programs do it.
    fn array<const N: usize>(self) -> Checked<[T; N]> {
        match self {
            Self::One(x) => Ok(std::array::from_fn(|at| if at == 0 { x } else { T::nearest(0.0) })),
            Self::Many(pointer) => pointer.array(),
        }
    }

    #[inline]
    pub fn float(self) -> Checked<f32> {
        self.first().map(T::float)
    }

    #[inline]
    pub fn integer(self) -> Checked<i32> {
        self.first().map(T::integer)
    }

    pub fn unsigned(self) -> Checked<u32> {
        crate::convert::not_negative(self.integer()?)
    }

    pub fn flag(self) -> Checked<bool> {
        Ok(self.float()? != 0.0)
    }

    #[inline]
    pub fn choice<E: GlEnum>(self) -> Checked<E> {
        crate::convert::choice(self.integer()? as u32)
    }

    pub fn vec3(self) -> Checked<Vec3> {
        Ok(self.array()?.map(T::float).into())
    }

    pub fn vec4(self) -> Checked<Vec4> {
        Ok(self.array()?.map(T::float).into())
    }

    pub fn color(self) -> Checked<Vec4> {
        Ok(self.array()?.map(T::unit).into())
    }
}
