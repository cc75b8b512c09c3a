//! The attribute stack.

use super::layer::{AttribStack, Context, Saved};
use crate::renderer::Dirty;
use crate::state::{AttribMask, State};
use crate::vocabulary::ErrorKind::{StackOverflow, StackUnderflow};
use crate::vocabulary::limits::ATTRIB_STACK_DEPTH;
use crate::vocabulary::{Checked, GlEnum, TextureTarget};
use std::sync::Arc;

impl Context {
    /// Saves the groups of state in `mask`.
    #[doc(alias = "glPushAttrib")]
    #[track_caller]
    pub fn push_attrib(&mut self, mask: AttribMask) {
        self.command("push_attrib", move |gl| {
            StackOverflow.unless(
                gl.attrib_stack.depth < ATTRIB_STACK_DEPTH,
                "the attribute stack is full",
            )?;
            let AttribStack { entries, depth } = &mut gl.attrib_stack;
            if entries.len() == *depth {
                entries.push(Saved { mask, state: State::default(), textures: Vec::new() });
            }
            let saved = &mut entries[std::mem::replace(depth, *depth + 1)];
            (saved.mask, saved.state.framebuffers) = (mask, gl.state.framebuffers);
            saved.state.copy_groups(&gl.state, mask);
            if mask.contains(AttribMask::LIGHTING) {
                gl.state.settle_color_material();
                saved.state.current.copy_from(&gl.state.current, true);
            }
            if mask.contains(AttribMask::TEXTURE) {
                // One more unit, which stands for all those that have only the default textures.
                let bound = gl.renderer.textures.units.iter().take(gl.units_in_use + 1).flatten();
                saved
                    .textures
                    .extend(bound.map(|texture| (texture.clone(), texture.lock().parameters)));
            }
            Ok(())
        });
    }

    /// Restores what was last saved.
    #[doc(alias = "glPopAttrib")]
    #[track_caller]
    pub fn pop_attrib(&mut self) {
        self.command("pop_attrib", |gl| {
            StackUnderflow.unless(gl.attrib_stack.depth > 0, "no attributes were pushed")?;
            let mut stack = std::mem::take(&mut gl.attrib_stack);
            stack.depth -= 1;
            let outcome = gl.restore(&mut stack.entries[stack.depth]);
            gl.attrib_stack = stack;
            outcome
        });
        self.forget_list_attributes();
    }

    fn restore(&mut self, Saved { mask, state, textures }: &mut Saved) -> Checked {
        let chosen = self.restore_buffer_choices(state, *mask);
        self.note("pop_attrib", chosen);
        self.settle_color_material();
        self.state.copy_groups(state, *mask);
        if mask.intersects(AttribMask::COLOR_BUFFER | AttribMask::PIXEL_MODE) {
            self.show_buffer_choices();
        }
        self.renderer.touch(changed_by(*mask));
        if mask.contains(AttribMask::TEXTURE) {
            for unit in textures.len() / TextureTarget::COUNT..self.units_in_use {
                TextureTarget::ALL
                    .iter()
                    .try_for_each(|&target| self.bind_by_name(unit, target, 0))?;
            }
        }
        for (at, (saved, parameters)) in textures.drain(..).enumerate() {
            let (unit, target) = (at / TextureTarget::COUNT, saved.target as usize);
            let texture = match Arc::ptr_eq(&self.renderer.textures.units[unit][target], &saved) {
                true => saved,
                // By name, so that a texture that was deleted meanwhile comes back empty.
                false if self.bind_by_name(unit, saved.target, saved.name).is_ok() => {
                    self.renderer.textures.units[unit][target].clone()
                }
                false => continue,
            };
            if texture.lock().parameters != parameters {
                self.renderer.edit_texture(&texture)?.edit().parameters = parameters;
            }
        }
        Ok(())
    }

    /// How many entries the attribute stack holds.
    pub fn attrib_depth(&self) -> usize {
        self.attrib_stack.depth
    }
}

/// What restoring the groups in `mask` may change, beside capabilities.
fn changed_by(mask: AttribMask) -> Dirty {
    let unseen = AttribMask::CURRENT
        | AttribMask::ENABLE
        | AttribMask::HINT
        | AttribMask::LIST
        | AttribMask::EVAL;
    match mask.difference(unseen) {
        AttribMask::LIGHTING => Dirty::PROGRAM | Dirty::OBJECT,
        rest if rest.is_empty() => Dirty::empty(),
        _ => Dirty::all(),
    }
}
