//! The preprocessor.
//!
//! `glsl-lang-pp` cannot serve: it expands a macro whole, with no bound on the result, and it does
//! not expand arguments first, so that `MAX(MAX(a, b), c)` keeps its inner call.

mod condition;
mod macros;

use crate::log::{Checked, Error, Place, bail, ensure};
use crate::target::Dialect;
use crate::token::{Token, tokenize};
use macros::Macros;
use std::fmt::Write;

/// The extensions of the language that shaders can ask for.
pub const EXTENSIONS: [&str; 3] =
    ["GL_ARB_draw_buffers", "GL_ARB_shader_texture_lod", "GL_ARB_texture_rectangle"];

#[derive(Default)]
pub(crate) struct Preprocessed {
    pub tokens: Vec<Token>,
    pub dialect: Dialect,
    /// Whether the shader says `#pragma STDGL invariant(all)`.
    pub all_invariant: bool,
    pub warnings: String,
}

/// An open `#if`.
struct Group {
    live: bool,
    /// Whether no later branch can be live.
    settled: bool,
    in_else: bool,
}

#[derive(Default)]
struct Preprocessor {
    out: Preprocessed,
    macros: Macros,
    groups: Vec<Group>,
    /// Text that is yet to be expanded. It waits, since a macro's arguments may span an `#if`.
    waiting: Vec<Token>,
    /// How many braces the text has open.
    braces: usize,
    place: Place,
    /// What `#line` adds to the true line number.
    line_shift: u32,
    string: u32,
}

pub(crate) fn preprocess(source: &str) -> Result<Preprocessed, Error> {
    let mut tokens = tokenize(source)?;
    let mut preprocessor = Preprocessor::default();
    match preprocessor.run(&mut tokens) {
        Ok(()) => Ok(preprocessor.out),
        Err(message) => Err(preprocessor.place.error(message)),
    }
}

impl Preprocessor {
    fn run(&mut self, tokens: &mut [Token]) -> Checked {
        self.macros.predefine("__VERSION__", self.out.dialect.version);
        EXTENSIONS.iter().for_each(|name| self.macros.predefine(name, 1));
        for (index, line) in tokens.chunk_by_mut(|_, next| !next.leads).enumerate() {
            for Token { place, .. } in &mut *line {
                (place.string, place.line) =
                    (self.string, place.line.wrapping_add(self.line_shift));
            }
            self.place = line[0].place;
            match &*line {
                [hash] if hash.is("#") => {}
                [hash, name, rest @ ..] if hash.is("#") => {
                    let was_conditional = self.conditional(&name.text, rest)?;
                    if !was_conditional && self.is_live() {
                        self.directive(&name.text, rest, index == 0)?;
                    }
                }
                _ if self.is_live() => {
                    let count = |brace| line.iter().filter(|token| token.is(brace)).count();
                    self.braces = (self.braces + count("{")).saturating_sub(count("}"));
                    self.waiting.extend_from_slice(line);
                }
                _ => {}
            }
        }
        ensure!(self.groups.is_empty(), "an `#if` has no `#endif`");
        self.expand_waiting()
    }

    fn is_live(&self) -> bool {
        self.groups.last().is_none_or(|group| group.live)
    }

    fn expand_waiting(&mut self) -> Checked {
        let expanded = self.macros.expand(std::mem::take(&mut self.waiting), false);
        self.out.tokens.extend(expanded.inspect_err(|_| self.place = self.macros.place)?);
        Ok(())
    }

