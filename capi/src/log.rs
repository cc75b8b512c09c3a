//! What the library writes to the standard error stream: each distinct line once in a process.

use ::log::{Level, LevelFilter, Log, Metadata, Record};
use fixedgl::lock;
use std::fmt::{self, Display};
use std::io::Write;
use std::sync::{LazyLock, Mutex};

/// A program that passes garbage could otherwise fill memory with distinct lines.
const MOST_LINES: usize = 1000;

/// Whether `FIXEDGL_LOG` asks for every message.
pub fn is_on() -> bool {
    static ON: LazyLock<bool> = LazyLock::new(|| {
        std::env::var_os("FIXEDGL_LOG").is_some_and(|value| !value.is_empty() && value != "0")
    });
    *ON
}

/// Writes `text` if the log is on.
pub fn note(text: impl Display) {
    if is_on() {
        complain(text);
    }
}

/// Writes `text` unasked. It is for what leaves a program without its picture.
pub fn complain(text: impl Display) {
    write_once(format!("fixedgl: {text}\n"));
}

fn write_once(line: String) {
    static WRITTEN: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let mut written = lock(&WRITTEN);
    if let (Err(place), ..MOST_LINES) = (written.binary_search(&line), written.len()) {
        _ = std::io::stderr().write_all(line.as_bytes());
        written.insert(place, line);
        if written.len() == MOST_LINES {
            _ = std::io::stderr().write_all(b"fixedgl: further messages are dropped\n");
        }
    }
}

/// Sends here what the core gives to the `log` crate, since a C program has no logger.
pub fn listen_to_core() {
    struct Core;
    impl Log for Core {
        fn enabled(&self, metadata: &Metadata) -> bool {
            metadata.level() == Level::Error || is_on()
        }

        fn log(&self, record: &Record) {
            if self.enabled(record.metadata()) {
                complain(record.args());
            }
        }

        fn flush(&self) {}
    }
    if ::log::set_logger(&Core).is_ok() {
        ::log::set_max_level(if is_on() { LevelFilter::Info } else { LevelFilter::Error });
    }
}

/// Shows one of GL's constants as `GL_FOG=0x0B60`, or by its value alone.
pub struct Constant(pub u32);

impl Display for Constant {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // A web page is spared the names, and the search for one.
        if !cfg!(target_family = "wasm") {
            let names = include_str!(concat!(env!("OUT_DIR"), "/constant_names.txt"));
            let before = names.split_once(&format!("={:#06X}\n", self.0)).map(|(before, _)| before);
            if let Some(name) = before.and_then(|before| before.lines().next_back()) {
                write!(formatter, "{name}=")?;
            }
        }
        write!(formatter, "{:#06X}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::Constant;

    #[test]
    fn constants_show_their_plainest_name() {
        let shown = [0x0B60, 0x4000, 0x84C0, 0x8C89, 0x1234, 1].map(|it| Constant(it).to_string());
        let expected =
            "GL_FOG=0x0B60 GL_LIGHT0=0x4000 GL_TEXTURE0=0x84C0 GL_RASTERIZER_DISCARD=0x8C89";
        assert_eq!(shown.join(" "), format!("{expected} 0x1234 0x0001"));
    }
}
