//! What draws from arrays have in common, whether those are the caller's, a buffer's or a mesh's.

use super::Context;
use crate::error::Checked;
use crate::geometry::{Columns, Elements, Input, Inputs, Primitive, Supply};
use crate::state::{Attribute, Attributes};

impl Context {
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
                self.count_and_fade_open(span.len());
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
