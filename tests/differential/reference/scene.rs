//! What rules and stand-ins can ask about a draw.

use crate::draw::{Draw, UNITS, vertices_per_primitive};
use crate::generate::images;
use crate::play::Stages;
use crate::script::{Effect, Fragments, Step};
use fixedgl::glam::{Mat4, Vec3, Vec4, Vec4Swizzles};
use fixedgl::*;

/// A draw, and the state that it would be made in.
pub struct Scene<'a> {
    pub state: &'a State,
    pub draw: Option<&'a Draw>,
    /// The vertices of `draw`, as GL sees them.
    pub block: Option<Draw>,
    /// What it is, if not a [`Draw`].
    pub fragments: Option<&'a Fragments>,
    pub effect: Option<Effect>,
    pub stages: Vec<Stage>,
    pub program: Stages,
    /// The units on which the target that wins is incomplete, and another is enabled too.
    pub hiding_units: Vec<usize>,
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
    /// How many it samples.
    pub levels: u32,
}

impl Stage {
    pub fn has_border(&self) -> bool {
        self.wraps(Wrap::Clamp) || self.wraps(Wrap::ClampToBorder)
    }

    /// Whether the level of detail decides how it is sampled.
    pub fn goes_by_lod(&self) -> bool {
        self.parameters.min_filter.to_gl() != self.parameters.mag_filter.to_gl()
    }

    /// Whether the layer works out the level of detail by itself, which GL lets it approximate.
    pub fn has_open_lod(&self) -> bool {
        let by_shader = self.has_border() || self.format == BaseFormat::Depth;
        self.goes_by_lod() && (by_shader || self.target == TextureTarget::CubeMap)
    }

    pub fn compares_in_1d(&self) -> bool {
        (self.target, self.format) == (TextureTarget::Texture1D, BaseFormat::Depth)
            && self.parameters.compare_mode != CompareMode::None
    }

