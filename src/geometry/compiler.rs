//! What a display list holds, and how its begin/end blocks become ready-made geometry.
//!
//! Consecutive blocks are gathered into a run. An attribute gets a column once it varies within the
//! run; until then it is set once, before the run, or inherited from whoever calls the list.

use super::column::Column;
use super::indices::Elements;
use super::primitive::Primitive;
use super::retained::Geometry;
use super::run::Run;
use crate::state::{Attribute, Attributes, Current};
use crate::vocabulary::{Checked, check_room_for, make_room, room_for};
use glam::Vec4;

gl_enum! {
    /// Whether calls also run while they are compiled into a list.
    ListMode {
        Compile = "GL_COMPILE" 0x1300,
        CompileAndExecute = "GL_COMPILE_AND_EXECUTE" 0x1301,
    }
}

/// One step of a display list that runs on a `C`.
pub(crate) enum Op<C> {
    Begin(Primitive),
    End,
    /// A position adds a vertex.
    Attribute(Attribute, [f32; 4]),
    /// Whole blocks. The attributes that they have no column for take their current value.
    Draw(Box<Geometry>),
    /// Any other call.
    Call(Box<dyn Fn(&mut C) + Send + Sync>),
}

#[derive(Clone, Copy, PartialEq)]
enum Open {
    Nothing,
    Block(Primitive),
    /// A block that stays a row of steps: it holds another call, or sets an attribute that its
    /// earlier vertices inherit.
    Steps,
}

/// A run of more vertices ends where a material changes, instead of storing it with each.
const VARIED_MATERIALS: usize = 1024;
/// A run ends with the block that takes it past this, so that its indices stay short.
const LONGEST_RUN: usize = 1 << 15;

pub(crate) struct Compiler<C> {
    ops: Vec<Op<C>>,
    open: Open,
    run: Run,
    run_is_from_arrays: bool,
    /// The attributes that the list has given a value, and those values.
    known: Attributes,
    values: Current,
    /// The same at the run's first vertex.
    at_first: (Attributes, Current),
    /// The attributes that were set since the last step, and since the last vertex.
    unsaid: Attributes,
    fresh: Attributes,
}

impl<C> Default for Compiler<C> {
    fn default() -> Self {
        Self {
            ops: Vec::new(),
            open: Open::Nothing,
            run: Run::default(),
            run_is_from_arrays: false,
            known: Attributes::NONE,
            values: Current::default(),
            at_first: Default::default(),
            unsaid: Attributes::NONE,
            fresh: Attributes::NONE,
        }
    }
}

impl<C> Compiler<C> {
    pub fn is_in_block(&self) -> bool {
        self.open != Open::Nothing
    }

    /// Notes that the last call may have changed any current attribute.
    pub fn forget_attributes(&mut self) {
        self.known = Attributes::NONE;
    }

    #[inline]
    pub fn add(&mut self, op: Op<C>) -> Checked {
        match (op, self.open) {
            (Op::Attribute(Attribute::Position, position), Open::Block(_)) => {
                self.vertex(position.into())
            }
            (Op::Attribute(attribute, value), _) if attribute != Attribute::Position => {
                self.values.set(attribute, value.into());
                for set in [&mut self.known, &mut self.unsaid, &mut self.fresh] {
                    set.insert(attribute);
                }
                Ok(())
            }
            (op, _) => self.add_other(op),
        }
    }

    fn add_other(&mut self, op: Op<C>) -> Checked {
        match (&op, self.open) {
            (&Op::Begin(primitive), Open::Nothing) => {
                self.start_block(primitive, false)?;
                self.open = Open::Block(primitive);
                Ok(())
            }
            (Op::End, Open::Block(primitive)) => {
                self.open = Open::Nothing;
                self.run.close_block(primitive)
            }
            _ => {
                self.settle()?;
                match op {
                    Op::End => self.open = Open::Nothing,
                    // Switching colour material changes the materials.
                    Op::Call(_) => self.known = self.known - Attributes::MATERIALS,
                    _ => {}
                }
                self.push(op)
            }
        }
    }

    /// Adds a draw from arrays, which leaves the current attributes as they are.
    pub fn add_arrays(
        &mut self,
        primitive: Primitive,
        columns: &[(Attribute, Column)],
        elements: Elements,
    ) -> Checked {
        let attributes = columns.iter().fold(Attributes::NONE, |all, it| all | it.0.into());
        if attributes != self.run.attributes || !self.unsaid.is_empty() {
            self.settle()?;
        }
        self.start_block(primitive, true)?;
        if self.run.attributes.is_empty() {
            columns.iter().try_for_each(|column| self.run.add_column(column.0, Vec4::W))?;
        }
        for index in elements.iter() {
            let mut columns = columns.iter();
            self.run.push(|_| columns.next().map_or(Vec4::W, |column| column.1.read(index)))?;
        }
        self.run.close_block(primitive)
    }

    /// Gives the list's steps, and is then ready for another.
    pub fn finish(&mut self) -> Checked<Vec<Op<C>>> {
        self.settle()?;
        (self.open, self.known, self.fresh) = (Open::Nothing, Attributes::NONE, Attributes::NONE);
        Ok(std::mem::take(&mut self.ops))
    }

    fn start_block(&mut self, primitive: Primitive, from_arrays: bool) -> Checked {
        let alike =
            self.run.blocks.last().is_some_and(|last| last.0.topology() == primitive.topology());
        if !alike || self.run_is_from_arrays != from_arrays || self.run.len > LONGEST_RUN {
            self.draw_run()?;
        }
        self.run_is_from_arrays = from_arrays;
        Ok(())
    }

