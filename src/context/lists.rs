//! Display lists.
//!
//! A list holds the same closures that the public methods would have run, and its vertices, which
//! are baked into geometry that is ready to draw.

use super::layer::{Context, Phase};
use crate::geometry::{Compiler, ListMode, Op};
use crate::renderer::Dirty;
use crate::vocabulary::ErrorKind::{InvalidOperation, InvalidValue, OutOfMemory};
use crate::vocabulary::limits::LIST_NESTING;
use crate::vocabulary::{Checked, Refusal, assign, check_room_for, copy_of, lock};
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Release};

/// How many names `gen_lists` hands out at once.
const LONGEST_RANGE: u32 = 1 << 24;
/// The names below which a context remembers the lists that it has run.
const RECENT_NAMES: usize = 1 << 14;

impl Context {
    /// Makes `count` empty lists with consecutive names, and returns the first name, or 0.
    #[doc(alias = "glGenLists")]
    #[track_caller]
    pub fn gen_lists(&mut self, count: u32) -> u32 {
        let made = self.immediate("gen_lists", |gl| {
            OutOfMemory.unless(count <= LONGEST_RANGE, "more than 2^24 lists at once")?;
            let (mut lists, empty) = (lock(&gl.shared.lists), Arc::<[Op<Self>]>::default());
            let first = lists.find_free(count).filter(|_| count > 0).unwrap_or(0);
            if first != 0 {
                lists.reserve(count as usize)?;
                (0..count).try_for_each(|offset| {
                    lists.slot(first + offset).map(|slot| *slot = Some(empty.clone()))
                })?;
            }
            Ok(first)
        });
        made.unwrap_or(0)
    }

