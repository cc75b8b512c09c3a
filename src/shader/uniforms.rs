//! The numbers that shaders read. Each function writes `vec4`s in the order, and under the
//! conditions, in which `shaders/` declares them.

use super::key::{NormalScale, PointShape, ShaderKey, Stages};
use super::needs::{Eye, ObjectLayout};
use crate::fade::ramp;
use crate::geometry::Stream;
use crate::limits::LOD_BIAS;
use crate::state::{
    Attribute, CombineSource, Combiner, FogMode, Matrices, Side, State, TexGenMode, saturate,
    set_bits,
};
use crate::texture::{Border, MagFilter};
use glam::{Mat4, Vec4, vec4};
use std::f32::consts::LOG2_E;

/// Fills an object entry.
#[inline]
pub(crate) fn write_object(
    entry: &mut [Vec4],
    layout: &ObjectLayout,
    state: &State,
    matrices: &Matrices,
    vertex_fade: Option<f32>,
) {
    fn put_matrix(entry: &mut [Vec4], at: usize, matrix: &Mat4) {
        entry[at..at + 4].copy_from_slice(&[
            matrix.x_axis,
            matrix.y_axis,
            matrix.z_axis,
            matrix.w_axis,
        ]);
    }
    let modelview = &matrices.modelview.top;
    let mut to_clip =
        if layout.projected { Mat4::IDENTITY } else { matrices.projection.top * *modelview };
    // WebGL refuses a reversed depth range. Mirroring z in the ascending one gives the same depths.
    let [near, far] = state.viewport.depth_range;
    if near > far && !layout.in_window {
        to_clip = Mat4::from_diagonal(Vec4::ONE.with_z(-1.0)) * to_clip;
    }
    put_matrix(entry, 0, &to_clip);
    match layout.eye {
        Eye::None => {}
        Eye::Depth => entry[ObjectLayout::EYE_AT] = modelview.row(2),
        Eye::Position => put_matrix(entry, ObjectLayout::EYE_AT, modelview),
    }
    if let Some(scale) = layout.normals {
        let normals = matrices.normal_matrix(scale == NormalScale::Rescale);
        let columns = [normals.x_axis, normals.y_axis, normals.z_axis].map(|axis| axis.extend(0.0));
        entry[layout.normals_at()..][..3].copy_from_slice(&columns);
    }
    if layout.color {
        let color = state.current.get(Attribute::Color);
        entry[layout.color_at()] =
            vertex_fade.map_or(color, |by| color.with_w(saturate(color.w) * by));
    }
    if layout.scale {
        let scale = state.shading.color_scale;
        entry[layout.scale_at()] =
            if layout.ramp { scale.with_w(ramp::offset(scale.w)) } else { scale };
    }
    for unit in set_bits(layout.texture_matrices.into()) {
        put_matrix(entry, layout.texture_matrix_at(unit), &matrices.texture[unit].top);
    }
}