    #[inline]
    fn vertex(&mut self, position: Vec4) -> Checked {
        if self.run.len == 0 || !(self.fresh - self.run.attributes).is_empty() {
            self.fit_columns()?;
            if self.open == Open::Steps {
                return self.push(Op::Attribute(Attribute::Position, position.into()));
            }
        }
        let values = &self.values;
        self.run.push(|attribute| {
            if attribute == Attribute::Position { position } else { values.get(attribute) }
        })
    }

    /// Gives the run a column for whatever the next vertex changes, or else starts another run.
    fn fit_columns(&mut self) -> Checked {
        let (known, first) = (self.at_first.0, &self.at_first.1);
        let mut varied = Attributes::NONE;
        for attribute in (std::mem::take(&mut self.fresh) - self.run.attributes).iter() {
            let same =
                known.contains(attribute) && first.get(attribute) == self.values.get(attribute);
            varied.insert_if(!same, attribute);
        }
        let between_blocks = self.run.len == self.run.closed;
        let bulky = self.run.len > VARIED_MATERIALS && !(varied & Attributes::MATERIALS).is_empty();
        let inherited = !(varied - known).is_empty();
        if self.run.len == 0 || between_blocks && (inherited || bulky) {
            self.draw_run()?;
            self.say_attributes()?;
            self.at_first = (self.known, self.values);
            self.run.add_column(Attribute::Position, Vec4::W)
        } else if inherited {
            self.settle()
        } else {
            varied.iter().try_for_each(|it| self.run.add_column(it, self.at_first.1.get(it)))
        }
    }

    /// Turns all that is held back into steps, so that another step can follow.
    fn settle(&mut self) -> Checked {
        let mut values = room_for(self.run.open_values().count())?;
        values.extend(self.run.open_values());
        self.draw_run()?;
        if let Open::Block(primitive) = self.open {
            self.open = Open::Steps;
            self.push(Op::Begin(primitive))?;
            values
                .into_iter()
                .try_for_each(|(it, value)| self.push(Op::Attribute(it, value.into())))?;
        }
        self.say_attributes()
    }

    /// Draws the run's closed blocks, and empties it.
    fn draw_run(&mut self) -> Checked {
        if self.run.closed > 0 {
            let geometry = Box::new(self.run.bake()?);
            self.push(Op::Draw(geometry))?;
        }
        self.run.clear();
        Ok(())
    }

    fn say_attributes(&mut self) -> Checked {
        let mut unsaid = std::mem::take(&mut self.unsaid).iter();
        unsaid.try_for_each(|it| self.push(Op::Attribute(it, self.values.get(it).into())))
    }

    fn push(&mut self, op: Op<C>) -> Checked {
        if self.ops.len() % 4096 == 4095 {
            // For the small allocations of the next calls.
            check_room_for(4 << 20)?;
        }
        make_room(&mut self.ops, 1)?;
        self.ops.push(op);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::column::Vertices;

    /// The colour and normal of each vertex that `ops` draw, and those that they leave behind.
    fn play(ops: &[Op<Current>]) -> Vec<[Vec4; 2]> {
        const WATCHED: [Attribute; 2] = [Attribute::Color, Attribute::Normal];
        let (mut current, mut drawn) = (Current::default(), Vec::new());
        for op in ops {
            match op {
                Op::Attribute(Attribute::Position, _) => {
                    drawn.push(WATCHED.map(|it| current.get(it)))
                }
                Op::Attribute(attribute, value) => current.set(*attribute, (*value).into()),
                Op::Draw(geometry) => {
                    let columns = WATCHED.map(|it| {
                        geometry.column(it).unwrap().unwrap_or(Column::current(&current, it))
                    });
                    let indices = geometry.jobs().flat_map(|job| job.elements.iter());
                    drawn.extend(indices.map(|index| columns.map(|column| column.read(index))));
                }
                Op::Call(call) => call(&mut current),
                Op::Begin(_) | Op::End => {}
            }
        }
        drawn.push(WATCHED.map(|it| current.get(it)));
        drawn
    }

    fn random_ops(seed: u64) -> Vec<Op<Current>> {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut op = || match (dice.u8(..40), [dice.u8(..3).into(), 0.0, 0.0, 1.0]) {
            (..6, _) => {
                Op::Begin(if dice.u8(..4) == 0 { Primitive::Lines } else { Primitive::Quads })
            }
            (6..12, _) => Op::End,
            (12..16, value) => Op::Attribute(Attribute::Color, value),
            (16..18, value) => Op::Attribute(Attribute::Normal, value),
            (18, _) => Op::Call(Box::new(|_| ())),
            (_, value) => Op::Attribute(Attribute::Position, value),
        };
        (0..80).map(|_| op()).collect()
    }

    #[test]
    fn a_compiled_list_draws_what_its_calls_do() {
        for seed in 0..2000 {
            let mut compiler = Compiler::default();
            random_ops(seed).into_iter().try_for_each(|op| compiler.add(op)).unwrap();
            assert_eq!(play(&compiler.finish().unwrap()), play(&random_ops(seed)), "seed {seed}");
        }
    }

    #[test]
    fn blocks_with_materials_between_them_are_one_draw() {
        let mut compiler = Compiler::<()>::default();
        for shade in [0.25, 0.5, 0.75] {
            let diffuse = Op::Attribute(Attribute::FrontDiffuse, [shade; 4]);
            let point = Op::Attribute(Attribute::Position, [0.0, 0.0, 0.0, 1.0]);
            [diffuse, Op::Begin(Primitive::Points), point, Op::End]
                .into_iter()
                .try_for_each(|op| compiler.add(op))
                .unwrap();
        }
        assert_eq!(
            compiler.finish().unwrap().iter().filter(|op| matches!(op, Op::Draw(_))).count(),
            1
        );
    }
}
