//! What the library offers to programs.

/// The OpenGL version. It decides the entry points, `GL_VERSION`, and which contexts are granted.
pub const VERSION: [u32; 2] = [2, 1];

/// Whether the function `name` has yet to be written, so that it is exported but refuses.
pub fn is_pending(name: &str) -> bool {
    let lists = [include_str!("pending/framebuffers.txt")];
    let mut prefixes = lists.iter().flat_map(|list| list.split_whitespace());
    prefixes.any(|prefix| name["gl".len()..].starts_with(prefix))
}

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
