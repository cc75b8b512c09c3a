//! Allocations whose size a caller controls. They fail with GL's error and never abort.

use super::error::ErrorKind::OutOfMemory;
use super::error::{Checked, Refusal};
use bytemuck::Zeroable;

pub(crate) const NO_MEMORY: Refusal = OutOfMemory.because("there is not enough memory");

/// Makes room for `more` items.
#[inline]
pub(crate) fn make_room<T>(items: &mut Vec<T>, more: usize) -> Checked {
    items.try_reserve(more).map_err(|_| NO_MEMORY)
}

/// An empty vector with room for exactly `len` items.
pub(crate) fn room_for<T>(len: usize) -> Checked<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| NO_MEMORY)?;
    Ok(items)
}

pub(crate) fn zeroes<T: Zeroable>(len: usize) -> Checked<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| NO_MEMORY)
}

pub(crate) fn copy_of<T: Copy>(items: &[T]) -> Checked<Vec<T>> {
    let mut copy = room_for(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// Refuses unless allocations of so many `bytes` in all, which cannot report failure, would succeed.
/// Small ones are not worth the question.
pub(crate) fn check_room_for(bytes: usize) -> Checked {
    if bytes < 1 << 20 {
        Ok(())
    } else {
        room_for::<u8>(bytes).map(|room| drop(std::hint::black_box(room)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_impossible_size_is_an_error() {
        assert_eq!(room_for::<u64>(usize::MAX / 16), Err(NO_MEMORY));
        assert_eq!(zeroes::<u64>(usize::MAX / 16), Err(NO_MEMORY));
    }
}
