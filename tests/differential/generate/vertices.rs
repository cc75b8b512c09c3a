//! Random primitives, each with a way of submitting it.

use super::dice::Dice;
use crate::draw::{Column, Draw, Route, vertices_per_primitive};
use fixedgl::glam::{Vec2, Vec3, Vec4, Vec4Swizzles, vec2};
use fixedgl::*;
use std::f32::consts::TAU;

/// A draw that gives each vertex most of `attributes`.
pub fn draw(dice: &Dice, primitive: Primitive, attributes: &[Attribute]) -> Draw {
    let route = dice.pick(&[
        Route::Immediate,
        Route::Immediate,
        Route::Immediate,
        Route::Arrays,
        Route::Elements(dice.any(), dice.pick(&[0, 0, 20])),
        dice.pick(&[Route::ArrayElements, Route::Interleaved(dice.any()), Route::Rects]),
    ]);
    let primitive = if route == Route::Rects { Primitive::Quads } else { primitive };
    let mut positions = positions(dice, primitive);
    if matches!(route, Route::Elements(IndexType::UnsignedByte, _)) {
        positions.truncate(250);
    }
    let count = positions.len();
    let all_buffered = dice.one_in(3);
    let given = attributes.iter().filter(|_| !dice.one_in(4)).chain([&Attribute::Position]);
    let mut columns: Vec<Column> = given
        .map(|&attribute| {
            let mut column = column(dice, attribute, route, &positions);
            column.buffer = (attribute as u32 + 1) * u32::from(all_buffered || dice.one_in(8));
            column
        })
        .collect();
    if let Route::Interleaved(format) = route {
        let field = |field: InterleavedField| Column {
            components: field.components,
            scalar: field.scalar,
            padding: 0,
            ..column(dice, field.attribute, Route::Immediate, &positions)
        };
        columns = format.fields().map(field).collect();
    }
    if primitive == Primitive::Quads {
        columns.iter_mut().for_each(hide_diagonals);
    }
    // Mesa cuts a block in two where an attribute or a material first appears, which spoils these.
    let may_be_cut =
        !matches!(primitive, Primitive::Quads | Primitive::Polygon | Primitive::LineLoop);
    columns.iter_mut().for_each(|column| column.late *= usize::from(may_be_cut));
    let with_materials =
        route == Route::Immediate && may_be_cut && attributes.contains(&Attribute::Normal);
    let materials = (0..if with_materials && dice.one_in(3) { 3 } else { 0 })
        .map(|_| (dice.below(count + 1), dice.any(), super::settings::material(dice)))
        .collect();
    let from_arrays = matches!(route, Route::Arrays | Route::Elements(..) | Route::ArrayElements);
    let repeats = if from_arrays && all_buffered && count > 200 { 3 } else { 1 };
    let mut draw = Draw { primitive, route, columns, materials, repeats };
    if draw.is_level()
        && matches!(primitive, Primitive::Lines | Primitive::Triangles | Primitive::Quads)
    {
        let positions = draw.columns.last_mut().expect("every draw has positions");
        keep_apart(&mut positions.values, vertices_per_primitive(primitive));
    }
    draw
}

/// Moves each primitive of so many `corners` into a cell of its own. In one plane, which of two is in
/// front would hang on rounding.
fn keep_apart(positions: &mut [Vec4], corners: usize) {
    let count = positions.len() / corners;
    let columns = (count as f32).sqrt().ceil() as usize;
    let cell = 2.3 / vec2(columns as f32, count.div_ceil(columns.max(1)) as f32);
    for (at, primitive) in positions.chunks_exact_mut(corners).enumerate().filter(|_| count > 1) {
        let places = primitive.iter().map(|position| position.xy());
        let [low, high] =
            [Vec2::min, Vec2::max].map(|outer| places.clone().reduce(outer).unwrap_or_default());
        let middle = (vec2((at % columns) as f32, (at / columns) as f32) + 0.5) * cell - 1.15;
        let scale = (0.8 * cell / (high - low)).min_element().min(1.0);
        for position in primitive {
            let Vec2 { x, y } = middle + (position.xy() - low.midpoint(high)) * scale;
            (position.x, position.y) = (x, y);
        }
    }
}

