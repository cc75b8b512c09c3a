//! What the library offers to programs.

/// The OpenGL version. It decides the entry points, `GL_VERSION`, and which contexts are granted.
pub const VERSION: [u32; 2] = [2, 1];

/// Each extension after its year, oldest first. The years are those of Mesa.
pub fn extensions() -> Vec<(u32, &'static str)> {
    let entry = |line: &'static str| {
        let (year, name) = line.split_once(' ')?;
        Some((year.parse().ok()?, name))
    };
    let lines = include_str!("../extensions.txt").lines();
    let mut all: Vec<_> = lines.map(|line| entry(line).expect("a year and a name")).collect();
    all.sort();
    all
}
