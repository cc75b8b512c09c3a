//! The entity lump: `{ "key" "value" ... }` for the world and for everything placed in it.

use fixedgl::glam::{EulerRot, Quat, Vec2, Vec3};

use super::super::{Camera, Glow, Haze, Motion, Thing};
use super::{MAX_COORDINATE, classes};

const EYE_HEIGHT: f32 = 22.0;
const FIRST_SWITCHABLE_STYLE: u8 = 32;
const LIGHT_STARTS_OFF: u32 = 1;
const DOOR_STARTS_OPEN: u32 = 1;
/// How much of an open door still shows, unless it says otherwise.
const DOOR_LIP: f32 = 8.0;
const NOT_ON_NORMAL_SKILL: u32 = 512;

pub struct Entities<'a>(Vec<Entity<'a>>);

#[derive(Default)]
pub struct Entity<'a>(Vec<&'a str>);

impl Entity<'_> {
    fn text(&self, key: &str) -> &str {
        self.0.as_chunks().0.iter().find(|[name, _]| *name == key).map_or("", |[_, value]| value)
    }

    /// The first `N` numbers of a value, with 0 for any that is missing or absurd.
    fn numbers<const N: usize>(&self, key: &str) -> [f32; N] {
        let mut words = self.text(key).split_whitespace();
        let sane =
            |word: &str| word.parse().ok().filter(|number: &f32| number.abs() <= MAX_COORDINATE);
        [(); N].map(|()| words.next().and_then(sane).unwrap_or(0.0))
    }

    fn origin(&self) -> Vec3 {
        self.numbers("origin").into()
    }

    fn is(&self, class_prefix: &str) -> bool {
        self.text("classname").starts_with(class_prefix)
    }

    fn has_flag(&self, flag: u32) -> bool {
        self.numbers::<1>("spawnflags")[0] as u32 & flag != 0
    }

    /// Where its brush model starts, and how that moves. No game runs, so only plain doors do.
    pub fn placement(&self, [low, high]: [Vec3; 2]) -> (Vec3, Motion) {
        if self.text("classname") != "func_door" {
            return (self.origin(), Motion::None);
        }
        let way = match self.numbers("angle") {
            [-1.0] => Vec3::Z,
            [-2.0] => Vec3::NEG_Z,
            [degrees] => Vec2::from_angle(degrees.to_radians()).extend(0.0),
        };
        let [lip] = self.numbers("lip");
        let travel = way * (way.dot(high - low).abs() - if lip == 0.0 { DOOR_LIP } else { lip });
        if self.has_flag(DOOR_STARTS_OPEN) {
            (self.origin() + travel, Motion::None)
        } else if self.text("targetname").is_empty() {
            (self.origin(), Motion::Door { bounds: [low, high], travel })
        } else {
            (self.origin(), Motion::None)
        }
    }

    /// Degrees of pitch, yaw and roll.
    fn angles(&self) -> [f32; 3] {
        let ([angle], [pitch, yaw, roll]) = (self.numbers("angle"), self.numbers("angles"));
        [pitch, if angle == 0.0 { yaw } else { angle }, roll]
    }

    /// Its model by its class, or by the key with which later games place any model.
    fn thing(&self, world_type: u32) -> Option<Thing> {
        let number = |key| self.numbers::<1>(key)[0] as usize;
        let mut keys = ["model", "mdl"].map(|key| self.text(key).to_ascii_lowercase()).into_iter();
        let (model, skin) = keys
            .find(|name| name.ends_with(".mdl"))
            .map(|name| (name, number("skin")))
            .or_else(|| {
                let (name, skin) = classes::model_of(
                    self.text("classname"),
                    world_type,
                    number("spawnflags") as u32,
                )?;
                Some((format!("progs/{name}.mdl"), skin))
            })?;
        let [pitch, yaw, roll] = self.angles().map(f32::to_radians);
        let frame = if self.is("light_flame_large") { 1 } else { number("frame") };
        Some(Thing {
            model,
            origin: self.origin(),
            turn: Quat::from_euler(EulerRot::ZYX, yaw, -pitch, roll),
            skin,
            frame: (frame > 0).then_some(frame),
            is_flame: self.is_flame(),
            light: vec![(0, [128; 3])],
        })
    }

    fn is_flame(&self) -> bool {
        self.is("light_torch") || self.is("light_flame")
    }

    fn style(&self) -> u8 {
        self.numbers::<1>("style")[0] as u8
    }
}

