//! Random primitives, and the ways of submitting them.

use super::dice::Dice;
use crate::common::{Gl, Pointer};
use fixedgl::glam::{Vec2, Vec3, Vec4, vec2};
use fixedgl::*;
use std::f32::consts::TAU;
use std::fmt;

/// The texture units that scripts use.
pub const UNITS: [usize; 4] = [0, 1, 2, 7];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    Immediate,
    Rects,
    Arrays,
    /// With the name of a buffer object for the indices, or 0.
    Elements(IndexType, u32),
    ArrayElements,
    Interleaved(InterleavedFormat),
}

/// The values of one attribute, and how an array holds them.
#[derive(Clone, Debug)]
pub struct Column {
    pub attribute: Attribute,
    pub components: usize,
    scalar: Scalar,
    padding: usize,
    /// The buffer object that holds the array, or 0.
    buffer: u32,
    /// In a block, how many vertices take the current value before the first of these is given.
    late: usize,
    values: Vec<Vec4>,
}

#[derive(Clone, Debug)]
pub struct Draw {
    pub primitive: Primitive,
    pub route: Route,
    /// Positions last.
    pub columns: Vec<Column>,
    /// Materials to set before some vertices of a block.
    pub materials: Vec<(usize, Face, MaterialParameter)>,
    /// A draw from buffer objects is made so often, which moves them to the GPU.
    repeats: usize,
}