    /// Follows the directive `name` if it is one of `#if` and its kin, and tells whether it was.
    fn conditional(&mut self, name: &str, rest: &[Token]) -> Checked<bool> {
        match name {
            "if" | "ifdef" | "ifndef" => {
                let skipped = !self.is_live();
                let live = !skipped && self.holds(name, rest)?;
                self.groups.push(Group { live, settled: live || skipped, in_else: false });
            }
            "elif" | "else" | "endif" => {
                let Some(group) = self.groups.pop() else { bail!("`#{name}` has no `#if`") };
                if name != "endif" {
                    ensure!(!group.in_else, "`#{name}` follows `#else`");
                    let in_else = name == "else";
                    let live = !group.settled && (in_else || self.holds(name, rest)?);
                    self.groups.push(Group { live, settled: group.settled || live, in_else });
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn holds(&mut self, directive: &str, rest: &[Token]) -> Checked<bool> {
        match (directive, rest) {
            ("if" | "elif", _) => condition::holds(self.macros.expand(rest.to_vec(), true)?),
            (_, [name, ..]) if name.is_name() => {
                Ok(self.macros.is_defined(&name.text) == (directive == "ifdef"))
            }
            _ => bail!("`#{directive}` needs a name"),
        }
    }

    fn directive(&mut self, name: &str, rest: &[Token], is_first: bool) -> Checked {
        let words: Vec<_> = rest.iter().map(|token| token.text.as_str()).collect();
        match (name, &words[..]) {
            ("define", _) => self.expand_waiting().and_then(|()| self.macros.define(rest))?,
            ("undef", _) => self.expand_waiting().and_then(|()| self.macros.undefine(rest))?,
            ("error", _) => bail!("#error {}", words.join(" ")),
            ("pragma", ["STDGL", "invariant", "(", "all", ")"]) => self.out.all_invariant = true,
            ("pragma", [which @ ("debug" | "optimize"), "(", "on" | "off", ")"]) => {
                ensure!(self.braces == 0, "`#pragma {which}` belongs outside functions");
            }
            ("pragma", _) => {}
            ("version", _) if !is_first => bail!("`#version` must come first"),
            ("version", [number @ ("110" | "120")]) => {
                self.out.dialect.version = if *number == "110" { 110 } else { 120 };
                self.macros.predefine("__VERSION__", self.out.dialect.version);
            }
            ("version", _) => bail!("GLSL {} is not supported, only 110 and 120", words.join(" ")),
            ("extension", [name, ":", behavior]) => self.extension(name, behavior)?,
            ("extension", _) => bail!("`#extension` needs a name, a colon and a behaviour"),
            ("line", _) => self.line(rest)?,
            _ => bail!("`#{name}` is not a directive"),
        }
        Ok(())
    }

    fn extension(&mut self, name: &str, behavior: &str) -> Checked {
        let known = ["require", "enable", "warn", "disable"].contains(&behavior);
        ensure!(known, "`{behavior}` is not a behaviour of an extension");
        let (dialect, on) = (&mut self.out.dialect, behavior != "disable");
        match (name, behavior) {
            ("all", "require" | "enable") => bail!("cannot {behavior} all extensions"),
            ("all", _) => (dialect.rectangles, dialect.texture_lod) = (on, on),
            ("GL_ARB_texture_rectangle", _) => dialect.rectangles = on,
            ("GL_ARB_shader_texture_lod", _) => dialect.texture_lod = on,
            _ if EXTENSIONS.contains(&name) => {}
            (_, "require") => bail!("the extension `{name}` is not supported"),
            _ => {
                let (log, place) = (&mut self.out.warnings, self.place);
                _ = writeln!(log, "{place}: warning: the extension `{name}` is not supported");
            }
        }
        Ok(())
    }

    fn line(&mut self, rest: &[Token]) -> Checked {
        let tokens = self.macros.expand(rest.to_vec(), false)?;
        let numbers: Option<Vec<_>> = tokens.iter().map(Token::integer).collect();
        let (line, string) = match numbers.as_deref() {
            Some(&[line]) => (line, self.string),
            Some(&[line, string]) => (line, string),
            _ => bail!("`#line` needs one or two integers"),
        };
        // Before GLSL 3.30 the number is that of the directive's own line.
        self.line_shift = self.line_shift.wrapping_add(line).wrapping_sub(self.place.line);
        self.string = string;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(source: &str) -> String {
        let tokens = preprocess(source).unwrap().tokens;
        tokens.iter().map(|token| token.text.as_str()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn macros_expand_as_in_c() {
        assert_eq!(text("#define M(a, b) [a b]\nM(M(1, 2), (3, 4))"), "[ [ 1 2 ] ( 3 , 4 ) ]");
        assert_eq!(text("#define A B A\n#define B A\nA"), "A A");
        assert_eq!(text("#define F(x) x\n#define G F\nG\n(1) F"), "1 F");
        assert_eq!(text("#define J(a, b) a##b\n#define N 1\nJ(x, N) J(, y) J(1, .5)"), "xN y 1.5");
        assert_eq!(text("#define F (x)\nF\n#undef F\nF"), "( x ) F");
    }

    #[test]
    fn one_branch_is_taken() {
        let source =
            "#if 0\n#if $\n#else\na\n#endif\n#elif defined(X) || 7 % 4 == 3\nb\n#else\nc\n#endif";
        assert_eq!(text(source), "b");
    }

    #[test]
    fn the_line_directive_moves_places() {
        assert_eq!(text("#line 10 3\n__LINE__ __FILE__ __VERSION__"), "11 3 110");
    }
}
