//! The answer, in one sentence.

use measuring::Quartiles;

use crate::measure::Results;
use crate::scene::METHODS;

/// Two methods are level while the middle halves of their samples overlap.
pub fn is_faster(one: Quartiles, other: Quartiles) -> bool {
    one.high < other.low
}

/// By whole-frame time. Over several cases, that is its geometric mean.
pub fn sentence(results: &Results) -> String {
    let rows = Vec::from_iter(results.sweeps.iter().flat_map(|sweep| &sweep.rows));
    let frames = [0, 1, 2].map(|method| {
        let mean = |part: fn(Quartiles) -> f64| {
            let logarithms = rows.iter().map(|(_, row)| part(row.timings[method].frame_ms).ln());
            (logarithms.sum::<f64>() / rows.len() as f64).exp()
        };
        Quartiles { low: mean(|at| at.low), median: mean(|at| at.median), high: mean(|at| at.high) }
    });
    let over =
        if rows.len() > 1 { format!(", over all {} cases", rows.len()) } else { String::new() };
    format!("On this machine{over}, {}.", ranking(frames))
}

fn ranking(frames: [Quartiles; 3]) -> String {
    let mut order = [0, 1, 2];
    order.sort_by(|&a, &b| frames[a].median.total_cmp(&frames[b].median));
    let [(first, best), next, last] = order.map(|method| (METHODS[method].1, frames[method]));
    let lead = |(name, frame): (&str, Quartiles)| {
        format!("{:.2} times as fast as by {name}", frame.median / best.median)
    };
    let shared = |(rival, _), beaten| {
        format!("the {first} and {rival} methods are level: a frame by {first} is {}", lead(beaten))
    };
    match [next, last].map(|(_, frame)| is_faster(best, frame)) {
        [true, true] => {
            format!("the {first} method wins: a frame is {} and {}", lead(next), lead(last))
        }
        [false, true] => shared(next, last),
        [true, false] => shared(last, next),
        [false, false] => "the three methods are level".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_winner_is_named_only_where_the_samples_do_not_overlap() {
        let ranked = |medians: [f64; 3]| {
            ranking(medians.map(|median| Quartiles {
                low: median - 0.2,
                median,
                high: median + 0.2,
            }))
        };
        assert_eq!(
            ranked([4.0, 2.0, 3.0]),
            "the vertex method wins: a frame is 1.50 times as fast as by uniform and 2.00 times as fast as by texture"
        );
        assert_eq!(
            ranked([3.0, 2.1, 2.0]),
            "the uniform and vertex methods are level: a frame by uniform is 1.50 times as fast as by texture"
        );
        assert_eq!(ranked([2.0, 2.1, 2.3]), "the three methods are level");
    }
}
