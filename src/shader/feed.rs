//! What kind of vertices a draw is fed.

use crate::geometry::Topology;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Feed {
    pub topology: Topology,
    pub supply: Supply,
    pub progress: Progress,
    pub paint: Paint,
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

    /// Whether the user's clip planes are still to be applied.
    pub fn needs_clipping(self) -> bool {
        let clipped_lines = self.progress == Progress::Shaded && self.topology == Topology::Lines;
        self.progress < Progress::Projected && !clipped_lines
    }
}
