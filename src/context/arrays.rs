//! Drawing from client arrays, buffer objects and meshes.

use super::layer::{Context, Phase};
use super::names::Names;
use crate::geometry::{
    Array, ArraySource, Arrays, BufferObject, Column, Elements, IndexType, Indices, Mesh,
    Primitive, Store, Vertices,
};
use crate::state::{Attribute, Attributes};
use crate::vocabulary::ErrorKind::{InvalidOperation, OutOfMemory};
use crate::vocabulary::limits::VERTICES_PER_DRAW;
use crate::vocabulary::{Checked, lock};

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
    #[track_caller]
    pub fn draw_arrays(
        &mut self,
        primitive: Primitive,
        arrays: &Arrays,
        first: usize,
        count: usize,
    ) {
        let elements = Elements::Run { first, count };
        self.with_buffers("draw_arrays", arrays.uses_buffers, |gl, buffers| {
            gl.draw_from(primitive, arrays, buffers, elements)
        });
    }

    /// Draws the vertices of `arrays` that `indices` name: a slice of `u8`, `u16` or `u32`.
    #[doc(alias("glDrawElements", "glDrawRangeElements", "glMultiDrawElements"))]
    #[track_caller]
    pub fn draw_elements<'a>(
        &mut self,
        primitive: Primitive,
        arrays: &Arrays,
        indices: impl Into<Indices<'a>>,
    ) {
        let elements = Elements::Indexed(indices.into());
        self.with_buffers("draw_elements", arrays.uses_buffers, |gl, buffers| {
            gl.draw_from(primitive, arrays, buffers, elements)
        });
    }

    /// Like [`draw_elements`](Self::draw_elements), with `count` indices from `offset` bytes into
    /// buffer object `buffer`.
    #[track_caller]
    pub fn draw_buffered_elements(
        &mut self,
        primitive: Primitive,
        arrays: &Arrays,
        (buffer, offset): (u32, usize),
        index_type: IndexType,
        count: usize,
    ) {
        self.with_buffers("draw_elements", true, |gl, buffers| {
            let elements =
                Elements::Indexed(find(buffers, buffer)?.indices(offset, count, index_type)?);
            gl.draw_from(primitive, arrays, buffers, elements)
        });
    }

    /// Sets the current attributes from element `index` of `arrays`, and adds its vertex.
    #[doc(alias = "glArrayElement")]
    #[inline]
    #[track_caller]
    pub fn array_element(&mut self, arrays: &Arrays, index: usize) {
        if self.usual_element(arrays, index).is_none() {
            self.any_element(arrays, index);
        }
    }

    /// Gives `None`, having added no vertex, unless the arrays are in memory and fit the open block.
    #[inline(always)]
    fn usual_element(&mut self, arrays: &Arrays, index: usize) -> Option<()> {
        if self.phase != Phase::IN_BLOCK || !arrays.extras.is_empty() {
            return None;
        }
        let (read, mut position) = (self.renderer.block_attributes(), None);
        for (attribute, array) in arrays.iter().ok()? {
            if attribute == Attribute::Position {
                position = Some(array);
            } else if read.contains(attribute) {
                self.state.current.set(attribute, array.element(index)?);
            }
        }
        let position = position?.element(index)?;
        self.try_vertex3f(position.x, position.y, position.z).then_some(())
    }

    #[inline(never)]
    #[track_caller]
    fn any_element(&mut self, arrays: &Arrays, index: usize) {
        self.with_buffers("array_element", arrays.uses_buffers, |gl, buffers| {
            let vertices = Resolved::new(arrays, buffers, index.saturating_add(1));
            let in_block = gl.phase == Phase::IN_BLOCK;
            // An array that nothing reads may be stale.
            let read = if in_block {
                gl.renderer.block_attributes() | arrays.extras
            } else {
                arrays.present
            };
            let mut position = None;
            for (attribute, array) in arrays.iter()? {
                if attribute != Attribute::Position && !read.contains(attribute) {
                    continue;
                }
                let value = vertices.resolve(array)?.read(index);
                match attribute {
                    Attribute::Position => position = Some(value),
                    _ => gl.attribute(attribute, value),
                }
            }
            position.into_iter().for_each(|at| gl.vertex4f(at.x, at.y, at.z, at.w));
            Ok(())
        });
    }

    /// Draws `mesh` in the current state. It is sent to the GPU once, when it is first drawn.
    #[track_caller]
    pub fn draw_mesh(&mut self, mesh: &Mesh) {
        if self.phase.is_empty() {
            let outcome = self.renderer.draw_geometry(&self.state, mesh.geometry());
            return self.note("draw_mesh", outcome);
        }
        let geometry = mesh.geometry().clone();
        self.command("draw_mesh", move |gl| gl.renderer.draw_geometry(&gl.state, &geometry));
    }

    /// Runs `draw`, with the buffer objects at hand if it `needs` them.
    #[inline]
    #[track_caller]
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

    #[track_caller]
    fn draw_from(
        &mut self,
        primitive: Primitive,
        arrays: &Arrays,
        buffers: Option<&Buffers>,
        elements: Elements,
    ) -> Checked {
        OutOfMemory.unless(elements.len() <= VERTICES_PER_DRAW, "too many vertices in one draw")?;
        let vertices = Resolved::new(arrays, buffers, elements.span().end);
        let drawable = arrays.present.contains(Attribute::Position) && elements.len() > 0;
        #[cfg(feature = "shaders")]
        if !drawable && elements.len() > 0 && self.phase.is_empty() {
            return self.renderer.draw_unplaced(&mut self.state, &vertices, primitive, elements);
        }
        if !self.is_compiling() {
            self.outside_block()?;
            return if drawable {
                self.renderer.draw_arrays(&self.state, &vertices, primitive, elements)
            } else {
                Ok(())
            };
        }
        if !drawable || !self.is_compiling_between_blocks() {
            self.command("draw_arrays", |_| Ok(()));
            return Ok(());
        }
        // What the list will need is not known yet, so it keeps every array but those in stale buffers.
        let mut columns = Vec::new();
        for attribute in arrays.present.iter() {
            let is_buffered = matches!(
                arrays.get(attribute)?,
                Some(Array { source: ArraySource::Buffer { .. }, .. })
            );
            match vertices.column(attribute) {
                Err(_) if is_buffered && attribute != Attribute::Position => {}
                column => columns.extend(column?.map(|column| (attribute, column))),
            }
        }
        self.with_compiler(|compiler| compiler.add_arrays(primitive, &columns, elements));
        let mut outcome = Ok(());
        self.also_execute(|gl| {
            outcome = gl.renderer.draw_arrays(&gl.state, &vertices, primitive, elements)
        });
        outcome
    }
}

