//! The viewer under `cargo run --example quake`. Its code is in `src/`.

common::main!(quake::Quake);
