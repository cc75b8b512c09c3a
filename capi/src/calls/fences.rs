//! Sync objects. A `GLsync` is the core's name for a fence, in place of an address.

use crate::constants::*;
use crate::pointers::Out;
use crate::refusal::{Checked, Refusal, UNKNOWN_NAME, require};
use crate::session::Session;
use fixedgl::ErrorKind::{InvalidEnum, InvalidValue};
use std::time::Duration;

impl Session {
    fn fence_name(&self, sync: usize) -> Checked<u32> {
        let name = u32::try_from(sync).ok().filter(|&name| self.is_fence(name));
        name.ok_or(Refusal::Because(InvalidValue, "no such sync object"))
    }

    pub fn fence_sync(&mut self, condition: u32, flags: u32) -> Checked<usize> {
        require(condition == GL_SYNC_GPU_COMMANDS_COMPLETE, InvalidEnum, "no such condition")?;
        require(flags == 0, InvalidValue, "the flags must be 0")?;
        Ok(self.gl.fence()? as usize)
    }

    pub fn is_sync(&self, sync: usize) -> bool {
        self.fence_name(sync).is_ok()
    }

    pub fn delete_sync(&mut self, sync: usize) -> Checked {
        if sync != 0 {
            let name = self.fence_name(sync)?;
            self.gl.delete_fence(name);
            self.forget_label(GL_SYNC_FENCE, name);
        }
        Ok(())
    }

    /// It has a result of its own for a failure, so it records its errors itself.
    pub fn client_wait_sync(&mut self, sync: usize, flags: u32, nanoseconds: u64) -> u32 {
        self.wait_here(sync, flags, Duration::from_nanos(nanoseconds)).unwrap_or_else(|refusal| {
            if let Refusal::Because(kind, cause) = refusal {
                self.report("glClientWaitSync", kind, cause);
            }
            GL_WAIT_FAILED
        })
    }

    fn wait_here(&mut self, sync: usize, flags: u32, timeout: Duration) -> Checked<u32> {
        require(flags & !GL_SYNC_FLUSH_COMMANDS_BIT == 0, InvalidValue, "no such flag")?;
        let name = self.fence_name(sync)?;
        Ok(if self.gl.wait_for_fence(name, Duration::ZERO)? {
            GL_ALREADY_SIGNALED
        } else if !timeout.is_zero() && self.gl.wait_for_fence(name, timeout)? {
            GL_CONDITION_SATISFIED
        } else {
            GL_TIMEOUT_EXPIRED
        })
    }

    pub fn wait_sync(&mut self, sync: usize, flags: u32, timeout: u64) -> Checked {
        require(flags == 0, InvalidValue, "the flags must be 0")?;
        require(timeout == GL_TIMEOUT_IGNORED, InvalidValue, "there can be no timeout")?;
        self.fence_name(sync).map(|name| self.gl.draw_after_fence(name))
    }

    pub fn get_synciv(
        &mut self,
        sync: usize,
        parameter: u32,
        room: usize,
        len: Out<i32>,
        out: Out<i32>,
    ) -> Checked {
        let name = self.fence_name(sync)?;
        let value = match parameter {
            GL_OBJECT_TYPE => GL_SYNC_FENCE,
            GL_SYNC_CONDITION => GL_SYNC_GPU_COMMANDS_COMPLETE,
            GL_SYNC_FLAGS => 0,
            GL_SYNC_STATUS if self.gl.wait_for_fence(name, Duration::ZERO)? => GL_SIGNALED,
            GL_SYNC_STATUS => GL_UNSIGNALED,
            _ => return Err(UNKNOWN_NAME),
        };
        out.write([value as i32].into_iter().take(room))?;
        len.offer(0, room.min(1) as i32);
        Ok(())
    }
}
