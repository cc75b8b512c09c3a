//! Drawing from the enabled arrays, whose pointers become slices just long enough for each draw.

use crate::convert::not_negative;
use crate::pointers::In;
use crate::refusal::{Checked, require, reserve};
use crate::session::Session;
use fixedgl::ErrorKind::{InvalidOperation, InvalidValue};
use fixedgl::{Arrays, IndexType, Indices, Primitive};

impl Session {
    pub fn array_element(&mut self, index: usize) -> Checked {
        let mut arrays = Arrays::new();
        self.client.lend(&mut arrays, index + 1)?;
        self.gl.array_element(&arrays, index);
        Ok(())
    }

    pub fn draw_arrays(&mut self, primitive: Primitive, first: usize, count: usize) -> Checked {
        let mut arrays = Arrays::new();
        self.client.lend(&mut arrays, first + count)?;
        self.gl.draw_arrays(primitive, &arrays, first, count);
        Ok(())
    }

    pub fn draw_elements(
        &mut self,
        primitive: Primitive,
        count: usize,
        ty: IndexType,
        indices: In<u8>,
    ) -> Checked {
        let (buffer, len) = (self.client.element_buffer, count.saturating_mul(ty.size()));
        if buffer == 0 {
            return self.draw_indexed(primitive, Indices::from_bytes(indices.bytes(len)?, ty));
        }
        if self.client.enabled_arrays().all(|(_, array)| array.buffer != 0) {
            let mut arrays = Arrays::new();
            self.client.lend(&mut arrays, 0)?;
            self.gl.draw_buffered_elements(
                primitive,
                &arrays,
                (buffer, indices.offset()),
                ty,
                count,
            );
            return Ok(());
        }
        // Only the indices tell how long the arrays in the caller's memory are.
        let size = self.buffer_info(buffer).map_or(0, |info| info.size);
        let within = len <= size.saturating_sub(indices.offset());
        require(within, InvalidOperation, "the index buffer is too short")?;
        let mut copy = std::mem::take(&mut self.index_copy);
        copy.clear();
        reserve(&mut copy, len)?;
        copy.resize(len, 0);
        self.gl.get_buffer_sub_data(buffer, indices.offset(), &mut copy)?;
        let outcome = self.draw_indexed(primitive, Indices::from_bytes(&copy, ty));
        self.index_copy = copy;
        outcome
    }

    #[inline]
    fn draw_indexed(&mut self, primitive: Primitive, indices: Indices) -> Checked {
        let mut arrays = Arrays::new();
        self.client.lend(&mut arrays, indices.range().end)?;
        self.gl.draw_elements(primitive, &arrays, indices);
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
        firsts.iter(draws)?.try_for_each(|first| not_negative(first).map(drop::<usize>))?;
        let mut runs = firsts.iter(draws)?.zip(counts);
        runs.try_for_each(|(first, count)| self.draw_arrays(primitive, first as usize, count))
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
        runs.try_for_each(|(indices, count)| self.draw_elements(primitive, count, ty, indices))
    }

    /// Makes the refusals that must come before any of several draws.
    fn checked_counts(
        &mut self,
        primitive: Primitive,
        counts: In<i32>,
        draws: usize,
    ) -> Checked<impl Iterator<Item = usize> + use<>> {
        counts.iter(draws)?.try_for_each(|count| not_negative(count).map(drop::<usize>))?;
        if draws == 0 {
            self.draw_arrays(primitive, 0, 0)?;
        }
        Ok(counts.iter(draws)?.map(|count| count as usize))
    }
}
