//! What the benchmarks share: a summary of timings, and a plot in a file.

use std::path::Path;

use anyhow::{Context as _, Result};
use image::RgbImage;
pub use plotters;
use plotters::{coord::Shift, prelude::*, style::register_font};

/// Colours for a plot's series that also tell apart in grey and to the colour-blind.
pub const SERIES: [RGBColor; 3] =
    [RGBColor(0, 114, 178), RGBColor(230, 159, 0), RGBColor(0, 158, 115)];

/// The middle of some samples, and the range of their middle half.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quartiles {
    /// A quarter of the samples lie below this.
    pub low: f64,
    /// Half of them lie below this.
    pub median: f64,
    /// A quarter of them lie above this.
    pub high: f64,
}

impl Quartiles {
    /// Panics if there are no samples.
    pub fn of(samples: impl IntoIterator<Item = f64>) -> Self {
        let mut sorted: Vec<_> = samples.into_iter().collect();
        sorted.sort_by(f64::total_cmp);
        let (last, quarter) = (sorted.len() - 1, sorted.len() / 4);
        let median = sorted[last / 2].midpoint(sorted[last.div_ceil(2)]);
        Self { low: sorted[quarter], median, high: sorted[last - quarter] }
    }

    /// The interquartile range.
    pub fn spread(&self) -> f64 {
        self.high - self.low
    }
}

/// A plot that can be drawn on any of plotters' back ends.
pub trait Figure {
    /// Width and height in pixels.
    const SIZE: (u32, u32);

    /// Draws onto a white `area`.
    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>) -> DrawResult<(), B>;

    /// Writes an SVG or a PNG, as the file's extension says.
    fn save(&self, path: &Path) -> Result<()> {
        let write = || -> Result<()> {
            // With a font of its own, it needs none on the system.
            register_font("sans-serif", FontStyle::Normal, dejavu::sans::regular())
                .ok()
                .context("no font")?;
            if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
                let mut text = String::new();
                paint(self, SVGBackend::with_string(&mut text, Self::SIZE))?;
                return Ok(std::fs::write(path, text)?);
            }
            let mut image = RgbImage::new(Self::SIZE.0, Self::SIZE.1);
            paint(self, BitMapBackend::with_buffer(&mut image, Self::SIZE))?;
            Ok(image.save(path)?)
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
        eprintln!("wrote {}", std::path::absolute(path)?.display());
        Ok(())
    }
}

fn paint<B: DrawingBackend>(figure: &(impl Figure + ?Sized), backend: B) -> DrawResult<(), B> {
    let area = backend.into_drawing_area();
    area.fill(&WHITE)?;
    figure.draw(&area)?;
    area.present()
}
