//! The names of the core's objects, and the calls of display lists and occlusion queries.

use crate::constants::*;
use crate::convert::Scalar;
use crate::pointers::{In, Out};
use crate::refusal::{Checked, Refusal, UNKNOWN_NAME, require, reserve};
use crate::session::Session;
use crate::value::{number, unsigned};
use fixedgl::ErrorKind::{InvalidEnum, InvalidValue};
use fixedgl::QueryTarget;

/// The offsets that `glCallLists` is given, in any of its types.
fn list_offsets(count: usize, ty: u32, lists: In<u8>) -> Checked<Vec<u32>> {
    let size = match ty {
        GL_BYTE | GL_UNSIGNED_BYTE => 1,
        GL_SHORT | GL_UNSIGNED_SHORT | GL_2_BYTES => 2,
        GL_3_BYTES => 3,
        GL_INT | GL_UNSIGNED_INT | GL_FLOAT | GL_4_BYTES => 4,
        _ => return Err(Refusal::Because(InvalidEnum, "no such type")),
    };
    let is_big_endian = cfg!(target_endian = "big") || matches!(ty, GL_2_BYTES..=GL_4_BYTES);
    let append = |bits: u32, &byte: &u8| bits << 8 | u32::from(byte);
    let (bytes, mut offsets) = (lists.bytes(count.saturating_mul(size))?, Vec::new());
    reserve(&mut offsets, count)?;
    offsets.extend(bytes.chunks_exact(size).map(<[u8]>::iter).map(|bytes| {
        let bits = if is_big_endian { bytes.fold(0, append) } else { bytes.rfold(0, append) };
        match ty {
            GL_BYTE => bits as i8 as u32,
            GL_SHORT => bits as i16 as u32,
            GL_FLOAT => f32::from_bits(bits) as i64 as u32,
            _ => bits,
        }
    }));
    Ok(offsets)
}

/// Declares the calls that make and delete names, from the core's for one name.
macro_rules! names {
    ($($kind:ident: $generate:ident $generate_one:ident, $delete:ident $delete_one:ident;)*) => {$(
        pub fn $generate(&mut self, count: usize, out: Out<u32>) -> Checked {
            out.check(count)?.write((0..count).map(|_| self.gl.$generate_one()))
        }

        pub fn $delete(&mut self, count: usize, names: In<u32>) -> Checked {
            for name in names.iter(count)? {
                self.gl.$delete_one(name);
                self.forget_label($kind, name);
            }
            Ok(())
        }
    )*};
}

impl Session {
    names! {
        GL_TEXTURE: gen_textures gen_texture, delete_textures delete_texture;
        GL_QUERY: gen_queries gen_query, delete_queries delete_query;
        GL_FRAMEBUFFER: gen_framebuffers gen_framebuffer, delete_framebuffers delete_framebuffer;
        GL_RENDERBUFFER: gen_renderbuffers gen_renderbuffer, delete_renderbuffers delete_renderbuffer;
    }

    /// All are, so the caller's array stays as it is.
    pub fn are_textures_resident(&self, count: usize, names: In<u32>, _: Out<u8>) -> Checked<bool> {
        let exist = names.iter(count)?.all(|name| self.is_texture(name));
        require(exist, InvalidValue, "no such texture").map(|()| true)
    }

    pub fn prioritize_textures(&mut self, count: usize, names: In<u32>, to: In<f32>) -> Checked {
        for (name, priority) in names.iter(count)?.zip(to.iter(count)?) {
            self.gl.prioritize_texture(name, priority);
        }
        Ok(())
    }

    pub fn delete_lists(&mut self, first: u32, count: u32) {
        self.gl.delete_lists(first, count);
        let is_deleted = |name| (name as u32).checked_sub(first).is_some_and(|at| at < count);
        self.group.labels().retain(|&(kind, name), _| kind != GL_DISPLAY_LIST || !is_deleted(name));
    }

    pub fn call_lists(&mut self, count: usize, ty: u32, lists: In<u8>) -> Checked {
        list_offsets(count, ty, lists).map(|offsets| self.gl.call_lists(&offsets))
    }

    pub fn end_query(&mut self, _: QueryTarget) {
        self.gl.end_query();
    }

    pub fn get_query<T: Scalar>(&mut self, _: QueryTarget, name: u32, out: Out<T>) -> Checked {
        let value = match name {
            GL_CURRENT_QUERY => unsigned(self.current_query().unwrap_or(0)),
            GL_QUERY_COUNTER_BITS => number(u32::BITS),
            _ => return Err(UNKNOWN_NAME),
        };
        value.write(out)
    }

    pub fn get_query_object<T: Scalar>(&mut self, query: u32, name: u32, out: Out<T>) -> Checked {
        let value = match name {
            GL_QUERY_RESULT => number(self.gl.query_result(query)?),
            GL_QUERY_RESULT_AVAILABLE => number(self.gl.query_result_available(query)?),
            _ => return Err(UNKNOWN_NAME),
        };
        value.write(out)
    }
}
