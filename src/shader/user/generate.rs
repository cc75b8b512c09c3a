//! The names that the templates in `shaders/user/` use.

use super::fitting::{Fitting, InPalette, driver_unit};
use super::uniforms::{in_block, slot_id, unwritten};
use crate::shader::block::Declarations;
use crate::shader::feed::Details;
use crate::shader::generate::{ShaderSource, generate_with};
use crate::shader::generate_stage::{
    name_borders, name_coordinates, name_implicit_level, name_sampling,
};
use crate::shader::key::ShaderKey;
use crate::shader::template::Scope;
use crate::shader::uniforms::attribute_name;
use crate::state::{Attribute, State};
use crate::vocabulary::{Features, set_bits};
use fixedgl_glsl::{BuiltIn, Image, Level, Stage, TextureLookup, Translation};

const CARRIED: &str = include_str!("../../../shaders/user/carried.glsl");
const HEAD: &str = include_str!("../../../shaders/user/head.glsl");
const VERTEX: &str = include_str!("../../../shaders/user/vertex.glsl");
const FRAGMENT: &str = include_str!("../../../shaders/user/fragment.glsl");

impl Fitting<'_> {
    pub fn source(self, key: &ShaderKey, features: &Features) -> ShaderSource {
        let [vertex, fragment] = [Stage::Vertex, Stage::Fragment].map(|stage| {
            move |scope: &mut Scope, block: &mut Declarations| {
                self.add(stage, key, features, scope, block)
            }
        });
        generate_with(key, &self.needs(key), features, [&vertex, &fragment])
    }

    fn add(
        self,
        stage: Stage,
        key: &ShaderKey,
        features: &Features,
        scope: &mut Scope,
        block: &mut Declarations,
    ) -> String {
        self.name_carried(scope, stage, key);
        let Some(shader) = self.translation(stage, key) else {
            // A fragment shader's inputs must be declared, even where no vertex shader runs.
            let idle = self.executable.linked.vertex.as_ref().filter(|_| stage == Stage::Vertex);
            let mut head = idle.map(|vertex| vertex.varyings.clone()).unwrap_or_default();
            scope.render(CARRIED, &mut head);
            return head;
        };
        self.list_named(block, stage, key, &State::default());
        name_rows(scope, block, stage, shader);
        self.name_lookups(scope, stage, shader);
        let (mut head, mut main) = (String::new(), String::new());
        match stage {
            Stage::Vertex => {
                self.name_vertex(scope, key, features, shader).render(VERTEX, &mut main)
            }
            Stage::Fragment => name_fragment(scope, key, shader).render(FRAGMENT, &mut main),
        }
        scope.render(CARRIED, &mut head);
        scope.text("user_main", main.trim_end()).render(HEAD, &mut head);
        head + &shader.varyings + &shader.text + "\n"
    }

    fn name_carried(self, scope: &mut Scope, stage: Stage, key: &ShaderKey) {
        scope.flag("in_vertex", stage == Stage::Vertex);
        scope.list("carried", self.carried(key).iter().enumerate(), |scope, (index, row)| {
            let within = |stage| {
                self.translation(stage, key)
                    .filter(|it| it.rows.contains(row))
                    .map(|it| row - it.rows.start)
            };
            scope
                .text("index", index)
                .text("row", within(stage).map(|row| row.to_string()).unwrap_or_default())
                .flag("passed_on", within(Stage::Fragment).is_some());
        });
    }

    fn name_lookups(self, scope: &mut Scope, stage: Stage, shader: &Translation) {
        let slots = self.slots_of(shader);
        name_borders(scope, slots.clone().map(|(_, slot)| &slot.key));
        scope.list("samplers", slots, |scope, (at, slot)| {
            name_sampling(scope.text("unit", driver_unit(at)), &slot.key);
        });
        let name = |scope: &mut Scope, lookup: &TextureLookup| {
            scope.text("function", lookup).text(
                "parameters",
                match lookup.level {
                    Level::Implicit => "",
                    Level::Biased | Level::Explicit => ", float level",
                    Level::Gradients => ", vec3 across, vec3 up",
                },
            );
        };
        scope.list(
            "blank_lookups",
            shader.lookups.iter().filter(|it| self.slots[it.slot].is_none()),
            name,
        );
        let complete =
            shader.lookups.iter().filter_map(|it| Some((it, self.slots[it.slot].as_ref()?)));
        scope.list("lookups", complete, |scope, (lookup, slot)| {
            let id = slot_id(stage, lookup.slot);
            name(scope.text("unit", driver_unit(lookup.slot)).text("id", id), lookup);
            name_sampling(scope, &slot.key);
            let image = self.executable.linked.samplers[lookup.slot].image;
            name_level(
                scope,
                stage,
                lookup.level,
                image,
                slot.key.biased.then(|| format!("bias{id}.x")),
            );
        });
    }

    fn name_vertex<'s>(
        self,
        scope: &'s mut Scope,
        key: &ShaderKey,
        features: &Features,
        shader: &Translation,
    ) -> &'s Scope {
        let missing = unwritten(shader, key);
        let or = |variable: BuiltIn, otherwise: &str| match shader.writes(variable) {
            0 => otherwise.to_owned(),
            _ => variable.to_string(),
        };
        let front = or(BuiltIn::FrontColor, &format!("current{}", Attribute::Color as usize));
        let secondary = or(BuiltIn::FrontSecondaryColor, "vec4(0.0)");
        if key.user.point_size {
            scope.text("given_size", BuiltIn::PointSize).flag("bounded_size", false);
        }
        scope
            .list("inputs", &self.executable.inputs, |scope, (variable, shape, first)| {
                let column = |attribute| {
                    let name = if attribute == Attribute::Position {
                        "position"
                    } else {
                        attribute_name(attribute)
                    };
                    format!("{name}.{}", &"xyzw"[..shape.height])
                };
                let columns: Vec<_> = first.and_following(shape.columns).map(column).collect();
                scope
                    .text("variable", variable)
                    .text("value", format!("{shape}({})", columns.join(", ")));
            })
            .list("coords", key.stages.iter(), |scope, (unit, stage)| {
                name_coordinates(scope.text("unit", unit), unit, stage, features.quirks);
                scope.text(
                    "value",
                    match Attribute::of_unit(unit) {
                        attribute if missing.contains(attribute) => {
                            format!("current{}", attribute as usize)
                        }
                        _ => format!("{}[{unit}]", BuiltIn::TexCoord),
                    },
                );
            })
            .text("place", or(BuiltIn::Position, "vec4(0.0)"))
            .text("back_color", or(BuiltIn::BackColor, &front))
            .text("back_secondary", or(BuiltIn::BackSecondaryColor, &secondary))
            .text("front_color", front)
            .text("front_secondary", secondary)
            .text("fog_coord", or(BuiltIn::FogFragCoord, "0.0"))
            // GL leaves clipping undefined without `gl_ClipVertex`, and this is what Mesa does.
            .text("clip_vertex", or(BuiltIn::ClipVertex, "gl_Position"))
    }
}

