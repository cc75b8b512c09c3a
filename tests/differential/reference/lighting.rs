//! The lighting equation, section 2.14.1 of OpenGL 1.5, in doubles. It shares no code with the layer.

use super::scene::{Scene, includes};
use fixedgl::glam::{DMat3, DVec3, Vec4};
use fixedgl::*;

/// The primary and the secondary colour.
pub type Colors = [Vec4; 2];

/// What the vertex stage makes of a normal.
pub fn eye_normal(scene: &Scene, normal: Vec4) -> DVec3 {
    let matrix = DMat3::from_mat4(scene.modelview.as_dmat4()).inverse().transpose();
    let normal = matrix * normal.truncate().as_dvec3();
    match (scene.on(Capability::Normalize), scene.on(Capability::RescaleNormal)) {
        (true, _) => normal.normalize_or_zero(),
        (_, true) => normal / matrix.z_axis.length(),
        _ => normal,
    }
}

/// The colours of each vertex of a draw, on the side that shows.
pub fn of_draw(scene: &Scene) -> Vec<Colors> {
    let [positions, normals, primaries, secondaries] =
        [Attribute::Position, Attribute::Normal, Attribute::Color, Attribute::SecondaryColor]
            .map(|attribute| scene.values(attribute));
    if !scene.on(Capability::Lighting) {
        return std::iter::zip(primaries, secondaries).map(Colors::from).collect();
    }
    let mut materials = Side::BOTH.map(|side| scene.state.material(side));
    let changes = scene.draw.map_or(&[][..], |draw| &draw.materials);
    let vertex = |(at, side)| {
        for &(_, face, parameter) in changes.iter().filter(|change| change.0 == at) {
            set(&mut materials, face, parameter);
        }
        if scene.on(Capability::ColorMaterial) {
            let (face, tracked) = scene.state.lighting.color_material;
            set(&mut materials, face, following(tracked, primaries[at]));
        }
        let side = if scene.state.lighting.two_side { side } else { Side::Front };
        let normal = eye_normal(scene, normals[at]) * [1.0, -1.0][side as usize];
        light(scene, &materials[side as usize], positions[at], normal)
    };
    scene.sides().into_iter().enumerate().take(positions.len()).map(vertex).collect()
}

/// The colours of a raster position at `place`.
pub fn of_raster(scene: &Scene, place: Vec4) -> Colors {
    let normal = eye_normal(scene, scene.state.current.get(Attribute::Normal));
    light(scene, &scene.state.material(Side::Front), place, normal)
}

fn following(tracked: ColorMaterial, color: Vec4) -> MaterialParameter {
    match tracked {
        ColorMaterial::Emission => MaterialParameter::Emission(color),
        ColorMaterial::Ambient => MaterialParameter::Ambient(color),
        ColorMaterial::Diffuse => MaterialParameter::Diffuse(color),
        ColorMaterial::Specular => MaterialParameter::Specular(color),
        ColorMaterial::AmbientAndDiffuse => MaterialParameter::AmbientAndDiffuse(color),
    }
}

fn set(materials: &mut [Material; 2], face: Face, parameter: MaterialParameter) {
    for side in Side::BOTH.into_iter().filter(|&side| includes(face, side)) {
        let it = &mut materials[side as usize];
        match parameter {
            MaterialParameter::Emission(color) => it.emission = color,
            MaterialParameter::Ambient(color) => it.ambient = color,
            MaterialParameter::Diffuse(color) => it.diffuse = color,
            MaterialParameter::AmbientAndDiffuse(color) => {
                (it.ambient, it.diffuse) = (color, color)
            }
            MaterialParameter::Specular(color) => it.specular = color,
            MaterialParameter::Shininess(exponent) => it.shininess = exponent,
            other => unreachable!("no script sets {other:?}"),
        }
    }
}

fn light(scene: &Scene, material: &Material, position: Vec4, normal: DVec3) -> Colors {
    let xyz = |vector: Vec4| vector.truncate().as_dvec3();
    // Like Mesa, the layer does not divide an eye position by its w.
    let (model, eye) = (&scene.state.lighting, xyz(scene.modelview * position));
    let to_viewer = if model.local_viewer { -eye.normalize() } else { DVec3::Z };
    let mut matte = xyz(material.emission + material.ambient * model.ambient);
    let mut gloss = DVec3::ZERO;
    for light in scene.lights() {
        let (mut toward, mut strength) = (xyz(light.position), 1.0);
        if light.position.w != 0.0 {
            toward = xyz(light.position / light.position.w) - eye;
            let powers = DVec3::new(1.0, toward.length(), toward.length_squared());
            strength /= light.attenuation.as_dvec3().dot(powers);
        }
        let toward = toward.normalize();
        if light.spot_cutoff != 180.0 {
            let along = (-toward).dot(light.spot_direction.as_dvec3().normalize()).max(0.0);
            let inside = along > f64::from(light.spot_cutoff).to_radians().cos();
            strength *= if inside { along.powf(light.spot_exponent.into()) } else { 0.0 };
        }
        let facing = normal.dot(toward).max(0.0);
        matte += strength * xyz(material.ambient * light.ambient);
        matte += strength * facing * xyz(material.diffuse * light.diffuse);
        if facing > 0.0 {
            let alignment = normal.dot((toward + to_viewer).normalize()).max(0.0);
            let highlight = alignment.powf(material.shininess.into());
            gloss += strength * highlight * xyz(material.specular * light.specular);
        }
    }
    let separate = model.color_control == ColorControl::SeparateSpecularColor;
    let colors = if separate { [matte, gloss] } else { [matte + gloss, DVec3::ZERO] };
    colors.map(|rgb| rgb.as_vec3().extend(material.diffuse.w).clamp(Vec4::ZERO, Vec4::ONE))
}
