//! Display lists.
//!
//! A list holds the same closures that the public methods would have run, and its vertices, which
//! `end_list` bakes into geometry that is ready to draw.

use super::{Context, Dirty, Phase, lock};
use crate::ErrorKind::{InvalidOperation, InvalidValue, OutOfMemory};
use crate::geometry::{Op, bake};
use crate::limits::LIST_NESTING;
use std::sync::Arc;

gl_enum! {
    /// Whether calls also run while they are compiled into a list.
    ListMode {
        Compile = "GL_COMPILE" 0x1300,
        CompileAndExecute = "GL_COMPILE_AND_EXECUTE" 0x1301,
    }
}

/// How many names `gen_lists` hands out at once.
const LONGEST_RANGE: u32 = 1 << 24;

#[derive(Default)]
pub(super) struct Lists {
    open: Option<(u32, ListMode)>,
    ops: Vec<Op>,
    depth: usize,
}

impl Context {
    /// Makes `count` empty lists with consecutive names, and returns the first name, or 0.
    #[doc(alias = "glGenLists")]
    pub fn gen_lists(&mut self, count: u32) -> u32 {
        let made = self.immediate("gen_lists", |gl| {
            OutOfMemory.unless(count <= LONGEST_RANGE, "more than 2^24 lists at once")?;
            let (mut lists, empty) = (lock(&gl.shared.lists), Arc::<[Op]>::default());
            let first = lists.find_free(count).filter(|_| count > 0).unwrap_or(0);
            if first != 0 {
                (0..count).for_each(|offset| *lists.slot(first + offset) = Some(empty.clone()));
            }
            Ok(first)
        });
        made.unwrap_or(0)
    }

    /// Deletes `count` lists from the name `first` on.
    #[doc(alias = "glDeleteLists")]
    pub fn delete_lists(&mut self, first: u32, count: u32) {
        _ = self.immediate("delete_lists", |gl| {
            lock(&gl.shared.lists).remove_range(first, count);
            Ok(())
        });
    }

    /// Whether there is a list of that name.
    #[doc(alias = "glIsList")]
    pub fn is_list(&self, name: u32) -> bool {
        lock(&self.shared.lists).get(name).is_some()
    }

    /// Starts compiling the calls that follow into list `name`, which may be any number but 0.
    ///
    /// ```
    /// # use fixedgl::{Api, Headless, ListMode};
    /// # let mut gl = Headless::new(1, 1, Api::Core)?;
    /// let square = gl.gen_lists(1);
    /// gl.new_list(square, ListMode::Compile);
    /// gl.rectf(0.0, 0.0, 0.1, 0.1);
    /// gl.translatef(0.1, 0.0, 0.0);
    /// gl.end_list();
    ///
    /// gl.call_lists(&[square; 5]);
    /// assert_eq!(gl.end_frame().draw_calls, 1);
    /// # Ok::<(), fixedgl::Error>(())
    /// ```
    #[doc(alias = "glNewList")]
    pub fn new_list(&mut self, name: u32, mode: ListMode) {
        _ = self.immediate("new_list", |gl| {
            InvalidValue.unless(name != 0, "0 is no list's name")?;
            InvalidOperation.unless(gl.lists.open.is_none(), "a list is already open")?;
            gl.lists.open = Some((name, mode));
            gl.phase |= Phase::COMPILING;
            Ok(())
        });
    }

    /// Finishes the list, which replaces any other of its name.
    #[doc(alias = "glEndList")]
    pub fn end_list(&mut self) {
        _ = self.immediate("end_list", |gl| {
            let open = gl.lists.open.take();
            let (name, _) = open.ok_or(InvalidOperation.because("no list is open"))?;
            gl.phase.remove(Phase::COMPILING);
            let list = bake(std::mem::take(&mut gl.lists.ops));
            *lock(&gl.shared.lists).slot(name) = Some(list.into());
            Ok(())
        });
    }

    /// The name and mode of the list that is being compiled.
    pub fn open_list(&self) -> Option<(u32, ListMode)> {
        self.lists.open
    }

    /// Runs list `name`, if there is one. This is allowed between `begin` and `end`.
    #[doc(alias = "glCallList")]
    #[inline]
    pub fn call_list(&mut self, name: u32) {
        self.command_anywhere("call_list", move |gl| {
            gl.run_list(name);
            Ok(())
        });
    }

    /// Runs a list for each of `offsets`, counting from the [list base](Self::list_base).
    #[doc(alias = "glCallLists")]
    pub fn call_lists(&mut self, offsets: &[u32]) {
        fn run(gl: &mut Context, offsets: &[u32]) {
            let base = gl.state.list_base;
            offsets.iter().for_each(|&offset| gl.run_list(base.wrapping_add(offset)));
        }
        if self.is_compiling() {
            let offsets = offsets.to_vec();
            self.compile(Op::Call(Box::new(move |gl| run(gl, &offsets))));
        } else {
            run(self, offsets);
        }
    }

    /// Sets what [`call_lists`](Self::call_lists) adds to each offset.
    #[doc(alias = "glListBase")]
    pub fn list_base(&mut self, base: u32) {
        self.set("list_base", Dirty::empty(), |state| &mut state.list_base, base);
    }

    fn run_list(&mut self, name: u32) {
        let list = lock(&self.shared.lists).get(name).cloned();
        if let Some(list) = list.filter(|_| self.lists.depth < LIST_NESTING) {
            self.lists.depth += 1;
            list.iter().for_each(|op| self.run_op(op));
            self.lists.depth -= 1;
        }
    }

    #[inline]
    fn run_op(&mut self, op: &Op) {
        match op {
            Op::Begin(primitive) => self.begin(*primitive),
            Op::End => self.end(),
            Op::FromArrays => {}
            Op::Attribute(attribute, value) => self.attribute(*attribute, *value),
            Op::Vertex(position) => self.vertex4f(position.x, position.y, position.z, position.w),
            Op::Draw(geometry) => {
                let outcome = self.outside_block().and_then(|()| self.draw_geometry(geometry));
                self.note("call_list", outcome);
            }
            Op::Call(run) => run(self),
        }
    }

    /// Adds `op` to the open list, and runs it too if the list's mode says so.
    pub(super) fn compile(&mut self, op: Op) {
        if let Some((_, ListMode::CompileAndExecute)) = self.lists.open {
            self.phase.remove(Phase::COMPILING);
            self.run_op(&op);
            self.phase.insert(Phase::COMPILING);
        }
        self.lists.ops.push(op);
    }
}
