//! Transformation, lighting and texture coordinates: the twin of `shaders/vertex.glsl`.

use crate::state::{
    Attribute, Capability, ColorControl, Current, Fog, FogDistance, Matrices, Side, State,
    TexGenMode, saturate_color,
};
use glam::{Mat4, Vec3, Vec4};

/// A vertex after the vertex stage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShadedVertex {
    pub object: Vec4,
    pub eye: Vec4,
    pub clip: Vec4,
    /// With the front's colours, and the final coordinates of unit 0 and of every enabled unit.
    pub attributes: Current,
    /// The primary and secondary colour of the back.
    pub back: [Vec4; 2],
}

impl ShadedVertex {
    /// The primary and secondary colour.
    pub fn colors(&self, side: Side) -> [Vec4; 2] {
        match side {
            Side::Front => {
                [Attribute::Color, Attribute::SecondaryColor].map(|at| self.attributes.get(at))
            }
            Side::Back => self.back,
        }
    }

    pub fn set_colors(&mut self, [primary, secondary]: [Vec4; 2]) {
        self.attributes.set(Attribute::Color, primary);
        self.attributes.set(Attribute::SecondaryColor, secondary);
    }

    /// Its distance from the eye, as `fog` measures that.
    pub fn distance(&self, fog: &Fog) -> f32 {
        match fog.distance {
            FogDistance::EyePlaneAbsolute => self.eye.z.abs(),
            FogDistance::EyePlane => self.eye.z,
            FogDistance::EyeRadial => self.eye.truncate().length(),
        }
    }

    /// The vertex a share `t` of the way to `other`, with this one's edge flag.
    pub fn lerp(&self, other: &Self, t: f32) -> Self {
        let mix = |from: Vec4, to: Vec4| from + (to - from) * t;
        let mut attributes = self.attributes;
        for at in Attribute::ALL.into_iter().filter(|&at| at != Attribute::EdgeFlag) {
            attributes.set(at, mix(self.attributes.get(at), other.attributes.get(at)));
        }
        let (object, eye) = (mix(self.object, other.object), mix(self.eye, other.eye));
        Self { object, eye, clip: mix(self.clip, other.clip), attributes, back: self.back }
    }

    pub fn starts_boundary(&self) -> bool {
        self.attributes.get(Attribute::EdgeFlag).x != 0.0
    }

    pub fn set_starts_boundary(&mut self, boundary: bool) {
        self.attributes.set(Attribute::EdgeFlag, Vec4::splat(boundary.into()));
    }
}

/// Shades vertices in one state.
pub(crate) struct VertexStage<'a> {
    state: &'a State,
    matrices: &'a Matrices,
    to_clip: Mat4,
}

impl<'a> VertexStage<'a> {
    pub fn new(state: &'a State, matrices: &'a Matrices) -> Self {
        Self { state, matrices, to_clip: matrices.projection.top * matrices.modelview.top }
    }

    pub fn shade(&self, object: Vec4, given: &Current) -> ShadedVertex {
        let Self { state, matrices, to_clip } = self;
        let (eye, clip) = (matrices.modelview.top * object, *to_clip * object);
        let mut vertex =
            ShadedVertex { object, eye, clip, attributes: *given, back: [Vec4::ZERO; 2] };
        let normal = std::cell::LazyCell::new(|| self.eye_normal(given));

        let lit = state.enables.has(Capability::Lighting);
        let light =
            |side, normal| self.light(side, eye.truncate(), normal, given.get(Attribute::Color));
        let front = if lit { light(Side::Front, *normal) } else { vertex.colors(Side::Front) };
        let back = if lit && state.lighting.two_side { light(Side::Back, -*normal) } else { front };
        vertex.set_colors(front.map(saturate_color));
        vertex.back = back.map(saturate_color);

        let others = state.enables.textured_units().map(|(unit, _)| unit).filter(|&unit| unit > 0);
        for unit in std::iter::once(0).chain(others) {
            let attribute = Attribute::of_unit(unit);
            let coords = self.tex_coords(unit, given.get(attribute), &vertex, || *normal);
            vertex.attributes.set(attribute, coords);
        }
        vertex
    }

    /// [`shade`](Self::shade), with the final coordinates of the disabled units too.
    pub fn shade_every_unit(&self, object: Vec4, given: &Current) -> ShadedVertex {
        let mut vertex = self.shade(object, given);
        for unit in 1..crate::limits::TEXTURE_UNITS {
            let attribute = Attribute::of_unit(unit);
            let coords =
                self.tex_coords(unit, given.get(attribute), &vertex, || self.eye_normal(given));
            vertex.attributes.set(attribute, coords);
        }
        vertex
    }

    fn eye_normal(&self, given: &Current) -> Vec3 {
        let on = |capability| self.state.enables.has(capability);
        let matrix = self.matrices.normal_matrix(on(Capability::RescaleNormal));
        let normal = matrix * given.get(Attribute::Normal).truncate();
        if on(Capability::Normalize) { normal.normalize_or_zero() } else { normal }
    }

    fn light(&self, side: Side, eye: Vec3, normal: Vec3, color: Vec4) -> [Vec4; 2] {
        let lighting = &self.state.lighting;
        let mut material = lighting.materials[side as usize];
        if let Some(tracked) = self.state.tracked_color(side) {
            material.set_colors(tracked, color);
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
                gloss += strength * alignment.powf(material.shininess) * specular;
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
        vertex: &ShadedVertex,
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
        self.matrices.texture[unit].top * coords
    }
}
