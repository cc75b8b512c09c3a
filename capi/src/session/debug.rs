//! The state of `GL_KHR_debug`: which messages are wanted, and where they go.

use crate::constants::*;
use crate::pointers::In;
use crate::refusal::{Checked, require};
use crate::value::{Value, count, unsigned};
use fixedgl::ErrorKind::OutOfMemory;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// The longest message and the longest label, each with its zero. They are Mesa's.
pub const LONGEST_MESSAGE: usize = 4096;
pub const LONGEST_LABEL: usize = 256;
const MOST_LOGGED: usize = 64;
const DEEPEST_GROUP: usize = 64;

/// A `GLDEBUGPROC`.
pub type DebugCallback = unsafe extern "system" fn(u32, u32, u32, u32, i32, In<u8>, In<u8>);

/// The labels of objects, by GL's name for their kind and their own name.
pub type Labels = FxHashMap<(u32, usize), Vec<u8>>;

#[derive(Clone)]
pub struct Message {
    pub source: u32,
    pub ty: u32,
    pub id: u32,
    pub severity: u32,
    pub text: Vec<u8>,
}

/// The messages that one call of `glDebugMessageControl` names. `GL_DONT_CARE` stands for any.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kind {
    pub source: u32,
    pub ty: u32,
    pub severity: u32,
    pub id: Option<u32>,
}

/// For each kind, when it was last switched, and whether on.
#[derive(Clone, Default)]
struct Filter(FxHashMap<Kind, (u64, bool)>);

impl Filter {
    fn passes(&self, message: &Message) -> bool {
        let &Message { source, ty, id, severity, .. } = message;
        let mut latest = self.0.get(&Kind { source, ty, severity: GL_DONT_CARE, id: Some(id) });
        for any in 0..8 {
            let pick = |bit: u32, value| if any & bit == 0 { value } else { GL_DONT_CARE };
            let [source, ty, severity] = [pick(1, source), pick(2, ty), pick(4, severity)];
            latest = latest.max(self.0.get(&Kind { source, ty, severity, id: None }));
        }
        latest.map_or(severity != GL_DEBUG_SEVERITY_LOW, |&(_, on)| on)
    }
}

#[derive(Default)]
pub struct DebugOutput {
    pub enabled: bool,
    /// Only kept: every message comes within the call that caused it.
    pub synchronous: bool,
    /// Whether the program asked for a debug context.
    pub requested: bool,
    pub callback: Option<DebugCallback>,
    pub callback_data: In<u8>,
    /// The messages that came while there was no callback.
    pub log: VecDeque<Message>,
    /// The labels of objects that contexts do not share.
    pub labels: Labels,
    filter: Filter,
    switches: u64,
    /// The message that opened each group, and the filter to go back to.
    groups: Vec<(Message, Filter)>,
}

impl DebugOutput {
    pub fn send(&mut self, message: &Message) {
        if !self.enabled || !self.filter.passes(message) {
            return;
        }
        if let Some(callback) = self.callback {
            let &Message { source, ty, id, severity, ref text } = message;
            let (len, text) = (text.len() as i32, [text, &b"\0"[..]].concat());
            // SAFETY: the program gave this function this data, and GL forbids it to call GL.
            unsafe { callback(source, ty, id, severity, len, In::to(&text), self.callback_data) }
        } else if self.log.len() < MOST_LOGGED {
            self.log.push_back(message.clone());
        }
    }

    pub fn switch(&mut self, kind: Kind, on: bool) -> Checked {
        require(self.filter.0.try_reserve(1).is_ok(), OutOfMemory, "there is no room for a rule")?;
        self.switches += 1;
        self.filter.0.insert(kind, (self.switches, on));
        Ok(())
    }

    /// Tells whether there was room.
    pub fn push_group(&mut self, message: Message) -> bool {
        let room = self.groups.len() + 1 < DEEPEST_GROUP;
        if room {
            self.send(&message);
            self.groups.push((message, self.filter.clone()));
        }
        room
    }

    /// Tells whether there was a group.
    pub fn pop_group(&mut self) -> bool {
        let Some((message, filter)) = self.groups.pop() else { return false };
        self.filter = filter;
        self.send(&Message { ty: GL_DEBUG_TYPE_POP_GROUP, ..message });
        true
    }

    pub fn get(&self, name: u32) -> Option<Value> {
        Some(match name {
            GL_MAX_DEBUG_MESSAGE_LENGTH => count(LONGEST_MESSAGE),
            GL_MAX_LABEL_LENGTH => count(LONGEST_LABEL),
            GL_MAX_DEBUG_LOGGED_MESSAGES => count(MOST_LOGGED),
            GL_MAX_DEBUG_GROUP_STACK_DEPTH => count(DEEPEST_GROUP),
            GL_DEBUG_LOGGED_MESSAGES => count(self.log.len()),
            GL_DEBUG_GROUP_STACK_DEPTH => count(self.groups.len() + 1),
            GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH => {
                count(self.log.front().map_or(0, |next| next.text.len() + 1))
            }
            GL_CONTEXT_FLAGS => unsigned(u32::from(self.requested) * GL_CONTEXT_FLAG_DEBUG_BIT),
            _ => return None,
        })
    }

    pub fn pointer(&self, name: u32) -> Option<In<u8>> {
        match name {
            GL_DEBUG_CALLBACK_FUNCTION => {
                Some(self.callback.map_or_else(In::default, |callback| In::at(callback as _)))
            }
            GL_DEBUG_CALLBACK_USER_PARAM => Some(self.callback_data),
            _ => None,
        }
    }
}

/// From OpenGL 3.0, but it is how programs learn whether to install their callback.
const GL_CONTEXT_FLAGS: u32 = 0x821E;
