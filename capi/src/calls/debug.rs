//! `GL_KHR_debug`.

use crate::constants::*;
use crate::pointers::{In, Out};
use crate::refusal::{Checked, Refusal, require};
use crate::session::{
    DebugCallback, Kind, LONGEST_LABEL, LONGEST_MESSAGE, Labels, Message, Session,
};
use fixedgl::ErrorKind::{InvalidOperation, InvalidValue, StackOverflow, StackUnderflow};
use fixedgl::program::{Program, Shader};

/// The kind under which sync objects have their labels.
const SYNC: u32 = GL_SYNC_FENCE;

fn is_source(name: u32) -> bool {
    matches!(name, GL_DEBUG_SOURCE_API..=GL_DEBUG_SOURCE_OTHER)
}

fn is_programs_source(name: u32) -> bool {
    matches!(name, GL_DEBUG_SOURCE_APPLICATION | GL_DEBUG_SOURCE_THIRD_PARTY)
}

fn is_type(name: u32) -> bool {
    matches!(name, GL_DEBUG_TYPE_ERROR..=GL_DEBUG_TYPE_OTHER)
        || matches!(name, GL_DEBUG_TYPE_MARKER..=GL_DEBUG_TYPE_POP_GROUP)
}

fn is_severity(name: u32) -> bool {
    matches!(name, GL_DEBUG_SEVERITY_HIGH..=GL_DEBUG_SEVERITY_LOW | GL_DEBUG_SEVERITY_NOTIFICATION)
}

fn one_of(is_known: impl Fn(u32) -> bool, name: u32) -> Checked<u32> {
    if is_known(name) { Ok(name) } else { Err(Refusal::Constant(name)) }
}

fn short_text(text: In<u8>, len: i32, room: usize) -> Checked<Vec<u8>> {
    let text = text.text(len)?;
    require(text.len() < room, InvalidValue, "the text is too long").map(|()| text.into())
}

impl Session {
    pub fn debug_message_callback(&mut self, callback: Option<DebugCallback>, data: In<u8>) {
        (self.debug.callback, self.debug.callback_data) = (callback, data);
    }

    pub fn debug_message_control(
        &mut self,
        source: u32,
        ty: u32,
        severity: u32,
        count: usize,
        ids: In<u32>,
        on: bool,
    ) -> Checked {
        let or_any = |is_known: fn(u32) -> bool| move |name| name == GL_DONT_CARE || is_known(name);
        let kind = Kind {
            source: one_of(or_any(is_source), source)?,
            ty: one_of(or_any(is_type), ty)?,
            severity: one_of(or_any(is_severity), severity)?,
            id: None,
        };
        if count == 0 {
            return self.debug.switch(kind, on);
        }
        let has_ids = source != GL_DONT_CARE && ty != GL_DONT_CARE && severity == GL_DONT_CARE;
        require(has_ids, InvalidOperation, "ids need a source and a type, and no severity")?;
        ids.iter(count)?.try_for_each(|id| self.debug.switch(Kind { id: Some(id), ..kind }, on))
    }

    pub fn debug_message_insert(
        &mut self,
        source: u32,
        ty: u32,
        id: u32,
        severity: u32,
        len: i32,
        text: In<u8>,
    ) -> Checked {
        self.debug.send(&Message {
            source: one_of(is_programs_source, source)?,
            ty: one_of(is_type, ty)?,
            id,
            severity: one_of(is_severity, severity)?,
            text: short_text(text, len, LONGEST_MESSAGE)?,
        });
        Ok(())
    }

    pub fn get_debug_message_log(
        &mut self,
        count: u32,
        room: i32,
        sources: Out<u32>,
        types: Out<u32>,
        ids: Out<u32>,
        severities: Out<u32>,
        lengths: Out<i32>,
        texts: Out<u8>,
    ) -> Checked<u32> {
        let wants_texts = !texts.is_null();
        let room = if wants_texts { crate::convert::not_negative(room)? } else { usize::MAX };
        let (mut taken, mut used) = (0, 0);
        while let Some(message) = self.debug.log.front().filter(|_| taken < count as usize) {
            let len = message.text.len() + 1;
            if len > room - used {
                break;
            }
            if wants_texts {
                texts.skip(used).write_text(len, &message.text)?;
            }
            sources.offer(taken, message.source);
            types.offer(taken, message.ty);
            ids.offer(taken, message.id);
            severities.offer(taken, message.severity);
            lengths.offer(taken, len as i32);
            self.debug.log.pop_front();
            (taken, used) = (taken + 1, used + len);
        }
        Ok(taken as u32)
    }

