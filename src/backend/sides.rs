//! Two-sided stencil tests on WebGL, whose sides must share their reference and their masks.

use super::raster::Raster;
use super::recording::Recording;
use crate::state::{Face, Side};

/// `raster` for its front and for its back polygons alone, if WebGL would refuse it as it is.
fn by_side(raster: &Raster) -> Option<impl Iterator<Item = Raster> + use<>> {
    let ((func, _), back) = raster.stencil.zip(raster.back_stencil)?;
    let shared = [func.reference as u32, func.mask, raster.stencil_mask];
    if shared == [back.func.reference as u32, back.func.mask, back.write_mask] {
        return None;
    }
    let (culled, alike) = (raster.cull, Raster { back_stencil: None, ..*raster });
    let (stencil, stencil_mask) = (Some((back.func, back.ops)), back.write_mask);
    let sides = [
        (Side::Front, Raster { cull: Some(Face::Back), ..alike }),
        (Side::Back, Raster { cull: Some(Face::Front), stencil, stencil_mask, ..alike }),
    ];
    let is_drawn = move |side| culled.is_none_or(|face| !face.includes(side));
    Some(sides.into_iter().filter(move |&(side, _)| is_drawn(side)).map(|(_, raster)| raster))
}

impl Recording {
    /// Replaces each draw that WebGL would refuse by one for each side. Their rasters go at the end.
    pub(super) fn separate_sides(&mut self) {
        if self.rasters.iter().all(|raster| by_side(raster).is_none()) {
            return;
        }
        for draw in std::mem::take(&mut self.draws) {
            let Some(sides) = by_side(&self.rasters[draw.pipeline.raster as usize]) else {
                self.draws.push(draw);
                continue;
            };
            for raster in sides {
                let mut side = draw;
                side.pipeline.raster = self.rasters.len() as u32;
                self.rasters.push(raster);
                self.draws.push(side);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::{StencilSide, Viewport};

    #[test]
    fn only_sides_that_webgl_cannot_tell_apart_are_separated() {
        let front = StencilSide::default();
        let sides = |write_mask, cull| {
            let (stencil, back_stencil) =
                (Some((front.func, front.ops)), Some(StencilSide { write_mask, ..front }));
            let raster =
                Raster { stencil, back_stencil, cull, ..Raster::plain(Viewport::default()) };
            by_side(&raster)
                .map(|sides| sides.map(|it| (it.cull, it.stencil_mask)).collect::<Vec<_>>())
        };
        let [fronts, backs] = [(Some(Face::Back), !0), (Some(Face::Front), 3)];
        assert_eq!(sides(!0, None), None);
        assert_eq!(sides(3, None), Some(vec![fronts, backs]));
        assert_eq!(sides(3, Some(Face::Front)), Some(vec![backs]));
    }
}
