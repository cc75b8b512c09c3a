//! The results as charts: each sweep in the fade's CPU time and in whole-frame time.

use measuring::plotters::{coord::Shift, prelude::*};
use measuring::{Figure, SERIES};

use crate::measure::{Results, Row, Sweep};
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
        panels.iter().zip(charts).try_for_each(|(panel, (sweep, metric))| match &sweep.rows[..] {
            [(_, row)] => bars(panel, row, metric),
            _ => chart(panel, sweep, metric),
        })
    }
}

/// One case, with a bar for each method.
fn bars<B: DrawingBackend>(
    area: &DrawingArea<B, Shift>,
    row: &Row,
    (name, figure): Metric,
) -> DrawResult<(), B> {
    let figures = row.timings.each_ref().map(figure);
    let most = figures.iter().map(|at| at.high).fold(1e-5, f64::max);
    let mut chart = ChartBuilder::on(area)
        .caption(format!("{}: {name}", row.case), ("sans-serif", 17))
        .margin(12)
        .x_label_area_size(40)
        .y_label_area_size(64)
        .build_cartesian_2d((0..2_usize).into_segmented(), 0.0..most * 1.1)?;
    let method = |at: &SegmentValue<usize>| match at {
        SegmentValue::CenterOf(index) => METHODS[*index].1.to_owned(),
        _ => String::new(),
    };
    let mut mesh = chart.configure_mesh();
    mesh.disable_x_mesh().light_line_style(TRANSPARENT).label_style(("sans-serif", 14));
    mesh.y_desc("ms per frame").x_label_formatter(&method).draw()?;

    for (index, (at, color)) in figures.into_iter().zip(SERIES).enumerate() {
        let [left, right] = [index, index + 1].map(SegmentValue::Exact);
        let mut bar = Rectangle::new([(left, 0.0), (right, at.median)], color.filled());
        bar.set_margin(0, 0, 25, 25);
        chart.draw_series([bar])?;
        let middle = SegmentValue::CenterOf(index);
        chart
            .draw_series([ErrorBar::new_vertical(middle, at.low, at.median, at.high, BLACK, 8)])?;
    }
    Ok(())
}

fn chart<B: DrawingBackend>(
    area: &DrawingArea<B, Shift>,
    sweep: &Sweep,
    (name, figure): Metric,
) -> DrawResult<(), B> {
    let figures = sweep.rows.iter().flat_map(|(_, row)| &row.timings).map(figure);
    let (least, most) =
        figures.fold((f64::MAX, 0.0), |(least, most), at| (at.low.min(least), at.high.max(most)));
    let counts = f64::from(sweep.rows[0].0)..f64::from(sweep.rows[sweep.rows.len() - 1].0);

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
