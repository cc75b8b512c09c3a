//! Drawing from the enabled arrays.

use crate::convert::not_negative;
use crate::pointers::In;
use crate::refusal::{Checked, require};
use crate::session::Session;
use fixedgl::ErrorKind::InvalidValue;
use fixedgl::{IndexType, Indices, Primitive};

/// The `len` numbers at `numbers`, unless any of them is negative.
fn sizes(numbers: In<i32>, len: usize) -> Checked<impl Iterator<Item = usize> + Clone> {
    numbers.iter(len)?.try_for_each(|number| not_negative(number).map(drop::<usize>))?;
    Ok(numbers.iter(len)?.map(|number| number as usize))
}

impl Session {
    #[inline]
    pub fn array_element(&mut self, index: usize) {
        self.gl.array_element(self.client.objects.bound.arrays(), index);
    }

    pub fn draw_arrays(&mut self, primitive: Primitive, first: usize, count: usize) {
        self.gl.draw_arrays(primitive, self.client.objects.bound.arrays(), first, count);
    }

    pub fn draw_elements(
        &mut self,
        primitive: Primitive,
        count: usize,
        ty: IndexType,
        indices: In<u8>,
    ) -> Checked {
        let bound = &mut self.client.objects.bound;
        let (buffer, arrays) = (bound.element_buffer, bound.arrays());
        if buffer == 0 {
            let bytes = indices.bytes(count.saturating_mul(ty.size()))?;
            self.gl.draw_elements(primitive, arrays, Indices::from_bytes(bytes, ty));
        } else {
            let start = (buffer, indices.offset());
            self.gl.draw_buffered_elements(primitive, arrays, start, ty, count);
        }
        Ok(())
    }

    /// The range is not relied on, since programs often get it wrong.
    pub fn draw_range_elements(
        &mut self,
        primitive: Primitive,
        lowest: u32,
        highest: u32,
        count: usize,
        ty: IndexType,
        indices: In<u8>,
    ) -> Checked {
        require(lowest <= highest, InvalidValue, "the range ends before it starts")?;
        self.draw_elements(primitive, count, ty, indices)
    }

    pub fn multi_draw_arrays(
        &mut self,
        primitive: Primitive,
        firsts: In<i32>,
        counts: In<i32>,
        draws: usize,
    ) -> Checked {
        let counts = self.checked_counts(primitive, counts, draws)?;
        let runs = sizes(firsts, draws)?.zip(counts).map(|(first, count)| first..first + count);
        self.gl.multi_draw_arrays(primitive, self.client.objects.bound.arrays(), runs);
        Ok(())
    }

    pub fn multi_draw_elements(
        &mut self,
        primitive: Primitive,
        counts: In<i32>,
        ty: IndexType,
        indices: In<In<u8>>,
        draws: usize,
    ) -> Checked {
        let counts = self.checked_counts(primitive, counts, draws)?;
        let mut runs = indices.iter(draws)?.zip(counts);
        let bound = &mut self.client.objects.bound;
        let buffer @ 1.. = bound.element_buffer else {
            return runs.try_for_each(|(indices, count)| {
                self.draw_elements(primitive, count, ty, indices)
            });
        };
        let runs = runs.map(|(indices, count)| (indices.offset(), count));
        self.gl.multi_draw_buffered_elements(primitive, bound.arrays(), buffer, ty, runs);
        Ok(())
    }

    /// Makes the refusals that must come before any of several draws.
    fn checked_counts(
        &mut self,
        primitive: Primitive,
        counts: In<i32>,
        draws: usize,
    ) -> Checked<impl Iterator<Item = usize> + Clone + use<>> {
        if draws == 0 {
            self.draw_arrays(primitive, 0, 0);
        }
        sizes(counts, draws)
    }
}
