//! The results as a table with its conclusions, or as JSON.

use measuring::Quartiles;
use serde_json::json;

use crate::measure::{Results, Row, Sweep, Timing};
use crate::scene::METHODS;
use crate::verdict::is_faster;

/// A figure that is measured, and its name.
pub type Metric = (&'static str, fn(&Timing) -> Quartiles);

pub const METRICS: [Metric; 2] =
    [("fade CPU", |timing| timing.fade_cpu_ms), ("whole frame", |timing| timing.frame_ms)];

pub fn json(results: &Results) -> serde_json::Result<String> {
    let rows = results.sweeps[0].rows.iter().flat_map(|(_, row)| {
        METHODS.iter().zip(&row.timings).map(move |((_, method), timing)| {
            json!({
                "vertices": row.case.vertices,
                "objects": row.case.objects,
                "route": results.route.name(),
                "method": method,
                "fade_cpu_ms": timing.fade_cpu_ms.median,
                "fade_cpu_ms_spread": timing.fade_cpu_ms.spread(),
                "frame_ms": timing.frame_ms.median,
                "frame_ms_spread": timing.frame_ms.spread(),
                "gpu_ms": timing.gpu_ms.map(|gpu| gpu.median),
                "gpu_ms_spread": timing.gpu_ms.map(|gpu| gpu.spread()),
                "uploaded_bytes": timing.uploaded_bytes,
                "renderer": results.renderer,
            })
        })
    });
    serde_json::to_string_pretty(&rows.collect::<Vec<_>>())
}

pub fn table(Results { renderer, size: [width, height], route, sweeps }: &Results) -> String {
    let mut lines = vec![
        format!("{renderer}, {width}x{height}, {} route", route.name()),
        "Medians per frame, with the interquartile range in brackets.".into(),
    ];
    for sweep in sweeps {
        lines.push(format!("\n{}", sweep.title));
        lines.push(format!(
            "{:>9}  {:8}{:>20}{:>20}{:>20}{:>16}",
            sweep.unit, "method", "fade CPU, ms", "whole frame, ms", "GPU, ms", "bytes uploaded"
        ));
        for (count, row) in &sweep.rows {
            for ((_, method), timing) in METHODS.iter().zip(&row.timings) {
                let cell = |at: Quartiles, digits| {
                    format!("{:.digits$} ({:.digits$})", at.median, at.spread())
                };
                let (fade, frame) = (cell(timing.fade_cpu_ms, 4), cell(timing.frame_ms, 2));
                let gpu = timing.gpu_ms.map_or("no timer".to_owned(), |gpu| cell(gpu, 2));
                let bytes = timing.uploaded_bytes;
                lines
                    .push(format!("{count:9}  {method:8}{fade:>20}{frame:>20}{gpu:>20}{bytes:16}"));
            }
        }
        for (metric, figure) in METRICS.into_iter().filter(|_| sweep.rows.len() > 1) {
            lines.push(format!("In {metric} time:"));
            lines.extend(
                [(0, 1), (0, 2), (2, 1)]
                    .map(|pair| format!("  {}", crossover(sweep, figure, pair))),
            );
        }
    }
    let difference = sweeps
        .iter()
        .flat_map(|sweep| &sweep.rows)
        .map(|(_, row)| row.difference)
        .max()
        .unwrap_or(0);
    lines.push(format!("\nThe three methods' pictures agree within {difference}/255."));
    lines.join("\n")
}

/// Says where along the sweep one method is faster than another, and where it is slower.
fn crossover(
    sweep: &Sweep,
    figure: fn(&Timing) -> Quartiles,
    (one, other): (usize, usize),
) -> String {
    let figures = |row: &Row| (figure(&row.timings[one]), figure(&row.timings[other]));
    let verdict = |(_, row): &(u32, Row)| match figures(row) {
        (one, other) if is_faster(one, other) => "wins",
        (one, other) if is_faster(other, one) => "loses",
        _ => "is level",
    };
    let stretches = sweep.rows.chunk_by(|a, b| verdict(a) == verdict(b)).map(|rows| match rows {
        [(first, _), .., (last, _)] => format!("{} from {first} to {last}", verdict(&rows[0])),
        _ => format!("{} at {}", verdict(&rows[0]), rows[0].0),
    });
    let stretches = stretches.collect::<Vec<_>>().join(", ");
    let ratios = sweep.rows.iter().map(|(_, row)| figures(row));
    let ratios = ratios.map(|(one, other)| one.median / other.median);
    let (least, most) = (ratios.clone().fold(f64::MAX, f64::min), ratios.fold(0.0, f64::max));
    let (one, other) = (METHODS[one].1, METHODS[other].1);
    format!("{one} takes {least:.3} to {most:.3} times as long as {other}: it {stretches}")
}
