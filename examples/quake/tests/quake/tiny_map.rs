//! Writes a small but complete Quake map: a row of square panels that face the player.

use fixedgl::glam::{Vec3, vec3};

use super::Level;
use super::level::bsp::{GAMMA, Map, Palette};

const RED: u8 = 1;
const GREEN: u8 = 2;
const BLUE: u8 = 3;
const WHITE: u8 = 4;
const NO_STYLE: u8 = 255;
/// Half of full brightness.
const LUXEL: u8 = 64;
const LUXELS_IN_A_PANEL: usize = 9;

/// Each texture's name, and the colours of its left and right halves. A number past them is missing.
const TEXTURES: [(&str, [u8; 2]); 6] = [
    ("wall", [WHITE; 2]),
    ("+0Blink", [RED; 2]),
    ("+1BLINK", [GREEN; 2]),
    ("*water", [BLUE; 2]),
    ("sky1", [0, GREEN]),
    ("{grate", [RED, 255]),
];

#[derive(Clone, Copy)]
pub struct Panel {
    pub center: Vec3,
    texture: i32,
    style: u8,
}

const fn panel(y: f32, z: f32, texture: i32, style: u8) -> Panel {
    Panel { center: vec3(128.0, y, z), texture, style }
}

pub const WALL: Panel = panel(96.0, 0.0, 0, 0);
pub const ANIMATED: Panel = panel(64.0, 0.0, 1, 0);
pub const WATER: Panel = panel(32.0, 0.0, 3, NO_STYLE);
pub const SKY: Panel = panel(0.0, 64.0, 4, NO_STYLE);
pub const FENCE: Panel = panel(-16.0, 0.0, 5, 0);
pub const UNTEXTURED: Panel = panel(-64.0, 0.0, 6, 0);
pub const STROBE: Panel = panel(-96.0, 0.0, 0, 4);
pub const SWITCHED_OFF: Panel = panel(96.0, -64.0, 0, 32);
pub const UNLIT: Panel = panel(64.0, -64.0, 0, NO_STYLE);
/// In a second leaf, which the first is said not to see.
pub const BEYOND: Panel = Panel { center: vec3(320.0, -160.0, 160.0), ..WALL };
/// The second model, which its entity raises by 64 units.
pub const LIFT: Panel = panel(64.0, 0.0, 0, 0);
/// The third model, which only a trigger uses.
pub const TRIGGER: Panel = panel(-64.0, -64.0, 0, 0);
const PANELS: [Panel; 12] = [
    WALL,
    ANIMATED,
    WATER,
    SKY,
    FENCE,
    UNTEXTURED,
    STROBE,
    SWITCHED_OFF,
    UNLIT,
    BEYOND,
    LIFT,
    TRIGGER,
];
const IN_FIRST_LEAF: i32 = 9;

const ENTITIES: &str = r#"{
"classname" "worldspawn"
"message" "Tiny {map}"
}
{ "classname" "info_player_start" "origin" "0 0 -22" "angle" "0" }
{ "classname" "light" "style" "32" "spawnflags" "1" }
{ "classname" "monster_dog" "origin" "128 0 0" }
{ "classname" "func_wall" "model" "*1" "origin" "0 0 64" }
{ "classname" "trigger_once" "model" "*2" }
"#;

#[derive(Clone, Copy)]
pub struct TinyMap {
    pub bsp2: bool,
    pub lit: bool,
    pub vised: bool,
    /// Whether the water is the border between the two leaves.
    pub flooded: bool,
    pub entities: &'static str,
}

impl Default for TinyMap {
    fn default() -> Self {
        Self { bsp2: false, lit: true, vised: true, flooded: false, entities: ENTITIES }
    }
}

/// A lump in the writing.
#[derive(Clone)]
struct Lump {
    bytes: Vec<u8>,
    bsp2: bool,
}

impl Lump {
    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend(bytes);
        self
    }

    fn longs(&mut self, numbers: &[i32]) -> &mut Self {
        self.bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        self
    }

    fn floats(&mut self, numbers: &[f32]) -> &mut Self {
        self.bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        self
    }

    /// Fields of 16 bits that BSP2 widens to 32.
    fn shorts(&mut self, numbers: &[i32]) -> &mut Self {
        let width = if self.bsp2 { 4 } else { 2 };
        self.bytes
            .extend(numbers.iter().flat_map(|number| number.to_le_bytes().into_iter().take(width)));
        self
    }
}

impl TinyMap {
    pub fn palette() -> Vec<u8> {
        let mut colors = [[0; 3]; 256];
        colors[usize::from(RED)..=usize::from(WHITE)].copy_from_slice(&[
            [255, 0, 0],
            [0, 255, 0],
            [0, 0, 255],
            [255; 3],
        ]);
        colors.concat()
    }

