//! Texture lookups, each reduced to a call of the host's function for one sampler slot.

use super::emitter::Emitter;
use crate::builtins::{Level, Lookup};
use crate::interface::TextureLookup;
use crate::ir::Expr;

impl Emitter<'_> {
    /// The text of `lookup`, given its `arguments` and their `texts`.
    pub(super) fn lookup(
        &mut self,
        lookup: Lookup,
        arguments: &[Expr],
        mut texts: Vec<String>,
    ) -> String {
        let vectors = if lookup.level == Level::Gradients { 1..4 } else { 1..2 };
        for at in vectors {
            let (height, text) = (arguments[at].ty.size().components, &texts[at]);
            texts[at] = match height {
                _ if lookup.projects && at == 1 => format!("{}({text})", self.projection(height)),
                3 => continue,
                _ => widened(text, height),
            };
        }
        match texts[0].parse() {
            Ok(slot) => self.direct(slot, lookup.level, &texts[1..].join(", ")),
            Err(_) => format!("{}({})", self.dispatcher(lookup), texts.join(", ")),
        }
    }

    fn direct(&mut self, slot: usize, level: Level, arguments: &str) -> String {
        let function = TextureLookup { slot, level };
        self.out.lookups.insert(function);
        format!("{function}({arguments})")
    }

    /// The function that divides a coordinate of `height` by its last component.
    fn projection(&mut self, height: usize) -> String {
        let name = format!("fgl_project{height}");
        self.declare(&name, |_| {
            let (kept, last) = (&"xyz"[..height - 1], &"xyzw"[height - 1..height]);
            let divided = widened(&format!("at.{kept} / at.{last}"), height - 1);
            format!("vec3 {name}(vec{height} at) {{ return {divided}; }}")
        });
        name
    }

    /// The function for a slot that only the running shader knows. Wherever a driver finds it
    /// constant after all, as after inlining or unrolling, one branch is left.
    fn dispatcher(&mut self, Lookup { sampler, level, .. }: Lookup) -> String {
        let name = format!("fgl_{sampler}{level:?}");
        self.declare(&name, |emitter| {
            let (parameters, arguments) = match level {
                Level::Implicit => ("", "at"),
                Level::Biased | Level::Explicit => (", float level", "at, level"),
                Level::Gradients => (", vec3 across, vec3 up", "at, across, up"),
            };
            let mut text = format!("vec4 {name}(int slot, vec3 at{parameters}) {{\n");
            let slots = emitter.linked.active().flat_map(|global| {
                global.offset.samplers..global.offset.samplers + global.variable.ty.size().samplers
            });
            for slot in slots {
                if emitter.samplers[slot] == sampler {
                    text += &format!(
                        "    if (slot == {slot}) return {};\n",
                        emitter.direct(slot, level, arguments)
                    );
                }
            }
            text + "    return vec4(0.0);\n}"
        });
        name
    }
}

fn widened(text: &str, height: usize) -> String {
    format!("vec3({text}{})", ", 0.0".repeat(3 - height))
}
