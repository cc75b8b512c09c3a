//! How points, lines and polygons turn into fragments.

use super::capability::Capability;
use crate::vocabulary::ErrorKind::InvalidValue;
use crate::vocabulary::{Checked, assign};
use glam::Vec3;

gl_enum! {
    /// One side of polygons, or both.
    Face {
        Front = "GL_FRONT" 0x0404,
        Back = "GL_BACK" 0x0405,
        FrontAndBack = "GL_FRONT_AND_BACK" 0x0408,
    }

    /// The way round that a polygon's vertices go on screen.
    Winding {
        Clockwise = "GL_CW" 0x0900,
        CounterClockwise = "GL_CCW" 0x0901,
    }

    /// What is drawn of a polygon.
    PolygonMode {
        Point = "GL_POINT" 0x1B00,
        Line = "GL_LINE" 0x1B01,
        Fill = "GL_FILL" 0x1B02,
    }

    /// The corner of a point sprite that has the texture coordinates (0, 0).
    SpriteOrigin {
        UpperLeft = "GL_UPPER_LEFT" 0x8CA2,
        LowerLeft = "GL_LOWER_LEFT" 0x8CA1,
    }
}

/// One side of a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The side that [`front_face`](crate::Context::front_face) names.
    Front,
    /// The other.
    Back,
}

impl Side {
    /// Front, then back.
    pub const BOTH: [Self; 2] = [Self::Front, Self::Back];
}

impl Face {
    pub(crate) fn includes(self, side: Side) -> bool {
        !matches!((self, side), (Self::Front, Side::Back) | (Self::Back, Side::Front))
    }
}

impl PolygonMode {
    /// What switches the polygon offset on in this mode.
    pub(crate) fn offset_switch(self) -> Capability {
        match self {
            Self::Point => Capability::PolygonOffsetPoint,
            Self::Line => Capability::PolygonOffsetLine,
            Self::Fill => Capability::PolygonOffsetFill,
        }
    }
}

/// How points are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// The diameter in pixels.
    pub size: f32,
    /// The smallest that a point gets.
    pub size_min: f32,
    /// The largest that a point gets.
    pub size_max: f32,
    /// The size below which a multisampled point may fade instead. It is kept but never used.
    pub fade_threshold: f32,
    /// The size is divided by `sqrt(x + y * distance + z * distance^2)`.
    pub attenuation: Vec3,
    /// Which way up sprites are.
    pub sprite_origin: SpriteOrigin,
}

/// One field of [`Point`], as `glPointParameter` sets it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointParameter {
    /// `GL_POINT_SIZE_MIN`
    SizeMin(f32),
    /// `GL_POINT_SIZE_MAX`
    SizeMax(f32),
    /// `GL_POINT_FADE_THRESHOLD_SIZE`
    FadeThreshold(f32),
    /// `GL_POINT_DISTANCE_ATTENUATION`
    Attenuation(Vec3),
    /// `GL_POINT_SPRITE_COORD_ORIGIN`
    SpriteOrigin(SpriteOrigin),
}

impl Default for Point {
    fn default() -> Self {
        Self {
            size: 1.0,
            size_min: 0.0,
            size_max: 1.0,
            fade_threshold: 1.0,
            attenuation: Vec3::X,
            sprite_origin: SpriteOrigin::UpperLeft,
        }
    }
}

impl Point {
    pub(crate) fn is_attenuated(&self) -> bool {
        self.attenuation != Vec3::X
    }

    pub(crate) fn set(&mut self, parameter: PointParameter) -> Checked<bool> {
        let resize = |field: &mut f32, size: f32| {
            InvalidValue.unless(size >= 0.0, "a point size is negative")?;
            Ok(assign(field, size))
        };
        match parameter {
            PointParameter::SizeMin(size) => resize(&mut self.size_min, size),
            PointParameter::SizeMax(size) => resize(&mut self.size_max, size),
            PointParameter::FadeThreshold(size) => resize(&mut self.fade_threshold, size),
            PointParameter::Attenuation(terms) => Ok(assign(&mut self.attenuation, terms)),
            PointParameter::SpriteOrigin(origin) => Ok(assign(&mut self.sprite_origin, origin)),
        }
    }
}

/// The dashes of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineStipple {
    /// How many pixels each bit lasts, from 1 to 256.
    pub repeat: u32,
    /// The bits, the lowest first.
    pub pattern: u16,
}

/// How lines are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// The width in pixels.
    pub width: f32,
    /// The dashes, while line stipple is enabled.
    pub stipple: LineStipple,
}

impl Default for Line {
    fn default() -> Self {
        Self { width: 1.0, stipple: LineStipple { repeat: 1, pattern: !0 } }
    }
}

/// What is added to a polygon's depth.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PolygonOffset {
    /// Times the polygon's steepest change of depth per pixel.
    pub factor: f32,
    /// Times the smallest difference that the depth buffer resolves.
    pub units: f32,
}

/// How polygons are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Polygon {
    /// What culling removes.
    pub cull_face: Face,
    /// The winding of front faces.
    pub front_face: Winding,
    /// The mode of front faces, then of back faces.
    pub modes: [PolygonMode; 2],
    /// The depth offset.
    pub offset: PolygonOffset,
}

impl Default for Polygon {
    fn default() -> Self {
        Self {
            cull_face: Face::Back,
            front_face: Winding::CounterClockwise,
            modes: [PolygonMode::Fill; 2],
            offset: PolygonOffset::default(),
        }
    }
}

/// A mask of 32 by 32 pixels that repeats across the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PolygonStipple(pub [u32; 32]);

impl Default for PolygonStipple {
    fn default() -> Self {
        Self([!0; 32])
    }
}

gl_enum! {
    /// What becomes of primitives.
    #[derive(Default)]
    RenderMode {
        #[default]
        Render = "GL_RENDER" 0x1C00,
        Feedback = "GL_FEEDBACK" 0x1C01,
        Select = "GL_SELECT" 0x1C02,
    }
}