    /// Light of one colour, for a `.lit` file.
    pub fn colored_light(color: [u8; 3]) -> Vec<u8> {
        [b"QLIT\x01\0\0\0", &color.repeat(LUXELS_IN_A_PANEL * PANELS.len())[..]].concat()
    }

    pub fn level(self) -> Level {
        Map::parse(&self.bytes())
            .unwrap()
            .into_level(&Palette::parse(&Self::palette(), GAMMA).unwrap())
            .unwrap()
    }

    pub fn bytes(self) -> Vec<u8> {
        let empty = Lump { bytes: Vec::new(), bsp2: self.bsp2 };
        let mut lumps = [(); 15].map(|()| empty.clone());
        let [
            entities,
            planes,
            textures,
            vertices,
            vis,
            nodes,
            infos,
            faces,
            light,
            _,
            leaves,
            marks,
            edges,
            face_edges,
            models,
        ] = &mut lumps;

        entities.bytes(self.entities.as_bytes()).bytes(&[0]);
        write_textures(textures);
        // Edge 0 is never used, as its number could not be negated.
        edges.shorts(&[0, 0]);
        for (number, Panel { center, texture, style }) in (0..).zip(PANELS) {
            planes.floats(&[1.0, 0.0, 0.0, center.x]).longs(&[0]);
            infos.floats(&[0.0, -1.0, 0.0, 0.0, 0.0, 0.0, -1.0, 0.0]).longs(&[texture, 0]);
            for (corner, [y, z]) in
                (0..).zip([[16.0, 16.0], [-16.0, 16.0], [-16.0, -16.0], [16.0, -16.0]])
            {
                vertices.floats(&[center.x, center.y + y, center.z + z]);
                let (from, to, edge) =
                    (number * 4 + corner, number * 4 + (corner + 1) % 4, number * 4 + corner + 1);
                let is_reversed = corner == 2;
                edges.shorts(&if is_reversed { [to, from] } else { [from, to] });
                face_edges.longs(&[if is_reversed { -edge } else { edge }]);
            }
            let first_luxel =
                if self.lit && style != NO_STYLE { light.bytes.len() as i32 } else { -1 };
            faces.shorts(&[number, 1]).longs(&[number * 4]).shorts(&[4, number]);
            faces.bytes(&[style, NO_STYLE, NO_STYLE, NO_STYLE]).longs(&[first_luxel]);
            light
                .bytes(&[LUXEL; LUXELS_IN_A_PANEL][..if self.lit { LUXELS_IN_A_PANEL } else { 0 }]);
            marks.shorts(&[number]);
        }

        planes
            .floats(&[1.0, 0.0, 0.0, if self.flooded { WATER.center.x } else { 256.0 }])
            .longs(&[0]);
        nodes.longs(&[PANELS.len() as i32]).shorts(&[!2, !1]).shorts(&[0; 8]);
        vis.bytes(if self.vised { &[0b01, 0b10] } else { &[] });
        for [contents, bits, first, count] in
            [[-2, -1, 0, 0], [-1, 0, 0, IN_FIRST_LEAF], [-1, 1, IN_FIRST_LEAF, 1]]
        {
            leaves.longs(&[contents, bits]).shorts(&[0; 6]).shorts(&[first, count]).bytes(&[0; 4]);
        }
        for [first, count] in
            [[0, IN_FIRST_LEAF + 1], [IN_FIRST_LEAF + 1, 1], [IN_FIRST_LEAF + 2, 1]]
        {
            models.floats(&[0.0; 9]).longs(&[0, 0, 0, 0, 2, first, count]);
        }

        let mut file = empty;
        file.bytes(if self.bsp2 { b"BSP2" } else { &[29, 0, 0, 0] });
        let mut offset = 4 + 8 * lumps.len();
        for lump in &lumps {
            file.longs(&[offset as i32, lump.bytes.len() as i32]);
            offset += lump.bytes.len();
        }
        lumps.iter().for_each(|lump| _ = file.bytes(&lump.bytes));
        file.bytes
    }
}

/// Each is 32 by 16 texels, without the smaller sizes, which no GL renderer reads.
fn write_textures(lump: &mut Lump) {
    const HEADER: i32 = 40;
    let count = TEXTURES.len() as i32 + 1;
    lump.longs(&[count]);
    for number in 0..count - 1 {
        lump.longs(&[4 + 4 * count + number * (HEADER + 32 * 16)]);
    }
    lump.longs(&[-1]);
    for (name, halves) in TEXTURES {
        lump.bytes(format!("{name:\0<16}").as_bytes()).longs(&[32, 16, HEADER, 0, 0, 0]);
        lump.bytes(&halves.map(|color| [color; 16]).as_flattened().repeat(16));
    }
}
