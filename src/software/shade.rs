//! Transformation, lighting and texture coordinates: the twin of `shaders/vertex.glsl`.

use crate::state::{
    Attribute, Attributes, Capability, ColorControl, Current, Side, State, TexGenMode,
};
use crate::vocabulary::limits::TEXTURE_UNITS;
use crate::vocabulary::saturate_color;
use glam::{Mat3A, Mat4, Vec3, Vec4};
use std::cell::OnceCell;

/// A place on a point, line or triangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub object: Vec4,
    pub eye: Vec4,
    pub clip: Vec4,
    /// Its share of the attributes of each of the part's vertices.
    pub weights: Vec3,
    /// Whether the edge that starts here shows in an outline.
    pub starts_boundary: bool,
}

impl Corner {
    /// The place a share `t` of the way to `other`, with this one's edge flag.
    pub fn lerp(&self, other: &Self, t: f32) -> Self {
        let mix = |from: Vec4, to: Vec4| from + (to - from) * t;
        let (eye, clip) = (mix(self.eye, other.eye), mix(self.clip, other.clip));
        Self { eye, clip, weights: self.weights.lerp(other.weights, t), ..*self }
    }
}

/// What the vertex stage makes of a vertex's attributes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shaded {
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
    to_clip: Mat4,
    normals: OnceCell<Mat3A>,
}

impl<'a> VertexStage<'a> {
    pub fn new(state: &'a State) -> Self {
        let to_clip = state.matrices.projection.top * state.matrices.modelview.top;
        Self { state, to_clip, normals: OnceCell::new() }
    }

    #[inline]
    pub fn place(&self, object: Vec4) -> Corner {
        let (eye, clip) = (self.state.matrices.modelview.top * object, self.to_clip * object);
        Corner { object, eye, clip, weights: Vec3::X, starts_boundary: true }
    }

    /// The colours of a vertex, and those of its texture coordinates that are `wanted`.
    pub fn shade(&self, vertex: &Corner, given: &Current, wanted: Attributes) -> Shaded {
        let normal = std::cell::LazyCell::new(|| self.eye_normal(given));
        let lit = self.state.enables.has(Capability::Lighting);
        let light = |side, normal| self.light(side, vertex.eye.truncate(), normal, given);
        let unlit = [Attribute::Color, Attribute::SecondaryColor].map(|it| given.get(it));
        let front = if lit { light(Side::Front, *normal) } else { unlit }.map(saturate_color);
        let two_sided = lit && self.state.lighting.two_side;
        let back = if two_sided { light(Side::Back, -*normal).map(saturate_color) } else { front };
        let mut shaded = Shaded {
            colors: [front, back],
            fog_coord: given.get(Attribute::FogCoord),
            ..Shaded::default()
        };
        for attribute in (wanted & Attributes::TEX_COORDS).iter() {
            let unit = attribute.unit();
            shaded.coords[unit] = self.tex_coords(unit, given.get(attribute), vertex, || *normal);
        }
        shaded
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
        vertex: &Corner,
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
