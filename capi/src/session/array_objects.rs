//! Vertex array objects by name, and the buffers that they keep alive.
//!
//! GL lets a program delete a buffer and go on drawing from it through an object that was not bound
//! at the time. The core then keeps the buffer, under its old name, until no object names it.

use super::vertex_array::VertexArray;
use crate::refusal::{Checked, Refusal, require};
use fixedgl::ErrorKind::{InvalidOperation, OutOfMemory};
use rustc_hash::FxHashMap;
use std::mem::{replace, swap, take};

#[derive(Default)]
pub struct ArrayObjects {
    /// The contents of the bound one.
    pub bound: Box<VertexArray>,
    pub name: u32,
    /// What the bound one is counted as holding.
    held: Held,
    /// `None` for the bound one, and for a name that was never bound.
    stored: FxHashMap<u32, Option<Stored>>,
    last_name: u32,
    holds: FxHashMap<u32, Hold>,
    /// Deleted buffers that nothing holds any longer, for the core to delete.
    pub released: Vec<u32>,
}

#[derive(Default)]
struct Stored(Box<VertexArray>, Held);

#[derive(Default)]
struct Held {
    element_buffer: u32,
    /// That one too.
    buffers: Vec<u32>,
}

#[derive(Default)]
struct Hold {
    count: usize,
    deleted: bool,
}

impl ArrayObjects {
    pub fn generate(&mut self) -> Checked<u32> {
        require(self.stored.try_reserve(2).is_ok(), OutOfMemory, "there is no room for a name")?;
        while self.last_name == 0 || self.stored.contains_key(&self.last_name) {
            self.last_name = self.last_name.wrapping_add(1);
        }
        self.stored.insert(self.last_name, None);
        Ok(self.last_name)
    }

    pub fn exists(&self, name: u32) -> bool {
        name != 0 && (name == self.name || self.stored.get(&name).is_some_and(Option::is_some))
    }

    pub fn bind(&mut self, name: u32) -> Checked {
        if name == self.name {
            return Ok(());
        }
        self.recount();
        let unknown = Refusal::Because(InvalidOperation, "glGenVertexArrays gave no such name");
        let place = self.stored.get_mut(&name).ok_or(unknown)?;
        let Stored(mut contents, mut held) = place.take().unwrap_or_default();
        swap(&mut self.bound, &mut contents);
        swap(&mut self.held, &mut held);
        self.stored.insert(replace(&mut self.name, name), Some(Stored(contents, held)));
        Ok(())
    }

    pub fn delete(&mut self, name: u32) {
        if name == self.name {
            _ = self.bind(0);
        }
        if let Some(Some(Stored(_, held))) = self.stored.remove(&name) {
            self.release(held);
        }
    }

    /// Makes the bound object a copy of `contents`.
    pub fn restore(&mut self, contents: Box<VertexArray>) {
        self.bound = contents;
        self.bound.rebound = true;
    }

    /// Unbinds `buffer` from the bound object, and tells whether another keeps it alive.
    pub fn delete_buffer(&mut self, buffer: u32) -> bool {
        self.bound.unbind(buffer);
        if self.holds.is_empty() {
            return false;
        }
        self.recount();
        self.holds.get_mut(&buffer).map(|hold| hold.deleted = true).is_some()
    }

    /// Whether `buffer` lives on only because it is held.
    #[inline]
    pub fn is_deleted(&self, buffer: u32) -> bool {
        self.holds.get(&buffer).is_some_and(|hold| hold.deleted)
    }

    /// Gives the name of a deleted buffer back to a program that binds it again.
    #[inline]
    pub fn revive(&mut self, buffer: u32) {
        if let Some(hold) = self.holds.get_mut(&buffer) {
            hold.deleted = false;
        }
    }

    fn recount(&mut self) {
        let element_buffer = self.bound.element_buffer;
        if !take(&mut self.bound.rebound) && element_buffer == self.held.element_buffer {
            return;
        }
        let indices = (element_buffer != 0).then_some(element_buffer);
        let buffers: Vec<_> = self.bound.vertex_buffers().chain(indices).collect();
        buffers.iter().for_each(|&buffer| self.holds.entry(buffer).or_default().count += 1);
        let before = replace(&mut self.held, Held { element_buffer, buffers });
        self.release(before);
    }

    fn release(&mut self, held: Held) {
        for buffer in held.buffers {
            let hold = self.holds.entry(buffer).or_default();
            hold.count -= 1;
            if hold.count == 0 && self.holds.remove(&buffer).is_some_and(|hold| hold.deleted) {
                self.released.push(buffer);
            }
        }
    }
}
