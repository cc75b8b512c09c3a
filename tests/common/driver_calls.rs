//! A loader that counts the calls which cost most on a GPU and in a browser.

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_void};
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DriverCalls {
    pub draws: usize,
    /// Of programs, textures, buffers, vertex arrays and framebuffers.
    pub bindings: usize,
    /// Of uniforms, vertex pointers and capabilities.
    pub settings: usize,
    /// Calls that give a buffer fresh storage.
    pub allocations: usize,
    /// Writes into a buffer whose storage the call before did not make, so that a draw may be using it.
    pub rewrites: usize,
    /// Calls that wait for an answer.
    pub queries: usize,
}

thread_local! {
    static COUNTS: Cell<DriverCalls> = Cell::default();
    static AFTER_ALLOCATION: Cell<bool> = const { Cell::new(false) };
}

impl DriverCalls {
    /// What this thread's `work` calls through [`counting`].
    pub fn of(work: impl FnOnce()) -> Self {
        COUNTS.take();
        work();
        COUNTS.take()
    }
}

fn count(kind: fn(&mut DriverCalls) -> &mut usize) {
    let (before, mut counts) = (COUNTS.get(), COUNTS.get());
    *kind(&mut counts) += 1;
    if AFTER_ALLOCATION.replace(counts.allocations > before.allocations) {
        counts.rewrites = before.rewrites;
    }
    COUNTS.set(counts);
}

macro_rules! counted {
    ($($kind:ident: $($function:ident($($name:ident: $ty:ty),*) $(-> $result:ty)?),+;)+) => {
        /// What a loader should give for `name`, in place of the driver's `function`.
        pub fn counting(name: &CStr, function: *const c_void) -> *const c_void {
            $($(if name.to_bytes() == stringify!($function).as_bytes() && !function.is_null() {
                static REAL: AtomicPtr<c_void> = AtomicPtr::new(std::ptr::null_mut());
                type Function = unsafe extern "system" fn($($ty),*) $(-> $result)?;
                unsafe extern "system" fn stand_in($($name: $ty),*) $(-> $result)? {
                    count(|counts| &mut counts.$kind);
                    // SAFETY: it is the driver's function of this name and type, called as we were.
                    unsafe { std::mem::transmute::<*mut c_void, Function>(REAL.load(Relaxed))($($name),*) }
                }
                REAL.store(function.cast_mut(), Relaxed);
                return stand_in as Function as *const c_void;
            })+)+
            function
        }
    };
}

type Data = *const c_void;

counted! {
    draws:
        glDrawArrays(mode: u32, first: i32, len: i32),
        glDrawElements(mode: u32, len: i32, ty: u32, offset: Data),
        glDrawElementsInstanced(mode: u32, len: i32, ty: u32, offset: Data, instances: i32);
    bindings:
        glUseProgram(name: u32),
        glBindTexture(target: u32, name: u32),
        glBindBuffer(target: u32, name: u32),
        glBindBufferRange(target: u32, index: u32, name: u32, offset: isize, size: isize),
        glBindVertexArray(name: u32),
        glBindFramebuffer(target: u32, name: u32);
    settings:
        glEnable(capability: u32),
        glDisable(capability: u32),
        glUniform4fv(location: i32, len: i32, values: Data),
        glVertexAttribPointer(at: u32, size: i32, ty: u32, scaled: u8, stride: i32, offset: Data);
    allocations:
        glBufferData(target: u32, size: isize, data: Data, usage: u32),
        glBufferStorage(target: u32, size: isize, data: Data, flags: u32);
    rewrites:
        glBufferSubData(target: u32, offset: isize, size: isize, data: Data);
    queries:
        glGetError() -> u32,
        glIsEnabled(capability: u32) -> u8,
        glGetIntegerv(name: u32, out: Data),
        glGetFloatv(name: u32, out: Data),
        glGetBooleanv(name: u32, out: Data),
        glGetString(name: u32) -> *const c_char,
        glCheckFramebufferStatus(target: u32) -> u32,
        glGetFramebufferAttachmentParameteriv(target: u32, point: u32, name: u32, out: Data),
        glGetRenderbufferParameteriv(target: u32, name: u32, out: Data),
        glGetTexLevelParameteriv(target: u32, level: i32, name: u32, out: Data),
        glGetBufferSubData(target: u32, offset: isize, size: isize, out: Data),
        glGetUniformLocation(program: u32, name: *const c_char) -> i32;
}
