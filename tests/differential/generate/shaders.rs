//! Random GLSL 1.10 and 1.20, in one stage or both, over built-in state and the caller's own.
//!
//! Every expression is continuous and stays near 0..1, so that no result hangs on rounding.

use super::dice::{Dice, one_of};
use super::settings::{some, switch};
use crate::draw::{GENERIC, UNITS};
use crate::play::Stages;
use crate::script::{Call, Step};
use fixedgl::Capability::{VertexProgramPointSize, VertexProgramTwoSide};
use fixedgl::program::ShaderKind;

/// What either stage can read.
const STATE: &[&str] = &[
    "tints[0]",
    "tints[1]",
    "tints[pick]",
    "gl_ModelViewMatrix[3]",
    "gl_ModelViewMatrixInverse[0]",
    "gl_ModelViewMatrixTranspose[2]",
    "gl_ProjectionMatrixInverseTranspose[3]",
    "gl_TextureMatrix[0][3]",
    "gl_LightSource[0].diffuse",
    "gl_LightSource[pick].position",
    "vec4(gl_LightSource[0].spotDirection, gl_LightSource[0].linearAttenuation)",
    "gl_LightModel.ambient",
    "gl_Fog.color",
    "vec4(gl_Fog.density, gl_Fog.start, gl_Fog.end, gl_Point.size)",
    "vec4(gl_DepthRange.near, gl_DepthRange.far, gl_DepthRange.diff, 1.0)",
    "gl_TextureEnvColor[0]",
    "gl_ClipPlane[1]",
    "gl_EyePlaneS[0]",
];

/// What is open while materials vary, so that only some programs read it.
const MATERIALS: &[&str] = &[
    "gl_FrontMaterial.specular",
    "gl_FrontLightProduct[0].diffuse",
    "gl_BackLightModelProduct.sceneColor",
];

const OF_VERTICES: &[&str] = &[
    "gl_Color",
    "gl_Color",
    "generic",
    "generic",
    "vec4(gl_SecondaryColor.rgb, gl_FogCoord)",
    "vec4(gl_NormalMatrix * gl_Normal, 1.0)",
    "gl_MultiTexCoord0",
    "gl_MultiTexCoord1",
    "gl_ModelViewMatrix * gl_Vertex / gl_Vertex.w",
];

const OF_FRAGMENTS: &[&str] = &[
    "gl_Color",
    "gl_Color",
    "vec4(gl_SecondaryColor.rgb, 1.0)",
    "texture2D(first, gl_TexCoord[0].st)",
    "texture2DProj(first, gl_TexCoord[0])",
    "texture2D(second, gl_TexCoord[1].st, 0.5)",
    "gl_TexCoord[1]",
    "vec4(gl_FogFragCoord)",
    "vec4(gl_FragCoord.xy / 24.0, gl_FragCoord.z, 1.0)",
    "vec4(gl_FrontFacing)",
];

/// `tame` turns neither 0 nor 1 into a value half-way between two bytes.
const SHARED: &str = "
    uniform vec4 tints[2];
    uniform int pick;
    varying vec4 passed;
    vec4 tame(vec4 value) { return 0.4 + 0.58 * value / (1.0 + abs(value)); }
    vec4 layered(vec4 under, vec4 over) {
        for (int layer = 0; layer < 2; layer++) under = mix(under, over, 0.3);
        return under;
    }";

struct Writer<'a> {
    dice: &'a Dice,
    inputs: Vec<&'static str>,
    is_120: bool,
}

