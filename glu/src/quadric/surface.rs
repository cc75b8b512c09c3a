//! The calls that draw a quadric, and their checks.

use fixedgl::Context;

use super::pen::Pen;
use super::style::Quadric;
use super::{cylinder, disk, sphere};
use crate::error::{Error, require};

/// GLU takes more slices, or more stacks of a sphere, as this many.
const MAX_SLICES: u32 = 239;
/// The most stacks of a cylinder, or loops of a disk.
const MAX_RINGS: u32 = 1 << 16;

/// The measures of one of the shapes that a [`Quadric`] draws, as its method takes them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the methods describe the fields")]
pub enum Surface {
    /// See [`Quadric::sphere`].
    Sphere { radius: f64, slices: u32, stacks: u32 },
    /// See [`Quadric::cylinder`].
    Cylinder { base: f64, top: f64, height: f64, slices: u32, stacks: u32 },
    /// See [`Quadric::partial_disk`].
    Disk { inner: f64, outer: f64, slices: u32, loops: u32, start: f64, sweep: f64 },
}

impl Quadric {
    /// Draws a sphere about the origin, with its poles on the z axis.
    ///
    /// The texture's s goes round from +y through -x, and its t up from -z to +z.
    #[doc(alias = "gluSphere")]
    #[track_caller]
    pub fn sphere(&self, gl: &mut Context, radius: impl Into<f64>, slices: u32, stacks: u32) {
        self.draw(gl, "sphere", Surface::Sphere { radius: radius.into(), slices, stacks });
    }

    /// Draws an open tube, whose radius goes from `base` at z = 0 to `top` at z = `height`.
    #[doc(alias = "gluCylinder")]
    #[track_caller]
    pub fn cylinder(
        &self,
        gl: &mut Context,
        base: impl Into<f64>,
        top: impl Into<f64>,
        height: impl Into<f64>,
        slices: u32,
        stacks: u32,
    ) {
        let (base, top, height) = (base.into(), top.into(), height.into());
        self.draw(gl, "cylinder", Surface::Cylinder { base, top, height, slices, stacks });
    }

    /// Draws a disk at z = 0 whose outside faces +z. It has a hole unless `inner` is 0.
    #[doc(alias = "gluDisk")]
    #[track_caller]
    pub fn disk(
        &self,
        gl: &mut Context,
        inner: impl Into<f64>,
        outer: impl Into<f64>,
        slices: u32,
        loops: u32,
    ) {
        self.partial_disk(gl, inner, outer, slices, loops, 0.0, 360.0);
    }

    /// Draws a sector of a [`disk`](Self::disk). The angles are degrees, from +y toward +x.
    #[doc(alias = "gluPartialDisk")]
    #[expect(clippy::too_many_arguments, reason = "they are GLU's")]
    #[track_caller]
    pub fn partial_disk(
        &self,
        gl: &mut Context,
        inner: impl Into<f64>,
        outer: impl Into<f64>,
        slices: u32,
        loops: u32,
        start: impl Into<f64>,
        sweep: impl Into<f64>,
    ) {
        let (inner, outer, start, sweep) = (inner.into(), outer.into(), start.into(), sweep.into());
        self.draw(gl, "disk", Surface::Disk { inner, outer, slices, loops, start, sweep });
    }

    /// Draws any of the shapes, and returns a refusal where the other methods record it.
    ///
    /// # Errors
    /// If a length is negative or not finite, there are fewer than 2 slices or no stacks or loops,
    /// there are more than 65,536 of those, or a disk's radii are crossed.
    pub fn try_draw(&self, gl: &mut Context, surface: Surface) -> Result<(), Error> {
        let pen = &mut Pen { gl, quadric: *self };
        match surface {
            Surface::Sphere { radius, slices, stacks } => {
                let grid = grid(slices, stacks.min(MAX_SLICES))?;
                sphere::draw(pen, length(radius)?, grid);
            }
            Surface::Cylinder { base, top, height, slices, stacks } => {
                let (radii, height) = ([length(base)?, length(top)?], length(height)?);
                require(height > 0.0 || radii[0] != radii[1], "the cylinder has no surface")?;
                cylinder::draw(pen, radii, height, grid(slices, stacks)?);
            }
            Surface::Disk { inner, outer, slices, loops, start, sweep } => {
                let radii = [length(inner)?, length(outer)?];
                require(outer > 0.0 && inner <= outer, "the outer radius is 0 or the smaller")?;
                require(start.is_finite() && !sweep.is_nan(), "an angle is not a number")?;
                disk::draw(pen, radii, [start, sweep], grid(slices, loops)?);
            }
        }
        Ok(())
    }

    #[track_caller]
    fn draw(&self, gl: &mut Context, call: &'static str, surface: Surface) {
        if let Err(error) = self.try_draw(gl, surface) {
            error.report(gl, call);
        }
    }
}

fn length(length: f64) -> Result<f32, Error> {
    let length = length as f32;
    require(length >= 0.0 && length.is_finite(), "a length is negative or not finite")?;
    Ok(length)
}

fn grid(slices: u32, rings: u32) -> Result<[usize; 2], Error> {
    require(slices >= 2, "a quadric takes at least 2 slices")?;
    require((1..=MAX_RINGS).contains(&rings), "a quadric takes from 1 to 65,536 stacks or loops")?;
    Ok([slices.min(MAX_SLICES) as usize, rings as usize])
}
