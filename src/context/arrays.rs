//! Drawing from client arrays and buffer objects.

use super::buffers::BufferObject;
use super::names::Names;
use super::{Context, lock};
use crate::ErrorKind::{InvalidOperation, OutOfMemory};
use crate::error::Checked;
use crate::geometry::{
    Array, ArraySource, Arrays, Column, Columns, Elements, Feed, IndexType, Indices, Input, Op,
    Primitive, Supply,
};
use crate::limits::VERTICES_PER_DRAW;
use crate::state::Attribute;

/// Draws from buffer objects with fewer vertices than this are cheaper as part of a batch.
const RESIDENT_VERTICES: usize = 256;

type Buffers = Names<BufferObject>;

impl Context {
    /// Draws `count` consecutive vertices of `arrays`. Attributes without an array take their
    /// current value, and the current values stay as they are.
    ///
    /// ```
    /// # use fixedgl::{Api, Array, Arrays, Headless, Primitive};
    /// # let mut gl = Headless::new(1, 1, Api::Core)?;
    /// let corners = [[-1.0_f32, -1.0], [3.0, -1.0], [-1.0, 3.0]];
    /// let colors = [[0_u8, 255, 0, 255]; 3];
    /// let arrays = Arrays::new().vertex(Array::new(&corners)).color(Array::new(&colors));
    /// gl.draw_arrays(Primitive::Triangles, &arrays, 0, 3);
    /// assert_eq!(gl.read_rgba([0, 0], [1, 1])?, [0, 255, 0, 255]);
    /// # Ok::<(), fixedgl::Error>(())
    /// ```
    #[doc(alias("glDrawArrays", "glMultiDrawArrays"))]
    pub fn draw_arrays(
        &mut self,
        primitive: Primitive,
        arrays: &Arrays,
        first: usize,
        count: usize,
    ) {
        let elements = Elements::Run { first, count };
        self.with_buffers("draw_arrays", arrays.uses_buffers(), |gl, buffers| {
            gl.draw_from(primitive, arrays, buffers, elements)
        });
    }

