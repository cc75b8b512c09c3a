//! Where the shader finds each attribute of a draw that is not part of a batch.

use super::order::Access;
use super::parts::Renderer;
use crate::backend::{CopyKind, Pointer, Recording, Stretch, VertexSource};
use crate::geometry::{Column, Store, Vertices, faded};
use crate::state::{Attribute, State};
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::limits::ARRAYS;
use crate::vocabulary::{Checked, make_room};
use std::ops::Range;

impl Renderer {
    /// Patches the GPU's copies of `store`, after the draws that need them as they were.
    #[inline]
    pub(super) fn catch_up(&mut self, store: &Store) -> Checked {
        if !store.patches().is_empty() && self.backend()?.is_behind(store) {
            self.access(Access::Framebuffer)?.patch(store);
        }
        Ok(())
    }

    /// The first `count` vertices, in the GPU's copies of the stores that they lie in.
    pub(super) fn point_at_copies(
        &mut self,
        state: &State,
        vertices: &dyn Vertices,
        count: usize,
    ) -> Checked<VertexSource> {
        let (fade, mut last) = (self.vertex_fade(state), None);
        self.point(state, vertices, |this, attribute, column, pointer| {
            let home = column.home.ok_or(InvalidOperation.because("an array is in no buffer"))?;
            pointer.is_lasting = true;
            pointer.offset = home.offset_of(column.bytes) as u32;
            let scale = fade.filter(|_| attribute == Attribute::Color);
            if scale.is_some() || !column.suits_gpu() {
                return this.point_at_converted(column, home, count, scale, pointer);
            }
            pointer.buffer = match last {
                Some((address, buffer)) if address == home.address() => buffer,
                _ => Some(
                    this.gate.enter()?.resident(home, CopyKind::Vertices, || Ok(home.bytes()))?.0,
                ),
            };
            last = Some((home.address(), pointer.buffer));
            Ok(())
        })
    }

    /// A column is converted only if the last frame did not have it, at this `scale` if it fades.
    fn point_at_converted(
        &mut self,
        column: Column,
        home: &Store,
        count: usize,
        scale: Option<f32>,
        pointer: &mut Pointer,
    ) -> Checked {
        // Rounded up, so that draws of different parts of one array share a few copies.
        let (count, format) =
            (count.next_power_of_two().min(column.len()), column.converted_format());
        let kind = CopyKind::Converted(
            (pointer.offset as usize, column.stride, column.format, count),
            scale.map(f32::to_bits),
        );
        let room = &mut self.scratch.converted;
        let (buffer, _) = self.gate.enter()?.resident(home, kind, || {
            make_room(room, (count * format.size()).saturating_sub(room.len()))?;
            room.resize(count * format.size(), 0);
            column.convert_into(scale, room);
            Ok(&*room)
        })?;
        *pointer = Pointer {
            buffer: Some(buffer),
            is_lasting: scale.is_none(),
            offset: 0,
            stride: format.size() as u16,
            format,
            ..*pointer
        };
        Ok(())
    }

    /// The vertices in `span`, copied into the stream byte for byte. There must be room.
    pub(super) fn point_at_plain_copies(
        &mut self,
        state: &State,
        vertices: &dyn Vertices,
        span: &Range<usize>,
    ) -> Checked<VertexSource> {
        let (mut extents, mut count) = ([(&[][..], 0); ARRAYS], 0);
        let first = self.recorder.recording.pointers.len();
        let source = self.list_pointers(state, vertices, |_, _, column, _| {
            extents[count] = (column.extent(span), first + count);
            count += 1;
            Ok(())
        })?;
        // Arrays that are interleaved overlap, and what they share is copied once.
        let extents = &mut extents[..count];
        extents.sort_unstable_by_key(|(extent, _)| extent.as_ptr().addr());
        let Recording { vertices: stream, pointers, .. } = &mut self.recorder.recording;
        let (start, out) = (4 * stream.len, bytemuck::cast_slice_mut::<f32, u8>(stream.ahead()));
        let (mut len, mut covered) = (0_usize, 0);
        for &mut (extent, pointer) in extents {
            let address = extent.as_ptr().addr();
            if address >= covered {
                (len, covered) = (len.next_multiple_of(4), address);
            }
            pointers[pointer].offset = (start + len - (covered - address)) as u32;
            let new = extent.get(covered - address..).unwrap_or_default();
            out[len..len + new.len()].copy_from_slice(new);
            (len, covered) = (len + new.len(), covered + new.len());
        }
        stream.len += len.div_ceil(4);
        self.recorder.realign();
        Ok(source)
    }

    /// [`list_pointers`](Self::list_pointers), or the last draw's source if that is the same.
    fn point<'a>(
        &mut self,
        state: &State,
        vertices: &'a dyn Vertices,
        locate: impl FnMut(&mut Self, Attribute, Column<'a>, &mut Pointer) -> Checked,
    ) -> Checked<VertexSource> {
        let source = self.list_pointers(state, vertices, locate)?;
        let Recording { draws, pointers, constants, .. } = &mut self.recorder.recording;
        if let VertexSource::Arrays { pointers: new, constants: values } = source
            && let Some(last @ VertexSource::Arrays { pointers: old, constants: held }) =
                draws.last().map(|it| it.source)
            && new.of(pointers) == old.of(pointers)
            && values.of(constants) == held.of(constants)
        {
            pointers.truncate(new.start as usize);
            constants.truncate(values.start as usize);
            return Ok(last);
        }
        Ok(source)
    }

    /// Each attribute that the shader reads comes from its current value, or from a column that
    /// `locate` finds on the GPU.
    fn list_pointers<'a>(
        &mut self,
        state: &State,
        vertices: &'a dyn Vertices,
        mut locate: impl FnMut(&mut Self, Attribute, Column<'a>, &mut Pointer) -> Checked,
    ) -> Checked<VertexSource> {
        let Recording { pointers, constants, .. } = &self.recorder.recording;
        let (first_pointer, first_constant) = (pointers.len(), constants.len());
        for location in 0..ARRAYS.min(1 + self.recorder.layout.slots().len()) {
            let slot = location.checked_sub(1).map(|at| self.recorder.layout.slots()[at]);
            let (attribute, location) =
                (slot.map_or(Attribute::Position, |slot| slot.attribute), location as u8);
            if let Some(column @ Column { stride, format, .. }) = vertices.column(attribute)? {
                let mut pointer = Pointer {
                    buffer: None,
                    is_lasting: false,
                    offset: 0,
                    location,
                    stride: stride as u16,
                    format,
                };
                locate(self, attribute, column, &mut pointer)?;
                self.recorder.recording.pointers.push(pointer);
            } else {
                let value = state.current.get(attribute);
                let fade = self.vertex_fade(state).filter(|_| attribute == Attribute::Color);
                self.recorder
                    .recording
                    .constants
                    .push((location, fade.map_or(value, |scale| faded(value, scale))));
            }
        }
        let Recording { pointers, constants, .. } = &self.recorder.recording;
        Ok(VertexSource::Arrays {
            pointers: Stretch::between(first_pointer, pointers.len()),
            constants: Stretch::between(first_constant, constants.len()),
        })
    }
}
