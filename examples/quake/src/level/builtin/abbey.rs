//! The plan of the abbey: a roofless nave along the y axis, a pool down its middle, an aisle on each side.

use fixedgl::glam::{Vec2, Vec3, vec2, vec3};

use super::super::{Camera, Glow};
use super::bake::{Lamp, Lighting};
use super::brush::{Brush, circle};
use super::textures::Material::{self, *};

const BAY: f32 = 208.0;
const BAYS: u8 = 5;
const LENGTH: f32 = BAY * BAYS as f32;
/// Distances from the middle of the nave.
const POOL: f32 = 96.0;
const ARCADE: f32 = 224.0;
const OUTER_WALL: f32 = 400.0;
/// Heights.
const POOL_FLOOR: f32 = -56.0;
const DAIS: f32 = 48.0;
const CAPITALS: f32 = 152.0;
const CORNICE: f32 = 312.0;
const EAVES: f32 = 488.0;
/// Where the pool ends and the steps begin.
const STEPS: f32 = 3.5 * BAY;

const FLICKER: [u8; 2] = [1, 6];
const PULSE: u8 = 5;

pub const START: Camera = Camera { position: vec3(-64.0, 136.0, 76.0), yaw: 80.0, pitch: 15.0 };
pub const CRYSTAL: Vec3 = vec3(0.0, 2.5 * BAY, 84.0);
/// Nothing outside this box is meant to be seen.
pub const INTERIOR: [Vec3; 2] =
    [vec3(-OUTER_WALL - 16.0, -16.0, POOL_FLOOR), vec3(OUTER_WALL + 16.0, LENGTH + 16.0, 1e3)];

pub struct Abbey {
    pub brushes: Vec<Brush>,
    pub sheets: Vec<Sheet>,
    pub glows: Vec<Glow>,
    pub lighting: Lighting,
}

/// A polygon with two sides, no thickness and no shadow.
pub struct Sheet {
    pub material: Material,
    pub outline: Vec<Vec3>,
}

/// An upright plane to build in, where a point is a distance along it and a height.
#[derive(Clone, Copy)]
struct Wall {
    origin: Vec3,
    along: Vec3,
}

impl Wall {
    /// Runs the length of the abbey at this `x`.
    fn lengthwise(x: f32) -> Self {
        Self { origin: Vec3::X * x, along: Vec3::Y }
    }

    /// Runs across the abbey at this `y`.
    fn crosswise(y: f32) -> Self {
        Self { origin: Vec3::Y * y, along: Vec3::X }
    }

    fn outline(self, points: impl IntoIterator<Item = Vec2>, offset: f32) -> Vec<Vec3> {
        let origin = self.origin + self.along.cross(Vec3::Z) * offset;
        points.into_iter().map(|point| origin + self.along * point.x + Vec3::Z * point.y).collect()
    }

    fn slab(self, material: Material, points: [Vec2; 4], thickness: f32) -> Brush {
        Brush::loft(
            material,
            self.outline(points, -thickness / 2.0),
            self.outline(points, thickness / 2.0),
        )
    }
}

/// A pointed arch: two arcs, each centred on the springing line beyond the arch's middle.
#[derive(Clone, Copy)]
struct Arch {
    middle: f32,
    half_span: f32,
    springing: f32,
}

impl Arch {
    const STONES: usize = 10;

    /// Points from one foot to the other, so far outside the opening.
    fn curve(self, outset: f32) -> [Vec2; Self::STONES + 1] {
        let (beyond, half) = (self.half_span * 0.7, Self::STONES as f32 / 2.0);
        let radius = self.half_span + beyond + outset;
        std::array::from_fn(|joint| {
            let from_apex = joint as f32 / half - 1.0;
            let point =
                Vec2::from_angle((beyond / radius).acos() * (1.0 - from_apex.abs())) * radius;
            vec2(self.middle + (point.x - beyond) * from_apex.signum(), self.springing + point.y)
        })
    }
}

fn rectangle([left, right]: [f32; 2], [bottom, top]: [f32; 2]) -> [Vec2; 4] {
    [vec2(left, bottom), vec2(right, bottom), vec2(right, top), vec2(left, top)]
}

