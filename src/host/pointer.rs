//! Holding the pointer in a window, and counting its motion once.

use winit::event::WindowEvent;
use winit::window::{CursorGrabMode, Window};

/// A grab that is let go while another window has the focus.
#[derive(Default)]
pub(super) struct Grab {
    pub wanted: bool,
    pub held: bool,
}

impl Grab {
    /// Takes or releases the pointer. Taking it can fail until the window is on the screen.
    pub fn update(&mut self, window: &Window) {
        let hold = self.wanted && window.has_focus();
        if hold == self.held {
            return;
        }
        // Each platform has one or the other.
        let modes: &[_] = match hold {
            true => &[CursorGrabMode::Locked, CursorGrabMode::Confined],
            false => &[CursorGrabMode::None],
        };
        self.held = modes.iter().any(|&mode| window.set_cursor_grab(mode).is_ok()) && hold;
        window.set_cursor_visible(!self.held);
    }
}

/// Finds the second copy that X11 sends of each raw motion while the pointer is grabbed.
///
/// Over one of our windows, every real motion is followed by an event of that window, and a copy
/// comes before it. So this works whoever has made the grab.
#[derive(Default)]
pub(super) struct Echoes {
    over_window: bool,
    last: Option<(f64, f64)>,
}

impl Echoes {
    pub fn note(&mut self, event: &WindowEvent) {
        self.over_window = match event {
            WindowEvent::CursorEntered { .. }
            | WindowEvent::CursorMoved { .. }
            | WindowEvent::AxisMotion { .. } => true,
            WindowEvent::CursorLeft { .. } | WindowEvent::Destroyed => false,
            _ => return,
        };
        self.last = None;
    }

    pub fn is_echo(&mut self, delta: (f64, f64)) -> bool {
        let is_echo = self.over_window && self.last == Some(delta);
        self.last = (!is_echo).then_some(delta);
        is_echo
    }
}
