//! What calls address: the kinds of texture, their images, and the kinds of query.

use super::error::Checked;
use super::error::ErrorKind::InvalidEnum;
use super::gl_enum::GlEnum;

gl_enum! {
    /// A kind of texture. Where several are enabled on a unit, the last of these wins.
    #[non_exhaustive]
    TextureTarget {
        Texture1D = "GL_TEXTURE_1D" 0x0DE0,
        Texture2D = "GL_TEXTURE_2D" 0x0DE1,
        Rectangle = "GL_TEXTURE_RECTANGLE" 0x84F5,
        Texture3D = "GL_TEXTURE_3D" 0x806F,
        CubeMap = "GL_TEXTURE_CUBE_MAP" 0x8513,
    }
}

impl TextureTarget {
    pub(crate) const COUNT: usize = Self::ALL.len();

    pub(crate) fn faces(self) -> usize {
        if self == Self::CubeMap { 6 } else { 1 }
    }

    /// How many axes an image of this target has.
    pub fn dimensions(self) -> usize {
        match self {
            Self::Texture1D => 1,
            Self::Texture2D | Self::Rectangle | Self::CubeMap => 2,
            Self::Texture3D => 3,
        }
    }
}

gl_enum! {
    /// The images that a call addresses: those of a bound texture, of one face of a cube map, or
    /// of a proxy, which stores nothing and only tells whether an image would fit.
    ///
    /// Every [`TextureTarget`] converts to one, but a whole cube map is always refused.
    #[non_exhaustive]
    ImageTarget {
        Texture1D = "GL_TEXTURE_1D" 0x0DE0,
        Texture2D = "GL_TEXTURE_2D" 0x0DE1,
        Texture3D = "GL_TEXTURE_3D" 0x806F,
        CubeMap = "GL_TEXTURE_CUBE_MAP" 0x8513,
        CubeMapPositiveX = "GL_TEXTURE_CUBE_MAP_POSITIVE_X" 0x8515,
        CubeMapNegativeX = "GL_TEXTURE_CUBE_MAP_NEGATIVE_X" 0x8516,
        CubeMapPositiveY = "GL_TEXTURE_CUBE_MAP_POSITIVE_Y" 0x8517,
        CubeMapNegativeY = "GL_TEXTURE_CUBE_MAP_NEGATIVE_Y" 0x8518,
        CubeMapPositiveZ = "GL_TEXTURE_CUBE_MAP_POSITIVE_Z" 0x8519,
        CubeMapNegativeZ = "GL_TEXTURE_CUBE_MAP_NEGATIVE_Z" 0x851A,
        Rectangle = "GL_TEXTURE_RECTANGLE" 0x84F5,
        ProxyRectangle = "GL_PROXY_TEXTURE_RECTANGLE" 0x84F7,
        Proxy1D = "GL_PROXY_TEXTURE_1D" 0x8063,
        Proxy2D = "GL_PROXY_TEXTURE_2D" 0x8064,
        Proxy3D = "GL_PROXY_TEXTURE_3D" 0x8070,
        ProxyCubeMap = "GL_PROXY_TEXTURE_CUBE_MAP" 0x851B,
    }
}

impl From<TextureTarget> for ImageTarget {
    fn from(target: TextureTarget) -> Self {
        match target {
            TextureTarget::Texture1D => Self::Texture1D,
            TextureTarget::Texture2D => Self::Texture2D,
            TextureTarget::Rectangle => Self::Rectangle,
            TextureTarget::Texture3D => Self::Texture3D,
            TextureTarget::CubeMap => Self::CubeMap,
        }
    }
}

impl ImageTarget {
    /// The faces of a cube map, in GL's order.
    pub const CUBE_FACES: [Self; 6] = [
        Self::CubeMapPositiveX,
        Self::CubeMapNegativeX,
        Self::CubeMapPositiveY,
        Self::CubeMapNegativeY,
        Self::CubeMapPositiveZ,
        Self::CubeMapNegativeZ,
    ];

    /// The kind of texture that has such images.
    pub fn texture_target(self) -> TextureTarget {
        match self {
            Self::Texture1D | Self::Proxy1D => TextureTarget::Texture1D,
            Self::Texture2D | Self::Proxy2D => TextureTarget::Texture2D,
            Self::Rectangle | Self::ProxyRectangle => TextureTarget::Rectangle,
            Self::Texture3D | Self::Proxy3D => TextureTarget::Texture3D,
            _ => TextureTarget::CubeMap,
        }
    }

    /// Whether this is one of the proxies.
    pub fn is_proxy(self) -> bool {
        use ImageTarget::*;
        matches!(self, Proxy1D | Proxy2D | ProxyRectangle | Proxy3D | ProxyCubeMap)
    }

    pub(crate) fn face(self) -> Checked<usize> {
        InvalidEnum.unless(self != Self::CubeMap, "name one face of the cube map")?;
        Ok(Self::CUBE_FACES.iter().position(|&face| face == self).unwrap_or(0))
    }
}

gl_enum! {
    /// What an occlusion query finds out. On GLES and WebGL the first is emulated, and slow.
    #[non_exhaustive]
    QueryTarget {
        SamplesPassed = "GL_SAMPLES_PASSED" 0x8914,
        AnySamplesPassed = "GL_ANY_SAMPLES_PASSED" 0x8C2F,
    }
}
