//! Transformation, lighting and texture coordinates: the twin of `shaders/vertex.glsl`.

use crate::state::{
    Attribute, Attributes, Capability, ColorControl, Current, Side, State, TexGenMode,
};
use crate::vocabulary::limits::TEXTURE_UNITS;
use crate::vocabulary::saturate_color;
use glam::{Mat3A, Vec3, Vec4};
use std::cell::OnceCell;

/// What the vertex stage makes of a vertex's attributes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shaded {
    pub object: Vec4,
    pub eye: Vec4,
    /// The primary and secondary colour of the front, and of the back.
    pub colors: [[Vec4; 2]; 2],
    pub coords: [Vec4; TEXTURE_UNITS],
    pub fog_coord: Vec4,
}

impl Shaded {
    /// Puts the front's colours and all coordinates into `attributes`.
    pub fn store(&self, attributes: &mut Current) {
        attributes.set(Attribute::Color, self.colors[0][0]);
        attributes.set(Attribute::SecondaryColor, self.colors[0][1]);
        Attributes::TEX_COORDS
            .iter()
            .zip(self.coords)
            .for_each(|(it, value)| attributes.set(it, value));
    }
}

/// Shades vertices in one state.
pub(crate) struct VertexStage<'a> {
    state: &'a State,
    normals: OnceCell<Mat3A>,
}

impl<'a> VertexStage<'a> {
    pub fn new(state: &'a State) -> Self {
        Self { state, normals: OnceCell::new() }
    }

    /// Gives `shaded` the places and colours of a vertex, and the texture coordinates that are `wanted`.
    pub fn shade(&self, given: &Current, wanted: Attributes, shaded: &mut Shaded) {
        shaded.object = given.get(Attribute::Position);
        shaded.eye = self.state.matrices.modelview.top * shaded.object;
        let normal = std::cell::LazyCell::new(|| self.eye_normal(given));
        let lit = self.state.enables.has(Capability::Lighting);
        let light = |side, normal| self.light(side, shaded.eye.truncate(), normal, given);
        let unlit = [Attribute::Color, Attribute::SecondaryColor].map(|it| given.get(it));
        let front = if lit { light(Side::Front, *normal) } else { unlit }.map(saturate_color);
        let two_sided = lit && self.state.lighting.two_side;
        let back = if two_sided { light(Side::Back, -*normal).map(saturate_color) } else { front };
        (shaded.colors, shaded.fog_coord) = ([front, back], given.get(Attribute::FogCoord));
        for attribute in (wanted & Attributes::TEX_COORDS).iter() {
            let unit = attribute.unit();
            shaded.coords[unit] = self.tex_coords(unit, given.get(attribute), shaded, || *normal);
        }
    }

    fn eye_normal(&self, given: &Current) -> Vec3 {
        let on = |capability| self.state.enables.has(capability);
        let matrix = self
            .normals
            .get_or_init(|| self.state.matrices.normal_matrix(on(Capability::RescaleNormal)));
        let normal = *matrix * given.get(Attribute::Normal).truncate();
        if on(Capability::Normalize) { normal.normalize_or_zero() } else { normal }
    }

    fn light(&self, side: Side, eye: Vec3, normal: Vec3, given: &Current) -> [Vec4; 2] {
        let lighting = &self.state.lighting;
        let mut material = given.material(side);
        if let Some(tracked) = self.state.tracked_color(side) {
            material.set_colors(tracked, given.get(Attribute::Color));
        }
        let to_viewer = if lighting.local_viewer { -eye.normalize_or_zero() } else { Vec3::Z };
        let (mut matte, mut gloss) =
            (material.emission + lighting.ambient * material.ambient, Vec4::ZERO);
        for light in self.state.enables.lights().map(|index| &lighting.lights[index]) {
            let (mut toward, mut strength) = (light.place_or_direction(), 1.0);
            if light.is_positional() {
                let range = toward.distance(eye);
                toward = (toward - eye) / range;
                strength /= light.attenuation.dot(Vec3::new(1.0, range, range * range));
            }
            if light.is_spot() {
                let cone = light.cone();
                let along = -toward.dot(cone.truncate());
                strength *= if along >= cone.w { along.powf(light.spot_exponent) } else { 0.0 };
            }
            let facing = normal.dot(toward).max(0.0);
            matte += strength
                * (light.ambient * material.ambient + facing * light.diffuse * material.diffuse);
            let specular = light.specular * material.specular;
            if facing > 0.0 && specular.truncate() != Vec3::ZERO {
                let alignment = normal.dot((toward + to_viewer).normalize_or_zero()).max(0.0);
                gloss += strength * alignment.powf(material.shininess).min(1e18) * specular;
            }
        }
        match lighting.color_control {
            ColorControl::SingleColor => [(matte + gloss).with_w(material.diffuse.w), Vec4::W],
            ColorControl::SeparateSpecularColor => {
                [matte.with_w(material.diffuse.w), gloss.with_w(1.0)]
            }
        }
    }

    fn tex_coords(
        &self,
        unit: usize,
        mut coords: Vec4,
        vertex: &Shaded,
        normal: impl Fn() -> Vec3,
    ) -> Vec4 {
        let reflection = || {
            let incident = vertex.eye.truncate().normalize_or_zero();
            incident - 2.0 * normal().dot(incident) * normal()
        };
        let generated = self.state.enables.generated(unit);
        for axis in (0..4).filter(|&axis| generated[axis]) {
            let generator = &self.state.units[unit].generators.0[axis];
            coords[axis] = match generator.mode {
                TexGenMode::ObjectLinear => generator.object_plane.dot(vertex.object),
                TexGenMode::EyeLinear => generator.eye_plane.dot(vertex.eye),
                TexGenMode::SphereMap => {
                    reflection()[axis] / (2.0 * (reflection() + Vec3::Z).length()) + 0.5
                }
                TexGenMode::NormalMap => normal()[axis],
                TexGenMode::ReflectionMap => reflection()[axis],
            };
        }
        self.state.matrices.texture[unit].top * coords
    }
}
