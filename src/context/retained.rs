//! Drawing meshes and the baked parts of display lists.
//!
//! Few vertices are copied into the open batch. Many stay on the GPU, and repeats of them become
//! instances. What the driver cannot rasterise is replayed through `begin` and `end`.

use super::Context;
use crate::error::Checked;
use crate::geometry::{Feed, Geometry, Input, Mesh, Span, Supply};
use crate::state::{Attribute, saturate};
use std::sync::Arc;

/// Up to this many vertices, copying is always cheaper than an instance.
const TINY_VERTICES: usize = 16;
/// Up to this many, copying is cheaper than a draw call, and so goes on for a number of repeats
/// that is worth about as much as one.
const SMALL_VERTICES: usize = 64;
const COPIED_REPEATS: usize = 64;
/// Past this many, a draw call each costs less than fetching the matrices by instance does.
const INSTANCED_VERTICES: usize = 1024;

/// One geometry, drawn again and again with nothing else in between.
#[derive(Default)]
pub(super) struct Streak {
    /// The geometry's address, and the frame's vertex count just after it was drawn.
    last: (usize, usize),
    repeats: usize,
}

impl Context {
    /// Draws `mesh` in the current state. It is sent to the GPU once, when it is first drawn.
    pub fn draw_mesh(&mut self, mesh: &Mesh) {
        let geometry = mesh.geometry().clone();
        self.command("draw_mesh", move |gl| gl.draw_geometry(&geometry));
    }

    pub(super) fn draw_geometry(&mut self, geometry: &Arc<Geometry>) -> Checked {
        self.widen_all(geometry.wide);
        let (address, drawn) = (Arc::as_ptr(geometry).addr(), self.stats.vertices);
        let repeated = self.streak.last == (address, drawn) && self.inherits_only_color(geometry);
        let repeats = if repeated { self.streak.repeats + 1 } else { 0 };
        self.streak = Streak { last: (address, drawn + geometry.vertex_count), repeats };

        let supply = match geometry.vertex_count {
            ..=TINY_VERTICES => Supply::Streamed,
            count if count <= SMALL_VERTICES && repeats < COPIED_REPEATS => Supply::Streamed,
            count if count > INSTANCED_VERTICES => Supply::Resident,
            _ if geometry.attributes.contains(Attribute::Color) => Supply::Instanced,
            _ => Supply::Painted,
        };
        self.prepare(Feed { topology: geometry.topology, supply });
        if self.prepared.needs_software {
            let columns = geometry.columns();
            return geometry.blocks().try_for_each(|(primitive, elements)| {
                self.draw_columns(primitive, &columns, elements)
            });
        }
        let fade = self.vertex_fade();
        if fade.is_some() {
            // Each draw may have colours of its own, so none repeats the last.
            self.streak = Streak::default();
        }
        // Only packed colours are worth a faded copy.
        if supply == Supply::Streamed || fade.is_some() && geometry.has_float_colors() {
            return self.inline_geometry(geometry);
        }
        // The last draw's inputs are this one's too, unless they hold a current or faded value.
        let same_inputs = repeated && fade.is_none() && self.inherits_only_color(geometry);
        let entry = supply.is_instanced().then_some(self.prepared.needs.entry_len);
        if !entry.is_some_and(|len| same_inputs && self.recorder.add_instance(len)) {
            self.add_resident_draw(geometry, fade, entry)?;
        }
        self.count_draw(geometry.vertex_count);
        self.place_object();
        Ok(())
    }

    /// Whether the prepared shader takes nothing from the current attributes but the colour,
    /// which alone an instance can have of its own.
    #[inline]
    fn inherits_only_color(&self, geometry: &Geometry) -> bool {
        let mut own = geometry.attributes;
        own.insert(Attribute::Color);
        own.union(self.prepared.needs.layout.id.0) == own
    }

    fn inline_geometry(&mut self, geometry: &Geometry) -> Checked {
        self.prepare_stream(geometry.topology, Supply::Streamed);
        let (column, count) = (|attribute| geometry.column(attribute), geometry.vertex_count);
        self.recorder.copy_run(column, &self.state.current, 0..count)?;
        self.count_and_fade_open(count);
        self.recorder.commit_assembled(&geometry.indices, count);
        Ok(())
    }

    fn add_resident_draw(
        &mut self,
        geometry: &Arc<Geometry>,
        fade: Option<f32>,
        entry: Option<usize>,
    ) -> Checked {
        let faded = fade.map(|scale| self.faded_colors(geometry, scale)).transpose()?.flatten();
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
        let span = Span::Indices { buffer: Some(indices), first: 0, count: geometry.indices.len() };
        self.recorder.add_resident(&inputs, span, entry);
        Ok(())
    }

    /// The geometry's colours, if it has any, on the GPU with their alpha scaled.
    fn faded_colors(
        &mut self,
        geometry: &Arc<Geometry>,
        scale: f32,
    ) -> Checked<Option<glow::Buffer>> {
        let Some(colors) = geometry.packed_colors() else { return Ok(None) };
        if self.backend.faded_copy_is_busy(geometry, scale, self.recorder.submission()) {
            self.submit();
            self.prepare(self.prepared.feed);
        }
        self.backend.faded_copy(geometry, colors, scale, self.recorder.submission()).map(Some)
    }
}
