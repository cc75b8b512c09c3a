//! Keeping the driver's framebuffer objects as the layer's say.

use super::bindings::{Chosen, Role, Surface, attach};
use super::object::{Arrangement, Attached, FramebufferObject, Plan};
use crate::backend::driver::exhausted;
use crate::backend::parts::Backend;
use crate::state::DrawBuffer;
use crate::texture::{Attachment, FramebufferStatus, Level};
use crate::vocabulary::{Checked, GlEnum, assign, lock};
use glow::HasContext;

/// The most combinations of images whose completeness is remembered.
const REMEMBERED: usize = 256;

impl Backend {
    pub fn new_framebuffer(&mut self) -> Checked<FramebufferObject> {
        self.framebuffers.create(self.driver.gl()).map(FramebufferObject::new).map_err(exhausted)
    }

    /// `object` must not be chosen.
    pub fn delete_framebuffer(&mut self, object: FramebufferObject) {
        self.framebuffers.delete(self.driver.gl(), object.raw);
        drop(object);
        self.free_retired_textures();
    }

    /// Has calls address these objects, by role, or else the host's framebuffer.
    pub fn choose_framebuffers(&mut self, objects: [Option<&FramebufferObject>; 2]) {
        self.framebuffers.chosen = Role::BOTH.map(|role| {
            let FramebufferObject { raw, plan, status, .. } = objects[role as usize]?;
            let mut surfaces = [[None; _]; 3];
            surfaces[0].iter_mut().zip(plan.colors(role)).for_each(|(to, it)| *to = Some(it.0));
            [surfaces[1][0], surfaces[2][0]] =
                plan.depth_and_stencil().map(|image| image.map(|it| it.0));
            let description = (*status == FramebufferStatus::Complete).then(|| plan.describe(role));
            let sizes = plan.images.iter().flatten().map(|image| image.1.size);
            let size = [0, 1].map(|axis| sizes.clone().map(|size| size[axis]).min().unwrap_or(0));
            Some(Chosen { raw: *raw, description, size, surfaces })
        });
        self.framebuffers.restore(self.driver.gl());
        // OpenGL 2.1 writes colours into an sRGB texture as they are. GLES does so only if it is told.
        let has_srgb =
            |it: &FramebufferObject| it.plan.colors(Role::Draw).any(|it| it.1.format.is_srgb());
        let is_raw = self.capabilities.images.srgb_switch
            && objects[Role::Draw as usize].is_some_and(has_srgb);
        if assign(&mut self.framebuffers.writes_raw_srgb, is_raw) {
            let switch = if is_raw { HasContext::disable } else { HasContext::enable };
            // SAFETY: the context is current, and has the switch.
            unsafe { switch(self.driver.gl(), glow::FRAMEBUFFER_SRGB) };
        }
    }

    /// Catches up with whatever has changed in `object` or in its images. It must be chosen anew.
    pub fn refresh_framebuffer(&mut self, object: &mut FramebufferObject) {
        let images = object.attachments.each_ref().map(|it| Some(self.image_of(it.as_ref()?)));
        let plan = Plan {
            images: images.map(Option::flatten),
            drawn: object.draw_buffers.map(DrawBuffer::attachment),
            read: object.read_buffer.attachment(),
        };
        let levels = images.map(|attached| attached.map(|image| image.map(|image| image.1)));
        let status = FramebufferStatus::of(&levels, &self.capabilities.images);
        let unchanged = std::mem::replace(&mut object.plan, plan) == plan;
        if unchanged && status == object.status {
            return;
        }
        let arrangement = plan.arrange(self.is_embedded());
        let (gl, old) = (self.driver.gl(), std::mem::replace(&mut object.told, arrangement));
        Role::BOTH.into_iter().for_each(|role| self.framebuffers.bind(gl, role, Some(object.raw)));
        tell(gl, &old, &arrangement);
        let refused = status == FramebufferStatus::Complete && !self.driver_accepts(&plan);
        object.status = if refused { FramebufferStatus::Unsupported } else { status };
    }

    fn image_of(&self, attached: &Attached) -> Option<(Surface, Level)> {
        match *attached {
            Attached::Renderbuffer(ref buffer) => lock(&buffer.image)
                .as_ref()
                .map(|(handle, level)| (Surface::Renderbuffer(handle.raw), *level)),
            Attached::Texture(ref texture, place, slice) => {
                let mut object = texture.lock();
                let level = object.mip(place).filter(|it| slice < it.level.size[2])?.level;
                let raw = self.make_attachable(place.target, &mut object, place.level).ok()?;
                Some((Surface::Image(raw, place, slice), level))
            }
        }
    }

    /// Asks about the bound framebuffer, unless one of the same kinds of image was complete.
    fn driver_accepts(&mut self, plan: &Plan) -> bool {
        let [depth, stencil] = plan.depth_and_stencil();
        let is_usual = depth.zip(stencil).is_none_or(|(depth, stencil)| depth == stencil);
        let levels = plan.images.map(|image| image.map(|image| image.1));
        let accepted = &mut self.framebuffers.accepted;
        if is_usual && accepted.contains(&levels) {
            return true;
        }
        // SAFETY: the context is current.
        let status = unsafe { self.driver.gl().check_framebuffer_status(glow::DRAW_FRAMEBUFFER) };
        if status == glow::FRAMEBUFFER_COMPLETE {
            accepted.truncate(REMEMBERED - 1);
            accepted.insert(0, levels);
        }
        status == glow::FRAMEBUFFER_COMPLETE
    }
}

/// Takes the framebuffer that is bound in both roles from `old` to `new`.
fn tell(gl: &glow::Context, old: &Arrangement, new: &Arrangement) {
    let [depth, stencil] =
        [Attachment::Depth, Attachment::Stencil].map(|it| new.surfaces[it as usize]);
    for (point, (old, &new)) in Attachment::ALL.iter().zip(old.surfaces.iter().zip(&new.surfaces)) {
        // WebGL takes one image for both only at the point for both.
        let packed = matches!(point, Attachment::Depth | Attachment::Stencil) && depth == stencil;
        if *old != new {
            attach(gl, if packed { Attachment::DepthStencil } else { *point }.to_gl(), new);
        }
    }
    let name = |point: Option<usize>| {
        point.map_or(glow::NONE, |point| glow::COLOR_ATTACHMENT0 + point as u32)
    };
    let count = new.drawn.iter().rposition(Option::is_some).unwrap_or(0) + 1;
    // SAFETY: the context is current.
    unsafe {
        if old.drawn != new.drawn {
            gl.draw_buffers(&new.drawn.map(name)[..count]);
        }
        if old.read != new.read {
            gl.read_buffer(name(new.read));
        }
    }
}