impl Abbey {
    pub fn build() -> Self {
        let sun = Lamp {
            position: vec3(-78e3, -36e3, 50e3),
            color: vec3(2.8, 1.5, 0.65),
            reach: f32::INFINITY,
            style: 0,
        };
        let lighting = Lighting {
            ambient: [vec3(0.26, 0.26, 0.48), vec3(0.13, 0.12, 0.22)],
            lamps: vec![sun],
        };
        let mut abbey =
            Self { brushes: Vec::new(), sheets: Vec::new(), glows: Vec::new(), lighting };
        for side in [-1.0, 1.0] {
            abbey.ground(side);
            (0..BAYS).for_each(|bay| abbey.bay(side, bay));
        }
        abbey.pool();
        abbey.ribs();
        abbey.sanctuary();
        abbey.west_front();

        let sky = Brush::block(Sky, [-600.0, -200.0, -100.0], [600.0, LENGTH + 200.0, 1000.0]);
        abbey
            .sheets
            .extend(sky.polygons.into_iter().map(|outline| Sheet { material: Sky, outline }));
        abbey
    }

    fn block(&mut self, material: Material, corner: [f32; 3], opposite: [f32; 3]) {
        self.brushes.push(Brush::block(material, corner, opposite));
    }

    /// Stacks drums through a profile of heights and radii.
    fn turned(&mut self, material: Material, center: Vec2, profile: &[[f32; 2]]) {
        let drums = profile.windows(2).filter(|ends| ends[0][0] < ends[1][0]);
        self.brushes.extend(drums.map(|ends| Brush::drum(material, center, ends[0], ends[1])));
    }

    fn lamp(&mut self, position: Vec3, color: Vec3, reach: f32, style: u8) {
        self.lighting.lamps.push(Lamp { position, color, reach, style });
    }

    /// The first so many wedge stones of an arch.
    fn ring(&mut self, wall: Wall, arch: Arch, [depth, thickness]: [f32; 2], stones: usize) {
        let (inner, outer) = (arch.curve(-2.0), arch.curve(depth));
        let stone = |at: usize| {
            wall.slab(Stone, [inner[at], inner[at + 1], outer[at + 1], outer[at]], thickness)
        };
        self.brushes.extend((0..stones).map(stone));
    }

    /// A stretch of masonry with an arched opening that reaches down to its bottom.
    fn pierced(
        &mut self,
        wall: Wall,
        [from, to]: [f32; 2],
        heights: [f32; 2],
        arch: Arch,
        thickness: f32,
    ) {
        let (curve, top) = (arch.curve(0.0), heights[1]);
        let spandrels = curve
            .windows(2)
            .map(|ends| [ends[0], ends[1], ends[1].with_y(top), ends[0].with_y(top)]);
        let piers =
            [[from, curve[0].x], [curve[Arch::STONES].x, to]].map(|ends| rectangle(ends, heights));
        self.brushes
            .extend(spandrels.chain(piers).map(|outline| wall.slab(Masonry, outline, thickness)));
    }

    fn ground(&mut self, side: f32) {
        let kerb = side * (POOL + 16.0);
        self.block(Paving, [kerb, 0.0, -16.0], [side * OUTER_WALL, LENGTH, 0.0]);
        self.block(Masonry, [side * POOL, 0.0, POOL_FLOOR], [kerb, STEPS, 0.0]);
        self.block(Stone, [side * (POOL - 4.0), 0.0, 0.0], [kerb, STEPS, 6.0]);
    }

    fn pool(&mut self) {
        self.block(Mosaic, [-POOL, 0.0, POOL_FLOOR - 16.0], [POOL, STEPS, POOL_FLOOR]);
        let outline =
            rectangle([-POOL, POOL], [0.0, STEPS]).map(|corner| corner.extend(-10.0)).to_vec();
        self.sheets.push(Sheet { material: Water, outline });
        for bays in [0.5, 1.5, 3.2] {
            self.lamp(vec3(0.0, bays * BAY, -18.0), vec3(0.3, 1.6, 1.6), 200.0, 0);
        }

        let profile = [
            [POOL_FLOOR, 40.0],
            [-4.0, 40.0],
            [4.0, 30.0],
            [4.0, 16.0],
            [20.0, 12.0],
            [30.0, 22.0],
        ];
        self.turned(Stone, CRYSTAL.truncate(), &profile);
        self.lamp(CRYSTAL, vec3(0.3, 1.6, 2.0), 300.0, PULSE);
        self.glows.push(Glow {
            position: CRYSTAL,
            radius: 84.0,
            color: vec3(0.1, 0.5, 0.6),
            style: PULSE,
        });
    }

