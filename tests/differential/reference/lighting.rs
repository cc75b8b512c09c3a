//! The lighting equation, section 2.14.1 of OpenGL 1.5, in doubles. It shares no code with the layer.

use super::scene::{Scene, includes};
use super::stand_in::StandIn;
use crate::draw::Column;
use fixedgl::Capability::{ColorSum, LineStipple};
use fixedgl::glam::Vec3;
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

/// Whether `build_lighting` goes wrong.
pub fn is_wrong(scene: &Scene) -> bool {
    let fixedgl::Lighting { two_side, color_material: (tracking, _), .. } = scene.state.lighting;
    let sides = &Side::BOTH[..1 + usize::from(two_side)];
    let mut exponents: Vec<_> =
        sides.iter().map(|&it| scene.state.material(it).shininess).collect();
    exponents.extend(scene.materials().filter_map(|it| match it.1 {
        MaterialParameter::Shininess(exponent) => Some(exponent),
        _ => None,
    }));
    // With no shininess it raises to the power of a dot product, under a spot or attenuation, and
    // where the shininess varies or has two sides it takes 0 to the power of 0 for 0.
    let fades =
        |it: &Light| it.spot_cutoff != 180.0 || it.position.w != 0.0 && it.attenuation != Vec3::X;
    let varies = exponents.len() > sides.len();
    let dull = exponents.contains(&0.0) && (two_side || varies || scene.lights().any(fades));
    // A highlight from a long normal overflows, and infinity times black is no number.
    let normals = scene.values(Attribute::Normal).into_iter();
    let longest = normals.map(|it| eye_normal(scene, it).length()).fold(1.0, f64::max);
    let overflows = exponents.iter().any(|&it| longest.powf(it.into()) > 1e30);
    // Of a back material that varies, it multiplies only the red by the light's colour.
    let splits = scene.on(Capability::ColorMaterial) && tracking != Face::FrontAndBack
        || scene.materials().next().is_some();
    scene.lights().next().is_some()
        && (dull || overflows || two_side && scene.has_polygons() && splits)
}

pub fn stand_in(it: &mut StandIn) -> bool {
    let scene = it.scene;
    // A block that stands in has no materials.
    let loses_materials = scene.on(Capability::Lighting)
        && scene.materials().next().is_some()
        && (scene.on(LineStipple) || scene.has_edge_flags());
    if scene.draw.is_none() || !(is_wrong(scene) || loses_materials) {
        return false;
    }
    let colors = of_draw(scene);
    for (index, attribute) in [Attribute::Color, Attribute::SecondaryColor].into_iter().enumerate()
    {
        let columns = &mut it.block().columns;
        columns.retain(|column| column.attribute != attribute);
        columns.insert(0, Column::of(attribute, colors.iter().map(|it| it[index]).collect()));
    }
    it.switch(ColorSum, scene.sums_colors());
    it.switch(Capability::Lighting, false)
}
