//! Spreads seeds over copies of this program, so that all cores work and a crash loses one seed.
//!
//! A worker reads a [`Job`] from each line of its input, and answers with lines of [`Message`].

use crate::tally::Tally;
use serde::{Deserialize, Serialize};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Mutex, mpsc};
use std::{env, thread};

/// Set in a worker.
const WORKER: &str = "FIXEDGL_WORKER";
/// How many workers to run, if not one for each core.
const JOBS: &str = "FIXEDGL_JOBS";
/// What tells a message from the test harness's own output.
const MARK: &str = "message: ";

/// Settings for Mesa. Nearly all of the time goes on compiling shaders, which is quickest for narrow
/// vectors, and the pictures are too small to share among threads.
const MESA: [(&str, &str); 3] =
    [("GALLIVM_PERF", "nopt"), ("LP_NATIVE_VECTOR_WIDTH", "128"), ("LP_NUM_THREADS", "0")];
/// Mesa's cache does not tell vector widths apart, so nothing else may use this one.
const CACHE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/narrow-shaders");

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Job {
    pub seed: u64,
    pub shrink: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Message {
    /// Whether it is the reference that plays from now on.
    InReference(bool),
    /// The job's fault. A later one replaces it.
    Fault(String),
    Done(Tally),
}

impl Message {
    pub fn send(&self) {
        if env::var_os(WORKER).is_some() {
            println!("{MARK}{}", serde_json::to_string(self).expect("a message is plain data"));
        }
    }
}

/// Runs `play`, and lays a crash in it at the reference's door.
pub fn in_reference<T>(play: impl FnOnce() -> T) -> T {
    Message::InReference(true).send();
    let result = play();
    Message::InReference(false).send();
    result
}

/// In a worker, does jobs until there are no more, and gives true.
pub fn serve(work: fn(Job)) -> bool {
    let is_worker = env::var_os(WORKER).is_some();
    if is_worker {
        // Scripts make bad calls on purpose. With a level set, the layer keeps those off stderr.
        log::set_max_level(log::LevelFilter::Warn);
        let jobs = serde_json::Deserializer::from_reader(std::io::stdin().lock()).into_iter();
        jobs.for_each(|job| work(job.expect("a job is sent whole")));
    }
    is_worker
}

#[derive(Default)]
pub struct Outcome {
    pub fault: Option<String>,
    pub crashed_reference: bool,
    pub tally: Tally,
}

struct Worker {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Worker {
    /// Runs `test` again, in a process in which it will [`serve`].
    fn start(test: &str) -> Self {
        let mut process = Command::new(env::current_exe().expect("the test knows its program"))
            .args(["--exact", test, "--nocapture"])
            .env(WORKER, "1")
            .envs(MESA)
            .env("MESA_SHADER_CACHE_DIR", CACHE)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("the test can start itself");
        Self { output: BufReader::new(process.stdout.take().expect("it is piped")), process }
    }

    /// Does `job`, and gives itself back unless that killed it.
    fn work(mut self, job: Job) -> (Outcome, Option<Self>) {
        let input = self.process.stdin.as_mut().expect("it is piped");
        let line = serde_json::to_string(&job).expect("a job is plain data");
        writeln!(input, "{line}").expect("the worker is waiting");
        let (mut outcome, mut in_reference) = (Outcome::default(), false);
        for line in (&mut self.output).lines().map_while(Result::ok) {
            let Some((_, message)) = line.split_once(MARK) else { continue };
            match serde_json::from_str(message).expect("a message is sent whole") {
                Message::InReference(now) => in_reference = now,
                Message::Fault(fault) => outcome.fault = Some(fault),
                Message::Done(tally) => return (Outcome { tally, ..outcome }, Some(self)),
            }
        }
        let status = self.process.wait().expect("the worker was started");
        // A panic has an exit code, and is never the driver's.
        outcome.crashed_reference = in_reference && status.code().is_none();
        if !outcome.crashed_reference {
            outcome.fault = Some(format!("the worker ends with {status}"));
        }
        (outcome, None)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // This closes its input first, which tells it to end.
        self.process.wait().ok();
    }
}

/// Has workers do `jobs`, and tells `hear` of each seed's outcome. The calling test must [`serve`].
pub fn run(jobs: impl Iterator<Item = Job> + Send, mut hear: impl FnMut(u64, Outcome)) {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let count = env::var(JOBS).map_or(cores, |jobs| jobs.parse().expect("a number of jobs"));
    let (jobs, test) = (&Mutex::new(jobs), thread::current());
    let test = test.name().expect("the harness names a test's thread");
    let next = || jobs.lock().expect("no thread has panicked").next();
    thread::scope(|scope| {
        let (sender, outcomes) = mpsc::channel();
        for sender in vec![sender; count] {
            scope.spawn(move || {
                let mut idle = None;
                while let Some(job) = next() {
                    let outcome;
                    (outcome, idle) = idle.unwrap_or_else(|| Worker::start(test)).work(job);
                    sender.send((job.seed, outcome)).expect("the test is listening");
                }
            });
        }
        outcomes.iter().for_each(|(seed, outcome)| hear(seed, outcome));
    });
}
