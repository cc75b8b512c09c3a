//! What a display list holds, and how its begin/end blocks become ready-made geometry.

use super::{Format, Geometry, Primitive};
use crate::Context;
use crate::limits::VERTICES_PER_DRAW;
use crate::state::{Attribute, Attributes, Current};
use glam::Vec4;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// One step of a display list.
pub(crate) enum Op {
    Begin(Primitive),
    End,
    /// The block that ends just before this came from arrays, so it leaves the current attributes
    /// as they were before it.
    FromArrays,
    Attribute(Attribute, Vec4),
    Vertex(Vec4),
    /// Whole blocks. The attributes that it has no column for take their current value.
    Draw(Arc<Geometry>),
    /// Any other call.
    Call(Box<dyn Fn(&mut Context) + Send + Sync>),
}

/// Replaces each run of whole blocks in `ops` with one [`Op::Draw`].
///
/// A block stays as it is if it holds another call, lacks one of its ends, or sets an attribute
/// that its earlier vertices inherit from whoever calls the list.
pub(crate) fn bake(ops: Vec<Op>) -> Vec<Op> {
    let mut baker = Baker::default();
    let mut ops = ops.into_iter();
    while let Some(op) = ops.next() {
        match op {
            Op::Attribute(attribute, value) => baker.latch(attribute, value),
            Op::Begin(primitive) => match baker.survey(ops.as_slice()) {
                Some(survey) => baker.add_block(primitive, &survey, ops.by_ref().take(survey.ops)),
                None => baker.keep(op),
            },
            Op::FromArrays => (baker.known, baker.values) = baker.before_block,
            op => baker.keep(op),
        }
    }
    baker.finish_run();
    baker.baked
}

#[derive(Default)]
struct Baker {
    baked: Vec<Op>,
    /// The attributes that the list has set since its last unbaked step, and their values.
    known: Attributes,
    values: Current,
    before_block: (Attributes, Current),
    /// The run so far: its attributes, a value of each per vertex, and its blocks' lengths.
    columns: Attributes,
    vertices: Vec<Vec4>,
    blocks: Vec<(Primitive, usize)>,
}

/// What a block that can be baked holds.
struct Survey {
    /// Its steps after `Begin`, with `End`.
    ops: usize,
    vertices: usize,
    /// The position, and what is known at each vertex.
    columns: Attributes,
}

impl Baker {
    fn latch(&mut self, attribute: Attribute, value: Vec4) {
        self.known.insert(attribute);
        self.values.set(attribute, value);
    }

    fn survey(&self, ops: &[Op]) -> Option<Survey> {
        let (mut known, mut columns, mut vertices) = (self.known, None, 0);
        known.insert(Attribute::Position);
        for (index, op) in ops.iter().enumerate() {
            match op {
                Op::Attribute(attribute, _) => known.insert(*attribute),
                Op::Vertex(_) if *columns.get_or_insert(known) == known => vertices += 1,
                Op::End if vertices <= VERTICES_PER_DRAW => {
                    return Some(Survey { ops: index + 1, vertices, columns: columns? });
                }
                _ => break,
            }
        }
        None
    }

    fn add_block(&mut self, primitive: Primitive, survey: &Survey, ops: impl Iterator<Item = Op>) {
        let fits = self.columns == survey.columns
            && self.blocks.last().is_some_and(|last| last.0.topology() == primitive.topology())
            && self.vertices.len() < VERTICES_PER_DRAW;
        if !fits {
            self.draw_run();
        }
        self.columns = survey.columns;
        self.before_block = (self.known, self.values);
        self.blocks.push((primitive, survey.vertices));
        for op in ops {
            match op {
                Op::Attribute(attribute, value) => self.latch(attribute, value),
                Op::Vertex(position) => {
                    self.values.set(Attribute::Position, position);
                    self.vertices.extend(self.columns.iter().map(|at| self.values.get(at)));
                }
                _ => {}
            }
        }
    }

    /// Keeps a step that may read or change the current attributes.
    fn keep(&mut self, op: Op) {
        self.finish_run();
        self.before_block.0 = self.known;
        self.baked.push(op);
    }

    /// Draws the run, and leaves the current attributes as its calls would have.
    fn finish_run(&mut self) {
        self.draw_run();
        let latched = std::mem::take(&mut self.known).iter();
        self.baked.extend(latched.map(|at| Op::Attribute(at, self.values.get(at))));
    }

    fn draw_run(&mut self) {
        let Some(&(first, _)) = self.blocks.first() else { return };
        let (unique, elements) = deduplicate(&self.vertices, self.columns.iter().count());
        let mut geometry = Geometry::new(first.topology(), unique.len());
        for (column, attribute) in self.columns.iter().enumerate() {
            let values = unique.iter().map(|vertex| vertex[column]);
            let wide = values.clone().any(|value| attribute.is_wide(value));
            let width = if wide { 4 } else { attribute.usual_width() };
            geometry.wide.insert_if(wide, attribute);
            geometry.add_column(attribute, Format::floats(width), values);
        }
        let mut rest = elements.as_slice();
        for (primitive, count) in self.blocks.drain(..) {
            geometry.add_block(primitive, rest.split_off(..count).unwrap_or_default());
        }
        self.vertices.clear();
        self.baked.push(Op::Draw(Arc::new(geometry)));
    }
}

/// The distinct vertices of `width` values each, and for each given vertex, which of those it is.
/// Immediate mode repeats most vertices several times, and each repeat would be shaded again.
fn deduplicate(vertices: &[Vec4], width: usize) -> (Vec<&[Vec4]>, Vec<u32>) {
    let (mut unique, mut seen) = (Vec::new(), FxHashMap::<&[u8], u32>::default());
    let index_of = |vertex| {
        *seen.entry(bytemuck::cast_slice(vertex)).or_insert_with(|| {
            unique.push(vertex);
            unique.len() as u32 - 1
        })
    };
    let elements = vertices.chunks_exact(width).map(index_of).collect();
    (unique, elements)
}
