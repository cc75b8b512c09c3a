//! The values of GLSL's built-in uniforms.

use crate::state::{Light, Side, State};
use fixedgl_glsl::{Face, Matrix, State as BuiltIn};
use glam::{Mat4, Vec3, Vec4};

/// Whether `uniform` can change without a flag that has the uniforms listed again.
pub(super) fn is_volatile(uniform: BuiltIn) -> bool {
    matches!(
        uniform,
        BuiltIn::Matrix { of: Matrix::ModelView | Matrix::ModelViewProjection, .. }
            | BuiltIn::NormalMatrix
            | BuiltIn::NormalScale
            | BuiltIn::Material(_)
            | BuiltIn::LightModelProduct(_)
            | BuiltIn::LightProduct(_)
    )
}

/// Appends the first `len` rows of `uniform`.
pub(super) fn list(out: &mut Vec<Vec4>, uniform: BuiltIn, len: usize, state: &State) {
    let State { matrices, lighting, point, fog, units, .. } = state;
    let material =
        |face| state.material(if face == Face::Front { Side::Front } else { Side::Back });
    let inverse = |matrix: Mat4| matrix.try_inverse().unwrap_or(Mat4::IDENTITY);
    let generators =
        |axis: u8| units[..len].iter().map(move |it| it.generators.0[usize::from(axis)]);
    let end = out.len() + len;
    match uniform {
        BuiltIn::Matrix { of, inverse: inverted, transpose } => {
            for unit in 0..len / 4 {
                let plain = match of {
                    Matrix::ModelView => matrices.modelview.top,
                    Matrix::Projection => matrices.projection.top,
                    Matrix::ModelViewProjection => matrices.projection.top * matrices.modelview.top,
                    Matrix::Texture => matrices.texture[unit].top,
                };
                let matrix = if inverted { inverse(plain) } else { plain };
                out.extend(
                    (0..4).map(|at| if transpose { matrix.row(at) } else { matrix.col(at) }),
                );
            }
        }
        BuiltIn::NormalMatrix => {
            let matrix = matrices.normal_matrix(false);
            out.extend((0..3).map(|at| matrix.col(at).extend(0.0)));
        }
        BuiltIn::NormalScale => {
            out.push(Vec4::splat(matrices.normal_matrix(false).z_axis.length_recip()));
        }
        BuiltIn::DepthRange => {
            let [near, far] = state.viewport.depth_range;
            out.extend([near, far, far - near].map(Vec4::splat));
        }
        BuiltIn::ClipPlane => out.extend(state.transform.clip_planes),
        BuiltIn::Point => {
            out.extend(
                [point.size, point.size_min, point.size_max, point.fade_threshold].map(Vec4::splat),
            );
            out.extend(point.attenuation.to_array().map(Vec4::splat));
        }
        BuiltIn::Material(face) => {
            let of = material(face);
            out.extend([
                of.emission,
                of.ambient,
                of.diffuse,
                of.specular,
                Vec4::splat(of.shininess),
            ]);
        }
        BuiltIn::LightSource => {
            lighting.lights.iter().take(len / LIGHT_ROWS).for_each(|it| out.extend(light_rows(it)));
        }
        BuiltIn::LightModel => out.push(lighting.ambient),
        BuiltIn::LightModelProduct(face) => {
            let of = material(face);
            out.push((of.emission + of.ambient * lighting.ambient).with_w(of.diffuse.w));
        }
        BuiltIn::LightProduct(face) => {
            let of = material(face);
            for light in lighting.lights.iter().take(len / 3) {
                let pairs = [
                    (light.ambient, of.ambient),
                    (light.diffuse, of.diffuse),
                    (light.specular, of.specular),
                ];
                out.extend(pairs.map(|(light, own)| light.with_w(1.0) * own));
            }
        }
        BuiltIn::TextureEnvColor => out.extend(units[..len].iter().map(|unit| unit.env.color)),
        BuiltIn::EyePlane(axis) => out.extend(generators(axis).map(|it| it.eye_plane)),
        BuiltIn::ObjectPlane(axis) => out.extend(generators(axis).map(|it| it.object_plane)),
        BuiltIn::Fog => {
            out.push(fog.color);
            out.extend(
                [fog.density, fog.start, fog.end, (fog.end - fog.start).recip()].map(Vec4::splat),
            );
        }
    }
    out.truncate(end);
}

const LIGHT_ROWS: usize = 12;

fn light_rows(light: &Light) -> [Vec4; LIGHT_ROWS] {
    let halfway = (light.position.truncate().normalize_or_zero() + Vec3::Z).normalize_or_zero();
    let [constant, linear, quadratic] = light.attenuation.to_array().map(Vec4::splat);
    [
        light.ambient,
        light.diffuse,
        light.specular,
        light.position,
        halfway.extend(1.0),
        light.spot_direction.extend(0.0),
        Vec4::splat(light.spot_exponent),
        Vec4::splat(light.spot_cutoff),
        Vec4::splat(if light.is_spot() { light.cone().w } else { 0.0 }),
        constant,
        linear,
        quadratic,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use fixedgl_glsl::{Resources, Shader, Stage, link};

    #[test]
    fn each_has_as_many_rows_as_its_type() {
        let source = "void main() { gl_TextureMatrixInverse[7]; gl_NormalMatrix; gl_NormalScale;
            gl_DepthRange; gl_ClipPlane[5]; gl_Point; gl_BackMaterial; gl_LightSource[7]; gl_Fog;
            gl_LightModel; gl_FrontLightModelProduct; gl_BackLightProduct[7]; gl_EyePlaneQ[7];
            gl_TextureEnvColor[7]; gl_ObjectPlaneS[7]; gl_ProjectionMatrixTranspose; }";
        let limits = Resources::default();
        let program = link(&[&Shader::compile(Stage::Fragment, source, &limits).unwrap()], &limits);
        let read = program.unwrap().fragment.unwrap().state;
        assert_eq!(read.len(), 16);
        for (uniform, len) in read {
            let mut rows = Vec::new();
            list(&mut rows, uniform, len, &State::default());
            assert_eq!(rows.len(), len, "{uniform:?}");
        }
    }
}
