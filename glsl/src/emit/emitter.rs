//! What has been written so far, and what things are called there.

use super::names::Names;
use crate::interface::Translation;
use crate::ir::{Storage, Value, Variable};
use crate::limits::OUTPUT_BYTES;
use crate::stage::Linked;
use crate::types::Sampler;
use std::collections::{HashMap, HashSet};

pub(super) struct Emitter<'a> {
    pub linked: &'a Linked<'a>,
    pub samplers: &'a [Sampler],
    pub names: &'a mut Names,
    /// The translation. Its text collects what the functions turn out to need declared first.
    pub out: Translation,
    /// The structures, helpers and temporaries that are declared there.
    pub declared: HashSet<String>,
    /// The constant arrays and structures that are declared there, by their address.
    pub constants: HashMap<*const f64, (Value, String)>,
    /// The index of the shader whose code is being written.
    pub module: usize,
    /// Roughly how many bytes have been written.
    pub written: usize,
}

impl Emitter<'_> {
    /// Whether the result will be refused, so that no more need be written.
    pub fn is_full(&self) -> bool {
        self.written + self.out.text.len() > OUTPUT_BYTES
    }

    /// Adds what `text` makes to the declarations, unless that of `key` is there.
    pub fn declare(&mut self, key: &str, text: impl FnOnce(&mut Self) -> String) {
        if !self.is_full() && self.declared.insert(key.into()) {
            let text = text(self);
            self.out.text.push_str(&text);
            self.out.text.push('\n');
        }
    }

    pub fn shared_name(&mut self, variable: &Variable) -> String {
        match variable.storage {
            Storage::Input(which) | Storage::Output(which) => which.to_string(),
            _ => self.names.shared(&variable.name),
        }
    }

    pub fn variable(&mut self, index: usize) -> String {
        let variable = &self.linked.modules[self.module].variables[index];
        if variable.storage.is_shared() {
            return self.shared_name(variable);
        }
        let name = self.names.private(&variable.name, (self.module, index));
        if variable.storage == Storage::Temporary {
            self.declare(&name, |emitter| format!("{} {name};", emitter.type_name(&variable.ty)));
        }
        name
    }

    /// The type and the name of a variable.
    pub fn declarator(&mut self, index: usize) -> String {
        let ty = &self.linked.modules[self.module].variables[index].ty;
        format!("{} {}", self.type_name(ty), self.variable(index))
    }

    pub fn function_name(&mut self, (module, index): (usize, usize)) -> String {
        let name = &self.linked.function((module, index)).name;
        // The indices of variables count from the other end.
        self.names.private(name, (module, !index))
    }
}
