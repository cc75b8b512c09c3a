//! Drawing meshes and the baked parts of display lists.
//!
//! Few vertices are copied into the open batch. Many stay on the GPU, and repeats of them become
//! instances.

use super::parts::Renderer;
use super::recorder::Recorder;
use super::route::{Route, Traits};
use crate::backend::{CopyKind, Span, Stretch, VertexSource};
use crate::geometry::{Choice, Elements, Geometry, Shape, Vertices};
use crate::shader::{Details, Feed, Paint, Supply};
use crate::state::{Attribute, Attributes, State};
use crate::vocabulary::Checked;

/// Up to this many vertices, copying is always cheaper than an instance.
const TINY_VERTICES: usize = 16;
/// Copying a small geometry is cheaper than a draw call, and so goes on until
/// its repeats come to this many vertices, which are worth a few.
const COPIED_VERTICES: usize = 1536;
/// Past this many, a draw call each costs less than fetching the matrices by instance does.
const INSTANCED_VERTICES: usize = 1024;

impl Renderer {
    pub fn draw_geometry(&mut self, state: &State, geometry: &Geometry) -> Checked {
        let Geometry { topology, has_diagonals, vertex_count, .. } = *geometry;
        self.add_extras(geometry.extras());
        self.witness(state, || geometry.jobs());
        let (address, drawn) = (geometry.store.address(), self.stats.vertices);
        // Of the current attributes, an instance can have only the colour of its own.
        let inherited =
            self.inherited(geometry) - Attributes::of(&[Attribute::FACE, Attribute::PAINTER]);
        let repeated = self.streak.last == (address, drawn)
            && (inherited - Attribute::Color.into()).is_empty();
        self.streak.last = (address, drawn + vertex_count);
        self.streak.repeats = if repeated { self.streak.repeats + 1 } else { 0 };
        let copied = !geometry.assembled().is_empty()
            && (vertex_count <= TINY_VERTICES
                || self.streak.repeats * vertex_count < COPIED_VERTICES);

        match self.route(state, Traits { topology, has_diagonals, varying: geometry.present() }) {
            _ if geometry.parts == 0 => {}
            Route::Gpu(Shape::Whole(_)) if copied => self.copy_geometry(state, geometry)?,
            Route::Gpu(Shape::Whole(_)) => {
                self.draw_copy(state, geometry, Shape::default(), Details::empty(), repeated)?
            }
            Route::Gpu(shape) if vertex_count > TINY_VERTICES => {
                self.draw_copy(state, geometry, shape, Details::empty(), repeated)?
            }
            Route::Gpu(shape) => {
                self.streak.self_contained = false;
                geometry
                    .jobs()
                    .try_for_each(|job| self.draw_on_gpu(state, &job, shape, Details::empty()))?;
            }
            Route::Outline
                if self
                    .draw_outline
                    .map_or(Ok(false), |draw| draw(self, state, geometry, repeated))? => {}
            Route::Cpu | Route::Outline => {
                self.streak.self_contained = false;
                self.draw_on_cpu(state, geometry, 0..vertex_count, &mut geometry.jobs())?;
            }
        }
        self.count_draw(state, vertex_count);
        Ok(())
    }

    #[inline]
    fn copy_geometry(&mut self, state: &State, geometry: &Geometry) -> Checked {
        let count = geometry.vertex_count;
        self.prepare_stream(state, Feed::stream(geometry.topology))?;
        let (fade, Recorder { layout, object, recording, .. }) =
            (self.vertex_fade(state), &mut self.recorder);
        if fade.is_none()
            && geometry.pack(layout, &state.current, *object, recording.vertices.ahead())
        {
            recording.vertices.len += count * layout.stride;
        } else {
            self.gather(state, geometry, &Choice::Elements(Elements::Run { first: 0, count }))?;
        }
        self.recorder.commit_assembled(geometry.assembled(), count);
        self.streak.self_contained = false;
        Ok(())
    }

    pub fn expect_outlines(&mut self) {
        self.draw_outline = Some(Self::draw_outline);
    }

    /// Gives false, having drawn nothing, if the geometry has no outline to draw.
    fn draw_outline(
        &mut self,
        state: &State,
        geometry: &Geometry,
        repeated: bool,
    ) -> Checked<bool> {
        let details = (Details::of_outlines(state) - Details::OFFSET) | Details::PLANE;
        if geometry.vertex_count > TINY_VERTICES
            && let Some(outline) = geometry.outline(details.contains(Details::PAINTED))?
        {
            self.draw_copy(state, outline, Shape::default(), details, repeated)?;
            return Ok(true);
        }
        Ok(false)
    }

    /// Draws from the GPU's copy.
    fn draw_copy(
        &mut self,
        state: &State,
        geometry: &Geometry,
        shape: Shape,
        details: Details,
        repeated: bool,
    ) -> Checked {
        let topology = shape.topology(geometry.topology);
        let colored = geometry.present().contains(Attribute::Color);
        let is_single =
            geometry.vertex_count > INSTANCED_VERTICES || self.needs_loose_primitives(state);
        let (supply, paint) = match (is_single, colored) {
            (true, _) => (Supply::Single, Paint::Vertices),
            (false, true) => (Supply::Instances, Paint::Vertices),
            (false, false) => (Supply::Instances, Paint::Instance),
        };
        self.prepare(state, Feed { supply, paint, details, ..Feed::stream(topology) })?;
        let is_faded = colored && self.vertex_fade(state).is_some();
        let same_source = repeated && self.streak.self_contained && !is_faded;
        match self.recorder.growing_draw(self.streak.entries_end).filter(|_| same_source) {
            Some(last) => last.instances += 1,
            None => {
                self.recorder.close_batch();
                let source = self.point_at_copies(state, geometry, geometry.vertex_count)?;
                let span = self.assembled_copy(geometry, shape)?;
                let has_constants =
                    matches!(source, VertexSource::Arrays { constants, .. } if constants.len > 0);
                self.streak.self_contained =
                    supply == Supply::Instances && !is_faded && !has_constants;
                if supply == Supply::Single {
                    self.add_single(state, source, span);
                    return Ok(());
                }
                match self
                    .recorder
                    .growing_draw(self.streak.entries_end)
                    .filter(|last| (last.source, last.span) == (source, span))
                {
                    Some(last) => last.instances += 1,
                    None => {
                        self.place_instance(state);
                        self.recorder.add_instanced(source, span);
                        return Ok(());
                    }
                }
            }
        }
        self.place_instance(state);
        Ok(())
    }

    #[inline]
    fn place_instance(&mut self, state: &State) {
        self.place_object(state);
        self.streak.entries_end = self.recorder.recording.objects.len;
    }

    fn assembled_copy(&mut self, geometry: &Geometry, shape: Shape) -> Checked<Span> {
        let assemble = || geometry.narrow(&geometry.assemble(shape)?);
        let (buffer, bytes) =
            self.gate.enter()?.resident(&geometry.store, CopyKind::Assembled(shape), assemble)?;
        let (primitive, index_type) =
            (shape.topology(geometry.topology).into(), geometry.index_type());
        Ok(Span {
            primitive,
            stretch: Stretch::between(0, bytes / index_type.size()),
            indices: Some((index_type, Some(buffer))),
        })
    }
}