    /// Deletes `count` lists from the name `first` on.
    #[doc(alias = "glDeleteLists")]
    #[track_caller]
    pub fn delete_lists(&mut self, first: u32, count: u32) {
        _ = self.immediate("delete_lists", |gl| {
            lock(&gl.shared.lists).remove_range(first, count);
            gl.outdate_lists((first as usize..).take(count as usize));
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
    #[track_caller]
    pub fn new_list(&mut self, name: u32, mode: ListMode) {
        _ = self.immediate("new_list", |gl| {
            InvalidValue.unless(name != 0, "0 is no list's name")?;
            InvalidOperation.unless(gl.lists.open.is_none(), "a list is already open")?;
            gl.lists.open = Some((name, mode));
            gl.lists.compiler.get_or_insert_default();
            gl.lists.settings.clear();
            gl.phase |= Phase::COMPILING;
            Ok(())
        });
    }

    /// Finishes the list, which replaces any other of its name, unless memory ran out on the way.
    #[doc(alias = "glEndList")]
    #[track_caller]
    pub fn end_list(&mut self) {
        _ = self.immediate("end_list", |gl| {
            let open = gl.lists.open.take();
            let (name, _) = open.ok_or(InvalidOperation.because("no list is open"))?;
            gl.phase.remove(Phase::COMPILING);
            if let Some(mut compiler) = gl.lists.compiler.take() {
                let ops = compiler.finish()?;
                gl.lists.compiler = Some(compiler);
                // Moving the steps into an `Arc` cannot report a lack of memory.
                check_room_for(size_of_val(&*ops))?;
                *lock(&gl.shared.lists).slot(name)? = Some(ops.into());
                gl.outdate_lists(std::iter::once(name as usize));
            }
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
    #[track_caller]
    pub fn call_list(&mut self, name: u32) {
        self.command_anywhere("call_list", move |gl| {
            gl.run_list(name);
            Ok(())
        });
        self.forget_list_attributes();
    }

    /// Runs a list for each of `offsets`, counting from the [list base](Self::list_base).
    #[doc(alias = "glCallLists")]
    pub fn call_lists(&mut self, offsets: &[u32]) {
        fn run(gl: &mut Context, offsets: &[u32]) {
            let base = gl.state.list_base;
            offsets.iter().for_each(|&offset| gl.run_list(base.wrapping_add(offset)));
        }
        if self.is_compiling() {
            match copy_of(offsets) {
                Ok(offsets) => self.compile(Op::Call(Box::new(move |gl| run(gl, &offsets)))),
                Err(refusal) => self.abandon_list(refusal),
            }
            self.forget_list_attributes();
        } else {
            run(self, offsets);
        }
    }

    /// Sets what [`call_lists`](Self::call_lists) adds to each offset.
    #[doc(alias = "glListBase")]
    #[track_caller]
    pub fn list_base(&mut self, base: u32) {
        self.set("list_base", Dirty::empty(), |state| &mut state.list_base, base);
    }

    fn run_list(&mut self, name: u32) {
        let changes = self.shared.list_changes.load(Acquire);
        if assign(&mut self.lists.known, changes) {
            self.lists.recent.clear();
        }
        // Taken out while it runs, so that its count of owners need not change.
        let recent = self.lists.recent.get_mut(name as usize).and_then(Option::take);
        let Some(list) = recent.or_else(|| self.find_list(name)) else { return };
        if self.lists.depth < LIST_NESTING {
            self.lists.depth += 1;
            list.iter().for_each(|op| self.run_op(op));
            self.lists.depth -= 1;
        }
        if let Some(slot) = self.lists.recent.get_mut(name as usize)
            && self.lists.known == changes
        {
            *slot = Some(list);
        }
    }

    fn find_list(&mut self, name: u32) -> Option<Arc<[Op<Self>]>> {
        let list = lock(&self.shared.lists).get(name).cloned()?;
        if (self.lists.recent.len()..RECENT_NAMES).contains(&(name as usize)) {
            self.lists.recent.resize(name as usize + 1, None);
        }
        Some(list)
    }

    /// Tells every context that the lists with `names` are no longer what they were.
    fn outdate_lists(&mut self, names: impl Iterator<Item = usize>) {
        let recent = &mut self.lists.recent;
        names.map_while(|name| recent.get_mut(name).map(Option::take)).for_each(drop);
        if !self.shared.has_one_member() {
            let before = self.shared.list_changes.fetch_add(1, Release);
            self.lists.known += usize::from(self.lists.known == before);
        }
    }

    #[inline]
    fn run_op(&mut self, op: &Op<Self>) {
        match op {
            Op::Begin(primitive) => self.begin(*primitive),
            Op::End => self.end(),
            Op::Attribute(attribute, value) => self.attribute(*attribute, (*value).into()),
            Op::Draw(geometry) => {
                let outcome = self
                    .outside_block()
                    .and_then(|()| self.renderer.draw_geometry(&self.state, geometry));
                self.note("call_list", outcome);
            }
            Op::Call(run) => run(self),
        }
    }

    /// Adds `op` to the open list, and runs it too if the list's mode says so.
    #[inline]
    pub(super) fn compile(&mut self, op: Op<Self>) {
        self.also_execute(|gl| gl.run_op(&op));
        if matches!(op, Op::Call(_)) {
            self.lists.settings.clear();
        }
        self.with_compiler(|compiler| compiler.add(op));
    }

    /// Runs a call that is being compiled, if the list's mode says so.
    #[inline]
    pub(super) fn also_execute(&mut self, run: impl FnOnce(&mut Self)) {
        if let Some((_, ListMode::CompileAndExecute)) = self.lists.open {
            self.phase.remove(Phase::COMPILING);
            run(self);
            self.phase.insert(Phase::COMPILING);
        }
    }

    #[inline]
    pub(super) fn with_compiler(&mut self, add: impl FnOnce(&mut Compiler<Self>) -> Checked) {
        if let Some(Err(refusal)) = self.lists.compiler.as_deref_mut().map(add) {
            self.abandon_list(refusal);
        }
    }

    /// Gives up the open list's contents, so that the old list of its name stays.
    #[cold]
    pub(super) fn abandon_list(&mut self, refusal: Refusal) {
        self.lists.compiler = None;
        self.note("new_list", Err(refusal));
    }

    /// For a call that may change the current attributes when the open list runs.
    #[inline]
    pub(super) fn forget_list_attributes(&mut self) {
        if self.is_compiling() {
            self.lists.compiler.iter_mut().for_each(|compiler| compiler.forget_attributes());
        }
    }

    pub(super) fn is_compiling_between_blocks(&self) -> bool {
        self.phase == Phase::COMPILING
            && self.lists.compiler.as_ref().is_some_and(|it| !it.is_in_block())
    }
}
