//! The contents of a buffer object.

use super::indices::{IndexType, Indices};
use super::store::{Identity, Store};
use crate::vocabulary::ErrorKind::{InvalidOperation, InvalidValue, OutOfMemory};
use crate::vocabulary::limits::BUFFER_BYTES;
use crate::vocabulary::{Checked, copy_of, zeroes};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::ops::Range;

gl_enum! {
    /// How a buffer is meant to be used. It is kept for queries; the layer goes by what it sees.
    #[derive(Default)]
    BufferUsage {
        StreamDraw = "GL_STREAM_DRAW" 0x88E0,
        StreamRead = "GL_STREAM_READ" 0x88E1,
        StreamCopy = "GL_STREAM_COPY" 0x88E2,
        #[default]
        StaticDraw = "GL_STATIC_DRAW" 0x88E4,
        StaticRead = "GL_STATIC_READ" 0x88E5,
        StaticCopy = "GL_STATIC_COPY" 0x88E6,
        DynamicDraw = "GL_DYNAMIC_DRAW" 0x88E8,
        DynamicRead = "GL_DYNAMIC_READ" 0x88E9,
        DynamicCopy = "GL_DYNAMIC_COPY" 0x88EA,
    }
}

/// What there is to know of a buffer object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BufferInfo {
    /// Its length in bytes.
    pub size: usize,
    /// The usage that it was made with.
    pub usage: BufferUsage,
    /// Whether its contents are out on loan.
    pub mapped: bool,
}

#[derive(Default)]
pub(crate) struct BufferObject {
    info: BufferInfo,
    store: Store,
    /// The lowest and highest of each run of indices that was drawn.
    extremes: RefCell<FxHashMap<Run, (u32, u32)>>,
}

/// The offset, count and type of some indices.
type Run = (usize, usize, IndexType);

/// Fewer indices are quicker to search than to look up.
const REMEMBERED_INDICES: usize = 64;
const REMEMBERED_RUNS: usize = 1 << 14;

impl BufferObject {
    pub fn info(&self) -> BufferInfo {
        self.info
    }

    #[inline]
    pub fn store(&self) -> Checked<&Store> {
        InvalidOperation.unless(!self.info.mapped, "the buffer is mapped")?;
        Ok(&self.store)
    }

    /// Becomes `data`, filled up with zeroes to `size`.
    pub fn refill(&mut self, data: &[u8], size: usize, usage: BufferUsage) -> Checked {
        OutOfMemory.unless(size <= BUFFER_BYTES, "the buffer is larger than 1 GiB")?;
        let bytes = self.edit();
        if (size..=2 * size).contains(&bytes.capacity()) {
            bytes.clear();
            bytes.extend_from_slice(data);
            bytes.resize(size, 0);
        } else {
            *bytes = if data.is_empty() { zeroes(size)? } else { copy_of(data)? };
        }
        self.info = BufferInfo { size, usage, mapped: false };
        Ok(())
    }

    pub fn part(&self, offset: usize, len: usize) -> Checked<&[u8]> {
        Ok(&self.store.bytes()[self.range(offset, len)?])
    }

    pub fn part_mut(&mut self, offset: usize, len: usize) -> Checked<&mut [u8]> {
        let range = self.range(offset, len)?;
        self.extremes.get_mut().clear();
        Ok(self.store.patch(range))
    }

    /// `count` indices from `offset` bytes on.
    pub fn indices(
        &self,
        offset: usize,
        count: usize,
        index_type: IndexType,
    ) -> Checked<Indices<'_>> {
        let home = Some(self.store()?);
        let bytes = self.part(offset, count.saturating_mul(index_type.size()));
        let bytes = bytes.map_err(|_| InvalidOperation.because("the index buffer is too short"))?;
        let mut known = self.extremes.borrow_mut();
        let search = || {
            let Indices { lowest, highest, .. } = Indices::from_bytes(bytes, index_type);
            (lowest, highest)
        };
        if known.len() == REMEMBERED_RUNS {
            known.clear();
        }
        let (lowest, highest) = match count {
            ..REMEMBERED_INDICES => search(),
            _ => *known.entry((offset, count, index_type)).or_insert_with(search),
        };
        Ok(Indices { bytes, index_type, lowest, highest, home })
    }

    /// Gives the contents away, with an identity that ends if the buffer gets others meanwhile.
    pub fn map(&mut self) -> Checked<(Vec<u8>, Identity)> {
        self.store()?;
        self.info.mapped = true;
        Ok((std::mem::take(self.edit()), self.store.identity()))
    }

    pub fn unmap(&mut self, bytes: Vec<u8>) {
        (*self.edit(), self.info.mapped) = (bytes, false);
    }

    fn edit(&mut self) -> &mut Vec<u8> {
        self.extremes.get_mut().clear();
        self.store.edit()
    }

    pub fn range(&self, offset: usize, len: usize) -> Checked<Range<usize>> {
        let size = self.store()?.bytes().len();
        InvalidValue.unless(offset <= size && len <= size - offset, "past the buffer's end")?;
        Ok(offset..offset + len)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_forgets_the_range_of_indices() {
        let mut buffer = BufferObject::default();
        buffer.refill(&[3; 100], 100, BufferUsage::StaticDraw).unwrap();
        let range = |buffer: &BufferObject| {
            buffer.indices(0, 100, IndexType::UnsignedByte).unwrap().range()
        };
        assert_eq!(range(&buffer), 3..4);
        buffer.part_mut(50, 1).unwrap()[0] = 9;
        assert_eq!(range(&buffer), 3..10);
    }
}
