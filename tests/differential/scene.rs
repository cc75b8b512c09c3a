//! What the rules can ask about a draw.

use super::draw::{Draw, UNITS};
use super::script::{Effect, Step};
use fixedgl::glam::{Mat4, Vec3, Vec4};
use fixedgl::*;

/// A draw, and the state that it would be made in.
pub struct Scene<'a> {
    pub state: &'a State,
    pub draw: Option<&'a Draw>,
    /// What it is, if not a [`Draw`].
    pub effect: Option<Effect>,
    pub stages: Vec<Stage>,
    /// Whether this draw or an earlier one is textured or of quads, so that it may round either way.
    pub has_open_last_bits: bool,
    /// Whether some unit has several targets enabled, and the one that wins is incomplete.
    pub hides_a_target: bool,
    pub modelview: Mat4,
    pub projection: Mat4,
}

/// An enabled unit with a complete texture.
pub struct Stage {
    pub unit: usize,
    pub env: Environment,
    pub target: TextureTarget,
    pub parameters: TextureParameters,
    pub format: BaseFormat,
}

impl Stage {
    pub fn has_border(&self) -> bool {
        self.wraps(Wrap::Clamp) || self.wraps(Wrap::ClampToBorder)
    }

    /// Whether the level of detail decides how it is sampled.
    pub fn goes_by_lod(&self) -> bool {
        self.parameters.min_filter.to_gl() != self.parameters.mag_filter.to_gl()
    }

    pub fn wraps(&self, wrap: Wrap) -> bool {
        self.parameters.wrap.contains(&wrap)
    }

    /// How many of the two filters are linear within a level.
    pub fn linear_filters(&self) -> usize {
        use MinFilter::*;
        let min =
            matches!(self.parameters.min_filter, Linear | LinearMipmapNearest | LinearMipmapLinear);
        usize::from(min) + usize::from(self.parameters.mag_filter == MagFilter::Linear)
    }
}

impl Scene<'_> {
    pub fn on(&self, capability: Capability) -> bool {
        self.state.is_enabled(capability)
    }

    pub fn is_one_of(&self, primitives: &[Primitive]) -> bool {
        primitives.iter().any(|&it| {
            self.draw.is_some_and(|draw| draw.primitive == it)
                || self.effect == Some(Effect::Mesh(it))
        })
    }

    pub fn has_polygons(&self) -> bool {
        self.is_one_of(&Primitive::ALL[Primitive::Triangles as usize..])
    }

    pub fn has_polygons_as(&self, mode: PolygonMode) -> bool {
        self.has_polygons() && self.state.polygon.modes.contains(&mode)
    }

    pub fn has_points(&self) -> bool {
        self.is_one_of(&[Primitive::Points]) || self.has_polygons_as(PolygonMode::Point)
    }

    pub fn has_lines(&self) -> bool {
        self.is_one_of(&[Primitive::Lines, Primitive::LineLoop, Primitive::LineStrip])
            || self.has_polygons_as(PolygonMode::Line)
    }

    pub fn sums_colors(&self) -> bool {
        let separate = self.state.lighting.color_control == ColorControl::SeparateSpecularColor;
        if self.on(Capability::Lighting) { separate } else { self.on(Capability::ColorSum) }
    }

    /// Whether `unit` generates coordinates in one of `modes`.
    pub fn generates(&self, unit: usize, modes: &[TexGenMode]) -> bool {
        let switches = &Capability::ALL[Capability::TextureGenS as usize..];
        let mut generators = switches.iter().zip(self.state.units[unit].generators.0);
        generators.any(|(&switch, it)| {
            self.state.enables.on_unit(switch, unit) && modes.contains(&it.mode)
        })
    }

    /// How many texture coordinates the vertices give to `unit`.
    pub fn coordinates(&self, unit: usize) -> usize {
        let mut columns = self.draw.iter().flat_map(|draw| &draw.columns);
        let given = columns.find(|it| Some(it.attribute) == Attribute::tex_coord(unit));
        given.map_or(if self.draw.is_none() { 3 } else { 0 }, |it| it.components)
    }

    /// Whether the colour may change across a primitive.
    pub fn is_shaded(&self) -> bool {
        !self.is_flat() || !self.stages.is_empty() || self.on(Capability::Fog)
    }

    pub fn is_flat(&self) -> bool {
        self.state.lighting.shade_model == ShadeModel::Flat
    }

    pub fn has_edge_flags(&self) -> bool {
        let mut columns = self.draw.iter().flat_map(|draw| &draw.columns);
        self.state.polygon.modes != [PolygonMode::Fill; 2]
            && columns.any(|it| it.attribute == Attribute::EdgeFlag)
    }

    pub fn has_pixels(&self) -> bool {
        self.effect.is_some_and(|effect| !matches!(effect, Effect::Mesh(_)))
    }

    pub fn materials(&self) -> impl Iterator<Item = (Face, MaterialParameter)> {
        self.draw.iter().flat_map(|draw| &draw.materials).map(|change| (change.1, change.2))
    }

    /// Those of a draw, or for a mesh, of the corners of a box around it.
    pub fn eye_positions(&self) -> impl Iterator<Item = Vec4> {
        let corner = |bits: usize| Vec3::from([0, 1, 2].map(|axis| [-1.0, 1.0][bits >> axis & 1]));
        let around = (0..8).map(move |bits| (corner(bits) * Vec3::new(1.3, 1.3, 0.3)).extend(1.0));
        let positions: Vec<Vec4> =
            self.draw.map_or(around.collect(), |draw| draw.positions().collect());
        positions.into_iter().map(|position| self.modelview * position)
    }

    /// The enabled ones.
    pub fn clip_planes(&self) -> impl Iterator<Item = Vec4> {
        let is_on = |index| Capability::clip_plane(index).is_some_and(|it| self.on(it));
        let planes = self.state.transform.clip_planes.into_iter().enumerate();
        planes.filter(move |it| is_on(it.0)).map(|it| it.1)
    }

    /// Whether part of the window lies outside the viewport.
    pub fn has_small_viewport(&self) -> bool {
        let Rect { x, y, width, height } = self.state.viewport.rect;
        x.max(y) > 0 || (x + width).min(y + height) < super::play::SIDE as i32
    }

    pub fn is_clipped(&self) -> bool {
        self.eye_positions().any(|eye| {
            let clip = self.projection * eye;
            clip.abs().max_element() > clip.w
                || self.clip_planes().any(|plane| plane.dot(eye) < 0.0)
        })
    }

    /// The lights that shine.
    pub fn lights(&self) -> impl Iterator<Item = &Light> {
        let shines = |index| {
            self.on(Capability::Lighting) && Capability::light(index).is_some_and(|it| self.on(it))
        };
        self.state.lighting.lights.iter().enumerate().filter(move |it| shines(it.0)).map(|it| it.1)
    }

    pub fn has_perspective(&self) -> bool {
        self.draw.is_none() || self.eye_positions().any(|eye| (self.projection * eye).w != 1.0)
    }

    pub fn any_stage(&self, test: impl Fn(&Stage) -> bool) -> bool {
        self.stages.iter().any(test)
    }
}

