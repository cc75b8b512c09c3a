//! The shaders of one stage, joined: their globals merged, their calls resolved, and whatever
//! `main` does not reach left out.

use crate::calls::{CallGraph, Callee, FunctionId};
use crate::ir::{Expr, Function, Module, Operation, Storage, Variable, each_expression};
use crate::limits::OPERATIONS;
use crate::log::{Checked, bail, ensure};
use crate::target::Stage;
use crate::types::Size;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

pub(crate) struct Linked<'a> {
    pub stage: Stage,
    pub modules: Vec<&'a Module>,
    pub globals: Vec<Global>,
    by_name: HashMap<&'a str, usize>,
    /// The definition of each function that has one, for each of its declarations.
    pub definitions: HashMap<FunctionId, FunctionId>,
    /// The functions that run, each after those that it calls, with `main` last.
    pub order: Vec<FunctionId>,
    /// The part of the uniform storage that it reads.
    pub rows: Range<usize>,
}

pub(crate) struct Global {
    pub variable: Variable,
    /// Which of the first 32 elements the running code uses, as bits. Any use sets at least one.
    pub elements: u32,
    /// Whether that code uses more of it than elements with constant indices.
    pub used_whole: bool,
    /// Whether it is a varying that really passes between the stages.
    pub connected: bool,
    /// For a uniform, its first row and its first sampler slot.
    pub offset: Size,
}

impl<'a> Linked<'a> {
    /// `None` if there are no `modules`, and the stage is left to fixed function.
    pub fn new(stage: Stage, modules: Vec<&'a Module>) -> Checked<Option<Self>> {
        if modules.is_empty() {
            return Ok(None);
        }
        let (globals, by_name, definitions, order) = Default::default();
        let mut linked = Self { stage, modules, globals, by_name, definitions, order, rows: 0..0 };
        linked.merge_globals()?;
        let main = linked.resolve_functions()?;
        linked.follow_calls(main)?;
        linked.mark_uses();
        Ok(Some(linked))
    }

    pub fn global(&self, name: &str) -> Option<&Global> {
        self.by_name.get(name).map(|&index| &self.globals[index])
    }

    pub fn global_mut(&mut self, name: &str) -> Option<&mut Global> {
        self.by_name.get(name).map(|&index| &mut self.globals[index])
    }

    /// The globals that the running code uses.
    pub fn active(&self) -> impl Iterator<Item = &Global> {
        self.globals.iter().filter(|global| global.elements != 0)
    }