    pub fn push_debug_group(&mut self, source: u32, id: u32, len: i32, text: In<u8>) -> Checked {
        let pushed = self.debug.push_group(Message {
            source: one_of(is_programs_source, source)?,
            ty: GL_DEBUG_TYPE_PUSH_GROUP,
            id,
            severity: GL_DEBUG_SEVERITY_NOTIFICATION,
            text: short_text(text, len, LONGEST_MESSAGE)?,
        });
        require(pushed, StackOverflow, "the debug groups are nested too deeply")
    }

    pub fn pop_debug_group(&mut self) -> Checked {
        require(self.debug.pop_group(), StackUnderflow, "no debug group is open")
    }

    pub fn object_label(&mut self, kind: u32, name: u32, len: i32, text: In<u8>) -> Checked {
        self.set_label(one_of(|kind| kind != SYNC, kind)?, name as usize, len, text)
    }

    pub fn object_ptr_label(&mut self, sync: In<u8>, len: i32, text: In<u8>) -> Checked {
        self.set_label(SYNC, sync.offset(), len, text)
    }

    pub fn get_object_label(
        &mut self,
        kind: u32,
        name: u32,
        room: usize,
        len: Out<i32>,
        text: Out<u8>,
    ) -> Checked {
        self.get_label(one_of(|kind| kind != SYNC, kind)?, name as usize, room, len, text)
    }

    pub fn get_object_ptr_label(
        &mut self,
        sync: In<u8>,
        room: usize,
        len: Out<i32>,
        text: Out<u8>,
    ) -> Checked {
        self.get_label(SYNC, sync.offset(), room, len, text)
    }

    /// Comes with a deletion, so that a name that is used again has no label.
    pub(super) fn forget_label(&mut self, kind: u32, name: u32) {
        self.with_labels(kind, |labels| labels.remove(&(kind, name as usize)));
    }

    fn set_label(&mut self, kind: u32, name: usize, len: i32, text: In<u8>) -> Checked {
        self.require_object(kind, name)?;
        let text = if text.is_null() { Vec::new() } else { short_text(text, len, LONGEST_LABEL)? };
        self.with_labels(kind, |labels| labels.insert((kind, name), text));
        Ok(())
    }

    fn get_label(
        &mut self,
        kind: u32,
        name: usize,
        room: usize,
        len: Out<i32>,
        text: Out<u8>,
    ) -> Checked {
        self.require_object(kind, name)?;
        let label = self.with_labels(kind, |labels| labels.get(&(kind, name)).cloned());
        let label = label.unwrap_or_default();
        let asks_length = text.is_null();
        len.offer(0, if asks_length { label.len() } else { text.write_text(room, &label)? } as i32);
        Ok(())
    }

    fn require_object(&self, kind: u32, name: usize) -> Checked {
        let exists = match kind {
            GL_BUFFER => self.is_buffer(name as u32),
            GL_DISPLAY_LIST => self.is_list(name as u32),
            GL_PROGRAM => self.is_program(Program(name as u32)),
            GL_SHADER => self.is_shader(Shader(name as u32)),
            GL_FRAMEBUFFER => self.is_framebuffer(name as u32),
            GL_RENDERBUFFER => self.is_renderbuffer(name as u32),
            GL_QUERY => self.is_query(name as u32),
            GL_TEXTURE => self.is_texture(name as u32),
            GL_VERTEX_ARRAY => self.is_vertex_array(name as u32),
            SYNC => self.is_sync(name),
            _ => return Err(Refusal::Constant(kind)),
        };
        require(exists, InvalidValue, "no such object")
    }

    fn with_labels<T>(&mut self, kind: u32, work: impl FnOnce(&mut Labels) -> T) -> T {
        match kind {
            GL_FRAMEBUFFER | GL_QUERY | GL_VERTEX_ARRAY => work(&mut self.debug.labels),
            _ => work(&mut self.group.labels()),
        }
    }
}
