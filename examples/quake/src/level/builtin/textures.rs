//! The built-in level's textures, each a function from a place in the unit square to a colour.

use std::f32::consts::{PI, TAU};

use fixedgl::glam::{FloatExt, Vec2, Vec3, Vec4, vec2, vec3};

use super::super::{Finish, Texture};

const FLAME_FRAMES: usize = 6;

/// A texture, by its number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Material {
    Masonry,
    Stone,
    Paving,
    Mosaic,
    Iron,
    Crystal,
    Banner,
    Rose,
    Portal,
    Water,
    Sky,
    Flame,
}

/// Every [`Material`] in order, and then the flame's other frames.
pub fn paint_all() -> Vec<Texture> {
    let mut textures = vec![
        paint(Finish::Solid, [256, 256], |at| masonry(at).extend(1.0)),
        paint(Finish::Solid, [256, 256], |at| stone(at).extend(1.0)),
        paint(Finish::Solid, [256, 256], |at| paving(at).extend(1.0)),
        paint(Finish::Solid, [128, 128], |at| mosaic(at).extend(1.0)),
        paint(Finish::Solid, [32, 32], |at| {
            (vec3(0.5, 0.4, 0.32) * (0.6 + clouds(at, 4, 3))).extend(1.0)
        }),
        paint(Finish::Solid, [32, 32], |at| {
            vec3(0.5, 1.0, 1.0).lerp(Vec3::ONE, clouds(at, 4, 3)).extend(1.0)
        }),
        paint(Finish::Fence, [64, 256], banner),
        paint(Finish::Solid, [256, 256], |at| rose(at * 2.0 - 1.0).extend(1.0)),
        paint(Finish::Lava, [64, 64], |at| veins(at, vec3(0.25, 0.05, 0.6), vec3(1.0, 0.85, 1.0))),
        paint(Finish::Water, [128, 128], |at| veins(at, vec3(0.0, 0.2, 0.3), vec3(0.35, 0.8, 0.8))),
        paint(Finish::Sky, [512, 256], sky),
    ];
    for frame in 0..FLAME_FRAMES {
        textures.push(paint(Finish::Fence, [32, 64], |at| {
            flame(at, frame as f32 / FLAME_FRAMES as f32)
        }));
    }
    textures[Material::Flame as usize].frames =
        (Material::Flame as usize..textures.len()).collect();
    textures
}

fn paint(finish: Finish, [width, height]: [u32; 2], color: impl Fn(Vec2) -> Vec4) -> Texture {
    let texel = |index: u32| {
        let at = (vec2((index % width) as f32, (index / width) as f32) + 0.5)
            / vec2(width as f32, height as f32);
        color(at).to_array().map(|value| (value * 255.0) as u8)
    };
    Texture {
        finish,
        size: [width, height],
        texels: (0..width * height).map(texel).collect(),
        frames: Vec::new(),
    }
}

/// A number from 0 to 1 that depends on nothing but the cell.
fn chance(x: u32, y: u32) -> f32 {
    let mixed =
        (x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca6b)).wrapping_add(0x1656_67b1);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 8) as f32 / (1 << 24) as f32
}

/// Smooth noise that repeats after `cells` cells, which span the unit square.
fn noise(at: Vec2, cells: u32) -> f32 {
    let (x, y) = (at.x * cells as f32, at.y * cells as f32);
    let corner = |right, up| chance((x as u32 + right) % cells + cells, (y as u32 + up) % cells);
    let row = |up| corner(0, up).lerp(corner(1, up), step(0.0, 1.0, x - x as u32 as f32));
    row(0).lerp(row(1), step(0.0, 1.0, y - y as u32 as f32))
}

