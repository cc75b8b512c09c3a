//! What a caller's shader adds to the uniform block of its stage: some uniforms by name, and then
//! an array with the rows of its own uniforms and of the built-in ones.

use super::built_ins;
use super::fitting::{Fitting, InPalette, Slot, driver_unit};
use crate::shader::block::Block;
use crate::shader::key::ShaderKey;
use crate::shader::uniforms::list_sampler;
use crate::state::{Attribute, Attributes, State};
use crate::vocabulary::limits::IMAGE_UNITS;
use fixedgl_glsl::{BuiltIn, Stage, State as BuiltInUniform, Translation};
use glam::Vec4;

/// What the names of a slot's uniforms end in. The two blocks cannot share a name.
pub(super) fn slot_id(stage: Stage, slot: usize) -> usize {
    driver_unit(slot) + if stage == Stage::Vertex { IMAGE_UNITS } else { 0 }
}

/// The built-in uniforms that `stage` reads from its block, each with its count of rows.
pub(super) fn in_block(
    stage: Stage,
    shader: &Translation,
) -> impl Iterator<Item = (BuiltInUniform, usize)> {
    shader
        .state
        .iter()
        .copied()
        .filter(move |it| stage == Stage::Fragment || InPalette::of(it.0).is_none())
}

/// What the fragment stage reads and `vertex` does not write. As in Mesa, it gets the current value.
pub(super) fn unwritten(vertex: &Translation, key: &ShaderKey) -> Attributes {
    let mut missing = Attributes::NONE;
    missing.insert_if(
        key.reads_primary() && vertex.writes(BuiltIn::FrontColor) == 0,
        Attribute::Color,
    );
    for (unit, _) in key.stages.iter().filter(|(_, stage)| !stage.coords.sprite) {
        missing
            .insert_if(vertex.writes(BuiltIn::TexCoord) >> unit & 1 == 0, Attribute::of_unit(unit));
    }
    missing
}

impl<'a> Fitting<'a> {
    /// The slots with complete textures that `shader` looks up in.
    pub(super) fn slots_of(
        self,
        shader: &'a Translation,
    ) -> impl Iterator<Item = (usize, &'a Slot)> + Clone {
        let mut last = None;
        let slots =
            shader.lookups.iter().map(|it| it.slot).filter(move |&it| last.replace(it) != Some(it));
        slots.filter_map(|slot| Some((slot, self.slots[slot].as_ref()?)))
    }

    pub(super) fn list_named(
        self,
        block: &mut impl Block,
        stage: Stage,
        key: &ShaderKey,
        state: &State,
    ) {
        let Some(shader) = self.translation(stage, key) else { return };
        for (slot, Slot { unit, sampling, key, .. }) in self.slots_of(shader) {
            list_sampler(
                block,
                slot_id(stage, slot),
                key,
                Some(sampling),
                state.units[*unit].env.lod_bias,
            );
        }
        if stage == Stage::Vertex {
            let [near, far] = state.viewport.depth_range;
            block.vec4("depth_sign", Vec4::splat(if near > far { -1.0 } else { 1.0 }));
            for attribute in unwritten(shader, key).iter() {
                block.put(("current", Some(attribute as usize)), [state.current.get(attribute)]);
            }
        }
    }

    /// Appends the values of the vertex stage, or else of the fragment stage.
    pub fn list(self, block: &mut Vec<Vec4>, stage: Stage, key: &ShaderKey, state: &State) {
        let Some(shader) = self.translation(stage, key) else { return };
        self.list_named(block, stage, key, state);
        let (start, rows) = (block.len(), &self.values.rows[shader.rows.clone()]);
        block.extend(rows.iter().map(|&row| bytemuck::cast::<_, Vec4>(row)));
        for row in self.carried(key).iter().filter(|row| shader.rows.contains(row)) {
            block[start + row - shader.rows.start] = Vec4::ZERO;
        }
        in_block(stage, shader)
            .for_each(|(uniform, len)| built_ins::list(block, uniform, len, state));
    }

    /// Whether the blocks hold something that changes unannounced, and must be listed for each draw.
    pub fn is_volatile(self, key: &ShaderKey) -> bool {
        [Stage::Vertex, Stage::Fragment].into_iter().any(|stage| {
            self.translation(stage, key).is_some_and(|shader| {
                in_block(stage, shader).any(|(uniform, _)| built_ins::is_volatile(uniform))
                    || stage == Stage::Vertex && !unwritten(shader, key).is_empty()
            })
        })
    }
}