    pub fn function(&self, (module, index): FunctionId) -> &'a Function {
        &self.modules[module].functions[index]
    }

    fn merge_globals(&mut self) -> Checked {
        let declared = self.modules.iter().flat_map(|module| &module.variables);
        for variable in declared.filter(|variable| variable.storage.is_shared()) {
            match self.by_name.entry(&variable.name) {
                Entry::Occupied(at) => merge(&mut self.globals[*at.get()].variable, variable)?,
                Entry::Vacant(free) => {
                    free.insert(self.globals.len());
                    let (elements, used_whole, connected, offset) = Default::default();
                    let variable = variable.clone();
                    self.globals.push(Global { variable, elements, used_whole, connected, offset });
                }
            }
        }
        let written = |name| self.global(name).is_some_and(|global| global.variable.written);
        let both = written("gl_FragColor") && written("gl_FragData");
        ensure!(!both, "the shaders write both `gl_FragColor` and `gl_FragData`");
        Ok(())
    }

    /// Gives each array that has no size yet the least that its indices need. So too a uniform
    /// array whose last elements nothing reads, which GL then counts as inactive.
    pub fn settle_sizes(&mut self) {
        for Global { variable, used_whole, .. } in &mut self.globals {
            let shrinks =
                matches!(variable.storage, Storage::Uniform | Storage::State(_)) && !*used_whole;
            if variable.ty.len().is_some_and(|len| len == 0 || shrinks) {
                variable.fit_to_reach();
            }
        }
    }

    /// Finds every definition, and gives that of `main`.
    fn resolve_functions(&mut self) -> Checked<FunctionId> {
        let all = self.modules.iter().enumerate().flat_map(|(at, module)| {
            (0..).zip(&module.functions).map(move |(index, function)| ((at, index), function))
        });
        let mut defined = HashMap::new();
        for (id, function) in all.clone().filter(|(_, function)| function.body.is_some()) {
            let is_new = defined.insert(function.signature(), id).is_none();
            ensure!(is_new, "two {} shaders define `{}`", self.stage, function.name);
        }
        for (id, declared) in all {
            let Some(&definition) = defined.get(&declared.signature()) else { continue };
            let outline = |function: &Function| {
                let writes: Vec<_> =
                    function.parameters.iter().map(|at| at.passing.writes()).collect();
                (function.result.signature(), writes)
            };
            let agree = outline(declared) == outline(self.function(definition));
            ensure!(agree, "the shaders declare `{}` differently", declared.name);
            self.definitions.insert(id, definition);
        }
        match defined.get("main()") {
            Some(main) => Ok(*main),
            None => bail!("no {} shader defines `main`", self.stage),
        }
    }

    fn follow_calls(&mut self, main: FunctionId) -> Checked {
        let resolve = |called: FunctionId| {
            let name = &self.function(called).name;
            let definition = self.definitions.get(&called);
            match definition.and_then(|&id| Some((id, self.function(id).body.as_ref()?))) {
                Some((id, body)) => Ok(Callee { id, name, statements: &body.statements }),
                None => bail!("the function `{name}` is called, but no shader defines it"),
            }
        };
        let (mut graph, mut cost) = (CallGraph::default(), 0_usize);
        for (at, module) in self.modules.iter().enumerate() {
            cost = cost.saturating_add(graph.follow(at, &module.initializers, &resolve)?);
        }
        cost = cost.saturating_add(graph.enter(resolve(main)?, &resolve)?);
        ensure!(
            cost <= OPERATIONS,
            "the {} stage has more than {OPERATIONS} operations",
            self.stage
        );
        ensure!(graph.order.last() == Some(&main), "an initialiser calls `main`");
        self.order = graph.order;
        Ok(())
    }

    fn mark_uses(&mut self) {
        // Drivers keep a uniform that has an initialiser, and programs look for it.
        for global in &mut self.globals {
            if global.variable.storage == Storage::Uniform && global.variable.initialized {
                (global.elements, global.used_whole) = (1, true);
            }
        }
        let bodies = self.order.iter().filter_map(|&(at, index)| {
            Some((self.modules[at], &self.modules[at].functions[index].body.as_ref()?.statements))
        });
        let initializers = self.modules.iter().map(|module| (*module, &module.initializers));
        for (module, statements) in bodies.chain(initializers) {
            let mut mark = |expr: &Expr| {
                let (whole, at) = match (&expr.operation, &expr.operands[..]) {
                    (Operation::Index, [whole, index]) if whole.ty.len().is_some() => {
                        (whole, index.count())
                    }
                    _ => (expr, None),
                };
                let Operation::Variable(index) = whole.operation else { return true };
                let variable = &module.variables[index];
                if variable.storage.is_shared() {
                    let all = u32::MAX >> (32 - whole.ty.len().unwrap_or(1).clamp(1, 32));
                    let global = &mut self.globals[self.by_name[variable.name.as_str()]];
                    global.used_whole |= at.is_none();
                    global.elements |= at.map_or(all, |at| 1 << at.min(31));
                }
                at.is_none()
            };
            each_expression(statements, &mut |expr| expr.walk(&mut mark));
        }
    }
}

/// Joins `new` to `old`, another shader's declaration of the same variable.
pub(crate) fn merge(old: &mut Variable, new: &Variable) -> Checked {
    let name = &new.name;
    ensure!(old.storage == new.storage, "the shaders give `{name}` different qualifiers");
    let fits = old.ty.element().signature() == new.ty.element().signature()
        && match (old.ty.len(), new.ty.len()) {
            (Some(0), Some(_)) | (Some(_), Some(0)) => true,
            (old, new) => old == new,
        };
    ensure!(fits, "`{name}` is declared both as `{}` and as `{}`", old.ty, new.ty);
    if old.ty.len() == Some(0) {
        old.ty = new.ty.clone();
    }
    old.reach = old.reach.max(new.reach);
    let is_within = old.ty.len().is_none_or(|len| len == 0 || old.reach <= len);
    ensure!(is_within, "`{name}` is indexed past the end of its `{}`", old.ty);
    if old.initialized && new.initialized {
        ensure!(
            old.value.is_some() && old.value == new.value,
            "the initialisers of `{name}` differ"
        );
    }
    if new.storage == Storage::Varying {
        let agree = (old.invariant, old.centroid) == (new.invariant, new.centroid);
        ensure!(agree, "the shaders give `{name}` different qualifiers");
    }
    old.value = old.value.take().or_else(|| new.value.clone());
    old.initialized |= new.initialized;
    old.invariant |= new.invariant;
    old.used |= new.used;
    old.written |= new.written;
    Ok(())
}
