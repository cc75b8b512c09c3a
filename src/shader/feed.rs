//! What kind of vertices a draw is fed.

use crate::geometry::Topology;
use crate::state::{Capability, ShadeModel, State};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Feed {
    pub topology: Topology,
    pub supply: Supply,
    pub progress: Progress,
    pub paint: Paint,
    pub details: Details,
}

/// Where vertices live, and so how they find their object entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Supply {
    /// In the stream, each with the index of its entry in the palette.
    #[default]
    Stream,
    /// In arrays on the GPU, with one entry that comes with the draw.
    Single,
    /// In arrays on the GPU, with an entry in the palette for each instance.
    Instances,
}

/// How much of the vertex stage is behind them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Progress {
    #[default]
    Given,
    /// Their colours and texture coordinates are final.
    Shaded,
    /// They are in clip coordinates too, and already clipped and culled.
    Projected,
    /// -1..1 spans [`Features::window_extent`] pixels from the window's corner and depths from 0 to
    /// 1, whatever the viewport is.
    InWindow,
}

/// What colours a fragment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Paint {
    #[default]
    Vertices,
    /// The object entry, for instances whose vertices have no colours.
    Instance,
    /// The vertices, of triangles that stand in for a smooth line.
    SmoothLine,
    /// The back end's image, which the normal's place lays out.
    ColorImage,
    /// The same after the scale and bias of pixel transfer, and clamped.
    ScaledImage,
    /// The vertices, with depths from that image.
    DepthImage,
    /// The vertices, wherever the alpha of that image is not zero.
    Bitmap,
}

bitflags::bitflags! {
    /// What is known of the primitives that some lines or points come from.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Details: u8 {
        /// Each vertex tells how the stipple pattern lies along its line.
        const DASH = 1;
        /// Its polygon's depth offset.
        const OFFSET = 2;
        /// Which side of its polygon shows.
        const SIDE = 4;
        /// It has the colours and normal of the vertex that paints its flat polygon.
        const PAINTED = 8;
        /// All are within the view volume and the user's planes.
        const WITHIN = 16;
        /// It has its polygon's plane, from which the shader finds the side, and culls.
        const PLANE = 32;
        /// All come from polygons that show their back, which the driver cannot tell of them.
        const BACK = 64;
    }
}

impl Details {
    /// What outlines must know of their polygons in `state`, once those are culled.
    pub fn of_outlines(state: &State) -> Self {
        let mut details = Self::empty();
        details.set(Self::OFFSET, state.offsets_outlines());
        details.set(Self::SIDE, state.enables.has(Capability::Lighting) && state.lighting.two_side);
        details.set(Self::PAINTED, state.lighting.shade_model == ShadeModel::Flat);
        details
    }
}

impl Paint {
    pub fn has_image(self) -> bool {
        self.is_color_image() || matches!(self, Self::DepthImage | Self::Bitmap)
    }

    pub fn is_color_image(self) -> bool {
        matches!(self, Self::ColorImage | Self::ScaledImage)
    }
}

impl Feed {
    /// The caller's own vertices, in the stream.
    #[inline]
    pub fn stream(topology: Topology) -> Self {
        Self { topology, ..Self::default() }
    }

    /// Whether the vertices come with two sides to light.
    #[inline]
    pub fn has_sides(self) -> bool {
        self.topology == Topology::Triangles || self.details.contains(Details::SIDE)
    }

    /// Whether clip distances must cut at the sides of the view, if the viewport has a `margin`.
    pub fn cuts_at_view(self, margin: bool) -> bool {
        margin && self.topology == Topology::Lines && self.needs_clipping()
    }

    /// Whether the user's clip planes are still to be applied.
    pub fn needs_clipping(self) -> bool {
        self.progress < Progress::Projected && !self.details.contains(Details::WITHIN)
    }
}
