//! Cutting text into the preprocessor's tokens.

use crate::limits::{TOKEN_BYTES, TOKENS};
use crate::log::{Error, Place};
use lang_util::SmolStr;

#[derive(Clone, Debug, Default)]
pub(crate) struct Token {
    pub text: SmolStr,
    pub place: Place,
    /// Whether it is the first of a line, not counting line ends within comments.
    pub leads: bool,
    /// Whether white space comes before it.
    pub spaced: bool,
    /// Whether it was met within the macro that it names, and so is never replaced.
    pub spent: bool,
}

impl Token {
    pub fn new(text: impl Into<SmolStr>, place: Place) -> Self {
        Self { text: text.into(), place, ..Self::default() }
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_name(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
    }

    pub fn is_number(&self) -> bool {
        starts_number(&self.text)
    }

    /// Its value, if it is a decimal, octal or hexadecimal integer of 32 bits.
    pub fn integer(&self) -> Option<u32> {
        let (digits, radix) = match self.text.as_bytes() {
            [b'0', b'x' | b'X', ..] => (&self.text[2..], 16),
            [b'0', ..] => (&self.text[..], 8),
            _ => (&self.text[..], 10),
        };
        u32::from_str_radix(digits, radix).ok()
    }
}

const LONG_OPERATORS: [&str; 22] = [
    "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^", "++", "--", "+=", "-=",
    "*=", "/=", "%=", "&=", "|=", "^=", "##",
];

fn starts_number(text: &str) -> bool {
    text.strip_prefix('.').unwrap_or(text).starts_with(|first: char| first.is_ascii_digit())
}

/// The length of the token that `text` starts with.
pub(crate) fn token_len(text: &str) -> usize {
    let bytes = text.as_bytes();
    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let run = |goes_on: &dyn Fn(usize) -> bool| {
        (1..bytes.len()).find(|&at| !goes_on(at)).unwrap_or(bytes.len())
    };
    if starts_number(text) {
        let decimal = !matches!(bytes, [b'0', b'x' | b'X', ..]);
        run(&|at| match bytes[at] {
            b'+' | b'-' => decimal && matches!(bytes[at - 1], b'e' | b'E'),
            byte => in_word(byte) || byte == b'.',
        })
    } else if bytes.first().copied().is_some_and(in_word) {
        run(&|at| in_word(bytes[at]))
    } else {
        let long = LONG_OPERATORS.iter().find(|operator| text.starts_with(**operator));
        long.map_or_else(|| text.chars().next().map_or(0, char::len_utf8), |long| long.len())
    }
}

/// `source` with `\n` for every line end, and with continued lines joined. The line ends taken
/// out follow the joined line, so that later lines keep their numbers.
fn splice(source: &str) -> String {
    let source = source.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    let (mut text, mut owed) = (String::with_capacity(source.len() + 1), 0);
    for line in source.split('\n') {
        owed += 1;
        match line.strip_suffix('\\') {
            Some(continued) => text.push_str(continued),
            None => {
                text.push_str(line);
                text.extend(std::iter::repeat_n('\n', std::mem::take(&mut owed)));
            }
        }
    }
    text
}

/// The tokens of `source`. A stray character is one too: it is wrong only if it is ever parsed.
pub(crate) fn tokenize(source: &str) -> Result<Vec<Token>, Error> {
    let text = splice(source);
    let (mut rest, mut tokens) = (text.as_str(), Vec::new());
    let (mut place, mut leads, mut spaced) = (Place { string: 0, line: 1, column: 1 }, true, false);
    while !rest.is_empty() {
        let blank = match rest.as_bytes() {
            [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => {
                4 + rest[2..].find("*/").ok_or_else(|| place.error("the comment never ends"))?
            }
            [b' ' | b'\t' | b'\n' | b'\x0B' | b'\x0C', ..] => 1,
            _ => 0,
        };
        let (taken, after) = rest.split_at(if blank > 0 { blank } else { token_len(rest) });
        if blank > 0 {
            (leads, spaced) = (leads || taken == "\n", true);
        } else if taken.len() > TOKEN_BYTES {
            return Err(place.error(format!("a word is longer than {TOKEN_BYTES} bytes")));
        } else if tokens.len() == TOKENS {
            return Err(place.error(format!("the shader has more than {TOKENS} tokens")));
        } else {
            tokens.push(Token { leads, spaced, ..Token::new(taken, place) });
            (leads, spaced) = (false, false);
        }
        for byte in taken.bytes() {
            place.line += u32::from(byte == b'\n');
            place.column = if byte == b'\n' { 1 } else { place.column + 1 };
        }
        rest = after;
    }
    Ok(tokens)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(source: &str) -> Vec<String> {
        let tokens = tokenize(source).unwrap();
        tokens.iter().map(|token| format!("{}@{}", token.text, token.place.line)).collect()
    }

    #[test]
    fn a_sign_belongs_to_a_number_only_after_a_decimal_exponent() {
        assert_eq!(cut("1e+2 0xe+2 .5.x"), ["1e+2@1", "0xe@1", "+@1", "2@1", ".5.x@1"]);
    }

    #[test]
    fn lines_are_counted_through_comments_continuations_and_any_line_end() {
        assert_eq!(
            cut("\u{FEFF}a\\\r\nb /** é\r**/ c\nd // e\\\nf\ng"),
            ["ab@1", "c@3", "d@4", "g@6"]
        );
    }
}
