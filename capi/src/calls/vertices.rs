//! Vertices and their attributes. These inline into the entry points.

use crate::constants::{GL_TEXTURE0, GL_TEXTURE0_SGIS};
use crate::convert::{Scalar, padded};
use crate::pointers::In;
use crate::refusal::Checked;
use crate::session::Session;
use fixedgl::Attribute;
use fixedgl::limits::TEXTURE_UNITS;

/// The unit that `GL_TEXTUREi` names. The core refuses one that is out of range.
#[inline(always)]
pub fn unit_index(unit: u32) -> usize {
    unit.wrapping_sub(GL_TEXTURE0) as usize
}

#[inline(always)]
pub fn unit_from_sgis(unit: u32) -> u32 {
    unit.wrapping_add(GL_TEXTURE0 - GL_TEXTURE0_SGIS)
}

/// The `try_` form of each method makes the call only if it is sure to take the core's usual path.
impl Session {
    #[inline(always)]
    pub fn try_vertex<T: Scalar, const N: usize>(&mut self, position: [T; N]) -> bool {
        let [x, y, z, w] = padded(position, T::float);
        w == 1.0 && self.gl.try_vertex3f(x, y, z)
    }

    #[inline(always)]
    pub fn try_color<T: Scalar, const N: usize>(&mut self, color: [T; N]) -> bool {
        (!self.is_compiling()).then(|| self.color(color)).is_some()
    }

    #[inline(always)]
    pub fn try_normal<T: Scalar>(&mut self, normal: [T; 3]) -> bool {
        (!self.is_compiling()).then(|| self.normal(normal)).is_some()
    }

    #[inline(always)]
    pub fn try_tex_coord<T: Scalar, const N: usize>(&mut self, coords: [T; N]) -> bool {
        (!self.is_compiling()).then(|| self.tex_coord(coords)).is_some()
    }

    #[inline(always)]
    pub fn try_multi_tex_coord<T: Scalar, const N: usize>(
        &mut self,
        unit: u32,
        coords: [T; N],
    ) -> bool {
        let usual = !self.is_compiling() && unit_index(unit) < TEXTURE_UNITS;
        usual.then(|| self.multi_tex_coord(unit, coords)).is_some()
    }

    #[inline(always)]
    pub fn vertex<T: Scalar, const N: usize>(&mut self, position: [T; N]) {
        let [x, y, z, w] = padded(position, T::float);
        if N == 4 { self.gl.vertex4f(x, y, z, w) } else { self.gl.vertex3f(x, y, z) }
    }

    #[inline(always)]
    pub fn color<T: Scalar, const N: usize>(&mut self, color: [T; N]) {
        self.gl.color(padded(color, T::unit));
    }

    #[inline(always)]
    pub fn secondary_color<T: Scalar>(&mut self, [red, green, blue]: [T; 3]) {
        self.gl.secondary_color3f(red.unit(), green.unit(), blue.unit());
    }

    #[inline(always)]
    pub fn normal<T: Scalar>(&mut self, [x, y, z]: [T; 3]) {
        self.gl.normal3f(x.unit(), y.unit(), z.unit());
    }

    #[inline(always)]
    pub fn tex_coord<T: Scalar, const N: usize>(&mut self, coords: [T; N]) {
        let [s, t, r, q] = padded(coords, T::float);
        if N > 2 { self.gl.tex_coord4f(s, t, r, q) } else { self.gl.tex_coord2f(s, t) }
    }

    #[inline(always)]
    pub fn multi_tex_coord<T: Scalar, const N: usize>(&mut self, unit: u32, coords: [T; N]) {
        let [s, t, r, q] = padded(coords, T::float);
        if N > 2 {
            self.gl.multi_tex_coord4f(unit_index(unit), s, t, r, q);
        } else {
            self.gl.multi_tex_coord2f(unit_index(unit), s, t);
        }
    }

    #[inline(always)]
    pub fn fog_coord<T: Scalar>(&mut self, [distance]: [T; 1]) {
        self.gl.fog_coordf(distance.float());
    }

    #[inline(always)]
    pub fn edge_flag(&mut self, [boundary]: [u8; 1]) {
        self.gl.edge_flag(boundary != 0);
    }

    pub fn index<T: Scalar>(&mut self, index: [T; 1]) {
        self.gl.attribute(Attribute::ColorIndex, padded(index, T::float).into());
    }

    pub fn rect<T: Scalar>(&mut self, x1: T, y1: T, x2: T, y2: T) {
        self.gl.rectf(x1.float(), y1.float(), x2.float(), y2.float());
    }

    pub fn rect_by_corners<T: Scalar>(&mut self, first: In<T>, second: In<T>) -> Checked {
        let ([x1, y1], [x2, y2]) = (first.array()?, second.array()?);
        self.rect(x1, y1, x2, y2);
        Ok(())
    }
}