    /// Draws the vertices of `arrays` that `indices` name: a slice of `u8`, `u16` or `u32`.
    #[doc(alias("glDrawElements", "glDrawRangeElements", "glMultiDrawElements"))]
    pub fn draw_elements<'a>(
        &mut self,
        primitive: Primitive,
        arrays: &Arrays,
        indices: impl Into<Indices<'a>>,
    ) {
        let elements = Elements::Indexed(indices.into());
        self.with_buffers("draw_elements", arrays.uses_buffers(), |gl, buffers| {
            gl.draw_from(primitive, arrays, buffers, elements)
        });
    }

    /// Like [`draw_elements`](Self::draw_elements), with `count` indices from `offset` bytes into
    /// buffer object `buffer`.
    pub fn draw_buffered_elements(
        &mut self,
        primitive: Primitive,
        arrays: &Arrays,
        (buffer, offset): (u32, usize),
        index_type: IndexType,
        count: usize,
    ) {
        self.with_buffers("draw_elements", true, |gl, buffers| {
            let bytes = find(buffers, buffer)?.contents()?.get(offset..);
            let bytes = bytes.and_then(|bytes| bytes.get(..count.checked_mul(index_type.size())?));
            let bytes = bytes.ok_or(InvalidOperation.because("the index buffer is too short"))?;
            let elements = Elements::Indexed(Indices::from_bytes(bytes, index_type));
            gl.draw_from(primitive, arrays, buffers, elements)
        });
    }

    /// Sets the current attributes from element `index` of `arrays`, and adds its vertex.
    #[doc(alias = "glArrayElement")]
    pub fn array_element(&mut self, arrays: &Arrays, index: usize) {
        self.with_buffers("array_element", arrays.uses_buffers(), |gl, buffers| {
            let mut columns = Columns::default();
            resolve(&mut columns, arrays, buffers, index.saturating_add(1))?;
            gl.replay_element(&columns, index);
            Ok(())
        });
    }

    /// Runs `draw`, with the buffer objects at hand if it `needs` them.
    #[inline]
    fn with_buffers(
        &mut self,
        call: &'static str,
        needs: bool,
        draw: impl FnOnce(&mut Self, Option<&Buffers>) -> Checked,
    ) {
        let shared = needs.then(|| self.shared.clone());
        let outcome = draw(self, shared.as_ref().map(|shared| lock(&shared.buffers)).as_deref());
        self.note(call, outcome);
    }

    fn draw_from(
        &mut self,
        primitive: Primitive,
        arrays: &Arrays,
        buffers: Option<&Buffers>,
        elements: Elements,
    ) -> Checked {
        OutOfMemory.unless(elements.len() <= VERTICES_PER_DRAW, "too many vertices in one draw")?;
        let mut columns = Columns::default();
        resolve(&mut columns, arrays, buffers, elements.span().end)?;
        let drawable = columns.present().contains(Attribute::Position) && elements.len() > 0;
        if self.is_compiling() && drawable {
            let current = self.state.current;
            self.replay_block(primitive, &columns, elements);
            self.compile(Op::FromArrays);
            self.state.current = current;
        } else if self.is_compiling() {
            self.command("draw_arrays", |_| Ok(()));
        } else if self.outside_block().map(|()| drawable)? {
            self.widen_all(columns.wide());
            match buffers.filter(|buffers| earns_copies(arrays, buffers, elements)) {
                Some(buffers) => {
                    self.draw_buffers(primitive, arrays, buffers, &columns, elements)?
                }
                None => self.draw_columns(primitive, &columns, elements)?,
            }
        }
        Ok(())
    }

    /// Draws straight from the GPU's copies of the buffers. Only indices are streamed.
    fn draw_buffers(
        &mut self,
        primitive: Primitive,
        arrays: &Arrays,
        buffers: &Buffers,
        columns: &Columns,
        elements: Elements,
    ) -> Checked {
        self.prepare(Feed { topology: primitive.topology(), supply: Supply::Resident });
        if self.prepared.needs_software || self.vertex_fade().is_some() {
            return self.draw_columns(primitive, columns, elements);
        }
        let inputs = self.inputs(|gl, attribute| {
            let Some(Array { source: ArraySource::Buffer { name, offset }, .. }) =
                arrays.get(attribute)
            else {
                return Ok(None);
            };
            let object = find(Some(buffers), name)?;
            let buffer = gl.backend.resident_copy(&object.identity, object.contents()?)?;
            let input =
                |Column { stride, format, .. }| Input::Array { buffer, offset, stride, format };
            Ok(columns.get(attribute).map(input))
        })?;
        self.count_draw(elements.len());
        let span = self.recorder.resident_span(primitive, elements);
        self.recorder.add_resident(&inputs, span, None);
        self.place_object();
        Ok(())
    }
}

fn find(buffers: Option<&Buffers>, name: u32) -> Checked<&BufferObject> {
    buffers.and_then(|all| all.get(name)).ok_or(InvalidOperation.because("no such buffer"))
}

/// Adds each array to `columns`: finds its bytes, and checks that they hold `count` elements.
#[inline]
fn resolve<'a>(
    columns: &mut Columns<'a>,
    arrays: &Arrays<'a>,
    buffers: Option<&'a Buffers>,
    count: usize,
) -> Checked {
    for (attribute, array) in arrays.iter() {
        let bytes = match array.source {
            ArraySource::Client(bytes) => bytes,
            ArraySource::Buffer { name, offset } => {
                find(buffers, name)?.contents()?.get(offset..).unwrap_or_default()
            }
        };
        columns.insert(attribute, array.column(attribute, bytes, count)?);
    }
    Ok(())
}

/// Whether the draw is large, and all of it comes from settled buffers that the GPU can read as is.
fn earns_copies(arrays: &Arrays, buffers: &Buffers, elements: Elements) -> bool {
    let earns = |(attribute, array): (Attribute, Array)| match array.source {
        ArraySource::Buffer { name, offset } if array.suits_gpu(attribute, offset) => {
            let bytes = elements.span().len() * array.element_size();
            buffers.get(name).is_some_and(|buffer| buffer.earns_copy(bytes))
        }
        _ => false,
    };
    // Every buffer must hear of the draw, so this does not stop at the first refusal.
    elements.len() >= RESIDENT_VERTICES && arrays.iter().filter(|&array| !earns(array)).count() == 0
}