impl<'a> Entities<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut entities = Vec::new();
        let mut pieces = text.split('"');
        while let (Some(between), Some(quoted)) = (pieces.next(), pieces.next()) {
            if between.contains('{') {
                entities.push(Entity::default());
            }
            if let Some(Entity(words)) = entities.last_mut() {
                words.push(quoted);
            }
        }
        Self(entities)
    }

    fn first(&self, class_prefix: &str) -> Option<&Entity<'a>> {
        self.0.iter().find(|entity| entity.is(class_prefix))
    }

    pub fn title(&self) -> String {
        let message = self.first("worldspawn").map_or("", |world| world.text("message"));
        let first_line = message.split("\\n").next().unwrap_or_default();
        first_line.trim().chars().filter(|letter| !letter.is_control()).take(60).collect()
    }

    pub fn player_start(&self) -> Option<Camera> {
        let start = self.first("info_player_start").or_else(|| self.first("info_player_"))?;
        let [_, yaw, _] = start.angles();
        Some(Camera { position: start.origin() + Vec3::Z * EYE_HEIGHT, yaw, pitch: 0.0 })
    }

    /// The map's own fog, given to later engines as an exp2 density in 64ths and a colour; or
    /// GLQuake's grey.
    pub fn haze(&self) -> Haze {
        const GREY: Vec3 = Vec3::splat(0.3);
        let fog = |world: &Entity| {
            let key = if world.text("fog").is_empty() { "_fog" } else { "fog" };
            let [density, color @ ..] = world.numbers::<4>(key);
            let has_color = world.text(key).split_whitespace().count() > 1;
            (density > 1e-4).then(|| Haze {
                color: if has_color {
                    Vec3::from(color).clamp(Vec3::ZERO, Vec3::ONE)
                } else {
                    GREY
                },
                reach: Haze::THICKNESS * 64.0 / density,
            })
        };
        self.first("worldspawn").and_then(fog).unwrap_or(Haze { color: GREY, reach: 2048.0 })
    }

    /// Those that a player would see.
    fn shown(&self) -> impl Iterator<Item = &Entity<'a>> {
        self.0
            .iter()
            .filter(|entity| !entity.is("trigger_") && !entity.has_flag(NOT_ON_NORMAL_SKILL))
    }

    /// Each entity with a brush model, and the number of that model.
    pub fn brush_models(&self) -> impl Iterator<Item = (&str, &Entity<'a>)> {
        self.shown().filter_map(|entity| Some((entity.text("model").strip_prefix('*')?, entity)))
    }

    pub fn things(&self) -> Vec<Thing> {
        let [world_type] =
            self.first("worldspawn").map_or([0.0], |world| world.numbers("worldtype"));
        self.shown().filter_map(|entity| entity.thing(world_type as u32)).collect()
    }

    pub fn dark_styles(&self) -> Vec<u8> {
        let dark =
            self.0.iter().filter(|entity| entity.is("light") && entity.has_flag(LIGHT_STARTS_OFF));
        dark.map(Entity::style).filter(|&style| style >= FIRST_SWITCHABLE_STYLE).collect()
    }

    pub fn glows(&self) -> Vec<Glow> {
        let flames = self.0.iter().filter(|entity| entity.is_flame());
        let glow = |flame: &Entity| Glow {
            position: flame.origin() + Vec3::Z * 8.0,
            radius: 24.0,
            color: Vec3::new(0.9, 0.55, 0.2),
            style: flame.style(),
        };
        flames.map(glow).collect()
    }
}
