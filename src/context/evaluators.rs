//! Evaluators. They compute attributes on the CPU and then call `vertex` like anybody else, so
//! lighting, texturing and batching need to know nothing of them.

use super::layer::Context;
use crate::evaluator::{EvalMap, Map1, Map2, MapAxis};
use crate::geometry::Primitive;
use crate::renderer::Dirty;
use crate::state::{Attribute, Capability, GridAxis, PolygonMode, ShadeModel, State};
use crate::vocabulary::ErrorKind::{InvalidEnum, InvalidOperation, InvalidValue, OutOfMemory};
use crate::vocabulary::limits::VERTICES_PER_DRAW;
use crate::vocabulary::{Checked, GlEnum};
use glam::{Vec2, Vec4};
use std::ops::RangeInclusive;

/// Which set of maps is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Domain {
    Curve,
    Surface,
}

/// For each attribute that can be evaluated, its maps, of which the first enabled one counts.
const SOURCES: [(Attribute, &[Map1]); 5] = {
    use Map1::*;
    [
        (Attribute::Color, &[Color4]),
        (Attribute::ColorIndex, &[Index]),
        (Attribute::Normal, &[Normal]),
        (Attribute::TexCoord0, &[TextureCoord4, TextureCoord3, TextureCoord2, TextureCoord1]),
        (Attribute::Position, &[Vertex4, Vertex3]),
    ]
};

impl Context {
    /// Sets the control points of a Bézier curve.
    ///
    /// ```
    /// # use fixedgl::*;
    /// # let mut gl = Headless::new(64, 64, Api::Core)?;
    /// let arch = [[-1.0, -1.0, 0.0], [0.0, 2.0, 0.0], [1.0, -1.0, 0.0]];
    /// gl.map1(Map1::Vertex3, MapAxis::new(0.0, 1.0, 3, arch.len()), arch.as_flattened());
    /// gl.enable(Capability::Map1Vertex3);
    /// gl.map_grid1(GridAxis::new(20, 0.0, 1.0));
    /// gl.eval_mesh1(PolygonMode::Line, 0..=20);
    /// assert_eq!(gl.end_frame().vertices, 21);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("glMap1f", "glMap1d"))]
    pub fn map1(&mut self, target: Map1, u: MapAxis, points: &[f32]) {
        let map = EvalMap::curve(target.components(), u, points);
        self.set_map("map1", Domain::Curve, target as usize, map);
    }

    /// Sets the control points of a Bézier patch.
    #[doc(alias("glMap2f", "glMap2d"))]
    pub fn map2(&mut self, target: Map2, u: MapAxis, v: MapAxis, points: &[f32]) {
        let map = EvalMap::patch(target.components(), u, v, points);
        self.set_map("map2", Domain::Surface, target as usize, map);
    }

    fn set_map(&mut self, call: &'static str, domain: Domain, index: usize, map: Checked<EvalMap>) {
        self.command(call, move |gl| {
            let map = map.clone()?;
            InvalidOperation.unless(gl.state.active_texture == 0, "unit 0 must be active")?;
            gl.maps[domain as usize].0[index] = map;
            Ok(())
        });
    }

    /// A map of one parameter.
    #[doc(alias("glGetMapfv", "glGetMapdv", "glGetMapiv"))]
    pub fn get_map1(&self, target: Map1) -> &EvalMap {
        &self.maps[Domain::Curve as usize].0[target as usize]
    }

    /// A map of two parameters.
    #[doc(alias("glGetMapfv", "glGetMapdv", "glGetMapiv"))]
    pub fn get_map2(&self, target: Map2) -> &EvalMap {
        &self.maps[Domain::Surface as usize].0[target as usize]
    }

    /// Sets the grid for [`eval_mesh1`](Self::eval_mesh1) and [`eval_point1`](Self::eval_point1).
    #[doc(alias("glMapGrid1f", "glMapGrid1d"))]
    pub fn map_grid1(&mut self, u: GridAxis) {
        self.update("map_grid1", Dirty::empty(), move |gl| {
            InvalidValue.unless(u.segments > 0, "the grid has no segments")?;
            gl.state.grids.curve = u;
            Ok(true)
        });
    }

    /// Sets the grid for [`eval_mesh2`](Self::eval_mesh2) and [`eval_point2`](Self::eval_point2).
    #[doc(alias("glMapGrid2f", "glMapGrid2d"))]
    pub fn map_grid2(&mut self, u: GridAxis, v: GridAxis) {
        self.update("map_grid2", Dirty::empty(), move |gl| {
            InvalidValue.unless(u.segments > 0 && v.segments > 0, "the grid has no segments")?;
            gl.state.grids.surface = [u, v];
            Ok(true)
        });
    }

    /// Adds the vertex that the enabled curves give at `u`. Current attributes stay as they are.
    #[doc(alias("glEvalCoord1f", "glEvalCoord1d", "glEvalCoord1fv", "glEvalCoord1dv"))]
    pub fn eval_coord1f(&mut self, u: f32) {
        self.eval_command("eval_coord1f", move |gl| gl.evaluate(Domain::Curve, Vec2::new(u, 0.0)));
    }

    /// Adds the vertex that the enabled patches give at `u` and `v`.
    #[doc(alias("glEvalCoord2f", "glEvalCoord2d", "glEvalCoord2fv", "glEvalCoord2dv"))]
    pub fn eval_coord2f(&mut self, u: f32, v: f32) {
        self.eval_command("eval_coord2f", move |gl| gl.evaluate(Domain::Surface, Vec2::new(u, v)));
    }

