//! The numbers that shaders read. Each function lists one block's, and that list gives the block
//! its values, its size and its GLSL. What is listed depends on the key alone.

use super::block::Block;
use super::feed::{Details, Paint, Progress};
use super::inputs::Stages;
use super::key::{NormalScale, ShaderKey};
use super::needs::{Eye, ObjectLayout};
use super::ramp;
use super::stage::{StageKey, reads_constant};
use crate::geometry::faded;
use crate::state::{
    Attribute, DarkPlane, DistanceDarkness, FogMode, Matrices, Side, State, TexGenMode, Winding,
};
use crate::texture::{Border, MagFilter, Sampling};
use crate::vocabulary::limits::{CARRIED_ROWS, LOD_BIAS, TEXTURE_UNITS};
use crate::vocabulary::{set_bits, to_unorm8};
use glam::{Mat4, Vec4, vec4};
use std::f32::consts::LOG2_E;

/// The most `vec4`s of an object entry.
pub(crate) const LONGEST_ENTRY: usize = 26 + 4 * TEXTURE_UNITS + CARRIED_ROWS;

#[inline(always)]
fn columns(matrix: &Mat4) -> [Vec4; 4] {
    [matrix.x_axis, matrix.y_axis, matrix.z_axis, matrix.w_axis]
}

/// An object entry: what may change without ending a batch.
#[inline(always)]
pub(crate) fn list_object(
    block: &mut impl Block,
    layout: &ObjectLayout,
    state: &State,
    vertex_fade: Option<f32>,
) {
    let Matrices { modelview, projection, texture } = &state.matrices;
    let projected = layout.progress >= Progress::Projected;
    let mut to_clip = if projected { Mat4::IDENTITY } else { projection.top * modelview.top };
    // WebGL refuses a reversed depth range. Mirroring z in the ascending one gives the same depths.
    let [near, far] = state.viewport.depth_range;
    if near > far && layout.progress != Progress::InWindow && !layout.as_given {
        to_clip = Mat4::from_diagonal(Vec4::ONE.with_z(-1.0)) * to_clip;
    }
    block.put(("to_clip", None), columns(&to_clip));
    match layout.eye {
        Eye::None => {}
        Eye::Depth => block.vec4("to_eye_z", modelview.top.row(2)),
        Eye::Position => block.put(("to_eye", None), columns(&modelview.top)),
    }
    if let Some(scale) = layout.normals {
        let normals = state.matrices.normal_matrix(scale == NormalScale::Rescale);
        let axes = [normals.x_axis, normals.y_axis, normals.z_axis];
        block.put(("normal_matrix", None), axes.map(|axis| axis.extend(0.0)));
    }
    if layout.color {
        let color = state.current.get(Attribute::Color);
        block.vec4("a_color", vertex_fade.map_or(color, |scale| faded(color, scale)));
    }
    for part in layout.materials.iter() {
        block.vec4(attribute_name(part), state.current.get(part));
    }
    if layout.scale {
        let mut scale = state.shading.color_scale;
        if layout.ramp && scale.w < 1.0 {
            scale.w = ramp::offset(scale.w);
        }
        // Only zero is sure to come through interpolation exactly, and a scale of 1 must.
        block.vec4("loss", 1.0 - scale);
    }
    for unit in set_bits(layout.texture_matrices.into()) {
        block.put(("texture_matrix", Some(unit)), columns(&texture[unit].top));
    }
}

/// [`list_object`] for an entry that is not in the palette.
#[inline(never)]
pub(crate) fn list_own_entry(entry: &mut Vec<Vec4>, layout: &ObjectLayout, state: &State) {
    list_object(entry, layout, state, None);
}

