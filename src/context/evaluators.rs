//! Evaluators. They compute attributes on the CPU, and then draw like anybody else.

use super::layer::Context;
use crate::evaluator::{Domain, EVALUATED, EvalMap, Map1, Map2, MapAxis, Samples};
use crate::geometry::{Assembly, Elements, Job, Primitive, Shape, Vertices};
use crate::renderer::Dirty;
use crate::state::{Attribute, EvalGrids, GridAxis, PolygonMode, RenderMode, ShadeModel, State};
use crate::vocabulary::ErrorKind::{InvalidEnum, InvalidOperation, InvalidValue, OutOfMemory};
use crate::vocabulary::limits::VERTICES_PER_DRAW;
use crate::vocabulary::{Checked, room_for, zeroes};
use glam::Vec2;
use std::ops::RangeInclusive;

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
    #[track_caller]
    pub fn map1(&mut self, target: Map1, u: MapAxis, points: &[f32]) {
        let map = EvalMap::curve(target.components(), u, points);
        self.set_map("map1", Domain::Curve, target as usize, map);
    }

    /// Sets the control points of a Bézier patch.
    #[doc(alias("glMap2f", "glMap2d"))]
    #[track_caller]
    pub fn map2(&mut self, target: Map2, u: MapAxis, v: MapAxis, points: &[f32]) {
        let map = EvalMap::patch(target.components(), u, v, points);
        self.set_map("map2", Domain::Surface, target as usize, map);
    }

    #[track_caller]
    fn set_map(&mut self, call: &'static str, domain: Domain, index: usize, map: Checked<EvalMap>) {
        self.command(call, move |gl| {
            let map = map.clone()?;
            InvalidOperation.unless(gl.state.active_texture == 0, "unit 0 must be active")?;
            gl.maps[domain as usize].maps[index] = map;
            Ok(())
        });
    }

    /// A map of one parameter.
    #[doc(alias("glGetMapfv", "glGetMapdv", "glGetMapiv"))]
    pub fn get_map1(&self, target: Map1) -> &EvalMap {
        &self.maps[Domain::Curve as usize].maps[target as usize]
    }

    /// A map of two parameters.
    #[doc(alias("glGetMapfv", "glGetMapdv", "glGetMapiv"))]
    pub fn get_map2(&self, target: Map2) -> &EvalMap {
        &self.maps[Domain::Surface as usize].maps[target as usize]
    }

    /// Sets the grid for [`eval_mesh1`](Self::eval_mesh1) and [`eval_point1`](Self::eval_point1).
    #[doc(alias("glMapGrid1f", "glMapGrid1d"))]
    #[track_caller]
    pub fn map_grid1(&mut self, u: GridAxis) {
        self.update("map_grid1", Dirty::empty(), move |gl| {
            InvalidValue.unless(u.segments > 0, "the grid has no segments")?;
            gl.state.grids.curve = u;
            Ok(true)
        });
    }

    /// Sets the grid for [`eval_mesh2`](Self::eval_mesh2) and [`eval_point2`](Self::eval_point2).
    #[doc(alias("glMapGrid2f", "glMapGrid2d"))]
    #[track_caller]
    pub fn map_grid2(&mut self, u: GridAxis, v: GridAxis) {
        self.update("map_grid2", Dirty::empty(), move |gl| {
            InvalidValue.unless(u.segments > 0 && v.segments > 0, "the grid has no segments")?;
            gl.state.grids.surface = [u, v];
            Ok(true)
        });
    }

    /// Adds the vertex that the enabled curves give at `u`. Current attributes stay as they are.
    #[doc(alias("glEvalCoord1f", "glEvalCoord1d", "glEvalCoord1fv", "glEvalCoord1dv"))]
    #[track_caller]
    pub fn eval_coord1f(&mut self, u: f32) {
        self.eval_command("eval_coord1f", move |gl| gl.evaluate(Domain::Curve, Vec2::new(u, 0.0)));
    }

    /// Adds the vertex that the enabled patches give at `u` and `v`.
    #[doc(alias("glEvalCoord2f", "glEvalCoord2d", "glEvalCoord2fv", "glEvalCoord2dv"))]
    #[track_caller]
    pub fn eval_coord2f(&mut self, u: f32, v: f32) {
        self.eval_command("eval_coord2f", move |gl| gl.evaluate(Domain::Surface, Vec2::new(u, v)));
    }

    /// [`eval_coord1f`](Self::eval_coord1f) at step `i` of the grid.
    #[doc(alias = "glEvalPoint1")]
    #[track_caller]
    pub fn eval_point1(&mut self, i: i32) {
        self.eval_command("eval_point1", move |gl| gl.evaluate_step(Domain::Curve, [i, 0]));
    }

    /// [`eval_coord2f`](Self::eval_coord2f) at steps `i` and `j` of the grid.
    #[doc(alias = "glEvalPoint2")]
    #[track_caller]
    pub fn eval_point2(&mut self, i: i32, j: i32) {
        self.eval_command("eval_point2", move |gl| gl.evaluate_step(Domain::Surface, [i, j]));
    }

    /// Draws the enabled curves at some `steps` of the grid, as points or as a line.
    #[doc(alias = "glEvalMesh1")]
    #[track_caller]
    pub fn eval_mesh1(&mut self, mode: PolygonMode, steps: RangeInclusive<i32>) {
        self.command("eval_mesh1", move |gl| {
            InvalidEnum.unless(mode != PolygonMode::Fill, "a curve cannot be filled")?;
            count_points([&steps, &(0..=0)])?;
            gl.begin(if mode == PolygonMode::Line {
                Primitive::LineStrip
            } else {
                Primitive::Points
            });
            steps.clone().for_each(|i| gl.evaluate_step(Domain::Curve, [i, 0]));
            gl.end();
            Ok(())
        });
    }

    /// Draws the enabled patches over some steps of the grid, as points, lines or quads.
    #[doc(alias = "glEvalMesh2")]
    #[track_caller]
    pub fn eval_mesh2(
        &mut self,
        mode: PolygonMode,
        u: RangeInclusive<i32>,
        v: RangeInclusive<i32>,
    ) {
        self.command("eval_mesh2", move |gl| {
            let [width, height] = count_points([&u, &v])?;
            let along = |axis: GridAxis, steps: &RangeInclusive<i32>, count| {
                let mut values = room_for(count)?;
                values.extend(steps.clone().take(count).map(|step| axis.at(step)));
                Ok(values)
            };
            let [across, up] = gl.state.grids.surface;
            let (us, vs) = (along(across, &u, width)?, along(up, &v, height)?);
            let samples = gl.maps[Domain::Surface as usize].over(gl.state.enables, &us, &vs)?;
            let all = Elements::Run { first: 0, count: width * height };
            match mode {
                _ if width == 0 || !samples.present().contains(Attribute::Position) => Ok(()),
                PolygonMode::Point => gl.draw_samples(&samples, Primitive::Points, all),
                PolygonMode::Line => {
                    let lines = Primitive::LineStrip;
                    gl.draw_strips(&samples, lines, [height, width], |row, at| row * width + at)?;
                    gl.draw_strips(&samples, lines, [width, height], |column, at| {
                        at * width + column
                    })
                }
                PolygonMode::Fill => gl.fill_mesh(&samples, width, height - 1),
            }
        });
    }

    fn fill_mesh(&mut self, samples: &Samples, width: usize, strips: usize) -> Checked {
        let State { lighting, polygon, render_mode, .. } = &self.state;
        let filled = polygon.modes == [PolygonMode::Fill; 2];
        // Where only the diagonals can tell, Mesa takes the strips for triangles.
        let as_triangles = filled && lighting.shade_model == ShadeModel::Smooth;
        let primitive = if as_triangles { Primitive::TriangleStrip } else { Primitive::QuadStrip };
        let index = |strip: usize, at: usize| (strip + at % 2) * width + at / 2;
        if !filled || *render_mode != RenderMode::Render {
            return self.draw_strips(samples, primitive, [strips, 2 * width], index);
        }
        // As one draw, the strips share their vertices.
        let assembly = Assembly { primitive, shape: Shape::default() };
        let parts = primitive.parts(2 * width);
        let mut indices = zeroes(strips * assembly.room(parts))?;
        for (strip, out) in indices.chunks_mut(assembly.room(parts).max(1)).enumerate() {
            assembly.fill(2 * width, 0..parts, out, |at| index(strip, at) as u32);
        }
        self.draw_samples(samples, Primitive::Triangles, Elements::Indexed((&indices).into()))
    }

    /// Draws `count` strips of `len` samples. `index` takes a strip and a place in it to a sample.
    fn draw_strips(
        &mut self,
        samples: &Samples,
        primitive: Primitive,
        [count, len]: [usize; 2],
        index: impl Fn(usize, usize) -> usize,
    ) -> Checked {
        let mut indices = room_for(len)?;
        (0..count).try_for_each(|strip| {
            indices.clear();
            indices.extend((0..len).map(|at| index(strip, at) as u32));
            self.draw_samples(samples, primitive, Elements::Indexed((&indices).into()))
        })
    }

    fn draw_samples(&mut self, samples: &Samples, mode: Primitive, elements: Elements) -> Checked {
        match elements.len() {
            0 => Ok(()),
            _ => self.renderer.draw_arrays(&self.state, &Job::whole(samples, mode, elements)),
        }
    }

    #[track_caller]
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

    fn evaluate_step(&mut self, domain: Domain, [i, j]: [i32; 2]) {
        let EvalGrids { curve, surface: [u, v] } = self.state.grids;
        let at = if domain == Domain::Curve { [curve.at(i), 0.0] } else { [u.at(i), v.at(j)] };
        self.evaluate(domain, at.into());
    }

    fn evaluate(&mut self, domain: Domain, at: Vec2) {
        let held = EVALUATED.map(|(attribute, _)| self.state.current.get(attribute));
        for source in domain.sources(self.state.enables) {
            let (value, normal) = self.maps[domain as usize].at(source, at);
            normal.into_iter().for_each(|it| self.state.current.set(Attribute::Normal, it));
            self.attribute(source.attribute, value);
        }
        for ((attribute, _), value) in EVALUATED.into_iter().zip(held) {
            self.state.current.set(attribute, value);
        }
    }
}

/// How many points a mesh has along each axis. An empty one has none along either.
fn count_points(steps: [&RangeInclusive<i32>; 2]) -> Checked<[usize; 2]> {
    let counts = steps.map(|it| (i128::from(*it.end()) - i128::from(*it.start()) + 1).max(0));
    let all = counts[0] * counts[1];
    OutOfMemory.unless(all <= VERTICES_PER_DRAW as i128, "the mesh has too many points")?;
    Ok(counts.map(|count| count.min(all) as usize))
}
