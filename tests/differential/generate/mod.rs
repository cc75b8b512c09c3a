//! From a seed to a script.
//!
//! Each script draws on only a few features, so that those meet each other often and deeply.

pub mod dice;
pub mod images;
mod pixel_path;
mod settings;
mod shaders;
mod targets;
mod vertices;

use crate::draw::{GENERIC, UNITS};
use crate::script::{Call, Script, Step};
use dice::Dice;
use fixedgl::*;

#[derive(Clone, Copy)]
struct Feature {
    steps: fn(&Dice) -> Vec<Step>,
    /// What vertices should carry for it to show.
    attributes: &'static [Attribute],
    /// What should be drawn for it to show, if not anything.
    primitives: &'static [Primitive],
    /// Whether its calls can go into a display list.
    listable: bool,
}

impl Feature {
    const fn new(steps: fn(&Dice) -> Vec<Step>) -> Self {
        Self { steps, attributes: &[], primitives: &[], listable: true }
    }

    const fn reading(self, attributes: &'static [Attribute]) -> Self {
        Self { attributes, ..self }
    }
}

const TEXTURE: Feature =
    Feature::new(images::texture).reading(&[Attribute::TexCoord0, Attribute::TexCoord1]);

/// Features that show only on a texture.
const ON_TEXTURES: [Feature; 6] = [
    TEXTURE.reading(&[Attribute::TexCoord2, Attribute::TexCoord7]),
    Feature::new(images::environment),
    Feature::new(images::environment),
    Feature::new(images::coordinates).reading(&[Attribute::Normal]),
    Feature::new(images::texture_updates),
    Feature { listable: false, ..Feature::new(images::texture_objects) },
];

const OTHERS: [Feature; 20] = [
    Feature::new(settings::lighting).reading(&[Attribute::Normal]),
    Feature::new(settings::lighting).reading(&[Attribute::Normal]),
    Feature::new(settings::fog).reading(&[Attribute::FogCoord]),
    Feature::new(settings::colors).reading(&[Attribute::SecondaryColor]),
    Feature::new(settings::matrices),
    Feature::new(settings::camera),
    Feature::new(settings::clip_planes),
    Feature { primitives: &[Primitive::Points], ..Feature::new(settings::points) },
    Feature {
        primitives: &[Primitive::Lines, Primitive::LineStrip, Primitive::LineLoop],
        ..Feature::new(settings::lines)
    },
    Feature::new(settings::polygons).reading(&[Attribute::EdgeFlag]),
    Feature::new(settings::depth),
    Feature::new(settings::stencil),
    Feature::new(settings::blending),
    Feature::new(settings::alpha_test),
    Feature::new(settings::framebuffer),
    Feature::new(pixel_path::rectangles),
    Feature::new(pixel_path::transfer),
    Feature::new(pixel_path::evaluators),
    Feature { listable: false, ..Feature::new(pixel_path::read_back) },
    Feature::new(settings::colors),
];

const SHADERS: Feature = Feature::new(shaders::uses).reading(&[
    GENERIC.0,
    Attribute::Normal,
    Attribute::TexCoord0,
    Attribute::TexCoord1,
]);

const LISTS: u32 = 3;

struct Generator {
    dice: Dice,
    features: Vec<Feature>,
    /// Whether a shader reads materials. What it sees of one that is set in a block is open.
    steady_materials: bool,
}

pub fn script(seed: u64) -> Script {
    let dice = Dice::new(seed);
    let mut features: Vec<_> = (0..dice.count(1..=5)).map(|_| dice.pick(&OTHERS)).collect();
    if dice.flip() {
        features.push(TEXTURE);
        features.extend((0..dice.count(0..=3)).map(|_| dice.pick(&ON_TEXTURES)));
    } else if dice.one_in(6) {
        features.push(Feature::new(settings::logic_op));
    }
    let mut steps = settings::camera(&dice);
    // Two seeds in seven go beyond OpenGL 1.5.
    if seed % 7 == 2 {
        steps.extend(shaders::programs(&dice));
        features.push(SHADERS);
    }
    if matches!(seed % 7, 2 | 5) && dice.one_in(3) {
        features.push(Feature::new(settings::separate));
    }
    let [red, green, blue, alpha] = dice.color().into();
    steps.push(
        Call::all(vec![
            call!(clear_color(red, green, blue, alpha)),
            call!(clear(ClearMask::COLOR)),
        ])
        .into(),
    );
    steps.extend(features.iter().flat_map(|feature| (feature.steps)(&dice)));
    let steady_materials = steps.iter().any(|step| shaders::reads_materials(&step.to_string()));
    let mut generator = Generator { dice, features, steady_materials };
    steps.extend((0..generator.dice.count(2..=4)).flat_map(|_| generator.round(LISTS + 1)));
    if seed % 7 == 5 || seed % 21 == 2 {
        let drawn = (0..generator.dice.count(1..=2)).flat_map(|_| generator.round(LISTS + 1));
        steps.extend(targets::within_target(&generator.dice, drawn.collect()));
        generator.features.push(TEXTURE);
        steps.extend(generator.draws());
    }
    Script(steps)
}