fn column(dice: &Dice, attribute: Attribute, route: Route, positions: &[Vec3]) -> Column {
    use {Attribute::*, Scalar::*};
    let (components, scalars): (usize, &[Scalar]) = match attribute {
        Position => (dice.pick(&[2, 3, 3, 3, 3, 3, 3, 4]), &[Double, Short, Int]),
        Color => (3 + dice.below(2), &Scalar::ALL[..=Double as usize]),
        SecondaryColor => (3, &Scalar::ALL[..=Double as usize]),
        Normal => (3, &[Byte, Short, Int, Double]),
        FogCoord => (1, &[Double]),
        EdgeFlag => (1, &[UnsignedByte]),
        _ => (dice.pick(&[1, 2, 2, 2, 3, 3, 4]), &[Short, Int, Double]),
    };
    let in_array = !matches!(route, Route::Immediate | Route::Rects);
    let mut scalar =
        if attribute == EdgeFlag || in_array && dice.flip() { dice.pick(scalars) } else { Float };
    // Whole numbers can place a vertex only together with a w.
    if attribute == Position && components < 4 && matches!(scalar, Short | Int) {
        scalar = Float;
    }
    let whole = matches!(scalar, Short | Int);
    let (center, reach) = (dice.vector(1.0), dice.pick(&[0.2, 0.7, 2.0]));
    let value = |position: &Vec3| match attribute {
        Position if components == 4 => {
            position.extend(1.0) * dice.real(0.5..2.0) * if whole { 4000.0 } else { 1.0 }
        }
        Position => position.extend(1.0),
        Color | SecondaryColor => dice.color(),
        Normal => (dice.vector(1.0) + Vec3::Z / 2.0).normalize().extend(1.0),
        FogCoord => Vec4::splat(dice.real(0.0..4.0)),
        EdgeFlag => Vec4::splat(f32::from(!dice.one_in(3))),
        _ if whole => {
            dice.vector(30.0).extend(dice.real(11.0..20.0))
                / if components == 4 { 1.0 } else { 12.0 }
        }
        _ => (center + dice.vector(reach)).extend(dice.real(0.5..2.0)),
    };
    let late = if attribute != Position && dice.one_in(6) { dice.below(5) } else { 0 };
    let padding = scalar.size() * dice.pick(&[0, 0, 1, 4]);
    let values = positions.iter().map(value).collect();
    Column { attribute, components, scalar, padding, buffer: 0, late, values }
}

/// GL leaves a quad's diagonal open, so this makes each quad a parallelogram in this attribute.
fn hide_diagonals(column: &mut Column) {
    if column.attribute == Attribute::EdgeFlag {
        return;
    }
    if column.scalar != Scalar::UnsignedByte {
        column.scalar = Scalar::Float;
    }
    column.padding = column.padding.next_multiple_of(column.scalar.size());
    for quad in column.values.as_chunks_mut::<4>().0 {
        let [first, mut second, third, _] = match column.attribute {
            Attribute::Position => quad.map(|position| position / position.w),
            _ => quad.map(|value| value.abs().fract().with_w(value.w.clamp(0.32, 1.0))),
        };
        if column.attribute != Attribute::Position {
            second = first + (third - first) * second;
        }
        *quad = [first, second, third, first + third - second];
    }
}

/// Vertices whose polygons are flat and convex, in numbers on both sides of each route's threshold.
fn positions(dice: &Dice, primitive: Primitive) -> Vec<Vec3> {
    use Primitive::*;
    let separate = matches!(primitive, Points | Lines | Triangles | Quads);
    let count = match dice.below(20) {
        0 if separate => dice.pick(&[70, 300, 1100]),
        1 => dice.below(5),
        _ => 4 + dice.below(if separate { 9 } else { 5 }),
    };
    let group = if separate { vertices_per_primitive(primitive) } else { count.max(1) };
    let mut positions = Vec::new();
    while positions.len() < count {
        let radius = if count > 20 { 0.15 } else { dice.pick(&[0.5, 0.8, 0.8, 1.8]) };
        let center = dice.vector(1.0) * if count > 20 || group == 1 { 1.1 } else { 0.5 };
        let (slope, start) = (dice.vector(0.7).truncate(), dice.real(0.0..TAU));
        let turn = dice.pick(&[TAU, -TAU]) / group as f32;
        positions.extend((0..group).map(|at| {
            // A strip goes to and fro across the ring.
            let zigzag = if at % 2 == 0 { group - 1 - at / 2 } else { at / 2 };
            let step = if matches!(primitive, TriangleStrip | QuadStrip) { zigzag } else { at };
            let offset = Vec2::from_angle(start + (step as f32 + dice.around(0.3)) * turn);
            let offset = offset * vec2(radius, 0.9 * radius);
            center + offset.extend(slope.dot(offset))
        }));
    }
    positions.truncate(count);
    positions
}