/// The block `VertexState`.
pub(crate) fn list_vertex_state(block: &mut impl Block, key: &ShaderKey, state: &State) {
    if let Some(lighting) = &key.lighting {
        block.vec4("scene_ambient", state.lighting.ambient);
        lighting
            .uniform
            .iter()
            .for_each(|part| block.vec4(attribute_name(part), state.current.get(part)));
        let mut enabled = state.enables.lights();
        for (index, kind) in lighting.lights.iter().map_while(|light| *light).enumerate() {
            let light = &state.lighting.lights[enabled.next().unwrap_or(0)];
            let fields = [
                ("ambient", light.ambient),
                ("diffuse", light.diffuse),
                ("specular", light.specular),
                ("position", light.place_or_direction().extend(0.0)),
                ("cone", if kind.spot { light.cone() } else { Vec4::ZERO }),
                ("falloff", light.attenuation.extend(light.spot_exponent)),
            ];
            block.record("Light", ("light", Some(index)), fields);
        }
    }
    for (unit, stage) in key.stages.iter().filter(|(_, stage)| stage.coords.generators != [None; 4])
    {
        let generators = stage.coords.generators.iter().zip(&state.units[unit].generators.0);
        for (name, (mode, generator)) in PLANE_NAMES.into_iter().zip(generators) {
            match mode {
                Some(TexGenMode::ObjectLinear) => {
                    block.put((name, Some(unit)), [generator.object_plane])
                }
                Some(TexGenMode::EyeLinear) => block.put((name, Some(unit)), [generator.eye_plane]),
                _ => {}
            }
        }
    }
    let mut enabled = state.enables.clip_planes();
    for plane in 0..key.clip_planes.into() {
        block.put(
            ("clip_plane", Some(plane)),
            [state.transform.clip_planes[enabled.next().unwrap_or(0)]],
        );
    }
    if key.details.contains(Details::PLANE) {
        // Whether the front and the back are culled, and whether the front is counter-clockwise.
        let [front, back] = Side::BOTH.map(|side| state.polygon_mode(side).is_none().into());
        let winding = state.polygon.front_face == Winding::CounterClockwise;
        block.vec4("polygon", vec4(front, back, winding.into(), 0.0));
    }
    if key.margin {
        let half = state.viewport.scale().truncate();
        block.vec4("viewport", (half, state.viewport.center().truncate()).into());
        block.vec4("margin", Vec4::splat(state.viewport.margin() as f32));
    }
    if let Some(points) = key.points {
        let point = &state.point;
        block.vec4("point_size", vec4(point.size, point.size_min, point.size_max, 0.0));
        if points.attenuated {
            block.vec4("point_attenuation", point.attenuation.extend(0.0));
        }
    }
}

/// The block `FragmentState`.
pub(crate) fn list_fragment_state(
    block: &mut impl Block,
    key: &ShaderKey,
    state: &State,
    stages: &Stages,
) {
    for (unit, stage) in key.sampled_stages() {
        let env = &state.units[unit].env;
        if reads_constant(&stage.combiners) {
            block.put(("constant", Some(unit)), [env.color]);
        }
        list_sampler(block, unit, stage, stages.get(unit), env.lod_bias);
    }
    if key.paint == Paint::ScaledImage {
        block.vec4("image_scale", state.pixel.transfer.scale);
        block.vec4("image_bias", state.pixel.transfer.bias);
    }
    if key.grade {
        let grade = state.shading.grade.unwrap_or_default();
        block.vec4("grade_tint", grade.tint.extend(grade.tint_strength));
        block.vec4("grade_fade", grade.fade.extend(grade.fade_amount));
    }
    if key.darkness {
        block.record("Darkness", ("darkness", None), darkness_terms(state.shading.darkness));
    }
    if let Some((mode, _)) = key.fog.filter(|_| !key.user.fragment) {
        let fog = &state.fog;
        block.vec4("fog_color", fog.color.with_w(0.0));
        // The shader takes powers of two, which hardware has.
        let terms = match mode {
            FogMode::Linear => vec4(fog.slope(), fog.end, 0.0, 0.0),
            FogMode::Exp => Vec4::splat(fog.density * LOG2_E),
            FogMode::Exp2 => Vec4::splat(fog.density * LOG2_E.sqrt()),
        };
        block.vec4("fog_terms", terms);
    }
    if key.alpha_test.is_some() {
        let reference = to_unorm8(state.color_buffer.alpha_reference);
        block.vec4("alpha_reference", Vec4::splat(reference.into()));
    }
    if key.details.contains(Details::DASH) {
        let stipple = state.line.stipple;
        block.vec4("dashes", vec4(stipple.pattern.into(), stipple.repeat as f32, 0.0, 0.0));
    }
    if key.polygon_stipple {
        // Half a row to a float: bit patterns could be NaNs, which never compare equal.
        let rows = &state.polygon_stipple.0;
        let half = |at: usize| (rows[at / 2] >> (16 - at % 2 * 16) & 0xFFFF) as f32;
        let halves = |pair: usize| Vec4::from([0, 1, 2, 3].map(|at| half(4 * pair + at)));
        block.put::<16>(("stipple", None), std::array::from_fn(halves));
    }
}

