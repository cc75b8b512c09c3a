//! Random call sequences, played on the layer and on the driver. See docs/testing.md.
//!
//! ```text
//! seed -> generate -> rules drop what GL leaves open -> play -> compare -> shrink
//! ```

#[path = "../common/mod.rs"]
mod common;

#[macro_use]
mod script;

mod dice;
mod draw;
mod generate;
mod images;
mod pixel_path;
mod play;
mod queries;
mod rules;
mod scene;
mod settings;
mod shrink;

/// The seeds to play, as numbers and ranges: `7,100..200`.
const SEEDS: (&str, &str) = ("FIXEDGL_SEEDS", "0..60");
/// How many failures to shrink. Each takes as long as a hundred scripts.
const SHRINKS: (&str, &str) = ("FIXEDGL_SHRINKS", "2");

fn setting((variable, default): (&str, &str)) -> String {
    std::env::var(variable).unwrap_or_else(|_| default.into())
}

fn number(text: &str) -> u64 {
    text.parse().unwrap_or_else(|error| panic!("{text:?} is no number: {error}"))
}

fn seeds() -> Vec<u64> {
    let range = |part: &str| match part.split_once("..") {
        Some((first, end)) => number(first)..number(end),
        None => number(part)..number(part) + 1,
    };
    setting(SEEDS).split(',').flat_map(range).collect()
}

#[test]
fn random_calls_match_the_driver() {
    let (mut failed, mut tally) = (Vec::new(), rules::Tally::default());
    for seed in seeds() {
        let (script, verdict) = rules::apply(generate::script(seed), &mut tally);
        if let Some(fault) = play::check(&script, verdict.suits_gles, &mut tally) {
            println!("seed {seed}: {}", fault.describe(seed));
            if (failed.len() as u64) < number(&setting(SHRINKS)) {
                let (script, fault) = shrink::shrink(script, fault);
                println!("shrunk: {}\n{script}", fault.describe(seed));
            }
            failed.push(seed);
        }
    }
    println!("{tally}");
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
}

/// The comparison and the shrinker, tried on a fault that is planted in a script.
#[test]
fn a_planted_fault_is_found_and_shrunk() {
    let mut script = generate::script(0);
    let planted = script::Call::new("planted", |player| {
        let kept = if player.is_driver { 0.5 } else { 0.6 };
        player.gl.clear_depth(kept);
    });
    script.0.push(planted.into());
    let (script, _) = rules::apply(script, &mut Default::default());
    let fault = play::check(&script, false, &mut Default::default()).expect("the fault is found");
    assert_eq!(shrink::shrink(script, fault).0.to_string().trim(), "planted");
}
