//! A point of view that flies.

use fixedgl::glam::camera::rh::{proj::opengl, view};
use fixedgl::glam::{Mat4, Vec3};

/// Quake's 90 degrees across a 4:3 screen. A wider window shows more at the sides.
const VERTICAL_FIELD_OF_VIEW: f32 = 73.74;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub position: Vec3,
    /// Degrees to the left of the x axis.
    pub yaw: f32,
    /// Degrees above the horizon.
    pub pitch: f32,
}

impl Camera {
    pub fn forward(&self) -> Vec3 {
        let (yaw, pitch) = (self.yaw.to_radians(), self.pitch.to_radians());
        Vec3::new(yaw.cos() * pitch.cos(), yaw.sin() * pitch.cos(), pitch.sin())
    }

    pub fn right(&self) -> Vec3 {
        self.forward().cross(Vec3::Z).normalize()
    }

    /// Turns by so many degrees, stopping short of straight up and straight down.
    pub fn turn(&mut self, left: f32, up: f32) {
        self.yaw = (self.yaw + left) % 360.0;
        self.pitch = (self.pitch + up).clamp(-89.0, 89.0);
    }

    pub fn fly(&mut self, forward: f32, right: f32, up: f32) {
        self.position += self.forward() * forward + self.right() * right + Vec3::Z * up;
    }

    pub fn view(&self) -> Mat4 {
        view::look_to_mat4(self.position, self.forward(), Vec3::Z)
    }

    pub fn projection(aspect: f32) -> Mat4 {
        opengl::perspective(VERTICAL_FIELD_OF_VIEW.to_radians(), aspect, 4.0, 65536.0)
    }
}
