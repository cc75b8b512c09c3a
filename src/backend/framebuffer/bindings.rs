//! Which framebuffers calls address, and which the driver has bound.

use super::description::Description;
use crate::backend::driver::{is_lost, succeeds};
use crate::backend::pixels::scratch_objects::Canvas;
use crate::texture::{Level, PerAttachment, Place};
use crate::vocabulary::TextureTarget;
use crate::vocabulary::limits::DRAW_BUFFERS;
use glow::HasContext;
use std::cell::Cell;

/// Whether glow is a layer over WebGL, and knows only the objects that it made.
const THROUGH_WEBGL: bool = cfg!(all(target_family = "wasm", not(target_os = "emscripten")));

/// What a framebuffer is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Draw,
    Read,
}

impl Role {
    pub const BOTH: [Self; 2] = [Self::Draw, Self::Read];

    fn target(self) -> u32 {
        [glow::DRAW_FRAMEBUFFER, glow::READ_FRAMEBUFFER][self as usize]
    }
}

/// Something that one of the driver's framebuffers can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::backend) enum Surface {
    Renderbuffer(glow::Renderbuffer),
    /// With the slice, if it is a 3D texture.
    Image(glow::Texture, Place, u32),
}

impl Surface {
    pub fn of_2d(texture: glow::Texture) -> Self {
        Self::Image(texture, Place::FIRST_2D, 0)
    }
}

impl Place {
    pub(in crate::backend) fn gl_target(self) -> u32 {
        match self.target {
            TextureTarget::CubeMap => glow::TEXTURE_CUBE_MAP_POSITIVE_X + self.face as u32,
            TextureTarget::Texture3D => glow::TEXTURE_3D,
            _ => glow::TEXTURE_2D,
        }
    }
}

/// Puts `surface` at `point` of the framebuffer that is bound for drawing.
pub(in crate::backend) fn attach(gl: &glow::Context, point: u32, surface: Option<Surface>) {
    let target = glow::DRAW_FRAMEBUFFER;
    // SAFETY: the context is current, and the objects are its own or shared with it.
    unsafe {
        match surface {
            None => gl.framebuffer_renderbuffer(target, point, glow::RENDERBUFFER, None),
            Some(Surface::Renderbuffer(buffer)) => {
                gl.framebuffer_renderbuffer(target, point, glow::RENDERBUFFER, Some(buffer));
            }
            Some(Surface::Image(texture, place, slice)) => {
                let (texture, level) = (Some(texture), place.level as i32);
                match place.gl_target() {
                    glow::TEXTURE_3D => {
                        gl.framebuffer_texture_layer(target, point, texture, level, slice as i32)
                    }
                    image => gl.framebuffer_texture_2d(target, point, image, texture, level),
                }
            }
        }
    }
}

/// One of the layer's framebuffer objects, in one role.
#[derive(Clone, Copy)]
pub(in crate::backend) struct Chosen {
    pub raw: glow::Framebuffer,
    /// `None` if it is not complete.
    pub description: Option<Description>,
    /// The pixels that all of its images have.
    pub size: [u32; 2],
    /// By buffer, the images that it draws to or reads.
    pub surfaces: [[Option<Surface>; DRAW_BUFFERS]; 3],
}

/// The host's window while GLES, which reaches only one of its buffers, is asked for the other.
#[derive(Default)]
pub(in crate::backend) struct Front {
    /// The front and the back picture, while the window holds the other.
    pub pictures: [Option<Canvas>; 2],
    pub is_in_window: bool,
    /// Whether the window stands for one without a back buffer.
    pub is_only_buffer: bool,
    /// What stands in for the window's read buffer.
    pub read: Option<glow::Framebuffer>,
}

type Pair = [Option<glow::Framebuffer>; 2];

#[derive(Default)]
pub(in crate::backend) struct Framebuffers {
    /// By role. `None` is the host's.
    pub chosen: [Option<Chosen>; 2],
    /// By role, the host's and what is bound now. Both are asked for before the first change.
    known: Cell<Option<(Pair, Pair)>>,
    pub host_descriptions: [Cell<Option<Description>>; 2],
    pub made: rustc_hash::FxHashSet<glow::Framebuffer>,
    /// Combinations of images that the driver has found complete.
    pub accepted: Vec<PerAttachment<Level>>,
    pub front: Front,
    pub writes_raw_srgb: bool,
}

impl Framebuffers {
    /// The host's framebuffer object, or `None` for its window.
    pub fn host(&self, gl: &glow::Context, role: Role) -> Option<glow::Framebuffer> {
        self.ask(gl).0[role as usize]
    }