impl Draw {
    /// A draw that gives each vertex most of `attributes`.
    pub fn random(dice: &Dice, primitive: Primitive, attributes: &[Attribute]) -> Self {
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
                let mut column = Column::random(dice, attribute, route, &positions);
                column.buffer = (attribute as u32 + 1) * u32::from(all_buffered || dice.one_in(8));
                column
            })
            .collect();
        if let Route::Interleaved(format) = route {
            let column = |field: InterleavedField| Column {
                components: field.components,
                scalar: field.scalar,
                padding: 0,
                ..Column::random(dice, field.attribute, Route::Immediate, &positions)
            };
            columns = format.fields().map(column).collect();
        }
        if primitive == Primitive::Quads {
            columns.iter_mut().for_each(Column::hide_diagonals);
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
        let repeats = if all_buffered && count > 200 { 3 } else { 1 };
        Self { primitive, route, columns, materials, repeats }
    }

    pub fn count(&self) -> usize {
        self.columns[0].values.len()
    }

    pub fn positions(&self) -> impl Iterator<Item = Vec4> {
        let column = &self.columns[self.columns.len() - 1];
        (0..self.count()).map(|at| {
            if self.route == Route::Rects {
                column.values[at].with_z(0.0).with_w(1.0)
            } else {
                column.value(at)
            }
        })
    }

    /// Whether a material or an attribute first appears within the block.
    pub fn changes_part_way(&self) -> bool {
        let late = self.columns.iter().any(|column| column.late > 0);
        self.route == Route::Immediate && (late || !self.materials.is_empty())
    }

    /// Whether every position has the same z.
    pub fn is_level(&self) -> bool {
        self.route == Route::Rects || self.columns.last().is_some_and(|it| it.components == 2)
    }

    pub fn play(&self, gl: &mut dyn Gl) {
        let (primitive, count) = (self.primitive, self.count());
        match self.route {
            Route::Immediate => return self.play_block(gl),
            Route::Rects => {
                for corners in self.columns[self.columns.len() - 1].values.chunks_exact(4) {
                    gl.rectf(corners[0].x, corners[0].y, corners[2].x, corners[2].y);
                }
                return;
            }
            Route::Interleaved(format) => {
                let vertex = |at| self.columns.iter().flat_map(move |column| column.encode(at));
                gl.draw_interleaved(
                    primitive,
                    format,
                    &(0..count).flat_map(vertex).collect::<Vec<_>>(),
                );
            }
            _ => self.play_arrays(gl),
        }
        // GL leaves the current values of what came from arrays open.
        for column in self.columns.iter().filter(|it| it.attribute != Attribute::Position) {
            send(gl, column.attribute, Vec4::new(0.31, 0.57, 0.71, 1.0));
        }
    }

    fn play_block(&self, gl: &mut dyn Gl) {
        gl.begin(self.primitive);
        for at in 0..=self.count() {
            for &(_, face, parameter) in self.materials.iter().filter(|change| change.0 == at) {
                gl.material(face, parameter);
            }
            for column in self.columns.iter().filter(|it| (it.late..self.count()).contains(&at)) {
                send(gl, column.attribute, column.value(at));
            }
        }
        gl.end();
        gl.edge_flag(true);
    }

    /// The arrays hold one unused vertex first, and for indices, the rest backward.
    fn play_arrays(&self, gl: &mut dyn Gl) {
        let (primitive, count) = (self.primitive, self.count());
        let place = |at| if self.route == Route::Arrays { at + 1 } else { count - at };
        let arrays: Vec<Vec<u8>> = (self.columns.iter())
            .map(|column| {
                let mut bytes = vec![0; column.stride() * (count + 1)];
                for (at, element) in (0..count).map(|at| (at, column.encode(at))) {
                    bytes[place(at) * column.stride()..][..element.len()].copy_from_slice(&element);
                }
                bytes
            })
            .collect();
        let mut pointers = Vec::new();
        for (column, bytes) in self.columns.iter().zip(&arrays) {
            let Column { attribute, components, scalar, buffer: name, .. } = *column;
            let mut source = ArraySource::Client(bytes);
            if name != 0 {
                gl.buffer_data(name, &vec![0; bytes.len()]);
                gl.buffer_sub_data(name, 0, bytes);
                source = ArraySource::Buffer { name, offset: 0 };
            }
            pointers.push(Pointer {
                attribute,
                source,
                components,
                scalar,
                stride: column.stride(),
            });
        }
        let indices: Vec<usize> = (0..count).map(place).collect();
        for _ in 0..self.repeats {
            match self.route {
                Route::Elements(ty, buffer) => {
                    let bytes = indices.iter().flat_map(|&index| integer(index as i64, ty.size()));
                    gl.draw_elements(primitive, &pointers, &bytes.collect::<Vec<_>>(), ty, buffer);
                }
                Route::ArrayElements => gl.array_elements(primitive, &pointers, &indices),
                _ => gl.draw_arrays(primitive, &pointers, 1, count),
            }
        }
    }

    /// Draws that are like this one, but less in some way.
    pub fn simpler(&self) -> Vec<Self> {
        let edited = |edit: &dyn Fn(&mut Self)| {
            let mut draw = self.clone();
            edit(&mut draw);
            draw
        };
        let (count, mut simpler) = (self.count(), Vec::new());
        let unit = vertices_per_primitive(self.primitive);
        let half = (count / 2).next_multiple_of(unit);
        let cuts = [0..half, half..count, unit..count, 0..count.saturating_sub(unit)];
        for kept in
            cuts.into_iter().filter(|kept| (1..count).contains(&kept.len()) && kept.end <= count)
        {
            simpler.push(edited(&|draw| {
                draw.columns.iter_mut().for_each(|it| it.values = it.values[kept.clone()].to_vec());
            }));
        }
        if self.route != Route::Immediate && self.route != Route::Rects {
            simpler.push(edited(&|draw| draw.route = Route::Immediate));
        }
        if !matches!(self.route, Route::Interleaved(_)) {
            let attributes = 0..self.columns.len() - 1;
            simpler.extend(attributes.map(|at| edited(&|draw| drop(draw.columns.remove(at)))));
        }
        let materials = 0..self.materials.len();
        simpler.extend(materials.map(|at| edited(&|draw| _ = draw.materials.remove(at))));
        simpler
    }
}

impl fmt::Display for Draw {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { primitive, route, materials, repeats, .. } = self;
        writeln!(out, "    {} vertices of {primitive:?}, {route:?}, {repeats}x", self.count())?;
        for column @ Column { attribute, scalar, padding, buffer, late, .. } in &self.columns {
            match route {
                Route::Immediate => write!(out, "      {attribute:?} from vertex {late}:")?,
                _ => write!(out, "      {attribute:?}, {scalar:?} + {padding}, buffer {buffer}:")?,
            }
            for value in column.values.iter().take(8) {
                write!(out, " {:.3?}", &value.to_array()[..column.components])?;
            }
            writeln!(out)?;
        }
        materials.iter().try_for_each(|change| writeln!(out, "      material {change:?}"))
    }
}

