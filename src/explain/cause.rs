//! The reasons why something that was drawn does not show, in plain words.

use std::fmt;

/// Why draws showed nothing, or not what was meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is described by the text that it displays as")]
pub enum Cause {
    NothingDrawn,
    NoEndFrame,
    BlockLeftOpen,
    ListLeftOpen,
    NotRendering,
    EmptyViewport,
    Scissored,
    TooFewVertices,
    NotFinite,
    NoArea,
    Culled,
    BehindTheEye,
    BeforeNearPlane,
    BeyondFarPlane,
    BesideTheView,
    ClipPlane,
    NoLight,
    LitBlack,
    FullyFogged,
    SameAsClearColor,
    AlphaRejected,
    Transparent,
    ColorMasked,
    StencilNeverPasses,
    DepthNeverPasses,
    DepthNeverCleared,
    ClearMasked,
    /// The texture that is bound on `unit` has the name `texture`.
    NoImage {
        unit: usize,
        texture: u32,
    },
    MissingMipmaps {
        unit: usize,
        texture: u32,
    },
    UnlikeFaces {
        unit: usize,
        texture: u32,
    },
    NoTexCoords {
        unit: usize,
    },
}

impl Cause {
    /// Whether a program that works as meant hardly ever has it. The others are normal for some of
    /// a frame's draws.
    pub fn is_mistake(self) -> bool {
        use Cause::*;
        matches!(
            self,
            NoEndFrame
                | BlockLeftOpen
                | ListLeftOpen
                | NoLight
                | DepthNeverCleared
                | ClearMasked
                | NotFinite
                | NoImage { .. }
                | MissingMipmaps { .. }
                | UnlikeFaces { .. }
        )
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let lost = |out: &mut fmt::Formatter, unit, texture, why| {
            write!(out, "unit {unit} is left out, since texture {texture} is incomplete: {why}")
        };
        out.write_str(match *self {
            Self::NothingDrawn => "nothing was drawn",
            Self::NoEndFrame => "draws are still waiting: calls are only recorded until end_frame, which must come before each swap",
            Self::BlockLeftOpen => "a glBegin has no glEnd, so its vertices are not drawn and most later calls are refused",
            Self::ListLeftOpen => "a glNewList has no glEndList, so later draws go into the list",
            Self::NotRendering => "glRenderMode is selection or feedback, which draw nothing",
            Self::EmptyViewport => "the viewport has no pixels; glViewport sets it",
            Self::Scissored => "the scissor test is on, and its box has no pixel of the viewport",
            Self::TooFewVertices => "there are too few vertices for one whole primitive",
            Self::NotFinite => "positions or matrices are NaN or infinite",
            Self::NoArea => "the polygons have no area on screen: a matrix scales by 0, or their corners lie on a line",
            Self::Culled => "all faces are culled: they wind the other way than glFrontFace says, or glCullFace names their side",
            Self::BehindTheEye => "everything is behind the eye, which looks down the negative z axis",
            Self::BeforeNearPlane => "everything is nearer than the projection's near plane",
            Self::BeyondFarPlane => "everything is beyond the projection's far plane",
            Self::BesideTheView => "everything is outside the clip volume, beside the view; with no projection only -1 to 1 shows",
            Self::ClipPlane => "a glClipPlane cuts everything away",
            Self::NoLight => "lighting is on but no light is, so only the dim ambient shows; enable GL_LIGHT0",
            Self::LitBlack => "lighting makes it black: it uses the material, not glColor, and needs normals that face a light",
            Self::FullyFogged => "everything is so far into the fog that only the fog's colour is left",
            Self::SameAsClearColor => "it has the colour that the background was cleared to",
            Self::AlphaRejected => "the alpha test rejects its alpha; see glAlphaFunc, glColor and the alpha scale",
            Self::Transparent => "it is blended with an alpha of 0; see glColor, the diffuse material and the alpha scale",
            Self::ColorMasked => "no colour is written: glColorMask is all off, or the draw buffer is none",
            Self::StencilNeverPasses => "the stencil test's function is GL_NEVER",
            Self::DepthNeverPasses => "no depth passes the depth test against what glClearDepth clears to",
            Self::DepthNeverCleared => "the depth test is on, but this frame has not cleared the depth buffer, so old depths hide it",
            Self::ClearMasked => "glClear left a buffer as it was, since glDepthMask or glColorMask is off",
            Self::NoImage { unit, texture } => return lost(out, unit, texture, "its base level has no image"),
            Self::MissingMipmaps { unit, texture } => {
                let why = "its min filter needs mipmaps, as the default one does, and some are missing or do not fit; set it to GL_LINEAR, or generate them";
                return lost(out, unit, texture, why);
            }
            Self::UnlikeFaces { unit, texture } => return lost(out, unit, texture, "its six faces are not all there and alike"),
            Self::NoTexCoords { unit } => {
                return write!(out, "unit {unit} shows one texel, since all vertices have the same texture coordinates");
            }
        })
    }
}

/// One cause, and the draws that had it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong.
    pub cause: Cause,
    /// How many draws had it, or 0 if it is the frame's as a whole.
    pub draws: usize,
    /// The number of the first of them, from 1.
    pub first: usize,
}

/// What [`explain`](crate::Context::explain) found. It displays as a few lines of plain words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The blocks, array draws and meshes that were drawn.
    pub draws: usize,
    /// Those of them that nothing is known to hide.
    pub shown: usize,
    /// In the order in which they first came.
    pub findings: Vec<Finding>,
}

impl Explanation {
    /// Whether `cause` was found.
    pub fn has(&self, cause: Cause) -> bool {
        self.findings.iter().any(|finding| finding.cause == cause)
    }

    /// Notes `cause`, for the last draw or else for the frame.
    pub(crate) fn add(&mut self, cause: Cause, of_draw: bool) {
        match self.findings.iter_mut().find(|finding| finding.cause == cause) {
            Some(finding) => finding.draws += usize::from(of_draw),
            None => self.findings.push(Finding { cause, draws: of_draw.into(), first: self.draws }),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self { cause, draws: 0, .. } => write!(out, "{cause}"),
            Self { cause, draws: 1, first } => write!(out, "draw {first}: {cause}"),
            Self { cause, draws, first } => {
                write!(out, "draw {first} and {} more: {cause}", draws - 1)
            }
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} of {} draws can show", self.shown, self.draws)?;
        self.findings.iter().try_for_each(|finding| write!(out, "\n- {finding}"))
    }
}
