//! Monsters, items and flames: the entities that show as MDL models.

use std::ops::Range;

use common::mdl::{Loop, Mdl, Pose};
use fixedgl::glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::bsp::Palette;
use super::{Face, Vertex, bounds};

const FRAMES_PER_SECOND: f32 = 10.0;
const ITEM_DEGREES_PER_SECOND: f32 = 100.0;
/// What Quake's models call the frames in which they wait, from the best to the worst.
const IDLE_FRAMES: [&str; 5] = ["stand", "idle", "hover", "swim", "walk"];
/// A longer run of frames under one name is all of a model's moves, of which the first is idling.
const LONGEST_IDLE: usize = 32;
const USUAL_IDLE: usize = 8;

/// A model's place in the level.
#[derive(Clone)]
pub struct Thing {
    /// A key of [`Level::figures`](super::Level::figures), if the game has that file.
    pub model: String,
    pub origin: Vec3,
    pub turn: Quat,
    pub skin: usize,
    /// The frame that it keeps to. Without one, it idles.
    pub frame: Option<usize>,
    /// A flame is not lit by anything.
    pub is_flame: bool,
    /// The light on the floor below it, style by style. 128 is full brightness.
    pub light: Vec<(u8, [u8; 3])>,
}

/// A model in the game's colours.
#[derive(Clone)]
pub struct Figure {
    pub mdl: Mdl,
    pub skins: Vec<Loop<Vec<[u8; 4]>>>,
    /// How far it reaches from its origin.
    pub radius: f32,
    idle: Range<usize>,
}

impl Figure {
    pub fn new(mdl: Mdl, palette: &Palette) -> Self {
        let paint = |indices: &Vec<u8>| palette.paint(indices, mdl.has_holes);
        let poses = mdl.frames.iter().flat_map(|frame| &frame.0);
        let positions = poses.flat_map(|(pose, _)| &pose.positions);
        Self {
            skins: mdl.skins.iter().map(|skin| skin.map(paint)).collect(),
            radius: positions.map(|position| position.length()).fold(0.0, f32::max),
            idle: idle_frames(&mdl.frames),
            mdl,
        }
    }

    pub fn pose(&self, thing: &Thing, time: f32) -> &Pose {
        let idle = self.idle.start + (time * FRAMES_PER_SECOND) as usize % self.idle.len();
        let frames = &self.mdl.frames;
        frames.get(thing.frame.unwrap_or(idle)).unwrap_or(&frames[0]).at(time)
    }

    pub fn turn(&self, thing: &Thing, time: f32) -> Quat {
        let spin = Quat::from_rotation_z((time * ITEM_DEGREES_PER_SECOND % 360.0).to_radians());
        if self.mdl.rotates { spin } else { thing.turn }
    }
}

/// No game runs to choose the frames, so their names do: `stand1` to `stand8`, say.
fn idle_frames(frames: &[Loop<Pose>]) -> Range<usize> {
    let stem = |frame: &Loop<Pose>| {
        frame.first().name.trim_end_matches(|c: char| c.is_ascii_digit()).to_ascii_lowercase()
    };
    let named = |wanted| frames.iter().position(|frame| stem(frame).starts_with(wanted));
    let first = IDLE_FRAMES.into_iter().find_map(named).unwrap_or(0);
    // A group is a whole animation by itself.
    let goes_on = |frame: &&Loop<Pose>| frame.0.len() == 1 && stem(frame) == stem(&frames[first]);
    let count = frames[first..].iter().take_while(goes_on).count().max(1);
    first..first + if count > LONGEST_IDLE { USUAL_IDLE } else { count }
}

/// Gives each thing the light of the highest of `floors` below it, as Quake does.
pub fn light_from_below<'a>(things: &mut [Thing], floors: impl Iterator<Item = &'a Face>) {
    things.sort_by(|a, b| a.origin.x.total_cmp(&b.origin.x));
    let mut heights = vec![f32::NEG_INFINITY; things.len()];
    for floor in floors {
        let [low, high] = bounds(floor.vertices.iter().map(|vertex| vertex.position));
        let first = things.partition_point(|thing| thing.origin.x < low.x);
        let near = things[first..].iter_mut().zip(&mut heights[first..]);
        for (thing, height) in near.take_while(|(thing, _)| thing.origin.x <= high.x) {
            if (low.y..=high.y).contains(&thing.origin.y)
                && let Some(Vec3 { x, y, z }) = luxel_and_height(&floor.vertices, thing.origin.xy())
                && (*height..=thing.origin.z + 1.0).contains(&z)
            {
                let [columns, rows] = floor.lightmap.size;
                let nearest = |at: f32, count: usize| (at.round() as usize).min(count - 1);
                let place = nearest(y, rows) * columns + nearest(x, columns);
                let layers = floor.lightmap.layers.iter();
                thing.light = layers.map(|layer| (layer.style, layer.luxels[place])).collect();
                *height = z;
            }
        }
    }
}

/// Of the point of a polygon that lies straight above or below `spot`.
fn luxel_and_height(polygon: &[Vertex], spot: Vec2) -> Option<Vec3> {
    let (first, rest) = polygon.split_first()?;
    rest.windows(2).find_map(|pair| {
        let corners = [first, &pair[0], &pair[1]];
        let [a, b, c] = corners.map(|corner| corner.position.xy() - spot);
        let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        let weights = areas / areas.element_sum();
        let [a, b, c] = corners.map(|corner| corner.luxel.extend(corner.position.z));
        weights
            .cmpge(Vec3::splat(-1e-4))
            .all()
            .then(|| a * weights.x + b * weights.y + c * weights.z)
    })
}

#[cfg(test)]
mod tests {
    use fixedgl::glam::{Vec4, vec2, vec3};

    use super::super::{Layer, Lightmap};
    use super::*;

    /// A square of 16 units whose four luxels count up from `first`.
    fn floor(height: f32, first: u8) -> Face {
        let corner = |luxel: Vec2| Vertex {
            position: (luxel * 16.0).extend(height),
            tex_coord: luxel,
            luxel,
        };
        let layer = Layer { style: 3, luxels: (first..first + 4).map(|grey| [grey; 3]).collect() };
        Face {
            texture: 0,
            plane: Vec4::new(0.0, 0.0, 1.0, -height),
            vertices: [Vec2::ZERO, Vec2::X, Vec2::ONE, vec2(0.0, 1.0)].map(corner).into(),
            lightmap: Lightmap { size: [2, 2], layers: vec![layer] },
        }
    }

    #[test]
    fn a_thing_takes_the_light_of_the_nearest_floor_below_it() {
        let thing = |origin| Thing {
            model: String::new(),
            origin,
            turn: Quat::IDENTITY,
            skin: 0,
            frame: None,
            is_flame: false,
            light: Vec::new(),
        };
        let mut things =
            [vec3(1.0, 15.0, 60.0), vec3(15.0, 1.0, 10.0), vec3(20.0, 1.0, 10.0)].map(thing);
        light_from_below(&mut things, [floor(50.0, 20), floor(100.0, 30), floor(0.0, 10)].iter());
        assert_eq!(
            things.map(|thing| thing.light),
            [vec![(3, [22; 3])], vec![(3, [11; 3])], vec![]]
        );
    }
}
