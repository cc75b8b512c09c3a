//! Hints. The layer always does its nicest, so it only keeps them for queries.

use crate::vocabulary::GlEnum;

gl_enum! {
    /// What a hint is about.
    #[non_exhaustive]
    HintTarget {
        PerspectiveCorrection = "GL_PERSPECTIVE_CORRECTION_HINT" 0x0C50,
        PointSmooth = "GL_POINT_SMOOTH_HINT" 0x0C51,
        LineSmooth = "GL_LINE_SMOOTH_HINT" 0x0C52,
        PolygonSmooth = "GL_POLYGON_SMOOTH_HINT" 0x0C53,
        Fog = "GL_FOG_HINT" 0x0C54,
        GenerateMipmap = "GL_GENERATE_MIPMAP_HINT" 0x8192,
        TextureCompression = "GL_TEXTURE_COMPRESSION_HINT" 0x84EF,
        FragmentShaderDerivative = "GL_FRAGMENT_SHADER_DERIVATIVE_HINT" 0x8B8B,
    }

    /// What a hint asks for.
    #[derive(Default)]
    Hint {
        #[default]
        DontCare = "GL_DONT_CARE" 0x1100,
        Fastest = "GL_FASTEST" 0x1101,
        Nicest = "GL_NICEST" 0x1102,
    }
}

/// The hint for each target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints(pub(crate) [Hint; <HintTarget as GlEnum>::ALL.len()]);

impl Hints {
    /// The hint for `target`.
    pub fn get(&self, target: HintTarget) -> Hint {
        self.0[target as usize]
    }
}
