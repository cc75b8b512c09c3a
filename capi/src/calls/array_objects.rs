//! Vertex array objects.

use crate::constants::GL_VERTEX_ARRAY;
use crate::pointers::{In, Out};
use crate::refusal::Checked;
use crate::session::Session;

impl Session {
    pub fn gen_vertex_arrays(&mut self, count: usize, out: Out<u32>) -> Checked {
        out.check(count)?;
        (0..count).try_for_each(|at| out.skip(at).write([self.client.objects.generate()?]))
    }

    pub fn is_vertex_array(&self, name: u32) -> bool {
        self.client.objects.exists(name)
    }

    pub fn bind_vertex_array(&mut self, name: u32) -> Checked {
        self.client.objects.bind(name).map(|()| self.delete_released_buffers())
    }

    pub fn delete_vertex_arrays(&mut self, count: usize, names: In<u32>) -> Checked {
        for name in names.iter(count)?.filter(|&name| name != 0) {
            self.client.objects.delete(name);
            self.forget_label(GL_VERTEX_ARRAY, name);
        }
        self.delete_released_buffers();
        Ok(())
    }

    pub(super) fn delete_released_buffers(&mut self) {
        while let Some(buffer) = self.client.objects.released.pop() {
            self.gl.delete_buffer(buffer);
        }
    }
}
