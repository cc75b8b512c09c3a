//! A sector's tint, and the colour that its darkness has.

use std::array;

use glam::{Vec3, Vec4};

use super::fade::{Channels, Level, Timing};
use crate::state::ColorGrade;

stored! {
    /// A tint, and a colour that things fade to as the light falls. Both are RGBA.
    ///
    /// ```
    /// use fixedgl::fade::Colormap;
    /// use fixedgl::glam::vec4;
    ///
    /// let red = Colormap { tint: [255, 0, 0, 255], fade: [0, 0, 255, 255] };
    /// let green = vec4(0.0, 0.5, 0.0, 1.0);
    /// assert_eq!(red.shade(green, 255), vec4(0.5, 0.0, 0.0, 1.0));
    /// assert_eq!(red.shade(green, 0), vec4(0.0, 0.0, 1.0, 1.0));
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Colormap {
        /// The tint. Its strength is the square root of its alpha.
        pub tint: [u8; 4],
        /// What is left at light level 0: black at alpha 0, and its RGB at alpha 255.
        pub fade: [u8; 4],
    }
}

/// What a relative change adds to each channel of a [`Colormap`]. Negative numbers subtract.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ColormapShift {
    /// For the tint's RGBA.
    pub tint: [i16; 4],
    /// For the fade's RGBA.
    pub fade: [i16; 4],
}

impl Colormap {
    /// No colormap: no tint, and a fade to black.
    pub const NONE: Self = Self { tint: [0; 4], fade: [0; 4] };

    /// How to draw it at a `light` level, for [`set_color_grade`](crate::Context::set_color_grade).
    pub fn grade(&self, light: u8) -> ColorGrade {
        let [tint, fade] =
            [self.tint, self.fade].map(|rgba| Vec4::from(rgba.map(f32::from)) / 255.0);
        ColorGrade {
            tint: tint.truncate(),
            tint_strength: tint.w.sqrt(),
            fade: fade.truncate() * fade.w,
            fade_amount: f32::from(255 - light) / 255.0,
        }
    }

    /// Shades one colour on the CPU, as its [`grade`](Self::grade) does on the GPU.
    pub fn shade(&self, color: Vec4, light: u8) -> Vec4 {
        shade(self.grade(light), color)
    }
}

pub(super) fn shade(grade: ColorGrade, color: Vec4) -> Vec4 {
    let ColorGrade { tint, tint_strength, fade, fade_amount, .. } = grade;
    let base = color.truncate();
    let tinted = base.lerp(tint * base.length(), tint_strength).clamp(Vec3::ZERO, Vec3::ONE);
    tinted.lerp(fade, fade_amount).extend(color.w)
}

impl Level for Colormap {
    type Change = ColormapShift;

    fn shifted(self, shift: ColormapShift) -> Self {
        let add = |rgba: [u8; 4], by: [i16; 4]| array::from_fn(|i| rgba[i].shifted(by[i].into()));
        Self { tint: add(self.tint, shift.tint), fade: add(self.fade, shift.fade) }
    }
}

impl Channels for Colormap {
    const SPEED: fn(u32) -> Timing = Timing::Share;

    fn zip(self, other: Self, join: impl Fn(u8, u8) -> u8) -> Self {
        let zip = |ours: [u8; 4], theirs: [u8; 4]| array::from_fn(|i| join(ours[i], theirs[i]));
        Self { tint: zip(self.tint, other.tint), fade: zip(self.fade, other.fade) }
    }

    /// From no colormap that is the target's RGB at alpha 0, which does not pass through murky
    /// colours on the way.
    fn toward(self, target: Self) -> Self {
        let clear = |[red, green, blue, _]: [u8; 4]| [red, green, blue, 0];
        if self == Self::NONE {
            Self { tint: clear(target.tint), fade: clear(target.fade) }
        } else {
            self
        }
    }
}
