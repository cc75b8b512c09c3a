//! A scene's settings, shown as controls by the web page.
//!
//! The values live in the scene alone, where its keys change them too. The scene lists them on a
//! [`Form`], which reads each and may change one, so a control and a key cannot disagree.

use std::ops::RangeInclusive;

use clap::ValueEnum;
use fixedgl::{Context, FadeMethod, glam::Vec3};

use crate::{Input, Key, MethodChoice};

/// One setting, as it is now.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    /// Its label, which no other setting of the scene has.
    pub name: &'static str,
    /// What its value means.
    pub kind: Kind,
    /// See [`Kind`].
    pub value: f64,
}

/// What a [`Setting`]'s value means.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// 0 or 1.
    Switch,
    /// An index into these names.
    Choice(Vec<String>),
    /// A number in a range.
    Number(RangeInclusive<f64>, Scale),
    /// `0xRRGGBB`.
    Color,
}

/// How a slider covers its range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    /// In equal steps of this size.
    Steps(f64),
    /// In equal ratios.
    Ratios,
}

/// One pass over a scene's settings. Each method tells whether it changed its value.
#[derive(Default)]
pub struct Form<'a> {
    change: Option<(&'a str, f64)>,
    /// The settings listed so far.
    pub settings: Vec<Setting>,
}

impl<'a> Form<'a> {
    /// A pass that gives one setting the nearest value that it may have.
    pub fn changing(name: &'a str, value: f64) -> Self {
        Self { change: value.is_finite().then_some((name, value)), settings: Vec::new() }
    }

    /// On or off.
    pub fn switch(&mut self, name: &'static str, on: &mut bool) -> bool {
        self.list(name, Kind::Switch, (*on).into()).map(|value| *on = value != 0.0).is_some()
    }

    /// One of some names.
    pub fn index(&mut self, name: &'static str, index: &mut usize, names: Vec<String>) -> bool {
        let last = names.len().saturating_sub(1);
        let change = self.list(name, Kind::Choice(names), *index as f64);
        change.map(|value| *index = last.min(value as usize)).is_some()
    }

    /// One of an argument's values.
    pub fn choice<T: ValueEnum + PartialEq>(&mut self, name: &'static str, choice: &mut T) -> bool {
        let all = T::value_variants();
        let names = all.iter().filter_map(T::to_possible_value).map(|each| each.get_name().into());
        let mut index = all.iter().position(|each| each == choice).unwrap_or(0);
        let changed = self.index(name, &mut index, names.collect());
        *choice = all[index].clone();
        changed
    }

    /// A number.
    pub fn number(
        &mut self,
        name: &'static str,
        number: &mut f32,
        range: RangeInclusive<f32>,
        scale: Scale,
    ) -> bool {
        let (low, high) = range.into_inner();
        let change =
            self.list(name, Kind::Number(low.into()..=high.into(), scale), (*number).into());
        change.map(|value| *number = (value as f32).clamp(low, high)).is_some()
    }

    /// How many texture stages the card has.
    pub fn stages(&mut self, stages: &mut u8) {
        let mut count = f32::from(*stages);
        self.number("texture stages", &mut count, 1.0..=8.0, Scale::Steps(1.0));
        *stages = count as u8;
    }

    /// Red, green and blue, from 0 to 1.
    pub fn color(&mut self, name: &'static str, color: &mut Vec3) -> bool {
        let [red, green, blue] = color.to_array().map(|channel| (channel * 255.0).round() as u8);
        let change = self.list(name, Kind::Color, u32::from_be_bytes([0, red, green, blue]).into());
        let unpack = |value: f64| {
            let [_, channels @ ..] = (value as u32).to_be_bytes();
            Vec3::from(channels.map(f32::from)) / 255.0
        };
        change.map(|value| *color = unpack(value)).is_some()
    }

    fn list(&mut self, name: &'static str, kind: Kind, value: f64) -> Option<f64> {
        self.settings.push(Setting { name, kind, value });
        self.change.filter(|&(changed, _)| changed == name).map(|(_, value)| value)
    }
}

/// The value after `choice`, and after the last the first.
pub fn next_choice<T: ValueEnum + PartialEq>(choice: &T) -> T {
    let all = T::value_variants();
    all[all.iter().position(|each| each == choice).map_or(0, |now| now + 1) % all.len()].clone()
}

/// How a scene's fades are applied: its flags, keys and controls.
#[derive(clap::Args, Clone, Copy)]
#[command(about = None, long_about = None)]
pub struct Fading {
    /// How to apply the fade
    #[arg(long, value_enum, default_value = "auto")]
    pub method: MethodChoice,
    /// How many texture stages the card has
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=8))]
    pub stages: u8,
}

impl Fading {
    /// For [`Scene::KEYS`](crate::Scene::KEYS).
    pub const KEYS: [(&str, &str); 2] = [("M", "next fade method"), ("1-8", "texture stages")];

    /// Reacts to those keys.
    pub fn update(&mut self, input: &Input) {
        if input.pressed(Key::Char('m')) {
            self.method = next_choice(&self.method);
        }
        let digit = (1..=8).find(|digit| input.pressed(Key::Char((b'0' + digit).into())));
        self.stages = digit.unwrap_or(self.stages);
    }

    /// Lists the two settings.
    pub fn settings(&mut self, form: &mut Form) {
        form.choice("fade method", &mut self.method);
        form.stages(&mut self.stages);
    }

    /// Tells the layer.
    pub fn apply(self, gl: &mut Context) {
        gl.set_stage_limit(self.stages.into());
        gl.set_fade_method(FadeMethod::from(self.method));
    }

    /// The flags that give these settings, for the overlay.
    pub fn flags(self) -> String {
        format!("--method {:?} --stages {}", self.method, self.stages).to_lowercase()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_goes_on_from_what_a_control_set() {
        let mut fading = Fading { method: MethodChoice::Auto, stages: 8 };
        fading.settings(&mut Form::changing("fade method", 2.0));
        let mut input = Input::default();
        input.record_key("m", "KeyM", true);
        fading.update(&input);

        let mut form = Form::default();
        fading.settings(&mut form);
        assert_eq!((fading.method, form.settings[0].value), (MethodChoice::Uniform, 3.0));
    }

    #[test]
    fn a_change_stays_in_range() {
        let mut fading = Fading { method: MethodChoice::Vertex, stages: 4 };
        for (value, stages) in [(f64::NAN, 4), (99.0, 8), (-1.0, 1)] {
            fading.settings(&mut Form::changing("texture stages", value));
            assert_eq!((fading.method, fading.stages), (MethodChoice::Vertex, stages));
        }
        fading.settings(&mut Form::changing("fade method", 1e9));
        assert_eq!(fading.method, MethodChoice::Uniform);
    }
}
