//! The attribute stack.

use super::{Context, Dirty};
use crate::ErrorKind::{StackOverflow, StackUnderflow};
use crate::limits::{ATTRIB_STACK_DEPTH, TEXTURE_UNITS};
use crate::state::{AttribMask, State};
use crate::texture::{Texture, TextureParameters};
use std::sync::Arc;

/// One entry of the stack.
pub(super) struct Saved {
    mask: AttribMask,
    state: State,
    /// What each unit had bound to each target, if the mask covers that.
    textures: Option<[[SavedTexture; 4]; TEXTURE_UNITS]>,
}

type SavedTexture = (Arc<Texture>, TextureParameters);

impl Context {
    /// Saves the groups of state in `mask`.
    #[doc(alias = "glPushAttrib")]
    pub fn push_attrib(&mut self, mask: AttribMask) {
        self.command("push_attrib", move |gl| {
            let room = gl.attrib_stack.len() < ATTRIB_STACK_DEPTH;
            StackOverflow.unless(room, "the attribute stack is full")?;
            gl.state.settle_color_material();
            let with_parameters =
                |texture: &Arc<Texture>| (texture.clone(), *texture.lock().parameters());
            let textures = mask.contains(AttribMask::TEXTURE).then(|| {
                gl.textures.units.each_ref().map(|unit| unit.each_ref().map(with_parameters))
            });
            gl.attrib_stack.push(Saved { mask, state: gl.state.clone(), textures });
            Ok(())
        });
    }

    /// Restores what was last saved.
    #[doc(alias = "glPopAttrib")]
    pub fn pop_attrib(&mut self) {
        self.command("pop_attrib", |gl| {
            let Saved { mask, state, textures } = &gl
                .attrib_stack
                .pop()
                .ok_or(StackUnderflow.because("no attributes were pushed"))?;
            if mask.contains(AttribMask::COLOR_BUFFER) {
                gl.draw_buffer(state.color_buffer.draw_buffer);
            }
            if mask.contains(AttribMask::PIXEL_MODE) {
                gl.read_buffer(state.read_buffer);
            }
            gl.state.restore(state, *mask);
            for (unit, targets) in textures.iter().flatten().enumerate() {
                for (saved, parameters) in targets {
                    let bound = |gl: &Self| gl.textures.units[unit][saved.target as usize].clone();
                    // By name, so that a texture that was deleted meanwhile comes back empty.
                    if !Arc::ptr_eq(&bound(gl), saved)
                        && gl.bind_by_name(unit, saved.target, saved.name).is_err()
                    {
                        continue;
                    }
                    let texture = bound(gl);
                    if texture.lock().parameters() != parameters {
                        gl.edit_texture(&texture).set_parameters(*parameters);
                    }
                }
            }
            gl.dirty |= Dirty::RASTER | Dirty::PROGRAM | Dirty::OBJECT;
            Ok(())
        });
    }

    /// How many entries the attribute stack holds.
    pub fn attrib_depth(&self) -> usize {
        self.attrib_stack.len()
    }
}