impl Column {
    fn random(dice: &Dice, attribute: Attribute, route: Route, positions: &[Vec3]) -> Self {
        use {Attribute::*, Scalar::*};
        let (components, scalars): (usize, &[Scalar]) = match attribute {
            Position => (dice.pick(&[2, 3, 3, 3, 3, 3, 3, 4]), &[Double, Short, Int]),
            Color => (3 + dice.below(2), Scalar::ALL),
            SecondaryColor => (3, Scalar::ALL),
            Normal => (3, &[Byte, Short, Int, Double]),
            FogCoord => (1, &[Double]),
            EdgeFlag => (1, &[UnsignedByte]),
            _ => (dice.pick(&[1, 2, 2, 2, 3, 3, 4]), &[Short, Int, Double]),
        };
        let in_array = !matches!(route, Route::Immediate | Route::Rects);
        let mut scalar = if attribute == EdgeFlag || in_array && dice.flip() {
            dice.pick(scalars)
        } else {
            Float
        };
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
        Self { attribute, components, scalar, padding, buffer: 0, late, values }
    }

    /// GL leaves a quad's diagonal open, so this makes each quad a parallelogram in this attribute.
    fn hide_diagonals(&mut self) {
        if self.attribute == Attribute::EdgeFlag {
            return;
        }
        if self.scalar != Scalar::UnsignedByte {
            self.scalar = Scalar::Float;
        }
        self.padding = self.padding.next_multiple_of(self.scalar.size());
        for quad in self.values.as_chunks_mut::<4>().0 {
            let [first, mut second, third, _] = match self.attribute {
                Attribute::Position => quad.map(|position| position / position.w),
                _ => quad.map(|value| value.abs().fract().with_w(value.w.clamp(0.3, 1.0))),
            };
            if self.attribute != Attribute::Position {
                second = first + (third - first) * second;
            }
            *quad = [first, second, third, first + third - second];
        }
    }

    fn stride(&self) -> usize {
        self.components * self.scalar.size() + self.padding
    }

    fn value(&self, at: usize) -> Vec4 {
        let given = |axis| if axis < self.components { self.values[at] } else { Vec4::W }[axis];
        Vec4::from(std::array::from_fn(given))
    }

    fn encode(&self, at: usize) -> Vec<u8> {
        use {Attribute::*, Scalar::*};
        let (size, signed) = (self.scalar.size(), matches!(self.scalar, Byte | Short | Int));
        let component = |value: f32| match (self.scalar, self.attribute) {
            (Float, _) => value.to_ne_bytes().to_vec(),
            (Double, _) => f64::from(value).to_ne_bytes().to_vec(),
            // GL 1.5 and later versions scale signed bytes alike only at their ends.
            (Byte, _) => integer(if value > 0.4 { 127 } else { -128 }, size),
            (_, Color | SecondaryColor | Normal) => {
                let largest = (1_i64 << (8 * size - usize::from(signed))) - 1;
                let share = f64::from(value).clamp(if signed { -1.0 } else { 0.0 }, 1.0);
                integer((share * largest as f64) as i64, size)
            }
            _ => integer(value.round() as i64, size),
        };
        self.values[at].to_array().into_iter().take(self.components).flat_map(component).collect()
    }
}

fn integer(value: i64, size: usize) -> Vec<u8> {
    match size {
        1 => vec![value as u8],
        2 => (value as u16).to_ne_bytes().to_vec(),
        _ => (value as u32).to_ne_bytes().to_vec(),
    }
}

/// Gives `attribute` by the call that a program would use.
pub fn send(gl: &mut dyn Gl, attribute: Attribute, value: Vec4) {
    let [x, y, z, w] = value.into();
    let unit = (attribute as usize).wrapping_sub(Attribute::TexCoord0 as usize);
    match attribute {
        Attribute::Position if w == 1.0 => gl.vertex3f(x, y, z),
        Attribute::Position => gl.vertex4f(x, y, z, w),
        Attribute::Color => gl.color4f(x, y, z, w),
        Attribute::Normal => gl.normal3f(x, y, z),
        Attribute::SecondaryColor => gl.secondary_color3f(x, y, z),
        Attribute::FogCoord => gl.fog_coordf(x),
        Attribute::EdgeFlag => gl.edge_flag(x != 0.0),
        _ if (z, w) == (0.0, 1.0) => gl.multi_tex_coord2f(unit, x, y),
        _ => gl.multi_tex_coord4f(unit, x, y, z, w),
    }
}

fn vertices_per_primitive(primitive: Primitive) -> usize {
    match primitive {
        Primitive::Lines | Primitive::QuadStrip | Primitive::TriangleStrip => 2,
        Primitive::Triangles => 3,
        Primitive::Quads => 4,
        _ => 1,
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