/// Noise with ever finer detail, around 0.5.
fn clouds(at: Vec2, cells: u32, octaves: u32) -> f32 {
    0.5 + (0..octaves)
        .map(|octave| (noise(at, cells << octave) - 0.5) * 1.2 / (2 + octave * 2) as f32)
        .sum::<f32>()
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
fn step(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Stones laid in `counts` columns and rows: a number for the one here, and its relief as a shade.
fn laid(at: Vec2, counts: Vec2, joint: f32) -> (f32, f32) {
    let cell = at * counts;
    let (within, worn) = (cell.fract() / counts, (noise(at, 32) - 0.5) * joint);
    let (top_left, bottom_right) =
        (within.min_element() + worn, (counts.recip() - within).min_element() + worn);
    let bevel =
        0.14 * step(joint * 3.0, joint, top_left) - 0.2 * step(joint * 3.0, joint, bottom_right);
    let relief = (1.0 + bevel) * (0.42 + 0.58 * step(0.0, joint, top_left.min(bottom_right)));
    (chance(cell.x as u32 % counts.x as u32, cell.y as u32), relief)
}

fn stone(at: Vec2) -> Vec3 {
    let (which, relief) = laid(at + vec2(0.3, 0.1), vec2(1.0, 3.0), 0.005);
    vec3(0.9, 0.84, 0.74) * (0.58 + 0.12 * which + 0.6 * clouds(at, 8, 5)) * relief.sqrt()
}

fn masonry(at: Vec2) -> Vec3 {
    let course = (at.y * 8.0) as u32;
    let (which, relief) =
        laid(at + Vec2::X * (course % 2 * 4 + course % 3) as f32 / 32.0, vec2(4.0, 8.0), 0.006);
    let color =
        vec3(0.74, 0.66, 0.58).lerp(vec3(0.95, 0.85, 0.7), which) * (0.6 + 0.7 * clouds(at, 16, 3));
    color.lerp(vec3(0.4, 0.47, 0.3), 0.6 * step(0.58, 0.8, clouds(at, 3, 3))) * relief
}

fn paving(at: Vec2) -> Vec3 {
    let (which, relief) = laid(at, Vec2::splat(4.0), 0.006);
    let is_dark = (at * 4.0).floor().element_sum() % 2.0 == 0.0;
    let color = if is_dark { vec3(0.52, 0.5, 0.52) } else { vec3(0.88, 0.82, 0.74) };
    color * (0.55 + 0.2 * which + 0.6 * clouds(at, 8, 4)) * relief
}

fn mosaic(at: Vec2) -> Vec3 {
    let (which, relief) = laid(at, Vec2::splat(16.0), 0.006);
    let ring = ((at * 16.0).floor() - 7.5).abs().element_sum() as u32;
    let color =
        if matches!(ring, 1 | 6 | 7 | 15) { vec3(1.0, 0.85, 0.45) } else { vec3(0.3, 0.55, 0.68) };
    color * (0.75 + 0.25 * which) * relief
}

fn banner(at: Vec2) -> Vec4 {
    let off_center = (at.x - 0.5).abs();
    let hem = 0.86 + 0.28 * off_center - at.y;
    let diamond = off_center + (at.y - 0.4).abs() * 2.4;
    let is_gold =
        (0.38..0.44).contains(&off_center) || (0.015..0.035).contains(&hem) || at.y < 0.04;
    let is_gold = is_gold || diamond < 0.1 || (0.2..0.28).contains(&diamond);
    let color = if is_gold { vec3(1.0, 0.8, 0.3) } else { vec3(0.8, 0.08, 0.1) };
    let folds = 0.85 + 0.15 * (at.x * 16.0 + noise(at, 4) * 3.0).sin();
    (color * folds).extend(step(-0.01, 0.01, hem))
}

/// A rose window; `at` is measured from its centre.
fn rose(at: Vec2) -> Vec3 {
    let radius = at.length();
    // The distance from the middle of the nearest of `count` roundels on a ring.
    let roundels = |count: f32, ring: f32| {
        let turn = (at.to_angle() + PI) % (TAU / count) - PI / count;
        (Vec2::from_angle(turn) * radius).distance(Vec2::X * ring)
    };
    let panes = [
        (radius - 0.17, vec3(1.0, 0.9, 0.5)),
        (roundels(6.0, 0.36) - 0.16, vec3(1.0, 0.25, 0.3)),
        (roundels(12.0, 0.74) - 0.08, vec3(1.0, 0.8, 0.3)),
        (roundels(12.0, 0.74) - 0.18, vec3(0.2, 0.75, 1.0)),
        (radius - 0.55, vec3(0.6, 0.3, 1.0)),
        (radius - 0.97, vec3(0.15, 0.25, 0.9)),
    ];
    let Some(pane) = panes.iter().position(|&(outside, _)| outside < 0.0) else {
        return Vec3::splat(0.08);
    };
    let to_tracery =
        panes[..=pane].iter().fold(1.0, |nearest, (outside, _)| outside.abs().min(nearest));
    let glass = panes[pane].1 * (0.7 + 0.5 * noise(at * 0.5 + 0.5, 40));
    Vec3::splat(0.08).lerp(glass, step(0.008, 0.024, to_tracery))
}

/// A net of bright lines, like caustics.
fn veins(at: Vec2, deep: Vec3, bright: Vec3) -> Vec4 {
    let line = |at, cells| step(0.22, 0.0, (clouds(at, cells, 2) - 0.5).abs()).powi(4);
    deep.lerp(bright, 0.55 * line(at, 3) + 0.45 * line(at + 0.37, 5)).extend(1.0)
}

fn sky(at: Vec2) -> Vec4 {
    let layer = vec2(at.x * 2.0 % 1.0, at.y);
    if at.x >= 0.5 {
        return vec3(0.1, 0.12, 0.34)
            .lerp(vec3(0.5, 0.3, 0.56), step(0.3, 0.8, clouds(layer, 3, 4)))
            .extend(1.0);
    }
    // A cloud is bright where it thins toward the sun.
    let (cloud, sunward) = (clouds(layer, 4, 6), clouds(layer + vec2(0.975, 1.0), 4, 4));
    let color =
        vec3(0.42, 0.24, 0.42).lerp(vec3(1.0, 0.66, 0.42), step(-0.08, 0.1, cloud - sunward));
    color.extend(step(0.47, 0.72, cloud))
}

fn flame(at: Vec2, phase: f32) -> Vec4 {
    let height = 1.0 - at.y;
    let lick = clouds(at + Vec2::Y * phase, 4, 2) - 0.5;
    let width = 0.62 * (1.0 - height) * (height * 5.0 + 0.2).min(1.0).sqrt();
    let heat = width - (at.x - 0.5 + lick * height * 0.8).abs() + lick * 0.3 - 0.08;
    let color = vec3(1.0, 0.35, 0.05).lerp(vec3(1.0, 0.97, 0.7), step(0.0, 0.3, heat));
    color.extend(step(-0.05, 0.05, heat))
}