/// What the lookups in one texture need, under names that end in `id`.
#[inline]
pub(super) fn list_sampler(
    block: &mut impl Block,
    id: usize,
    stage: &StageKey,
    sampling: Option<&Sampling>,
    unit_bias: f32,
) {
    if stage.biased {
        let bias = unit_bias + sampling.map_or(0.0, |sampling| sampling.lod_bias);
        block.put(("bias", Some(id)), [Vec4::splat(bias.clamp(-LOD_BIAS, LOD_BIAS))]);
    }
    if stage.border.is_some() {
        list_border(block, id, &sampling.and_then(|sampling| sampling.border).unwrap_or_default());
    }
}

fn list_border(block: &mut impl Block, unit: usize, border: &Border) {
    let linear = |filter| f32::from(filter == MagFilter::Linear);
    let [min_lod, max_lod] = border.lod_range;
    let fields = [
        ("color", border.color),
        // Of the base level, and how many levels follow it.
        ("size", border.size.extend(border.mip_levels as f32)),
        // Per axis the least share inside, and whether enlarging is linear.
        ("least", border.least_inside.extend(linear(border.mag))),
        // The range of levels, and whether shrinking is linear within and between them.
        ("filters", vec4(min_lod, max_lod, linear(border.min), border.mip.map_or(0.0, linear))),
    ];
    block.record("Border", ("border", Some(unit)), fields);
}

/// The level is `max(x - y / depth, z)` of the curve, and the range is a start and a slope.
fn darkness_terms(darkness: Option<DistanceDarkness>) -> [(&'static str, Vec4); 2] {
    let terms = darkness.map(|DistanceDarkness { light, plane, fade_start, fade_end }| {
        let [light, start, end] = [light, fade_start, fade_end].map(f32::from);
        let (a, b) = if plane == DarkPlane::Floor { (1.06, 1.15) } else { (1.05, 2.2) };
        let curve = vec4(4.0 * a * (15.0 - light / 17.0), 80.0 * b, 0.26 * (155.0 - light), 0.0);
        (curve, vec4(start / 31.0, 31.0 / (end - start).max(1e-3), 0.0, 0.0))
    });
    let (curve, range) = terms.unwrap_or_default();
    [("curve", curve), ("range", range)]
}

/// The planes that generate s, t, r and q.
pub(super) const PLANE_NAMES: [&str; 4] = ["s_plane", "t_plane", "r_plane", "q_plane"];

/// What shaders call an attribute, whether it comes with each vertex or as a uniform.
#[rustfmt::skip]
pub(super) fn attribute_name(attribute: Attribute) -> &'static str {
    const NAMES: [&str; Attribute::COUNT] = [
        "a_w", "a_color", "a_normal", "a_secondary", "a_fog", "a_edge", "a_index",
        "a_coord0", "a_coord1", "a_coord2", "a_coord3", "a_coord4", "a_coord5", "a_coord6", "a_coord7",
        "a_generic1", "a_generic2", "a_generic3", "a_generic4", "a_generic5", "a_generic6", "a_generic7",
        "a_generic8", "a_generic9", "a_generic10", "a_generic11", "a_generic12", "a_generic13",
        "a_generic14", "a_generic15",
        "front_emission", "front_ambient", "front_diffuse", "front_specular", "front_shininess",
        "back_emission", "back_ambient", "back_diffuse", "back_specular", "back_shininess",
    ];
    NAMES[attribute as usize]
}
