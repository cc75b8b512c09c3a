//! The two things that can be made of a list of uniforms: their values, and their GLSL.

use glam::Vec4;
use std::fmt::Write;

/// A name in GLSL, with the number that follows it if it is one of several.
pub(crate) type Name = (&'static str, Option<usize>);

/// What takes uniforms, in the order in which they lie.
pub(crate) trait Block {
    /// One `vec4`, a `mat3` of three, a `mat4` of four, or else an array.
    fn put<const N: usize>(&mut self, name: Name, values: [Vec4; N]);

    fn record<const N: usize>(
        &mut self,
        _ty: &'static str,
        name: Name,
        fields: [(&'static str, Vec4); N],
    ) {
        self.put(name, fields.map(|field| field.1));
    }

    #[inline(always)]
    fn vec4(&mut self, name: &'static str, value: Vec4) {
        self.put((name, None), [value]);
    }
}

impl Block for Vec<Vec4> {
    #[inline(always)]
    fn put<const N: usize>(&mut self, _: Name, values: [Vec4; N]) {
        self.extend_from_slice(&values);
    }
}

/// Values that go straight into room that is known to be enough.
pub(crate) struct Values<'a> {
    pub room: &'a mut [Vec4],
    pub len: usize,
}

impl Block for Values<'_> {
    #[inline(always)]
    fn put<const N: usize>(&mut self, _: Name, values: [Vec4; N]) {
        self.room[self.len..self.len + N].copy_from_slice(&values);
        self.len += N;
    }
}

fn spelled((name, number): Name) -> String {
    number.map_or(name.into(), |number| format!("{name}{number}"))
}

/// The declaration of a uniform block.
#[derive(Default)]
pub(super) struct Declarations {
    structs: String,
    members: String,
}

impl Declarations {
    #[cfg(feature = "shaders")]
    pub fn array(&mut self, name: &str, len: usize) {
        if len > 0 {
            _ = writeln!(self.members, "    vec4 {name}[{len}];");
        }
    }

    /// Nothing if it has no members.
    pub fn finish(self, block: &str) -> String {
        match self.members.is_empty() {
            true => String::new(),
            false => {
                format!("{}layout(std140) uniform {block} {{\n{}}};", self.structs, self.members)
            }
        }
    }
}

impl Block for Declarations {
    fn put<const N: usize>(&mut self, name: Name, _: [Vec4; N]) {
        let name = spelled(name);
        _ = match N {
            1 => writeln!(self.members, "    vec4 {name};"),
            3 | 4 => writeln!(self.members, "    mat{N} {name};"),
            _ => writeln!(self.members, "    vec4 {name}[{N}];"),
        };
    }

    fn record<const N: usize>(
        &mut self,
        ty: &'static str,
        name: Name,
        fields: [(&'static str, Vec4); N],
    ) {
        let definition =
            format!("struct {ty} {{ vec4 {}; }};\n", fields.map(|field| field.0).join(", "));
        if !self.structs.contains(&definition) {
            self.structs += &definition;
        }
        _ = writeln!(self.members, "    {ty} {};", spelled(name));
    }
}

/// The statements that load an object entry from `objects[entry]` on.
#[derive(Default)]
pub(super) struct Loads {
    pub text: String,
    pub len: usize,
}

impl Block for Loads {
    fn put<const N: usize>(&mut self, name: Name, _: [Vec4; N]) {
        let (ty, part) = match N {
            1 => ("vec4", ""),
            3 => ("mat3", ".xyz"),
            _ => ("mat4", ""),
        };
        let rows: [_; N] =
            std::array::from_fn(|row| format!("objects[entry + {}]{part}", self.len + row));
        _ = writeln!(self.text, "    {ty} {} = {ty}({});", spelled(name), rows.join(", "));
        self.len += N;
    }
}
