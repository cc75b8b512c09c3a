//! Following one draw down the pipeline on the CPU, to find where it is lost.

use super::cause::Cause;
use crate::geometry::{Job, Topology};
use crate::software::{Assembler, Corner, Interpolator, Part, Planes, Sink, area};
use crate::state::{
    Attribute, Attributes, BlendFactor, BlendFunc, Capability, Compare, Current, Depth, EnvMode,
    FadeOrder, RenderMode, State,
};
use crate::texture::TextureData;
use crate::vocabulary::limits::TEXTURE_UNITS;
use crate::vocabulary::{Checked, TextureTarget, set_bits, to_unorm8};
use glam::{Mat3, Vec3, Vec4};

/// What makes every draw in `state` invisible, whatever its vertices are.
pub(crate) fn hidden_by_state(state: &State) -> Option<Cause> {
    let (on, viewport) = (|capability| state.enables.has(capability), state.viewport.rect);
    let Depth { func, clear, .. } = state.depth;
    let depth_fails = matches!(
        (func, clear),
        (Compare::Never, _) | (Compare::Less, 0.0) | (Compare::Greater, 1.0)
    );
    let buffer = &state.color_buffer;
    [
        (state.render_mode != RenderMode::Render, Cause::NotRendering),
        (viewport.width == 0 || viewport.height == 0, Cause::EmptyViewport),
        (
            on(Capability::ScissorTest) && viewport.intersection(state.scissor).is_none(),
            Cause::Scissored,
        ),
        (
            on(Capability::StencilTest) && state.stencil.func.compare == Compare::Never,
            Cause::StencilNeverPasses,
        ),
        (on(Capability::DepthTest) && depth_fails, Cause::DepthNeverPasses),
        (buffer.mask[..3] == [false; 3] || !state.framebuffers.draws_colors(), Cause::ColorMasked),
    ]
    .into_iter()
    .find_map(|(holds, cause)| holds.then_some(cause))
}

/// Why an incomplete texture is so.
pub(crate) fn incompleteness(
    data: &TextureData,
    target: TextureTarget,
    unit: usize,
    texture: u32,
) -> Cause {
    let has_base = |face| {
        data.level(face, data.parameters.base_level).is_some_and(|level| !level.size.contains(&0))
    };
    match data.mipmap_base(target) {
        Some(_) => Cause::MissingMipmaps { unit, texture },
        None if (0..target.faces()).any(has_base) => Cause::UnlikeFaces { unit, texture },
        None => Cause::NoImage { unit, texture },
    }
}

/// What is known of a draw's fragments.
#[derive(Clone, Copy)]
pub(crate) struct Fragments {
    /// The attributes that shading reads.
    pub read: Attributes,
    /// A bit for each unit that has a complete texture.
    pub textured: u8,
    /// What the frame's colours were cleared to, if they were.
    pub background: Option<Vec4>,
}

/// Why all of `job` is invisible, if it is. Otherwise, a unit whose coordinates never vary.
pub(crate) fn follow(
    state: &State,
    job: &Job,
    fragments: Fragments,
) -> Checked<Result<Option<usize>, Cause>> {
    let mut placed = Vec::new();
    let Some(assembler) = Assembler::new(state, job.vertices, 0..0, &mut placed)? else {
        return Ok(Err(Cause::TooFewVertices));
    };
    let attributes = Interpolator::new(state, job.vertices, fragments.read)?;
    let mut follower = Follower {
        state,
        attributes,
        fragments,
        furthest: None,
        shown: false,
        coords: None,
        varies: 0,
    };
    // In pieces, so that a draw that shows is not followed to its end.
    for piece in job.pieces(1024) {
        assembler.assemble(&piece, &mut follower);
        if follower.shown {
            let constant = fragments.textured & !follower.varies;
            return Ok(Ok(set_bits(constant.into())
                .next()
                .filter(|_| job.primitive.topology() == Topology::Triangles)));
        }
    }
    let (mut beyond, mut finite, mut behind) = (Planes::VIEW, true, true);
    for vertex in job.elements.iter().map(|index| assembler.place(index)) {
        beyond &= vertex.beyond;
        finite &= vertex.clip.is_finite();
        behind &= vertex.clip.w <= 0.0;
    }
    Ok(Err(match follower.furthest {
        _ if job.parts.is_empty() => Cause::TooFewVertices,
        Some((Stage::Fragments, cause)) => cause,
        _ if !finite => Cause::NotFinite,
        _ if behind => Cause::BehindTheEye,
        _ if beyond.contains(Planes::NEAR) => Cause::BeforeNearPlane,
        _ if beyond.contains(Planes::FAR) => Cause::BeyondFarPlane,
        _ if !beyond.is_empty() => Cause::BesideTheView,
        Some((_, cause)) => cause,
        None if is_flat(state) => Cause::NoArea,
        None => Cause::Culled,
    }))
}

fn is_flat(state: &State) -> bool {
    Mat3::from_mat4(state.matrices.modelview.top) == Mat3::ZERO
}

/// Where a part is lost. The one that gets furthest speaks for its draw.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    Area,
    Clipping,
    Fragments,
}

