//! The results as charts: each sweep in the fade's CPU time and in whole-frame time.

use measuring::plotters::{coord::Shift, prelude::*};
use measuring::{Figure, SERIES};

use crate::measure::{Results, Sweep};
use crate::report::{METRICS, Metric};
use crate::scene::METHODS;

impl Figure for Results {
    const SIZE: (u32, u32) = (1000, 720);

    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>) -> DrawResult<(), B> {
        let title = format!("Fade methods on {}: medians and interquartile ranges", self.renderer);
        let panels = area
            .titled(&title, ("sans-serif", 20))?
            .split_evenly((self.sweeps.len(), METRICS.len()));
        let charts = self.sweeps.iter().flat_map(|sweep| METRICS.map(|metric| (sweep, metric)));
        panels
            .iter()
            .zip(charts)
            .try_for_each(|(panel, (sweep, metric))| chart(panel, sweep, metric))
    }
}

fn chart<B: DrawingBackend>(
    area: &DrawingArea<B, Shift>,
    sweep: &Sweep,
    (name, figure): Metric,
) -> DrawResult<(), B> {
    let figures = sweep.rows.iter().flat_map(|(_, row)| &row.timings).map(figure);
    let (least, most) =
        figures.fold((f64::MAX, 0.0), |(least, most), at| (at.low.min(least), at.high.max(most)));
    let [first, last] = [0, sweep.rows.len() - 1].map(|row| f64::from(sweep.rows[row].0));
    let counts = if first < last { first..last } else { first / 2.0..last * 2.0 };

    let mut chart = ChartBuilder::on(area)
        .caption(format!("{}: {name}", sweep.title), ("sans-serif", 17))
        .margin(12)
        .margin_right(32)
        .x_label_area_size(40)
        .y_label_area_size(64)
        .build_cartesian_2d(counts.log_scale(), (least.max(1e-5) / 1.5..most * 1.5).log_scale())?;
    let plain = |value: &f64| (*value as f32).to_string();
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(("sans-serif", 14))
        .x_desc(sweep.unit)
        .y_desc("ms per frame")
        .x_label_formatter(&plain)
        .y_label_formatter(&plain)
        .draw()?;

    for (index, ((_, method), color)) in METHODS.into_iter().zip(SERIES).enumerate() {
        let points = || {
            sweep.rows.iter().map(|(count, row)| (f64::from(*count), figure(&row.timings[index])))
        };
        let line = color.stroke_width(2);
        chart.draw_series(points().map(|(count, at)| {
            ErrorBar::new_vertical(count, at.low, at.median, at.high, color.filled(), 6)
        }))?;
        chart
            .draw_series(LineSeries::new(points().map(|(count, at)| (count, at.median)), line))?
            .label(method)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], line));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperLeft)
        .label_font(("sans-serif", 14))
        .background_style(WHITE)
        .draw()
}