fn find(buffers: Option<&Buffers>, name: u32) -> Checked<&BufferObject> {
    buffers.and_then(|all| all.get(name)).ok_or(InvalidOperation.because("no such buffer"))
}

/// Arrays with their buffers at hand, of which `count` elements may be read.
struct Resolved<'a> {
    arrays: &'a Arrays<'a>,
    buffers: Option<&'a Buffers>,
    count: usize,
    /// The last buffer that was looked up. Most draws have only one.
    last: std::cell::Cell<Option<(u32, &'a Store)>>,
}

impl<'a> Resolved<'a> {
    #[inline]
    fn new(arrays: &'a Arrays<'a>, buffers: Option<&'a Buffers>, count: usize) -> Self {
        Self { arrays, buffers, count, last: None.into() }
    }

    #[inline]
    fn store(&self, name: u32) -> Checked<&'a Store> {
        let store = match self.last.get() {
            Some((last, store)) if last == name => store,
            _ => find(self.buffers, name)?.store()?,
        };
        self.last.set(Some((name, store)));
        Ok(store)
    }

    #[inline(always)]
    fn resolve(&self, array: &Array<'a>) -> Checked<Column<'a>> {
        let bytes = match array.source_of(self.count) {
            ArraySource::Client(bytes) => (bytes, None),
            ArraySource::Buffer { name, offset } => {
                let store = self.store(name)?;
                (store.bytes().get(offset..).unwrap_or_default(), Some(store))
            }
        };
        array.column(bytes, self.count)
    }
}

impl Vertices for Resolved<'_> {
    fn present(&self) -> Attributes {
        self.arrays.present
    }

    fn extras(&self) -> Attributes {
        self.arrays.extras
    }

    #[inline]
    fn column(&self, attribute: Attribute) -> Checked<Option<Column<'_>>> {
        self.arrays.get(attribute)?.map(|array| self.resolve(array)).transpose()
    }
}