    /// [`eval_coord1f`](Self::eval_coord1f) at step `i` of the grid.
    #[doc(alias = "glEvalPoint1")]
    pub fn eval_point1(&mut self, i: i32) {
        self.eval_command("eval_point1", move |gl| gl.evaluate_step(Domain::Curve, [i, 0]));
    }

    /// [`eval_coord2f`](Self::eval_coord2f) at steps `i` and `j` of the grid.
    #[doc(alias = "glEvalPoint2")]
    pub fn eval_point2(&mut self, i: i32, j: i32) {
        self.eval_command("eval_point2", move |gl| gl.evaluate_step(Domain::Surface, [i, j]));
    }

    /// Draws the enabled curves at some `steps` of the grid, as points or as a line.
    #[doc(alias = "glEvalMesh1")]
    pub fn eval_mesh1(&mut self, mode: PolygonMode, steps: RangeInclusive<i32>) {
        self.command("eval_mesh1", move |gl| {
            InvalidEnum.unless(mode != PolygonMode::Fill, "a curve cannot be filled")?;
            check_mesh_size(&steps, &(0..=0))?;
            let points = mode == PolygonMode::Point;
            let primitive = if points { Primitive::Points } else { Primitive::LineStrip };
            gl.evaluate_block(primitive, Domain::Curve, steps.clone().map(|i| [i, 0]));
            Ok(())
        });
    }

    /// Draws the enabled patches over some steps of the grid, as points, lines or quads.
    #[doc(alias = "glEvalMesh2")]
    pub fn eval_mesh2(
        &mut self,
        mode: PolygonMode,
        u: RangeInclusive<i32>,
        v: RangeInclusive<i32>,
    ) {
        self.command("eval_mesh2", move |gl| {
            if check_mesh_size(&u, &v)? == 0 {
                return Ok(());
            }
            let row = |j| u.clone().map(move |i| [i, j]);
            let column = |i| v.clone().map(move |j| [i, j]);
            match mode {
                PolygonMode::Point => {
                    gl.evaluate_block(Primitive::Points, Domain::Surface, v.clone().flat_map(row));
                }
                PolygonMode::Line => {
                    for j in v.clone() {
                        gl.evaluate_block(Primitive::LineStrip, Domain::Surface, row(j));
                    }
                    for i in u.clone() {
                        gl.evaluate_block(Primitive::LineStrip, Domain::Surface, column(i));
                    }
                }
                PolygonMode::Fill => {
                    // Where only the diagonals can tell, they run as Mesa's do.
                    let State { lighting, polygon, .. } = &gl.state;
                    let plain = lighting.shade_model == ShadeModel::Smooth
                        && polygon.modes == [PolygonMode::Fill; 2];
                    let primitive =
                        if plain { Primitive::TriangleStrip } else { Primitive::QuadStrip };
                    for j in *v.start()..*v.end() {
                        let strip = row(j).zip(row(j + 1)).flat_map(<[_; 2]>::from);
                        gl.evaluate_block(primitive, Domain::Surface, strip);
                    }
                }
            }
            Ok(())
        });
    }

    fn eval_command(
        &mut self,
        call: &'static str,
        run: impl Fn(&mut Self) + Send + Sync + 'static,
    ) {
        self.command_anywhere(call, move |gl| {
            run(gl);
            Ok(())
        });
    }

    fn evaluate_block(
        &mut self,
        primitive: Primitive,
        domain: Domain,
        steps: impl Iterator<Item = [i32; 2]>,
    ) {
        self.begin(primitive);
        steps.for_each(|step| self.evaluate_step(domain, step));
        self.end();
    }

    fn evaluate_step(&mut self, domain: Domain, [i, j]: [i32; 2]) {
        let [u, v] = match domain {
            Domain::Curve => [self.state.grids.curve, GridAxis::default()],
            Domain::Surface => self.state.grids.surface,
        };
        self.evaluate(domain, Vec2::new(u.at(i), v.at(j)));
    }

    fn evaluate(&mut self, domain: Domain, at: Vec2) {
        let (current, enables) = (self.state.current, self.state.enables);
        let first_switch = [Capability::Map1Color4, Capability::Map2Color4][domain as usize];
        let is_on = |&index: &usize| enables.has(Capability::ALL[first_switch as usize + index]);
        for (attribute, sources) in SOURCES {
            let Some(index) = sources.iter().map(|&map| map as usize).find(is_on) else { continue };
            let map = &self.maps[domain as usize].0[index];
            let value: Vec4 = map.value(at);
            if attribute == Attribute::Position
                && domain == Domain::Surface
                && enables.has(Capability::AutoNormal)
            {
                self.normal(map.normal(at));
            }
            self.attribute(attribute, value);
        }
        self.state.current = current;
    }
}

/// Counts a mesh's points.
fn check_mesh_size(u: &RangeInclusive<i32>, v: &RangeInclusive<i32>) -> Checked<i128> {
    let count = |steps: &RangeInclusive<i32>| {
        (i128::from(*steps.end()) - i128::from(*steps.start()) + 1).max(0)
    };
    let points = count(u) * count(v);
    OutOfMemory.unless(points <= VERTICES_PER_DRAW as i128, "the mesh has too many points")?;
    Ok(points)
}