struct Follower<'a> {
    state: &'a State,
    attributes: Interpolator<'a>,
    fragments: Fragments,
    furthest: Option<(Stage, Cause)>,
    shown: bool,
    /// The first corner's texture coordinates, and a bit for each unit on which another's differ.
    coords: Option<[Vec4; TEXTURE_UNITS]>,
    varies: u8,
}

impl Follower<'_> {
    fn lose(&mut self, stage: Stage, cause: Cause) {
        if self.furthest.is_none_or(|furthest| furthest.0 < stage) {
            self.furthest = Some((stage, cause));
        }
    }

    /// Takes what clipping has left of a part. It is hidden only if all corners are, by one cause.
    fn rasterised(&mut self, part: &Part, corners: &[Corner]) {
        let mut hidden = None;
        for (at, corner) in corners.iter().enumerate() {
            let attributes = self.attributes.at(part, corner);
            let coords = std::array::from_fn(|unit| attributes.get(Attribute::of_unit(unit)));
            let first = *self.coords.get_or_insert(coords);
            (0..TEXTURE_UNITS)
                .for_each(|unit| self.varies |= u8::from(first[unit] != coords[unit]) << unit);
            let cause = hidden_fragment(self.state, self.fragments, attributes);
            hidden = if at == 0 || hidden == cause { cause } else { None };
        }
        match hidden {
            Some(cause) => self.lose(Stage::Fragments, cause),
            None => self.shown = true,
        }
    }
}

/// Why a fragment with `attributes` does not show, if that is certain without knowing any texel.
fn hidden_fragment(
    state: &State,
    Fragments { textured, background, .. }: Fragments,
    attributes: &Current,
) -> Option<Cause> {
    let (on, buffer) = (|capability| state.enables.has(capability), &state.color_buffer);
    let scale = state.shading.color_scale;
    let modulated =
        set_bits(textured.into()).all(|unit| state.units[unit].env.mode == EnvMode::Modulate);
    // A modulating texel can only lessen a value, and any other can make it anything.
    let most = if modulated { attributes.get(Attribute::Color) } else { Vec4::ONE };
    let color =
        (most.truncate() + attributes.get(Attribute::SecondaryColor).truncate()) * scale.truncate();
    let tested =
        most.w * if state.shading.fade_order == FadeOrder::BeforeAlphaTest { scale.w } else { 1.0 };
    let [high, reference] = [tested, buffer.alpha_reference].map(to_unorm8);
    let low = if textured == 0 { high } else { 0 };
    let can_pass = match buffer.alpha_func {
        Compare::Never => false,
        Compare::Less => low < reference,
        Compare::LessEqual => low <= reference,
        Compare::Equal => (low..=high).contains(&reference),
        Compare::NotEqual => (low, high) != (reference, reference),
        Compare::Greater => high > reference,
        Compare::GreaterEqual => high >= reference,
        Compare::Always => true,
    };
    let BlendFunc { src_rgb, dst_rgb, .. } = buffer.blend.func;
    let by_alpha = src_rgb == BlendFactor::SrcAlpha
        && matches!(dst_rgb, BlendFactor::OneMinusSrcAlpha | BlendFactor::One);
    let is = |other: Vec3| color.abs_diff_eq(other, 0.5 / 255.0);
    let is_final = !on(Capability::Fog)
        && !on(Capability::Blend)
        && !on(Capability::ColorLogicOp)
        && state.shading.grade.is_none();
    let is_background = is_final
        && background
            .is_some_and(|clear| is(clear.truncate()) && (textured == 0 || is(Vec3::ZERO)));
    [
        (on(Capability::AlphaTest) && !can_pass, Cause::AlphaRejected),
        (on(Capability::Blend) && by_alpha && to_unorm8(most.w * scale.w) == 0, Cause::Transparent),
        (
            on(Capability::Fog)
                && to_unorm8(state.fog.factor(attributes.get(Attribute::FogCoord).x)) == 0,
            Cause::FullyFogged,
        ),
        (is_background && on(Capability::Lighting) && is(Vec3::ZERO), Cause::LitBlack),
        (is_background, Cause::SameAsClearColor),
    ]
    .into_iter()
    .find_map(|(holds, cause)| holds.then_some(cause))
}

impl Sink for Follower<'_> {
    fn point(&mut self, part: &Part, corner: &Corner) {
        self.rasterised(part, &[*corner]);
    }

    fn line(&mut self, part: &Part, ends: [&Corner; 2], _: bool) {
        self.rasterised(part, &ends.map(|end| *end));
    }

    fn polygon(&mut self, part: &Part, corners: &[Corner]) {
        match corners
            .windows(2)
            .any(|edge| area([corners[0].clip, edge[0].clip, edge[1].clip]) != 0.0)
        {
            true => self.rasterised(part, corners),
            false => self.lose(Stage::Area, Cause::NoArea),
        }
    }

    fn miss(&mut self, beyond: Planes, _: bool) {
        let by_user = beyond.intersects(Planes::USER);
        self.lose(Stage::Clipping, if by_user { Cause::ClipPlane } else { Cause::BesideTheView });
    }
}
