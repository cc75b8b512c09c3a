//! Pixel transfer: the arithmetic and look-ups between the caller's image and GL's.

use crate::vocabulary::{Checked, ErrorKind, PixelFormat};
use glam::{Vec2, Vec4};
use std::sync::Arc;

/// The most entries in a pixel map.
#[doc(alias = "GL_MAX_PIXEL_MAP_TABLE")]
pub const MAX_PIXEL_MAP_SIZE: usize = 256;

/// The parameters of `glPixelTransfer`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PixelTransfer {
    /// Multiplies red, green, blue and alpha.
    pub scale: Vec4,
    /// Is then added to them.
    pub bias: Vec4,
    /// Multiplies depth.
    pub depth_scale: f32,
    /// Is then added to depth.
    pub depth_bias: f32,
    /// Shifts colour and stencil indices left, or right if negative.
    pub index_shift: i32,
    /// Is then added to them.
    pub index_offset: i32,
    /// Colours go through [`PixelMap::RToR`] and its like.
    pub map_color: bool,
    /// Stencil indices go through [`PixelMap::SToS`].
    pub map_stencil: bool,
}

impl Default for PixelTransfer {
    fn default() -> Self {
        Self {
            scale: Vec4::ONE,
            bias: Vec4::ZERO,
            depth_scale: 1.0,
            depth_bias: 0.0,
            index_shift: 0,
            index_offset: 0,
            map_color: false,
            map_stencil: false,
        }
    }
}

/// One field of [`PixelTransfer`], as `glPixelTransfer` sets it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TransferParameter {
    /// `GL_RED_SCALE`
    RedScale(f32),
    /// `GL_GREEN_SCALE`
    GreenScale(f32),
    /// `GL_BLUE_SCALE`
    BlueScale(f32),
    /// `GL_ALPHA_SCALE`
    AlphaScale(f32),
    /// `GL_RED_BIAS`
    RedBias(f32),
    /// `GL_GREEN_BIAS`
    GreenBias(f32),
    /// `GL_BLUE_BIAS`
    BlueBias(f32),
    /// `GL_ALPHA_BIAS`
    AlphaBias(f32),
    /// `GL_DEPTH_SCALE`
    DepthScale(f32),
    /// `GL_DEPTH_BIAS`
    DepthBias(f32),
    /// `GL_INDEX_SHIFT`
    IndexShift(i32),
    /// `GL_INDEX_OFFSET`
    IndexOffset(i32),
    /// `GL_MAP_COLOR`
    MapColor(bool),
    /// `GL_MAP_STENCIL`
    MapStencil(bool),
}

impl PixelTransfer {
    pub(crate) fn set(&mut self, parameter: TransferParameter) {
        match parameter {
            TransferParameter::RedScale(value) => self.scale.x = value,
            TransferParameter::GreenScale(value) => self.scale.y = value,
            TransferParameter::BlueScale(value) => self.scale.z = value,
            TransferParameter::AlphaScale(value) => self.scale.w = value,
            TransferParameter::RedBias(value) => self.bias.x = value,
            TransferParameter::GreenBias(value) => self.bias.y = value,
            TransferParameter::BlueBias(value) => self.bias.z = value,
            TransferParameter::AlphaBias(value) => self.bias.w = value,
            TransferParameter::DepthScale(value) => self.depth_scale = value,
            TransferParameter::DepthBias(value) => self.depth_bias = value,
            TransferParameter::IndexShift(value) => self.index_shift = value,
            TransferParameter::IndexOffset(value) => self.index_offset = value,
            TransferParameter::MapColor(value) => self.map_color = value,
            TransferParameter::MapStencil(value) => self.map_stencil = value,
        }
    }
}

gl_enum! {
    /// One of the look-up tables of pixel transfer.
    PixelMap {
        IToI = "GL_PIXEL_MAP_I_TO_I" 0x0C70,
        SToS = "GL_PIXEL_MAP_S_TO_S" 0x0C71,
        IToR = "GL_PIXEL_MAP_I_TO_R" 0x0C72,
        IToG = "GL_PIXEL_MAP_I_TO_G" 0x0C73,
        IToB = "GL_PIXEL_MAP_I_TO_B" 0x0C74,
        IToA = "GL_PIXEL_MAP_I_TO_A" 0x0C75,
        RToR = "GL_PIXEL_MAP_R_TO_R" 0x0C76,
        GToG = "GL_PIXEL_MAP_G_TO_G" 0x0C77,
        BToB = "GL_PIXEL_MAP_B_TO_B" 0x0C78,
        AToA = "GL_PIXEL_MAP_A_TO_A" 0x0C79,
    }
}

impl PixelMap {
    pub(crate) const FROM_INDEX: [Self; 4] = [Self::IToR, Self::IToG, Self::IToB, Self::IToA];
    pub(crate) const FROM_COLOR: [Self; 4] = [Self::RToR, Self::GToG, Self::BToB, Self::AToA];

    /// Whether the entries are indices. The other maps hold colour components in 0..=1.
    pub fn holds_indices(self) -> bool {
        matches!(self, Self::IToI | Self::SToS)
    }
}

/// The tables of `glPixelMap`. Each starts as a single 0. Clones share them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PixelMaps(Arc<[Option<Box<[f32]>>; 10]>);

impl PixelMaps {
    /// The entries of one table. There is always at least one.
    #[doc(alias = "glGetPixelMapfv")]
    pub fn get(&self, map: PixelMap) -> &[f32] {
        self.0[map as usize].as_deref().unwrap_or(&[0.0])
    }

    pub(crate) fn set(&mut self, map: PixelMap, entries: &[f32]) -> Checked {
        ErrorKind::InvalidValue.unless(
            (1..=MAX_PIXEL_MAP_SIZE).contains(&entries.len()),
            "a pixel map has 1 to MAX_PIXEL_MAP_SIZE entries",
        )?;
        ErrorKind::InvalidValue.unless(
            entries.len().is_power_of_two() || PixelMap::FROM_COLOR.contains(&map),
            "the size of a map of indices must be a power of two",
        )?;
        let entries = entries.iter().map(|&entry| match map {
            PixelMap::IToI => entry,
            PixelMap::SToS => entry.round(),
            _ => entry.clamp(0.0, 1.0),
        });
        Arc::make_mut(&mut self.0)[map as usize] = Some(entries.collect());
        Ok(())
    }
}

/// The state that acts on images on their way into and out of GL.
#[derive(Clone, Debug, PartialEq)]
pub struct PixelState {
    /// Scales, biases and the switches of the maps.
    pub transfer: PixelTransfer,
    /// The look-up tables.
    pub maps: PixelMaps,
    /// The size on screen of one pixel that is drawn or copied.
    pub zoom: Vec2,
}

impl Default for PixelState {
    fn default() -> Self {
        Self { transfer: PixelTransfer::default(), maps: PixelMaps::default(), zoom: Vec2::ONE }
    }
}

impl PixelState {
    /// Whether pixel transfer does anything to an image of `format`.
    pub(crate) fn changes(&self, format: PixelFormat) -> bool {
        let it = &self.transfer;
        let depth = it.depth_scale != 1.0 || it.depth_bias != 0.0;
        let stencil = it.index_shift != 0 || it.index_offset != 0 || it.map_stencil;
        match format {
            PixelFormat::ColorIndex => true,
            PixelFormat::DepthComponent => depth,
            PixelFormat::StencilIndex => stencil,
            PixelFormat::DepthStencil => depth || stencil,
            _ => it.scale != Vec4::ONE || it.bias != Vec4::ZERO || it.map_color,
        }
    }
}
