//! Panda3D's alpha ramp: a white texture of 256 by 1 texels whose alpha runs from 0 to 255.
//!
//! On a modulating stage with a UV scale of zero and [`offset`] as its UV offset, every fragment
//! reads the same texel, so a model fades without one vertex being touched.
//! [`set_alpha_scale`](crate::Context::set_alpha_scale) does all this; the pieces are here for
//! those who would build the stage by hand.

/// The ramp's width in texels.
pub const WIDTH: u32 = 256;

/// The ramp, as RGBA.
pub fn texels() -> [[u8; 4]; WIDTH as usize] {
    std::array::from_fn(|alpha| [255, 255, 255, alpha as u8])
}

/// The coordinate at which the ramp has `alpha`. It aims at texel centres, so 0 and 1 are exact
/// even without clamping.
#[inline]
pub fn offset(alpha: f32) -> f32 {
    (alpha * (WIDTH - 1) as f32 + 0.5) / WIDTH as f32
}