    /// Whether nothing but the host has bound a framebuffer.
    pub fn is_untouched(&self) -> bool {
        self.known.get().is_none()
    }

    fn ask(&self, gl: &glow::Context) -> (Pair, Pair) {
        let known = self.known.get().unwrap_or_else(|| {
            let host = Role::BOTH.map(|role| bound_object(gl, role));
            (host, host)
        });
        self.known.set(Some(known));
        known
    }

    pub fn bind(&self, gl: &glow::Context, role: Role, framebuffer: Option<glow::Framebuffer>) {
        let (host, mut bound) = self.ask(gl);
        if std::mem::replace(&mut bound[role as usize], framebuffer) != framebuffer {
            // SAFETY: the context is current, and the framebuffer is its own.
            unsafe { gl.bind_framebuffer(role.target(), framebuffer) };
            self.known.set(Some((host, bound)));
        }
    }

    pub fn with_read(
        &self,
        gl: &glow::Context,
        framebuffer: glow::Framebuffer,
        work: impl FnOnce(),
    ) {
        let before = self.ask(gl).1[Role::Read as usize];
        self.bind(gl, Role::Read, Some(framebuffer));
        work();
        self.bind(gl, Role::Read, before);
    }

    /// What stands in for the host's framebuffer in `role`, if anything does.
    fn stand_in(&self, role: Role) -> Option<glow::Framebuffer> {
        let front = self.front.read.filter(|_| role == Role::Read);
        self.chosen[role as usize].as_ref().map(|chosen| chosen.raw).or(front)
    }

    /// Binds what calls address.
    pub fn restore(&self, gl: &glow::Context) {
        for role in Role::BOTH {
            if self.stand_in(role).is_some() || !self.is_untouched() {
                self.bind(gl, role, self.stand_in(role).or(self.host(gl, role)));
            }
        }
    }

    /// After other code has had the context. What that bound is the host's framebuffer from now on,
    /// unless one of the layer's is in use.
    pub fn take_over(&self, gl: &glow::Context) {
        self.host_descriptions.iter().for_each(|description| description.set(None));
        let in_use = Role::BOTH.iter().any(|&role| self.stand_in(role).is_some());
        let known = self.known.get().filter(|_| in_use);
        self.known.set(known);
        for (role, bound) in Role::BOTH.into_iter().zip(known.into_iter().flat_map(|it| it.1)) {
            // SAFETY: the context is current, and the framebuffer is its own.
            unsafe { gl.bind_framebuffer(role.target(), bound) };
        }
    }

    pub fn create(&mut self, gl: &glow::Context) -> Result<glow::Framebuffer, String> {
        // SAFETY: the context is current.
        unsafe { gl.create_framebuffer() }.inspect(|&made| _ = self.made.insert(made))
    }

    /// `framebuffer` must not be bound.
    pub fn delete(&mut self, gl: &glow::Context, framebuffer: glow::Framebuffer) {
        self.made.remove(&framebuffer);
        // SAFETY: the context is current, and the framebuffer is its own.
        unsafe { gl.delete_framebuffer(framebuffer) };
    }

    /// Leaves the host's bound, and no other alive.
    pub fn delete_all(&mut self, gl: &glow::Context) {
        (self.chosen, self.front) = Default::default();
        self.restore(gl);
        std::mem::take(&mut self.made).into_iter().for_each(|made| self.delete(gl, made));
    }
}

fn bound_object(gl: &glow::Context, role: Role) -> Option<glow::Framebuffer> {
    if THROUGH_WEBGL && is_window(gl, role) {
        return None;
    }
    let binding = [glow::DRAW_FRAMEBUFFER_BINDING, glow::READ_FRAMEBUFFER_BINDING][role as usize];
    // SAFETY: the context is current.
    unsafe { gl.get_parameter_framebuffer(binding) }
}

pub(super) fn is_window(gl: &glow::Context, role: Role) -> bool {
    if !THROUGH_WEBGL {
        return bound_object(gl, role).is_none();
    }
    // On the web glow panics where the binding is null, or an object that it did not make.
    let (target, at) = (role.target(), glow::COLOR_ATTACHMENT0);
    let what = glow::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE;
    // SAFETY: the context is current.
    unsafe {
        let ask_of_an_object = || _ = gl.get_framebuffer_attachment_parameter_i32(target, at, what);
        match gl.get_parameter_i32([glow::DRAW_BUFFER0, glow::READ_BUFFER][role as usize]) as u32 {
            glow::NONE => is_lost(gl) || !succeeds(gl, ask_of_an_object),
            buffer => buffer == glow::BACK,
        }
    }
}
