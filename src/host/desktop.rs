//! Windows and their events, on the one event loop that winit allows a process.

use std::{cell::RefCell, collections::HashMap, mem::ManuallyDrop, time::Duration};

use glam::{DVec2, Vec2};
use winit::{
    application::ApplicationHandler,
    error::EventLoopError,
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop},
    platform::pump_events::EventLoopExtPumpEvents,
    raw_window_handle::{HasDisplayHandle, RawDisplayHandle},
    window::{Window, WindowId},
};

use super::pointer::Echoes;
use crate::vocabulary::Error;

thread_local! {
    /// Made on first use. Never dropped, since EGL keeps using the connection that it holds.
    static DESKTOP: RefCell<ManuallyDrop<Result<Desktop, String>>> =
        RefCell::new(ManuallyDrop::new(Desktop::connect()));
}

/// What has happened to one window since it last asked.
#[derive(Default)]
pub(super) struct Inbox {
    pub events: Vec<WindowEvent>,
    pub mouse_motion: Vec2,
}

struct Desktop {
    event_loop: EventLoop<()>,
    inboxes: HashMap<WindowId, Inbox>,
    /// On X11 only.
    echoes: Option<Echoes>,
}

impl Desktop {
    fn connect() -> Result<Self, String> {
        // winit would panic.
        if cfg!(target_vendor = "apple") && std::thread::current().name() != Some("main") {
            return Err("macOS opens windows on the main thread only".into());
        }
        let builder = &mut EventLoop::builder();
        #[cfg(all(unix, not(any(target_vendor = "apple", target_os = "android"))))]
        winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(builder, true);
        #[cfg(windows)]
        winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(builder, true);
        match builder.build() {
            Ok(event_loop) => {
                let display = event_loop.display_handle().map(|handle| handle.as_raw());
                let echoes = matches!(display, Ok(RawDisplayHandle::Xlib(_))).then(Echoes::default);
                Ok(Self { event_loop, inboxes: HashMap::new(), echoes })
            }
            Err(EventLoopError::RecreationAttempt) => {
                Err("another thread, or other code, has taken winit's one event loop".into())
            }
            Err(error) => {
                log::debug!("{error}");
                Err("the display server cannot be reached".into())
            }
        }
    }

    fn with<T>(work: impl FnOnce(&mut Self) -> T) -> Result<T, Error> {
        DESKTOP.with_borrow_mut(|desktop| {
            desktop.as_mut().map(work).map_err(|cause| Error::NoDisplay(cause.clone()))
        })
    }

    /// Sorts the waiting events into the inboxes. `when_ready` runs if windows can be made.
    fn pump(&mut self, when_ready: &mut dyn FnMut(&ActiveEventLoop)) {
        let mut sorter =
            Sorter { inboxes: &mut self.inboxes, echoes: &mut self.echoes, when_ready };
        self.event_loop.pump_app_events(Some(Duration::ZERO), &mut sorter);
    }
}

struct Sorter<'a> {
    inboxes: &'a mut HashMap<WindowId, Inbox>,
    echoes: &'a mut Option<Echoes>,
    when_ready: &'a mut dyn FnMut(&ActiveEventLoop),
}

impl ApplicationHandler for Sorter<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        (self.when_ready)(event_loop);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        (self.when_ready)(event_loop);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        self.echoes.iter_mut().for_each(|echoes| echoes.note(&event));
        if let Some(inbox) = self.inboxes.get_mut(&window) {
            inbox.events.push(event);
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event
            && !self.echoes.as_mut().is_some_and(|echoes| echoes.is_echo(delta))
        {
            let motion = DVec2::from(delta).as_vec2();
            self.inboxes.values_mut().for_each(|inbox| inbox.mouse_motion += motion);
        }
    }
}

/// A window whose events are collected.
pub(super) struct DesktopWindow {
    pub winit: Window,
    subscription: Subscription,
}

impl DesktopWindow {
    /// Replaces `inbox` with what has come since the last call.
    pub fn collect(&self, inbox: &mut Inbox) {
        inbox.events.clear();
        inbox.mouse_motion = Vec2::ZERO;
        let collected = Desktop::with(|desktop| {
            desktop.pump(&mut |_| ());
            std::mem::swap(inbox, desktop.inboxes.entry(self.subscription.0).or_default());
        });
        debug_assert!(collected.is_ok(), "a window stays on the thread of its event loop");
    }
}

/// Dropped after its window, which some platforms take off the screen only in the event loop.
struct Subscription(WindowId);

impl Drop for Subscription {
    fn drop(&mut self) {
        let unsubscribe = |desktop: &mut Desktop| {
            desktop.inboxes.remove(&self.0);
            desktop.pump(&mut |_| ());
        };
        Desktop::with(unsubscribe).ok();
    }
}

/// Runs `create` once the event loop can make windows, and collects the events of its window.
pub(super) fn open<T, E>(
    mut create: impl FnMut(&ActiveEventLoop) -> Result<(Window, T), E>,
) -> Result<Result<(DesktopWindow, T), E>, Error> {
    Desktop::with(|desktop| {
        let mut created = None;
        let (winit, companion) = loop {
            desktop.pump(&mut |event_loop| _ = created.get_or_insert_with(|| create(event_loop)));
            if let Some(created) = created {
                break created?;
            }
        };
        desktop.inboxes.insert(winit.id(), Inbox::default());
        Ok((DesktopWindow { subscription: Subscription(winit.id()), winit }, companion))
    })
}