fn name_rows(scope: &mut Scope, block: &mut Declarations, stage: Stage, shader: &Translation) {
    let (rows, mut len, mut sources) = (format!("{stage}_rows"), shader.rows.len(), Vec::new());
    for (index, &(uniform, count)) in shader.state.iter().enumerate() {
        let in_palette = in_block(stage, shader)
            .all(|it| it.0 != uniform)
            .then(|| InPalette::of(uniform))
            .flatten();
        sources.push((index, count, len, in_palette));
        len += if in_palette.is_some() { 0 } else { count };
    }
    block.array(&rows, len);
    scope.text("rows", rows).flag("own_rows", !shader.rows.is_empty());
    scope.list("states", sources, |scope, (index, count, start, in_palette)| {
        let column = |row: usize| match in_palette {
            Some(InPalette::ToClip) => format!("to_clip[{row}]"),
            Some(InPalette::ToEye) => format!("to_eye[{row}]"),
            Some(InPalette::Normals) => format!("vec4(normal_matrix[{row}], 0.0)"),
            _ => format!("texture_matrix{}[{}]", row / 4, row % 4),
        };
        let columns: Vec<_> = (0..count).filter(|_| in_palette.is_some()).map(column).collect();
        scope
            .text("index", index)
            .text("count", count)
            .text("start", start)
            .text("columns", columns.join(", "));
    });
}

fn name_level(scope: &mut Scope, stage: Stage, level: Level, image: Image, bias: Option<String>) {
    let given = (level != Level::Implicit).then(|| "level".to_owned());
    let sum = given.into_iter().chain(bias.clone()).collect::<Vec<_>>().join(" + ");
    match (level, stage) {
        (Level::Implicit | Level::Biased, Stage::Fragment) => name_implicit_level(scope, &sum),
        (Level::Gradients, _) => {
            let part = if matches!(image, Image::Volume | Image::Cube) { "" } else { ".xy" };
            let scale = bias.map(|bias| format!(" * exp2({bias})")).unwrap_or_default();
            scope
                .text("fetch", "textureGrad")
                .text("level", format!(", across{part}{scale}, up{part}{scale}"))
                .text("lod", format!("lod_of(border, across{scale}, up{scale})"));
        }
        _ => {
            let lod = if sum.is_empty() { "0.0" } else { &sum };
            scope.text("fetch", "textureLod").text("level", format!(", {lod}")).text("lod", lod);
        }
    }
}

fn name_fragment<'s>(scope: &'s mut Scope, key: &ShaderKey, shader: &Translation) -> &'s Scope {
    let reads = |variable| shader.uses(variable) != 0;
    let data = shader.writes(BuiltIn::FragData);
    scope
        .flag("reads_color", reads(BuiltIn::Color))
        .flag("reads_secondary", reads(BuiltIn::SecondaryColor))
        .flag("reads_place", reads(BuiltIn::FragCoord))
        .flag("reads_facing", reads(BuiltIn::FrontFacing))
        .text(
            "front_facing",
            if key.details.contains(Details::BACK) { "false" } else { "gl_FrontFacing" },
        )
        .flag("reads_point", reads(BuiltIn::PointCoord))
        .flag("writes_depth", shader.writes(BuiltIn::FragDepth) != 0)
        .list("coords", set_bits(shader.uses(BuiltIn::TexCoord).into()), |scope, unit| {
            scope
                .text("unit", unit)
                .flag("sprite", key.stages.get(unit).is_some_and(|it| it.coords.sprite));
        })
        .list("outputs", 0..=key.more_outputs, |scope, index| {
            // Front and back are one draw buffer, though they take two outputs.
            let is_own = index > 0 && data >> index & 1 != 0;
            scope.text("index", index).text(
                "value",
                if is_own { format!("{}[{index}]", BuiltIn::FragData) } else { "color".into() },
            );
        })
        .text(
            "result",
            match (shader.writes(BuiltIn::FragColor), data & 1) {
                (0, 0) => "vec4(0.0)".into(),
                (0, _) => format!("{}[0]", BuiltIn::FragData),
                _ => BuiltIn::FragColor.to_string(),
            },
        )
}
