//! Evaluators.

use crate::constants::{GL_COEFF, GL_DOMAIN, GL_ORDER};
use crate::convert::{Scalar, choice};
use crate::pointers::{In, Out};
use crate::refusal::{Checked, UNKNOWN_NAME, require};
use crate::session::Session;
use fixedgl::ErrorKind::InvalidValue;
use fixedgl::limits::EVAL_ORDER;
use fixedgl::{GlEnum, GridAxis, Map1, Map2, MapAxis, PolygonMode};

/// Copies the control points together, given the stride and order along u and along v.
fn gather<T: Scalar>(
    points: In<T>,
    components: usize,
    axes: [(usize, usize); 2],
) -> Checked<Vec<f32>> {
    let valid = |&(stride, order)| stride >= components && (1..=EVAL_ORDER).contains(&order);
    require(axes.iter().all(valid), InvalidValue, "a stride or an order is out of range")?;
    let [(u_stride, u_order), (v_stride, v_order)] = axes;
    let mut numbers = Vec::with_capacity(u_order * v_order * components);
    for (u, v) in (0..u_order).flat_map(|u| (0..v_order).map(move |v| (u, v))) {
        numbers.extend(points.skip(u * u_stride + v * v_stride).iter(components)?.map(T::float));
    }
    Ok(numbers)
}

impl Session {
    pub fn map1<T: Scalar>(
        &mut self,
        target: Map1,
        u1: T,
        u2: T,
        stride: usize,
        order: usize,
        points: In<T>,
    ) -> Checked {
        let size = target.components();
        let points = gather(points, size, [(stride, order), (size, 1)])?;
        self.gl.map1(target, MapAxis::new(u1.float(), u2.float(), size, order), &points);
        Ok(())
    }

    pub fn map2<T: Scalar>(
        &mut self,
        target: Map2,
        u1: T,
        u2: T,
        u_stride: usize,
        u_order: usize,
        v1: T,
        v2: T,
        v_stride: usize,
        v_order: usize,
        points: In<T>,
    ) -> Checked {
        let size = target.components();
        let points = gather(points, size, [(u_stride, u_order), (v_stride, v_order)])?;
        let u = MapAxis::new(u1.float(), u2.float(), size * v_order, u_order);
        self.gl.map2(target, u, MapAxis::new(v1.float(), v2.float(), size, v_order), &points);
        Ok(())
    }

    pub fn get_map<T: Scalar>(&mut self, target: u32, name: u32, out: Out<T>) -> Checked {
        let (map, axes) = match Map1::from_gl(target) {
            Some(target) => (self.get_map1(target), 1),
            None => (self.get_map2(choice(target)?), 2),
        };
        let nearest = |number: f32| T::nearest(number.into());
        match name {
            GL_COEFF => out.write(map.coefficients().map(nearest)),
            GL_ORDER => out.write(map.order[..axes].iter().map(|&order| nearest(order as f32))),
            GL_DOMAIN => out.write(map.domain[..axes].as_flattened().iter().copied().map(nearest)),
            _ => Err(UNKNOWN_NAME),
        }
    }

    pub fn map_grid1<T: Scalar>(&mut self, steps: u32, u1: T, u2: T) {
        self.gl.map_grid1(GridAxis::new(steps, u1.float(), u2.float()));
    }

    pub fn map_grid2<T: Scalar>(&mut self, u_steps: u32, u1: T, u2: T, v_steps: u32, v1: T, v2: T) {
        let u = GridAxis::new(u_steps, u1.float(), u2.float());
        self.gl.map_grid2(u, GridAxis::new(v_steps, v1.float(), v2.float()));
    }

    pub fn eval_coord<T: Scalar, const N: usize>(&mut self, at: [T; N]) {
        let [u, v, ..] = crate::convert::padded(at, T::float);
        if N == 1 { self.gl.eval_coord1f(u) } else { self.gl.eval_coord2f(u, v) }
    }

    pub fn eval_mesh1(&mut self, mode: PolygonMode, i1: i32, i2: i32) {
        self.gl.eval_mesh1(mode, i1..=i2);
    }

    pub fn eval_mesh2(&mut self, mode: PolygonMode, i1: i32, i2: i32, j1: i32, j2: i32) {
        self.gl.eval_mesh2(mode, i1..=i2, j1..=j2);
    }
}