impl Generator {
    /// Some drawing and then some changes, in list `name` or, for a name past the last, in none.
    fn round(&self, name: u32) -> Vec<Step> {
        let (dice, in_list) = (&self.dice, name <= LISTS);
        let mut steps = match dice.below(16) {
            0..=2 if !in_list => self.list(),
            6 if !in_list && dice.flip() => pixel_path::selected(dice, || self.draws()),
            6 if !in_list => pixel_path::fed_back(dice, self.draws()),
            7 => pixel_path::rectangles(dice),
            3 => vec![Step::CallList(dice.count(0..=name - 1))],
            4 => self.within_attribute_stack(in_list),
            5 if !in_list => self.within_query(),
            _ => self.draws(),
        };
        if dice.flip() {
            steps.extend(self.changes(in_list));
        }
        steps
    }

    fn changes(&self, in_list: bool) -> Vec<Step> {
        let feature = self.dice.pick(&self.features);
        let mut steps =
            if feature.listable || !in_list { (feature.steps)(&self.dice) } else { vec![] };
        if self.dice.flip() {
            steps.drain(..self.dice.below(steps.len() + 1));
        }
        steps
    }

    fn draws(&self) -> Vec<Step> {
        let dice = &self.dice;
        let mut attributes = vec![Attribute::Color];
        attributes.extend(self.features.iter().flat_map(|feature| feature.attributes));
        attributes.sort_by_key(|&attribute| attribute as usize);
        attributes.dedup();
        let wanted = dice.pick(&self.features).primitives;
        let primitive = if wanted.is_empty() { dice.any() } else { dice.pick(wanted) };
        let mut steps = Vec::new();
        for _ in 0..dice.count(1..=2) {
            let mut draw = vertices::draw(dice, primitive, &attributes);
            draw.materials.retain(|_| !self.steady_materials);
            // Two draws in one plane would fight over their depths.
            if draw.is_level() || dice.one_in(4) {
                steps.push(call!(translatef(0.0, 0.0, dice.around(0.1))).into());
            }
            steps.push(Step::Draw(draw.into()));
        }
        steps
    }

    fn list(&self) -> Vec<Step> {
        let (dice, name) = (&self.dice, self.dice.count(1..=LISTS));
        let contents = (0..dice.count(1..=2)).flat_map(|_| self.round(name)).collect();
        let mut steps = vec![Step::List { name, mode: dice.any(), steps: contents }];
        for _ in 0..dice.count(1..=2) {
            let [x, y, z] = dice.vector(0.3).into();
            steps.extend([call!(translatef(x, y, z)).into(), Step::CallList(name)]);
        }
        steps
    }

    fn within_attribute_stack(&self, in_list: bool) -> Vec<Step> {
        let mut some = AttribMask::from_bits_truncate(self.dice.bits());
        // Mesa's group of enables leaves out the lights.
        if some.contains(AttribMask::ENABLE) {
            some |= AttribMask::LIGHTING;
        }
        // Mesa restores each unit's bias to 0.
        let mut push = UNITS
            .map(|unit| [call!(active_texture(unit)), call!(tex_env(TexEnv::LodBias(0.0)))])
            .concat();
        push.extend([
            call!(active_texture(self.dice.below(2))),
            call!(push_attrib(self.dice.pick(&[some, AttribMask::all()]))),
        ]);
        let mut steps = vec![Call::all(push).into()];
        steps.extend([self.changes(in_list), self.changes(in_list), self.draws()].concat());
        // Mesa goes on sampling by a depth mode that has been restored.
        steps.retain(|step| !step.to_string().contains("DepthMode"));
        // Mesa restores none of these, nor a material that follows the colour.
        let mut pop = Call::all(vec![
            call!(pop_attrib()),
            settings::switch(&self.dice, &[Capability::ColorSum]),
            call!(fog(FogParameter::Distance(FogDistance::EyePlaneAbsolute))),
            call!(fog(FogParameter::Source(self.dice.any()))),
        ]);
        if self.features.iter().any(|feature| feature.attributes.contains(&Attribute::Normal)) {
            pop = settings::then_color(&self.dice, pop);
        }
        steps.push(pop.into());
        steps
    }

    fn within_query(&self) -> Vec<Step> {
        let counts = self.dice.one_in(3);
        let target =
            if counts { QueryTarget::SamplesPassed } else { QueryTarget::AnySamplesPassed };
        let name = 1 + target as u32;
        let mut steps = vec![call!(begin_query(target, name)).into()];
        steps.extend(self.draws());
        steps.push(Step::from(Call::new("end_query(); query_result()", move |player| {
            player.gl.end_query_of(target);
            let samples = player.gl.query_result(name);
            player.observe("the query's result", [samples], 0.0);
        })));
        steps
    }
}
