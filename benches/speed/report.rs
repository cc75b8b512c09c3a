//! The results as text and as a bar chart.

use std::fmt::{self, Display, Formatter};

use measuring::plotters::{coord::Shift, prelude::*};
use measuring::{Figure, SERIES};

use crate::driver_calls::DriverCalls;
use crate::measure::{FirstUse, Timings};
use crate::sides::{Side, Workload};

pub struct Report {
    /// The renderer and the size of a frame.
    pub heading: String,
    /// The title of the level in the quake workload.
    pub level: String,
    pub sides: Vec<Side>,
    pub frame: Timings,
    /// None where the driver cannot drop the drawing.
    pub submit: Option<Timings>,
    pub driver_calls: Vec<(Workload, DriverCalls)>,
    /// For some numbers of polygons in a frame.
    pub stream_bytes: Vec<(usize, usize)>,
    pub first_uses: Vec<(Side, FirstUse)>,
}

impl Report {
    fn modes(&self) -> impl Iterator<Item = (&str, &Timings)> {
        [("frame", &self.frame)]
            .into_iter()
            .chain(self.submit.iter().map(|submit| ("submit", submit)))
    }

    fn write_mode(&self, out: &mut Formatter, mode: &str, timings: &Timings) -> fmt::Result {
        write!(out, "\n{mode:10}{:>10}", "driver, ms")?;
        self.sides[1..]
            .iter()
            .try_for_each(|side| write!(out, "{:>10}{:>8}", format!("{side:?}, ms"), "speed"))?;
        for (workload, times) in &timings.workloads {
            write!(out, "\n{:10}{:10.3}", name(*workload), times[0])?;
            times[1..]
                .iter()
                .try_for_each(|time| write!(out, "{time:10.3}{:7.2}x", times[0] / time))?;
        }
        writeln!(out)?;
        for (one, other) in [(1, 0), (2, 0), (1, 2)]
            .into_iter()
            .filter(|pair| pair.0.max(pair.1) < self.sides.len())
        {
            let speeds = timings.workloads.iter().map(|(_, times)| times[other] / times[one]);
            let mean = (speeds.clone().map(f64::ln).sum::<f64>() / speeds.len() as f64).exp();
            let (worst, one, other) =
                (speeds.fold(f64::MAX, f64::min), self.sides[one], self.sides[other]);
            writeln!(
                out,
                "{one:?} against {other:?}: geometric mean {mean:.2}x, worst {worst:.2}x"
            )?;
        }
        let mut tenfold = timings.tenfold.iter();
        tenfold.try_for_each(|(workload, growth)| {
            writeln!(
                out,
                "Ten times the vertices of {}: {growth:.1} times as long",
                name(*workload)
            )
        })
    }
}

fn name(workload: Workload) -> String {
    format!("{workload:?}").to_lowercase()
}

impl Display for Report {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(
            out,
            "{}; quake shows {:?}. Every picture agrees with the driver's.",
            self.heading, self.level
        )?;
        self.modes().try_for_each(|(mode, timings)| self.write_mode(out, mode, timings))?;
        if self.submit.is_none() {
            writeln!(out, "\nNo submit figures: this driver ignores GALLIUM_NOOP.")?;
        }
        write!(out, "\ncalls     ")?;
        let kinds = ["draws", "bindings", "settings", "new data", "rewrites", "queries"];
        kinds.iter().try_for_each(|kind| write!(out, "{kind:>10}"))?;
        for &(workload, calls) in &self.driver_calls {
            let DriverCalls { draws, bindings, settings, allocations, rewrites, queries } = calls;
            write!(out, "\n{:10}", name(workload))?;
            let counts = [draws, bindings, settings, allocations, rewrites, queries];
            counts.iter().try_for_each(|count| write!(out, "{count:10}"))?;
        }
        writeln!(out, "\n")?;
        for (polygons, bytes) in &self.stream_bytes {
            writeln!(
                out,
                "Streaming buffers with {polygons} polygons a frame: {:.1} MiB",
                *bytes as f64 / f64::from(1 << 20)
            )?;
        }
        for (side, FirstUse { first_frame, variant }) in &self.first_uses {
            writeln!(
                out,
                "{side:?}: {first_frame:.1} ms from context creation to the first frame, {variant:.1} ms for a new shader variant"
            )?;
        }
        Ok(())
    }
}

impl Figure for Report {
    const SIZE: (u32, u32) = (1000, 480);

    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>) -> DrawResult<(), B> {
        let title = format!("Times the speed of the driver's own fixed function: {}", self.heading);
        let panels =
            area.titled(&title, ("sans-serif", 19))?.split_evenly((1, self.modes().count()));
        panels
            .iter()
            .zip(self.modes())
            .try_for_each(|(panel, (mode, timings))| bars(panel, mode, timings, &self.sides))
    }
}

fn bars<B: DrawingBackend>(
    area: &DrawingArea<B, Shift>,
    mode: &str,
    timings: &Timings,
    sides: &[Side],
) -> DrawResult<(), B> {
    let rows = &timings.workloads;
    let speeds = |side: usize| rows.iter().map(move |(_, times)| times[0] / times[side]);
    let (fastest, last) =
        ((1..sides.len()).flat_map(speeds).fold(1.0, f64::max), rows.len() as f64 - 0.5);
    let mut chart = ChartBuilder::on(area)
        .caption(mode, ("sans-serif", 18))
        .margin(14)
        .x_label_area_size(26)
        .y_label_area_size(72)
        .build_cartesian_2d(0.0..fastest * 1.15, last..-0.5)?;
    let label =
        |row: &f64| if row.fract() == 0.0 { name(rows[*row as usize].0) } else { String::new() };
    chart
        .configure_mesh()
        .disable_y_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(("sans-serif", 15))
        .y_labels(rows.len() + 1)
        .y_label_formatter(&label)
        .draw()?;

    let thickness = 0.8 / (sides.len() - 1) as f64;
    for ((index, side), color) in sides.iter().enumerate().skip(1).zip(SERIES) {
        let top = |row: usize| row as f64 - 0.4 + (index - 1) as f64 * thickness;
        let bar = |(row, speed)| {
            Rectangle::new([(0.0, top(row)), (speed, top(row) + thickness)], color.filled())
        };
        let figure = |(row, speed)| {
            EmptyElement::at((speed, top(row) + thickness / 2.0))
                + Text::new(format!("{speed:.1}"), (4, -6), ("sans-serif", 14))
        };
        chart
            .draw_series(speeds(index).enumerate().map(bar))?
            .label(format!("{side:?} API"))
            .legend(move |(x, y)| Rectangle::new([(x, y - 5), (x + 14, y + 5)], color.filled()));
        chart.draw_series(speeds(index).enumerate().map(figure))?;
    }
    chart.draw_series(LineSeries::new([(1.0, -0.5), (1.0, last)], BLACK))?;
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::LowerRight)
        .label_font(("sans-serif", 15))
        .background_style(WHITE)
        .draw()
}
