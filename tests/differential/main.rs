//! Random call sequences, played on the layer and on the driver. See docs/testing.md.
//!
//! ```text
//! seed -> generate -> script -+-> play on the layer -----------------+-> compare -> shrink
//!                             +-> reference::Plan -> play on driver -+
//! ```

#[path = "../common/mod.rs"]
mod common;

#[macro_use]
mod script;

mod cases;
mod compare;
mod coverage;
mod draw;
mod feedback;
mod generate;
mod nudge;
mod play;
mod queries;
mod reference;
mod shrink;
mod tally;
mod workers;

use reference::Plan;
use tally::Tally;
use workers::{Job, Message};

/// The seeds to play, as numbers and ranges: `7,100..200`.
const SEEDS: (&str, &str) = ("FIXEDGL_SEEDS", "0..100,101070,102181,200965,201574,202914,300692");
/// Text that a script must have in order to be played.
const WITH: (&str, &str) = ("FIXEDGL_WITH", "");
/// How many failures to shrink. Each takes as long as twenty scripts.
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
    let text = setting(WITH);
    let is_wanted =
        |&seed: &u64| text.is_empty() || generate::script(seed).to_string().contains(&text);
    setting(SEEDS).split(',').flat_map(range).filter(is_wanted).collect()
}

/// What a worker process does with a seed.
fn work(Job { seed, shrink }: Job) {
    let mut tally = Tally::default();
    let (script, plan) = Plan::trim(generate::script(seed), &mut tally);
    if let Some(fault) = compare::check(&script, &plan, seed % 4 == 0, &mut tally) {
        Message::Fault(fault.describe(seed)).send();
        if shrink {
            shrink::shrink(script, fault, |script, fault| {
                Message::Fault(format!("{}\n{script}", fault.describe(seed))).send();
            });
        }
    }
    Message::Done(tally).send();
}

#[test]
fn random_calls_match_the_driver() {
    if workers::serve(work) {
        return;
    }
    let (mut failed, mut tally) = (Vec::new(), Tally::default());
    workers::run(seeds().into_iter().map(|seed| Job { seed, shrink: false }), |seed, outcome| {
        if let Some(fault) = outcome.fault {
            println!("seed {seed}: {fault}");
            failed.push(seed);
        } else if outcome.crashed_reference {
            println!("seed {seed}: the reference crashes");
        }
        tally.crashes += usize::from(outcome.crashed_reference);
        tally.add(outcome.tally);
    });
    failed.sort();
    let shrinks = failed.iter().take(number(&setting(SHRINKS)) as usize);
    workers::run(shrinks.map(|&seed| Job { seed, shrink: true }), |seed, outcome| {
        let cut_short = if outcome.crashed_reference { " until the reference crashed" } else { "" };
        println!("seed {seed}, shrunk{cut_short}: {}", outcome.fault.unwrap_or_default());
    });
    println!("{tally}");
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
    assert!(tally.scripts > 0, "no script was played");
    if setting(WITH).is_empty() {
        tally.assert_enough_was_compared();
    }
}

/// The comparison and the shrinker, tried on a fault that is planted in a script.
#[test]
fn a_planted_fault_is_found_and_shrunk() {
    let mut script = generate::script(0);
    let planted = script::Call::new("planted", |player| {
        let kept = if player.is_driver() { 0.5 } else { 0.6 };
        player.gl.clear_depth(kept);
    });
    script.0.push(planted.into());
    let (mut tally, mut shrunk) = (Tally::default(), String::new());
    let (script, plan) = Plan::trim(script, &mut tally);
    let fault = compare::check(&script, &plan, false, &mut tally).expect("the fault is found");
    shrink::shrink(script, fault, |script, _| shrunk = script.to_string());
    assert_eq!(shrunk.trim(), "planted");
}
