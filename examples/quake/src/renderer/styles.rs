//! Light styles: lamps that flicker, pulse and flash, under the numbers that maps know them by.

use std::f32::consts::TAU;

use fixedgl::glam::UVec2;

const STEPS_PER_SECOND: f32 = 10.0;

/// The brightness of every style at one moment.
pub struct Styles([u16; 256]);

impl Styles {
    /// The brightness of a steady lamp.
    pub const STEADY: u16 = 256;

    pub fn at(time: f32, dark: &[u8]) -> Self {
        let step = (time * STEPS_PER_SECOND) as u32;
        let mut styles = [Self::STEADY; 256];
        for (style, brightness) in (1..=11).zip(&mut styles[1..]) {
            *brightness = (animated(style, step) * f32::from(Self::STEADY)) as u16;
        }
        dark.iter().for_each(|&style| styles[usize::from(style)] = 0);
        Self(styles)
    }

    pub fn brightness(&self, style: u8) -> u16 {
        self.0[usize::from(style)]
    }
}

fn animated(style: u32, step: u32) -> f32 {
    let wave = |period: u32| ((step % period) as f32 / period as f32 * TAU).sin();
    let chance = common::textures::random(UVec2::new(style, step));
    let switch = |on: bool| f32::from(on);
    match style {
        // Flames and candles.
        1 | 6 => 0.85 + 0.3 * chance,
        3 | 7 | 8 => 0.2 + 0.8 * chance.sqrt(),
        // Pulses: strong, gentle, and never quite dark.
        2 => 1.0 + wave(50),
        5 => 1.0 + 0.3 * wave(34),
        11 => 0.8 + 0.6 * wave(36),
        // Strobes, fast and slow.
        4 => switch(step.is_multiple_of(2)),
        9 => 2.0 * switch(wave(16) < 0.0),
        // A failing fluorescent tube.
        _ => switch(chance > 0.3),
    }
}