    fn bay(&mut self, side: f32, bay: u8) {
        let (from, to) = (f32::from(bay) * BAY, f32::from(bay + 1) * BAY);
        let (arcade, middle) = (Wall::lengthwise(side * ARCADE), from.midpoint(to));
        let arch = Arch { middle, half_span: BAY / 2.0 - 20.0, springing: CAPITALS };
        self.pierced(arcade, [from, to], [CAPITALS, CORNICE], arch, 32.0);
        self.ring(arcade, arch, [12.0, 40.0], Arch::STONES);
        self.brushes.push(arcade.slab(
            Stone,
            rectangle([from, to], [CORNICE, CORNICE + 12.0]),
            48.0,
        ));
        self.column(vec2(side * ARCADE, to));
        if bay == 0 {
            self.column(vec2(side * ARCADE, from));
        }

        // On the sunny side much of the upper storey and of the aisle's roof has fallen in.
        let has_fallen = side < 0.0 && bay < 3;
        if has_fallen {
            for (step, length) in
                [150.0, 104.0, 80.0, 36.0].into_iter().enumerate().skip(2 - usize::from(bay))
            {
                let courses = (step + usize::from(bay) - 2) as f32 * 32.0 + CORNICE + 12.0;
                self.brushes.push(arcade.slab(
                    Masonry,
                    rectangle([to - length, to], [courses, courses + 32.0]),
                    32.0,
                ));
            }
        } else {
            for ends in [[from, middle], [middle, to]] {
                let lancet = Arch {
                    middle: ends[0].midpoint(ends[1]),
                    half_span: 28.0,
                    springing: EAVES - 72.0,
                };
                self.pierced(arcade, ends, [CORNICE + 12.0, EAVES], lancet, 24.0);
            }
            self.brushes.push(arcade.slab(
                Stone,
                rectangle([from, to], [EAVES, EAVES + 10.0]),
                36.0,
            ));
            self.block(
                Masonry,
                [side * (ARCADE + 16.0), from, CORNICE - 16.0],
                [side * OUTER_WALL, to, CORNICE],
            );
        }

        let outer = Wall::lengthwise(side * (OUTER_WALL + 12.0));
        self.brushes.push(outer.slab(Masonry, rectangle([from, to], [0.0, 72.0]), 24.0));
        self.pierced(
            outer,
            [from, to],
            [72.0, CORNICE],
            Arch { middle, half_span: 44.0, springing: 190.0 },
            24.0,
        );

        if bay + 1 < BAYS {
            let banner = rectangle([to - 20.0, to + 20.0], [CAPITALS - 8.0, CORNICE]);
            let outline = Wall::lengthwise(side * (ARCADE - 32.0)).outline(banner, 0.0);
            self.sheets.push(Sheet { material: Banner, outline });
            self.block(
                Iron,
                [side * (ARCADE - 34.0), to - 26.0, CORNICE - 3.0],
                [side * ARCADE, to + 26.0, CORNICE],
            );
        }
        if matches!(bay, 1 | 2) {
            self.brazier(vec3(side * (POOL + 52.0), to - 40.0, 0.0), FLICKER[usize::from(bay) % 2]);
        }
    }

    fn column(&mut self, center: Vec2) {
        let base = [[0.0, 36.0], [14.0, 36.0], [26.0, 22.0]];
        let capital = [[CAPITALS - 28.0, 22.0], [CAPITALS - 10.0, 34.0], [CAPITALS, 34.0]];
        self.turned(Stone, center, &[base, capital].concat());
    }

    fn brazier(&mut self, foot: Vec3, style: u8) {
        let profile = [[0.0, 11.0], [8.0, 3.5], [34.0, 3.5], [44.0, 15.0]]
            .map(|[z, radius]| [foot.z + z, radius]);
        self.turned(Iron, foot.truncate(), &profile);
        let fire = foot + Vec3::Z * 42.0;
        for along in [Vec3::X, Vec3::Y] {
            let outline =
                Wall { origin: fire, along }.outline(rectangle([-14.0, 14.0], [0.0, 48.0]), 0.0);
            self.sheets.push(Sheet { material: Flame, outline });
        }
        self.lamp(fire + Vec3::Z * 30.0, vec3(3.2, 1.3, 0.3), 240.0, style);
        self.glows.push(Glow {
            position: fire + Vec3::Z * 16.0,
            radius: 44.0,
            color: vec3(0.8, 0.35, 0.08),
            style,
        });
    }

