//! The keyboard and the mouse, the same in a window and on a web page.

use fixedgl::glam::Vec2;

/// A key that the examples use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names of keys")]
pub enum Key {
    /// A lower-case letter, a digit or a sign.
    Char(char),
    Space,
    Shift,
    Escape,
    Left,
    Right,
    Up,
    Down,
}

impl Key {
    /// Reads a W3C `key` or `code` value, which browsers and winit both use.
    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            " " | "Space" => Self::Space,
            "Shift" | "ShiftLeft" | "ShiftRight" => Self::Shift,
            "Escape" => Self::Escape,
            "ArrowLeft" => Self::Left,
            "ArrowRight" => Self::Right,
            "ArrowUp" => Self::Up,
            "ArrowDown" => Self::Down,
            _ => {
                let symbol = name.trim_start_matches("Key").trim_start_matches("Digit");
                Self::Char(symbol.parse::<char>().ok()?.to_ascii_lowercase())
            }
        })
    }
}

/// What the user did since the last frame.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// Pixels that the mouse moved while captured or dragged; x to the right, y down.
    pub look: Vec2,
    /// Where the left button went down, in pixels from the top left corner.
    pub click: Option<Vec2>,
    pressed: Vec<Key>,
    held: Vec<Key>,
}

impl Input {
    /// Whether the key with this label went down.
    pub fn pressed(&self, key: Key) -> bool {
        self.pressed.contains(&key)
    }

    /// Whether the key at this place on a US keyboard is down, so that WASD suits every layout.
    pub fn held(&self, key: Key) -> bool {
        self.held.contains(&key)
    }

    /// -1, 0 or 1, by which of two keys is held.
    pub fn axis(&self, negative: Key, positive: Key) -> f32 {
        f32::from(self.held(positive)) - f32::from(self.held(negative))
    }

    /// Records that a key went down or up, by the names of its label and of its place.
    pub fn record_key(&mut self, label: &str, place: &str, down: bool) {
        let place = Key::from_name(place);
        self.held.retain(|&key| Some(key) != place);
        if down {
            self.held.extend(place);
            self.pressed.extend(Key::from_name(label));
        }
    }

    /// Forgets all but the held keys, once a frame has seen it.
    pub fn next_frame(&mut self) {
        self.look = Vec2::ZERO;
        self.click = None;
        self.pressed.clear();
    }
}
