//! The routes by which vertices that are already in arrays reach the GPU.
//!
//! Few vertices are copied into the open batch. Many stay on the GPU, and repeats of them become
//! instances. What the driver cannot rasterise is replayed through `begin` and `end`.

use super::Context;
use crate::error::Checked;
use crate::geometry::{
    Columns, Elements, Feed, Geometry, Input, Inputs, Mesh, Primitive, Span, Supply,
};
use crate::state::{Attribute, Attributes, saturate};
use std::sync::Arc;

/// Up to this many vertices, geometry is copied into the batch.
const INLINE_VERTICES: usize = 64;
/// Past this many, a draw call each costs less than fetching the matrices by instance does.
const INSTANCED_VERTICES: usize = 1024;

impl Context {
    /// Draws `mesh` in the current state. It is sent to the GPU once, when it is first drawn.
    pub fn draw_mesh(&mut self, mesh: &Mesh) {
        let geometry = mesh.geometry().clone();
        self.command("draw_mesh", move |gl| gl.draw_geometry(&geometry));
    }

    pub(super) fn draw_geometry(&mut self, geometry: &Arc<Geometry>) -> Checked {
        self.widen_all(geometry.wide);
        let supply = match geometry.vertex_count {
            ..=INLINE_VERTICES => Supply::Streamed,
            count if count <= INSTANCED_VERTICES => Supply::Instanced,
            _ => Supply::Resident,
        };
        self.prepare(Feed { topology: geometry.topology, supply });
        if self.prepared.needs_software {
            let columns = geometry.columns();
            return geometry.blocks().try_for_each(|(primitive, elements)| {
                self.draw_columns(primitive, &columns, elements)
            });
        }
        // Only packed colours are worth a faded copy.
        let fade = self.vertex_fade();
        if supply == Supply::Streamed || fade.is_some() && geometry.has_float_colors() {
            self.inline_geometry(geometry)
        } else {
            self.draw_resident(geometry, fade, supply == Supply::Instanced)
        }
    }

    fn inline_geometry(&mut self, geometry: &Geometry) -> Checked {
        self.prepare_stream(geometry.topology, Supply::Streamed);
        let count = geometry.vertex_count;
        self.recorder.copy_run(
            |attribute| geometry.column(attribute),
            &self.state.current,
            0..count,
        )?;
        if let Some(scale) = self.count_draw(count) {
            self.recorder.scale_open_alpha(scale);
        }
        self.recorder.commit_assembled(&geometry.indices, count);
        Ok(())
    }

    fn draw_resident(
        &mut self,
        geometry: &Arc<Geometry>,
        fade: Option<f32>,
        instanced: bool,
    ) -> Checked {
        let faded = match (fade, geometry.packed_colors()) {
            (Some(scale), Some(colors)) => {
                if self.backend.faded_copy_is_busy(geometry, scale, self.recorder.submission()) {
                    self.submit();
                    self.prepare(self.prepared.feed);
                }
                Some(self.backend.faded_copy(
                    geometry,
                    colors,
                    scale,
                    self.recorder.submission(),
                )?)
            }
            _ => None,
        };
        let (vertices, indices) = self.backend.resident_geometry(geometry)?;
        let mut inputs = self.inputs(|_, attribute| {
            Ok(geometry.placement(attribute).map(|(offset, format)| {
                let (buffer, offset) = match faded {
                    Some(colors) if attribute == Attribute::Color => (colors, 0),
                    _ => (vertices, offset),
                };
                Input::Array { buffer, offset, stride: format.size(), format }
            }))
        })?;
        if let (Some(scale), Some(Input::Constant(color))) =
            (fade, &mut inputs.0[Attribute::Color as usize])
        {
            color.w = saturate(color.w) * scale;
        }
        self.count_draw(geometry.vertex_count);
        let span = Span::Indices { buffer: Some(indices), first: 0, count: geometry.indices.len() };
        let entry = instanced.then(|| self.prepared.needs.object.len());
        self.recorder.add_resident(&inputs, span, entry);
        self.place_object();
        Ok(())
    }

    /// Where each attribute that the shader reads comes from: an `array`, or its current value.
    pub(super) fn inputs(
        &mut self,
        mut array: impl FnMut(&mut Self, Attribute) -> Checked<Option<Input>>,
    ) -> Checked<Inputs> {
        let mut inputs = Inputs::default();
        let mut attributes = self.prepared.needs.layout.id.0;
        attributes.insert(Attribute::Position);
        for attribute in attributes.iter() {
            let current = Input::Constant(self.state.current.get(attribute));
            inputs.0[attribute as usize] = array(self, attribute)?.or(Some(current));
        }
        Ok(inputs)
    }

    /// Streams one primitive's worth of `columns`, which are known to hold all of `elements`.
    pub(super) fn draw_columns(
        &mut self,
        primitive: Primitive,
        columns: &Columns,
        elements: Elements,
    ) -> Checked {
        self.prepare_stream(primitive.topology(), Supply::Streamed);
        if self.prepared.needs_software {
            let current = self.state.current;
            self.replay_block(primitive, columns, elements);
            self.state.current = current;
            return Ok(());
        }
        let (column, current) = (|attribute| columns.get(attribute), &self.state.current);
        let span = elements.span();
        match elements {
            // Copying a vertex for each index is less work than copying all between a few far apart.
            Elements::Indexed(indices) if span.len() > 2 * indices.len() => {
                self.recorder.copy_picked(column, current, indices)?;
            }
            Elements::Indexed(indices) => {
                self.recorder.copy_run(column, current, span.clone())?;
                if let Some(scale) = self.count_draw(span.len()) {
                    self.recorder.scale_open_alpha(scale);
                }
                self.recorder.commit_indexed(primitive, indices);
                return Ok(());
            }
            Elements::Run { .. } => self.recorder.copy_run(column, current, span)?,
        }
        self.commit_block(primitive);
        Ok(())
    }

    pub(super) fn replay_block(
        &mut self,
        primitive: Primitive,
        columns: &Columns,
        elements: Elements,
    ) {
        self.begin(primitive);
        elements.iter().for_each(|index| self.replay_element(columns, index));
        self.end();
    }

    pub(super) fn replay_element(&mut self, columns: &Columns, index: usize) {
        // The position is the first attribute, but it adds the vertex, so it must go last.
        let is_position = |attribute: &Attribute| *attribute == Attribute::Position;
        let present = columns.present().iter();
        for attribute in
            present.clone().filter(|at| !is_position(at)).chain(present.filter(is_position))
        {
            if let Some(column) = columns.get(attribute) {
                self.attribute(attribute, column.read(index));
            }
        }
    }

    #[inline]
    pub(super) fn widen_all(&mut self, attributes: Attributes) {
        if self.wide.union(attributes) != self.wide {
            attributes.iter().for_each(|attribute| self.widen(attribute));
        }
    }
}