    pub fn wraps(&self, wrap: Wrap) -> bool {
        self.parameters.wrap[..images::dimensions(self.target)].contains(&wrap)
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
        let replaced = self.program.vertex && capability == Capability::Lighting;
        self.state.is_enabled(capability) && !replaced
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

    /// The side that the primitive of each vertex shows. Scripts make only flat, convex polygons,
    /// so all of a strip or a fan faces one way.
    pub fn sides(&self) -> Vec<Side> {
        let corners: Vec<Vec3> =
            self.eye_positions().map(|eye| (self.projection * eye).xyw()).collect();
        let side = |group: &[Vec3]| match *group {
            [a, b, c, ..] if self.has_polygons() => {
                let counter_clockwise = (b - a).cross(c - a).dot(a) > 0.0;
                let front = self.state.polygon.front_face == Winding::CounterClockwise;
                if counter_clockwise == front { Side::Front } else { Side::Back }
            }
            _ => Side::Front,
        };
        let separate =
            self.draw.filter(|_| self.is_one_of(&[Primitive::Triangles, Primitive::Quads]));
        let group =
            separate.map_or(corners.len().max(1), |it| vertices_per_primitive(it.primitive));
        corners.chunks(group).flat_map(|group| vec![side(group); group.len()]).collect()
    }

    /// Whether some polygon is drawn in `mode`, and not culled.
    pub fn has_polygons_as(&self, mode: PolygonMode) -> bool {
        let Polygon { modes, cull_face, .. } = self.state.polygon;
        let shows = |&side: &Side| {
            let culled = self.on(Capability::CullFace) && includes(cull_face, side);
            modes[side as usize] == mode && !culled
        };
        self.has_polygons()
            && Side::BOTH.iter().any(shows)
            && (self.draw.is_none() || self.sides().iter().any(shows) || self.is_folded())
    }

    /// Whether it is a fan or a strip whose triangles show both sides.
    fn is_folded(&self) -> bool {
        let corners: Vec<Vec3> =
            self.eye_positions().map(|eye| (self.projection * eye).xyw()).collect();
        let is_fan = self.is_one_of(&[Primitive::TriangleFan]);
        let turns_left = |k: usize| {
            let first = if is_fan { corners[0] } else { corners[k - 2] };
            let is_reversed = !is_fan && k % 2 == 1;
            (corners[k - 1].cross(corners[k]).dot(first) > 0.0) != is_reversed
        };
        (is_fan || self.is_one_of(&[Primitive::TriangleStrip]))
            && (3..corners.len()).any(|k| turns_left(k) != turns_left(2))
    }

    pub fn has_program(&self) -> bool {
        self.program.vertex || self.program.fragment
    }

    pub fn is_drawn(&self) -> bool {
        self.state.render_mode == RenderMode::Render
    }

    pub fn has_points(&self) -> bool {
        self.is_one_of(&[Primitive::Points]) || self.has_polygons_as(PolygonMode::Point)
    }

    pub fn has_lines(&self) -> bool {
        self.is_one_of(&[Primitive::Lines, Primitive::LineLoop, Primitive::LineStrip])
            || self.has_polygons_as(PolygonMode::Line)
    }

    pub fn has_dashes(&self) -> bool {
        let dashed = self.on(Capability::LineStipple) && self.state.line.stipple.pattern != !0;
        dashed && self.has_lines() && self.is_drawn()
    }

    pub fn sums_colors(&self) -> bool {
        let separate = self.state.lighting.color_control == ColorControl::SeparateSpecularColor;
        // A position in window coordinates has a secondary colour even then.
        if self.on(Capability::Lighting) {
            separate || self.has_pixels()
        } else {
            self.on(Capability::ColorSum)
        }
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

    /// The value of `attribute` at each vertex of a [`Draw`].
    pub fn values(&self, attribute: Attribute) -> Vec<Vec4> {
        let Some(block) = &self.block else { return Vec::new() };
        let current = || vec![self.state.current.get(attribute); block.count()];
        block.column(attribute).map_or_else(current, |column| column.values.clone())
    }

    /// Whether the colour may change across a primitive.
    pub fn is_shaded(&self) -> bool {
        let given = |attribute| self.block.as_ref().is_none_or(|it| it.column(attribute).is_some());
        let colored = given(Attribute::Color)
            || self.sums_colors() && given(Attribute::SecondaryColor)
            || self.on(Capability::Lighting);
        let textured = self.any_stage(|it| {
            self.coordinates(it.unit) > 0 || self.generates(it.unit, TexGenMode::ALL)
        });
        self.has_program() || colored && !self.is_flat() || textured || self.on(Capability::Fog)
    }

    pub fn is_flat(&self) -> bool {
        self.state.lighting.shade_model == ShadeModel::Flat
    }

    pub fn has_edge_flags(&self) -> bool {
        let mut columns = self.draw.iter().flat_map(|draw| &draw.columns);
        self.state.polygon.modes != [PolygonMode::Fill; 2]
            && columns.any(|it| it.attribute == Attribute::EdgeFlag)
    }

    /// Whether it makes fragments at the raster position.
    pub fn has_pixels(&self) -> bool {
        use CopyType::{Color, Depth};
        matches!(
            self.effect,
            Some(Effect::Bitmap | Effect::Pixels(Color | Depth) | Effect::Copy(Color | Depth))
        )
    }

    /// The raster position in object coordinates, if it is lit.
    pub fn lit_place(&self) -> Option<Vec4> {
        self.fragments?.place.filter(|_| self.on(Capability::Lighting)).map(|it| it.extend(1.0))
    }

    pub fn materials(&self) -> impl Iterator<Item = (Face, MaterialParameter)> {
        self.draw.iter().flat_map(|draw| &draw.materials).map(|change| (change.1, change.2))
    }

    /// Those of a draw, or for a mesh, of the corners of a box around it.
    pub fn eye_positions(&self) -> impl Iterator<Item = Vec4> {
        let corner = |bits: usize| Vec3::from([0, 1, 2].map(|axis| [-1.0, 1.0][bits >> axis & 1]));
        let around = (0..8).map(move |bits| (corner(bits) * Vec3::new(1.3, 1.3, 0.3)).extend(1.0));
        let positions =
            if self.draw.is_some() { self.values(Attribute::Position) } else { around.collect() };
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
        x.max(y) > 0 || (x + width).min(y + height) < crate::play::SIDE as i32
    }

    pub fn clips(&self, eye: Vec4) -> bool {
        let clip = self.projection * eye;
        clip.abs().max_element() > clip.w || self.clip_planes().any(|it| it.dot(eye) < 0.0)
    }

    /// The lights that shine.
    pub fn lights(&self) -> impl Iterator<Item = &Light> {
        let shines = |index| {
            self.on(Capability::Lighting) && Capability::light(index).is_some_and(|it| self.on(it))
        };
        self.state.lighting.lights.iter().enumerate().filter(move |it| shines(it.0)).map(|it| it.1)
    }

    /// Whether the vertices differ in their clip w.
    pub fn has_perspective(&self) -> bool {
        let ws: Vec<f32> = self.eye_positions().map(|eye| (self.projection * eye).w).collect();
        self.draw.is_none() || ws.iter().any(|w| (w / ws[0] - 1.0).abs() > 1e-4)
    }

    pub fn any_stage(&self, test: impl Fn(&Stage) -> bool) -> bool {
        self.stages.iter().any(test)
    }
}

pub fn includes(face: Face, side: Side) -> bool {
    face != [Face::Back, Face::Front][side as usize]
}

/// The format and the count of levels of the texture bound to `target`, if it is complete.
fn complete(gl: &mut Context, target: TextureTarget) -> Option<(BaseFormat, u32)> {
    let TextureParameters { base_level, max_level, min_filter, .. } = gl.tex_parameters(target);
    let faces = images::faces(target);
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
        .then_some((base.format.base(), steps + 1))
}

impl<'a> Scene<'a> {
    pub fn new(gl: &'a mut Context, step: &'a Step, program: Stages) -> Self {
        let (active, mut stages, mut hiding_units) =
            (gl.state().active_texture, Vec::new(), Vec::new());
        for unit in UNITS {
            gl.active_texture(unit);
            let is_on = |target: &TextureTarget| match program.fragment {
                true => program.textures && unit < 2 && *target == TextureTarget::Texture2D,
                false => gl.state().is_enabled(images::switch_of(*target)),
            };
            let enabled: Vec<_> = images::TARGETS.iter().copied().filter(is_on).collect();
            let Some(&target) = enabled.last() else { continue };
            let (env, parameters) = (gl.state().unit().env, gl.tex_parameters(target));
            match complete(gl, target) {
                Some((format, levels)) => {
                    stages.push(Stage { unit, env, target, parameters, format, levels })
                }
                None => hiding_units.extend((enabled.len() > 1).then_some(unit)),
            }
        }
        gl.active_texture(active);
        let state = gl.state();
        let draw = if let Step::Draw(draw) = step { Some(&**draw) } else { None };
        let fragments = if let Step::Fragments(it) = step { Some(&**it) } else { None };
        Self {
            state,
            draw,
            block: draw.map(|draw| draw.as_block(|attribute| state.current.get(attribute))),
            fragments,
            effect: fragments.map(|it| it.effect),
            stages,
            program,
            hiding_units,
            modelview: gl.matrix(MatrixMode::Modelview),
            projection: gl.matrix(MatrixMode::Projection),
        }
    }
}
