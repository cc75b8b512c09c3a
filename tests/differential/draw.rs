//! Primitives, and the ways of submitting them.

use crate::common::{Gl, Pointer};
use fixedgl::glam::{BVec4A, Vec4};
use fixedgl::*;
use std::fmt;

/// The texture units that scripts use.
pub const UNITS: [usize; 4] = [0, 1, 2, 7];

/// The generic attribute that scripts use, and its location.
pub const GENERIC: (Attribute, u32) = (Attribute::Generic6, 6);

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
    pub scalar: Scalar,
    pub padding: usize,
    /// The buffer object that holds the array, or 0.
    pub buffer: u32,
    /// In a block, how many vertices take the current value before the first of these is given.
    pub late: usize,
    pub values: Vec<Vec4>,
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
    pub repeats: usize,
}

impl Draw {
    pub fn count(&self) -> usize {
        self.columns[0].values.len()
    }

    pub fn column(&self, attribute: Attribute) -> Option<&Column> {
        self.columns.iter().find(|column| column.attribute == attribute)
    }

    /// The same vertices in a block, each with all of its attributes. Materials are left out.
    pub fn as_block(&self, current: impl Fn(Attribute) -> Vec4) -> Self {
        let column = |column: &Column| {
            let value = |at| match self.route {
                Route::Immediate if at < column.late => current(column.attribute),
                Route::Immediate => column.value(at),
                _ => column.decode(at),
            };
            Column::of(column.attribute, (0..self.count()).map(value).collect())
        };
        let columns = match self.route {
            Route::Rects => {
                let corner = |x: Vec4, y: Vec4| Vec4::new(x.x, y.y, 0.0, 1.0);
                let corners = self.rects().flat_map(|[from, to]| {
                    [corner(from, from), corner(to, from), corner(to, to), corner(from, to)]
                });
                vec![Column::of(Attribute::Position, corners.collect())]
            }
            _ => self.columns.iter().map(column).collect(),
        };
        Self { route: Route::Immediate, columns, materials: Vec::new(), ..*self }
    }

    /// Two opposite corners of each rectangle.
    fn rects(&self) -> impl Iterator<Item = [Vec4; 2]> {
        let positions = &self.columns[self.columns.len() - 1].values;
        positions.as_chunks::<4>().0.iter().map(|corners| [corners[0], corners[2]])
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
            Route::Immediate => {
                for _ in 0..self.repeats {
                    gl.begin(primitive);
                    self.send_block(gl, &self.columns);
                    gl.end();
                }
                return gl.edge_flag(true);
            }
            Route::Rects => {
                return self.rects().for_each(|[from, to]| gl.rectf(from.x, from.y, to.x, to.y));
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
        self.set_current(gl);
    }

    /// Leaves the current values and materials as [`play`](Self::play) does, and draws nothing.
    pub fn set_current(&self, gl: &mut dyn Gl) {
        let attributes = &self.columns[..self.columns.len() - 1];
        match self.route {
            Route::Rects => {}
            Route::Immediate => {
                self.send_block(gl, attributes);
                gl.edge_flag(true);
            }
            // GL leaves the current values of what came from arrays open.
            _ => (attributes.iter())
                .for_each(|it| send(gl, it.attribute, Vec4::new(0.31, 0.57, 0.71, 1.0))),
        }
    }

    fn send_block(&self, gl: &mut dyn Gl, columns: &[Column]) {
        for at in 0..=self.count() {
            for &(_, face, parameter) in self.materials.iter().filter(|change| change.0 == at) {
                gl.material(face, parameter);
            }
            for column in columns.iter().filter(|it| (it.late..self.count()).contains(&at)) {
                send(gl, column.attribute, column.value(at));
            }
        }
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
            simpler.push(edited(&|draw| (draw.route, draw.repeats) = (Route::Immediate, 1)));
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
    /// Four floats for each vertex.
    pub fn of(attribute: Attribute, values: Vec<Vec4>) -> Self {
        let scalar = Scalar::Float;
        Self { attribute, components: 4, scalar, padding: 0, buffer: 0, late: 0, values }
    }

    fn stride(&self) -> usize {
        self.components * self.scalar.size() + self.padding
    }

    fn given(&self) -> BVec4A {
        Vec4::new(0.0, 1.0, 2.0, 3.0).cmplt(Vec4::splat(self.components as f32))
    }

    fn value(&self, at: usize) -> Vec4 {
        Vec4::select(self.given(), self.values[at], Vec4::W)
    }

    /// What GL makes of the bytes that [`encode`](Self::encode) gives.
    fn decode(&self, at: usize) -> Vec4 {
        use {Attribute::*, Scalar::*};
        let component = |value: f32| match (self.scalar, self.attribute) {
            (Float | Double, _) => value,
            (Byte, _) => 1.0_f32.copysign(value - 0.4),
            (Short | Int, Color | SecondaryColor | Normal) => value.clamp(-1.0, 1.0),
            (UnsignedByte, Color | SecondaryColor) => f32::from((value * 255.0) as u8) / 255.0,
            (_, Color | SecondaryColor) => value.clamp(0.0, 1.0),
            _ => value.round(),
        };
        Vec4::select(self.given(), self.values[at].map(component), Vec4::W)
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
        _ if attribute == GENERIC.0 => gl.vertex_attrib(GENERIC.1, value),
        _ if (z, w) == (0.0, 1.0) => gl.multi_tex_coord2f(unit, x, y),
        _ => gl.multi_tex_coord4f(unit, x, y, z, w),
    }
}

pub fn vertices_per_primitive(primitive: Primitive) -> usize {
    match primitive {
        Primitive::Lines | Primitive::QuadStrip | Primitive::TriangleStrip => 2,
        Primitive::Triangles => 3,
        Primitive::Quads => 4,
        _ => 1,
    }
}