impl Writer<'_> {
    fn expression(&self, depth: u32) -> String {
        let dice = self.dice;
        if depth == 0 {
            return format!(
                "tame({})",
                dice.pick(if dice.one_in(3) { STATE } else { &self.inputs })
            );
        }
        let inner = || self.expression(dice.count(0..=depth - 1));
        // Only 1.20 turns an integer into a float.
        let two = if self.is_120 { "2" } else { "2.0" };
        one_of!(
            dice,
            format!("({} + {}) / {two}", inner(), inner()),
            format!("({} * {} * {two}).bgra", inner(), inner()),
            format!("max({}, {})", inner(), inner()),
            format!("layered({}, {})", inner(), inner()),
            format!("smoothstep(0.0, 1.0, {})", inner()),
            format!("vec4(mat2(0.7, 0.2, 0.1, 0.9) * ({}).xy, ({}).pq)", inner(), inner()),
        )
    }

    fn shader(&self, head: &str, statements: &[String]) -> String {
        let version = if self.is_120 { "#version 120" } else { "" };
        let body = statements.join(";\n        ");
        format!("{version}{SHARED}\n    {head}\n    void main() {{\n        {body};\n    }}")
    }

    /// It writes all that fixed function might read, and moves no vertex.
    fn vertex(&self) -> String {
        let position = self.dice.pick(&[
            "ftransform()",
            "gl_ModelViewProjectionMatrix * gl_Vertex",
            "gl_ProjectionMatrix * (gl_ModelViewMatrix * gl_Vertex)",
        ]);
        let mut statements = vec![
            format!("gl_Position = {position}"),
            "gl_ClipVertex = gl_ModelViewMatrix * gl_Vertex".into(),
            format!("gl_PointSize = {:.2}", self.dice.real(1.0..6.0)),
            format!("gl_FogFragCoord = 3.0 * ({}).x", self.expression(0)),
        ];
        let colors = ["FrontColor", "BackColor", "FrontSecondaryColor", "BackSecondaryColor"];
        statements.extend(colors.map(|name| format!("gl_{name} = {}", self.expression(1))));
        statements.push(format!("passed = {}", self.expression(2)));
        statements.extend(UNITS.map(|unit| {
            format!("gl_TexCoord[{unit}] = gl_TextureMatrix[{unit}] * gl_MultiTexCoord{unit}")
        }));
        self.shader("attribute vec4 generic;", &statements)
    }

    fn fragment(&self) -> String {
        let (dice, mut statements) =
            (self.dice, vec![format!("vec4 color = {}", self.expression(2))]);
        if dice.one_in(4) {
            // The last digits keep it off the constants that expressions often come to.
            statements.push(format!("if (color.g < {:.2}37) discard", dice.real(0.3..0.7)));
        }
        if dice.one_in(6) {
            statements.push("gl_FragDepth = 0.9 * gl_FragCoord.z".into());
        }
        statements.push(format!("{} = color", dice.pick(&["gl_FragColor", "gl_FragData[0]"])));
        self.shader("uniform sampler2D first, second;", &statements)
    }
}

pub fn reads_materials(text: &str) -> bool {
    MATERIALS.iter().any(|material| text.contains(material))
}

/// Links a program for each slot.
pub fn programs(dice: &Dice) -> Vec<Step> {
    let link = |slot: usize| {
        let [vertex, fragment] =
            dice.pick(&[[true, true], [true, true], [true, false], [false, true]]);
        let (is_120, materials) = (dice.flip(), dice.one_in(4));
        let extra = if materials { MATERIALS } else { &[] };
        let writer =
            |inputs: &[&'static str]| Writer { dice, inputs: [inputs, extra].concat(), is_120 };
        let mut sources = Vec::new();
        sources.extend(vertex.then(|| (ShaderKind::Vertex, writer(OF_VERTICES).vertex())));
        let inputs = [OF_FRAGMENTS, if vertex { &["passed"; 4] } else { &[] }].concat();
        sources.extend(fragment.then(|| (ShaderKind::Fragment, writer(&inputs).fragment())));
        let text: String = sources.iter().map(|(_, source)| format!("\n    {source}")).collect();
        let (textures, fog) = (text.contains("texture2D"), text.contains("vec4(gl_FogFragCoord)"));
        let stages = Stages { vertex, fragment, materials: reads_materials(&text), textures, fog };
        Step::from(Call::new(format!("link({slot}){text}"), move |player| {
            let sources = Vec::from_iter(sources.iter().map(|(kind, source)| (*kind, &source[..])));
            let name = player.gl.link(&sources, &[(GENERIC.1, "generic")]);
            player.programs.linked[slot] = (name, stages);
            // Mesa makes the image of an incomplete texture when it is first needed, and under the
            // pixel transfer of that moment.
            if textures && player.is_driver() {
                player.gl.use_linked(name);
                player.gl.begin(fixedgl::Primitive::Points);
                player.gl.end();
                player.gl.use_linked(0);
            }
        }))
    };
    [0, 1].map(link).into()
}

pub fn no_program() -> Call {
    Call::new("use_program(None)", |player| player.use_program(None))
}

/// Uses a program, and sets some of its uniforms.
pub fn uses(dice: &Dice) -> Vec<Step> {
    let (slot, tints) = (dice.below(2), [dice.color(), dice.color()]);
    let (count, pick, second) = (1 + dice.below(2), dice.int(0..=1), dice.int(0..=1));
    let text =
        format!("use_program({slot}); tints {:?}, pick {pick}, second {second}", &tints[..count]);
    let with_uniforms = Call::new(text, move |player| {
        player.use_program(Some(slot));
        // Shrinking may have taken the program away.
        if let name @ 1.. = player.programs.linked[slot].0 {
            player.gl.set_vectors(name, "tints", &tints[..count]);
            player.gl.set_integer(name, "pick", pick);
            player.gl.set_integer(name, "second", second);
        }
    });
    some(dice, &[with_uniforms], 2, || {
        let slot = dice.below(2);
        one_of!(
            dice,
            switch(dice, &[VertexProgramTwoSide, VertexProgramPointSize]),
            call!(vertex_attrib(GENERIC.1, dice.color())),
            Call::new(format!("use_program({slot})"), move |it| it.use_program(Some(slot))),
            if dice.flip() { no_program() } else { switch(dice, &[VertexProgramTwoSide]) },
        )
    })
}