/// The first level of the texture bound to `target`, if the texture is complete.
fn complete_base(gl: &mut Context, target: TextureTarget) -> Option<LevelInfo> {
    let TextureParameters { base_level, max_level, min_filter, .. } = gl.tex_parameters(target);
    let faces = super::images::faces(target);
    let base = gl.tex_level(faces[0], base_level as i32).ok()??;
    let steps = match min_filter {
        MinFilter::Nearest | MinFilter::Linear => 0,
        _ => max_level.checked_sub(base_level)?.min(base.size.into_iter().max()?.ilog2()),
    };
    let fits = |(face, step): (ImageTarget, u32)| {
        let level = gl.tex_level(face, (base_level + step) as i32).ok().flatten();
        level.is_some_and(|it| {
            (it.format, it.size) == (base.format, base.size.map(|side| (side >> step).max(1)))
        })
    };
    faces
        .iter()
        .flat_map(|&face| (0..=steps).map(move |step| (face, step)))
        .all(fits)
        .then_some(base)
}

impl<'a> Scene<'a> {
    pub fn new(gl: &'a mut Context, step: &'a Step, after_open_bits: bool) -> Self {
        let (active, mut stages, mut hides_a_target) =
            (gl.state().active_texture, Vec::new(), false);
        for unit in UNITS {
            gl.active_texture(unit);
            let is_on =
                |target: &TextureTarget| gl.state().is_enabled(super::images::switch_of(*target));
            let enabled: Vec<_> = TextureTarget::ALL.iter().copied().filter(is_on).collect();
            let Some(&target) = enabled.last() else { continue };
            let (env, parameters) = (gl.state().unit().env, gl.tex_parameters(target));
            match complete_base(gl, target) {
                Some(base) => {
                    stages.push(Stage { unit, env, target, parameters, format: base.format.base() })
                }
                None => hides_a_target |= enabled.len() > 1,
            }
        }
        gl.active_texture(active);
        Self {
            state: gl.state(),
            draw: if let Step::Draw(draw) = step { Some(draw) } else { None },
            effect: if let Step::Fragments(it) = step { Some(it.effect) } else { None },
            has_open_last_bits: after_open_bits
                || matches!(step, Step::Draw(draw) if draw.primitive == Primitive::Quads)
                || !stages.is_empty(),
            stages,
            hides_a_target,
            modelview: gl.matrix(MatrixMode::Modelview),
            projection: gl.matrix(MatrixMode::Projection),
        }
    }
}