    /// What is left of the vault.
    fn ribs(&mut self) {
        let arch = Arch { middle: 0.0, half_span: ARCADE - 26.0, springing: CORNICE + 12.0 };
        self.ring(Wall::crosswise(4.0 * BAY), arch, [18.0, 22.0], Arch::STONES);
        self.ring(Wall::crosswise(3.0 * BAY), arch, [18.0, 22.0], Arch::STONES);
        self.ring(Wall { along: Vec3::NEG_X, ..Wall::crosswise(2.0 * BAY) }, arch, [18.0, 22.0], 4);
    }

    /// The far end: steps, a portal, and a rose window in the gable.
    fn sanctuary(&mut self) {
        self.block(Masonry, [-POOL - 16.0, STEPS, POOL_FLOOR], [POOL + 16.0, STEPS + 16.0, 0.0]);
        for step in 0..6 {
            let (front, top) = (STEPS + step as f32 * 18.0, (step + 1) as f32 * DAIS / 6.0);
            let back = if top < DAIS { front + 18.0 } else { LENGTH };
            self.block(Stone, [-ARCADE + 44.0, front, 0.0], [ARCADE - 44.0, back, top]);
        }
        self.gable(Wall::crosswise(LENGTH + 12.0));

        let wall = Wall::crosswise(LENGTH);
        for (half_span, thickness) in [(56.0, 24.0), (70.0, 48.0), (84.0, 72.0)] {
            let arch = Arch { middle: 0.0, half_span, springing: DAIS + 104.0 };
            self.ring(wall, arch, [14.0, thickness], Arch::STONES);
            for side in [-1.0, 1.0] {
                let jamb = rectangle(
                    [side * (half_span - 2.0), side * (half_span + 14.0)],
                    [DAIS, arch.springing],
                );
                self.brushes.push(wall.slab(Stone, jamb, thickness));
            }
        }
        let opening = Arch { middle: 0.0, half_span: 56.0, springing: DAIS + 104.0 }.curve(0.0);
        let opening = opening.into_iter().chain([vec2(56.0, DAIS), vec2(-56.0, DAIS)]);
        self.sheets.push(Sheet { material: Portal, outline: wall.outline(opening, 2.0) });
        let portal = vec3(0.0, LENGTH - 56.0, DAIS + 84.0);
        self.lamp(portal, vec3(2.0, 0.7, 3.6), 340.0, 0);
        self.glows.push(Glow {
            position: portal,
            radius: 150.0,
            color: vec3(0.3, 0.1, 0.5),
            style: PULSE,
        });

        let rim =
            |radius: f32| circle(20).map(|way| vec2(0.0, 424.0) + way * radius).collect::<Vec<_>>();
        let (inner, outer) = (rim(100.0), rim(114.0));
        for (at, next) in (0..inner.len()).map(|at| (at, (at + 1) % inner.len())) {
            self.brushes.push(wall.slab(
                Stone,
                [inner[at], inner[next], outer[next], outer[at]],
                24.0,
            ));
        }
        self.sheets.push(Sheet { material: Rose, outline: wall.outline(inner, 2.0) });
        self.lamp(vec3(0.0, LENGTH - 70.0, 424.0), vec3(0.6, 0.7, 2.0), 300.0, 0);
        for side in [-1.0, 1.0] {
            self.brazier(
                vec3(side * 140.0, LENGTH - 110.0, DAIS),
                FLICKER[usize::from(side > 0.0)],
            );
        }
    }

    /// The near end, behind the visitor.
    fn west_front(&mut self) {
        self.gable(Wall::crosswise(-12.0));
        self.block(Masonry, [-POOL, -24.0, POOL_FLOOR], [POOL, 0.0, 0.0]);
        let outline = Wall::crosswise(4.0).outline(rectangle([-40.0, 40.0], [80.0, 400.0]), 0.0);
        self.sheets.push(Sheet { material: Banner, outline });
    }

    fn gable(&mut self, wall: Wall) {
        let (nave, aisle) = (ARCADE + 16.0, OUTER_WALL + 24.0);
        let peak = [
            vec2(-nave, EAVES),
            vec2(nave, EAVES),
            vec2(8.0, EAVES + 190.0),
            vec2(-8.0, EAVES + 190.0),
        ];
        let aisles = [[-aisle, -nave], [nave, aisle]].map(|ends| rectangle(ends, [0.0, CORNICE]));
        let outlines = [rectangle([-nave, nave], [0.0, EAVES]), peak].into_iter().chain(aisles);
        self.brushes.extend(outlines.map(|outline| wall.slab(Masonry, outline, 24.0)));
    }
}