/// Writes the block `VertexState`.
pub(crate) fn write_vertex_state(block: &mut Stream<Vec4>, key: &ShaderKey, state: &State) {
    let mut put = |values: &[Vec4]| block.extend(values.len()).copy_from_slice(values);
    if let Some(lighting) = &key.lighting {
        put(&[state.lighting.ambient]);
        for side in &Side::BOTH[..1 + usize::from(lighting.two_side)] {
            let mut material = state.lighting.materials[*side as usize];
            if let Some(tracked) = lighting.tracked[*side as usize] {
                material.set_colors(tracked, Vec4::ZERO);
            }
            put(&[material.emission, material.ambient, material.diffuse, material.specular]);
            put(&[Vec4::splat(material.shininess)]);
        }
        for light in state.enables.lights().map(|index| &state.lighting.lights[index]) {
            put(&[light.ambient, light.diffuse, light.specular]);
            let cone = if light.is_spot() { light.cone() } else { Vec4::ZERO };
            let falloff = light.attenuation.extend(light.spot_exponent);
            put(&[light.place_or_direction().extend(0.0), cone, falloff]);
        }
    }
    for (unit, stage) in key.live_stages().filter(|(_, stage)| stage.coords.generators != [None; 4])
    {
        for (mode, generator) in stage.coords.generators.iter().zip(&state.units[unit].generators.0)
        {
            match mode {
                Some(TexGenMode::ObjectLinear) => put(&[generator.object_plane]),
                Some(TexGenMode::EyeLinear) => put(&[generator.eye_plane]),
                _ => {}
            }
        }
    }
    if key.clip_planes > 0 {
        state.enables.clip_planes().for_each(|index| put(&[state.transform.clip_planes[index]]));
    }
    if let Some(points) = key.points {
        let point = &state.point;
        let margin = state.viewport.margin() as f32;
        put(&[vec4(point.size, point.size_min, point.size_max, margin)]);
        if points.attenuated {
            put(&[point.attenuation.extend(0.0)]);
        }
        if points.shape == PointShape::Square {
            let (scale, center) = (state.viewport.scale(), state.viewport.center());
            put(&[vec4(scale.x, scale.y, center.x, center.y)]);
        }
    }
}

/// Writes the block `FragmentState`.
pub(crate) fn write_fragment_state(
    block: &mut Stream<Vec4>,
    key: &ShaderKey,
    state: &State,
    stages: &Stages,
) {
    for (unit, sampling) in stages.iter() {
        let (Some(stage), env) = (&key.stages[unit], &state.units[unit].env) else { continue };
        if reads_constant(&stage.combiners) {
            block.push(env.color);
        }
        if stage.biased {
            block.push(Vec4::splat((env.lod_bias + sampling.lod_bias).clamp(-LOD_BIAS, LOD_BIAS)));
        }
        if let Some(border) = &sampling.border {
            write_border(block, border);
        }
    }
    if let Some(grade) = state.shading.grade {
        block.push(grade.tint.extend(grade.tint_strength));
        block.push(grade.fade.extend(grade.fade_amount));
    }
    if let Some((mode, _)) = key.fog {
        let fog = &state.fog;
        block.push(fog.color.with_w(0.0));
        // The shader takes powers of two, which hardware has.
        block.push(match mode {
            FogMode::Linear => vec4(fog.slope(), fog.end, 0.0, 0.0),
            FogMode::Exp => Vec4::splat(fog.density * LOG2_E),
            FogMode::Exp2 => Vec4::splat(fog.density * LOG2_E.sqrt()),
        });
    }
    if key.alpha_test.is_some() {
        block.push(Vec4::splat((state.color_buffer.alpha_reference * 255.0).round_ties_even()));
    }
    if key.polygon_stipple {
        // Half a row to a float: bit patterns could be NaNs, which never compare equal.
        let halves = |row: u32| [(row >> 16) as f32, (row & 0xFFFF) as f32];
        for [lower, upper] in state.polygon_stipple.0.as_chunks().0 {
            let ([a, b], [c, d]) = (halves(*lower), halves(*upper));
            block.push(vec4(a, b, c, d));
        }
    }
}

pub(super) fn reads_constant(combiners: &[Combiner; 2]) -> bool {
    let mut arguments = combiners.iter().flat_map(Combiner::inputs);
    arguments.any(|argument| argument.source == CombineSource::Constant)
}

fn write_border(block: &mut Stream<Vec4>, border: &Border) {
    let linear = |filter| f32::from(filter == MagFilter::Linear);
    let [min_lod, max_lod] = border.lod_range;
    block.push(border.color);
    block.push(border.size.extend(border.mip_levels as f32));
    block.push(border.least_inside.extend(linear(border.mag)));
    block.push(vec4(min_lod, max_lod, linear(border.min), border.mip.map_or(0.0, linear)));
}
