//! The viewer as a program to install.

common::main!(quake::Quake);
