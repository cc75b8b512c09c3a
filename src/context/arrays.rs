//! Drawing from client arrays, buffer objects and meshes.

use super::layer::{Context, Phase};
use super::names::Names;
use crate::geometry::{
    Array, ArraySource, Arrays, BufferObject, Column, Elements, IndexType, Indices, Job, Mesh,
    Primitive, Store, Vertices,
};
use crate::state::{Attribute, Attributes};
use crate::vocabulary::ErrorKind::{InvalidOperation, OutOfMemory};
use crate::vocabulary::limits::VERTICES_PER_DRAW;
use crate::vocabulary::{Checked, lock};
use std::cell::Cell;
use std::ops::Range;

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
    #[doc(alias = "glDrawArrays")]
    #[track_caller]
    pub fn draw_arrays(
        &mut self,
        primitive: Primitive,
        arrays: &Arrays,
        first: usize,
        count: usize,
    ) {
        self.draw_from(
            "draw_arrays",
            primitive,
            arrays,
            Named::Given(Elements::Run { first, count }),
        );
    }

    /// Draws the vertices of `arrays` that `indices` name: a slice of `u8`, `u16` or `u32`.
    #[doc(alias("glDrawElements", "glDrawRangeElements"))]
    #[track_caller]
    pub fn draw_elements<'a>(
        &mut self,
        primitive: Primitive,
        arrays: &Arrays,
        indices: impl Into<Indices<'a>>,
    ) {
        self.draw_from(
            "draw_elements",
            primitive,
            arrays,
            Named::Given(Elements::Indexed(indices.into())),
        );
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
        self.draw_from(
            "draw_elements",
            primitive,
            arrays,
            Named::InBuffer { buffer, offset, index_type, count },
        );
    }

    /// [`draw_arrays`](Self::draw_arrays) for each of several `runs` of vertices, but quicker.
    #[doc(alias = "glMultiDrawArrays")]
    #[track_caller]
    pub fn multi_draw_arrays(
        &mut self,
        primitive: Primitive,
        arrays: &Arrays,
        runs: impl Iterator<Item = Range<usize>> + Clone,
    ) {
        let named =
            |run: Range<usize>| Named::Given(Elements::Run { first: run.start, count: run.len() });
        self.draw_each("multi_draw_arrays", primitive, arrays, runs.map(named));
    }

    /// [`draw_buffered_elements`](Self::draw_buffered_elements) for each offset and count among
    /// `runs`, but quicker.
    #[doc(alias = "glMultiDrawElements")]
    #[track_caller]
    pub fn multi_draw_buffered_elements(
        &mut self,
        primitive: Primitive,
        arrays: &Arrays,
        buffer: u32,
        index_type: IndexType,
        runs: impl Iterator<Item = (usize, usize)> + Clone,
    ) {
        let named = |(offset, count)| Named::InBuffer { buffer, offset, index_type, count };
        self.draw_each("multi_draw_elements", primitive, arrays, runs.map(named));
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

    #[cfg_attr(not(target_family = "wasm"), inline)]
    #[track_caller]
    fn draw_from(
        &mut self,
        call: &'static str,
        primitive: Primitive,
        arrays: &Arrays,
        named: Named,
    ) {
        let needs_buffers = arrays.uses_buffers || matches!(named, Named::InBuffer { .. });
        if self.must_divert(arrays) {
            return self.with_buffers(call, needs_buffers, |gl, buffers| {
                let elements = named.elements(buffers)?;
                let vertices = Resolved::new(arrays, buffers, elements.span().end);
                gl.divert_draw(arrays, &Job::whole(&vertices, primitive, elements))
            });
        }
        let locked = needs_buffers.then(|| lock(&self.shared.buffers));
        let outcome = named.elements(locked.as_deref()).and_then(|elements| {
            let vertices = Resolved::new(arrays, locked.as_deref(), elements.span().end);
            let job = &Job::whole(&vertices, primitive, elements);
            let buffers = locked.as_deref().filter(|_| arrays.uses_buffers);
            match buffers.and_then(|all| Some((self.shared.draw_buffered.get()?, all.edition))) {
                _ if elements.len() == 0 => Ok(()),
                Some((draw, edition)) => {
                    draw(&mut self.renderer, &self.state, job, arrays, edition)
                }
                None => self.renderer.draw_arrays(&self.state, job),
            }
        });
        drop(locked);
        self.note(call, outcome);
    }

    #[track_caller]
    fn draw_each<'a>(
        &mut self,
        call: &'static str,
        primitive: Primitive,
        arrays: &Arrays,
        all: impl Iterator<Item = Named<'a>> + Clone,
    ) {
        if self.must_divert(arrays) {
            return all.for_each(|named| self.draw_from(call, primitive, arrays, named));
        }
        self.with_buffers(call, true, |gl, buffers| {
            let all = all.map(|named| named.elements(buffers));
            let end = all.clone().try_fold(0, |end, elements| Ok(elements?.span().end.max(end)))?;
            let vertices = &Resolved::new(arrays, buffers, end);
            let jobs = all.flatten().map(|elements| Job::whole(vertices, primitive, elements));
            if end == 0 {
                Ok(())
            } else {
                gl.renderer.draw_joined(&gl.state, vertices, primitive, jobs)
            }
        });
    }

    /// Whether a draw has no positions, goes into a list, or is out of place.
    #[inline]
    fn must_divert(&self, arrays: &Arrays) -> bool {
        !self.phase.is_empty() || !arrays.present.contains(Attribute::Position)
    }

    #[cold]
    #[track_caller]
    fn divert_draw(
        &mut self,
        arrays: &Arrays,
        job @ &Job { vertices, primitive, elements, .. }: &Job,
    ) -> Checked {
        #[cfg(feature = "shaders")]
        if elements.len() > 0 && self.phase.is_empty() {
            return self.renderer.draw_unplaced(&mut self.state, job);
        }
        let drawable = arrays.present.contains(Attribute::Position) && elements.len() > 0;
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
        self.also_execute(|gl| outcome = gl.renderer.draw_arrays(&gl.state, job));
        outcome
    }
}

/// How a caller names the vertices of a draw.
#[derive(Clone, Copy)]
enum Named<'a> {
    Given(Elements<'a>),
    InBuffer { buffer: u32, offset: usize, index_type: IndexType, count: usize },
}

impl<'a> Named<'a> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))] // A page counts its bytes.
    fn elements(self, buffers: Option<&'a Buffers>) -> Checked<Elements<'a>> {
        let elements = match self {
            Self::Given(elements) => elements,
            Self::InBuffer { buffer, offset, index_type, count } => {
                Elements::Indexed(find(buffers, buffer)?.indices(offset, count, index_type)?)
            }
        };
        OutOfMemory.unless(elements.len() <= VERTICES_PER_DRAW, "too many vertices in one draw")?;
        let is_short = elements.span().end < u32::MAX as usize;
        InvalidOperation.unless(is_short, "no array is long enough for the vertices named")?;
        Ok(elements)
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
    last: Cell<Option<(u32, &'a Store)>>,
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
