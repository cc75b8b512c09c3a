//! Turning the preprocessor's tokens into the grammar's.

use crate::log::{Checked, Error, bail, ensure};
use crate::target::Dialect;
use crate::token::Token;
use crate::types::Type;
use glsl_lang_lexer::Token as Word;
use std::collections::HashSet;

const RESERVED: &str = "asm class union enum typedef template this packed goto switch default \
    inline noinline volatile public static extern external interface long short double half fixed \
    unsigned input output hvec2 hvec3 hvec4 dvec2 dvec3 dvec4 fvec2 fvec3 fvec4 sampler2DRect \
    sampler3DRect sampler2DRectShadow sizeof cast namespace using";
const RESERVED_SINCE_120: [&str; 4] = ["lowp", "mediump", "highp", "precision"];

/// Built-in types go in as type names too, which spares a table of the grammar's own.
pub(super) fn classify(tokens: &[Token], dialect: Dialect) -> Result<Vec<Word>, Error> {
    let reserved: HashSet<_> = RESERVED.split(' ').collect();
    let word = |token: &Token| {
        let text = token.text.as_str();
        Ok(match fixed(text, dialect) {
            Some(word) => word,
            None if token.is_number() => number(token)?,
            None if !token.is_name() => bail!("unexpected character `{}`", text.escape_debug()),
            None if Type::named(text, dialect).is_some() => Word::TypeName(token.text.clone()),
            None => {
                let newly = dialect.is_120() && RESERVED_SINCE_120.contains(&text);
                ensure!(!newly && !reserved.contains(text), "`{text}` is a reserved word");
                Word::Identifier(token.text.clone())
            }
        })
    };
    let placed = |token: &Token| word(token).map_err(|message| token.place.error(message));
    let mut words = tokens.iter().map(placed).collect::<Result<Vec<_>, _>>()?;
    // The grammar lets a list begin with a comma.
    match words.windows(2).position(|pair| matches!(pair, [Word::LeftParen, Word::Comma])) {
        Some(at) => return Err(tokens[at + 1].place.error("syntax error at `,`")),
        None => mark_structures(&mut words),
    }
    Ok(words)
}

/// Marks the names that stand where only a type can. Going by position, not by what has been
/// declared, lets a variable hide a structure. `Name(…)` stays a call, for the checker to resolve.
fn mark_structures(words: &mut [Word]) {
    let mut in_parameters = false;
    for at in 0..words.len() {
        let (before, [word, after @ ..]) = words.split_at_mut(at) else { break };
        let names_function = matches!(
            before,
            [.., Word::TypeName(_) | Word::Void | Word::RightBracket, Word::Identifier(_)]
        );
        match word {
            Word::LeftParen => in_parameters = names_function,
            Word::RightParen | Word::Semicolon => in_parameters = false,
            Word::Identifier(name) => {
                let is_type = match before.last() {
                    Some(Word::TypeName(_) | Word::Void | Word::Dot | Word::Struct) => false,
                    Some(Word::LeftParen | Word::Comma | Word::Const) if in_parameters => true,
                    Some(Word::In | Word::Out | Word::InOut) => true,
                    _ => match after {
                        [Word::Identifier(_), ..] => true,
                        [Word::LeftBracket, ..] => matches!(
                            after_brackets(after),
                            Some(Word::Identifier(_) | Word::LeftParen)
                        ),
                        _ => false,
                    },
                };
                if is_type {
                    *word = Word::TypeName(name.clone());
                }
            }
            _ => {}
        }
    }
}

fn after_brackets(words: &[Word]) -> Option<&Word> {
    let mut depth = 0;
    let end = words.iter().position(|word| {
        depth += i32::from(matches!(word, Word::LeftBracket));
        depth -= i32::from(matches!(word, Word::RightBracket));
        depth == 0
    })?;
    words.get(end + 1)
}

fn number(token: &Token) -> Checked<Word> {
    if let Some(integer) = token.integer() {
        return Ok(Word::IntConstant(integer.cast_signed()));
    }
    // The suffix came with 1.20, but drivers take it in 1.10, and programs rely on that.
    let digits = token.text.strip_suffix(['f', 'F']).unwrap_or(&token.text);
    match digits.parse() {
        Ok(float) if digits.contains(['.', 'e', 'E']) => Ok(Word::FloatConstant(float)),
        _ => bail!("`{}` is not a valid number", token.text),
    }
}

/// The word of a keyword or an operator.
fn fixed(text: &str, dialect: Dialect) -> Option<Word> {
    use Word::*;
    Some(match text {
        "attribute" => Attribute,
        "break" => Break,
        "centroid" if dialect.is_120() => Centroid,
        "const" => Const,
        "continue" => Continue,
        "discard" => Discard,
        "do" => Do,
        "else" => Else,
        "false" => BoolConstant(false),
        "for" => For,
        "if" => If,
        "in" => In,
        "inout" => InOut,
        "invariant" if dialect.is_120() => Invariant,
        "out" => Out,
        "return" => Return,
        "struct" => Struct,
        "true" => BoolConstant(true),
        "uniform" => Uniform,
        "varying" => Varying,
        "void" => Void,
        "while" => While,
        "(" => LeftParen,
        ")" => RightParen,
        "[" => LeftBracket,
        "]" => RightBracket,
        "{" => LeftBrace,
        "}" => RightBrace,
        "." => Dot,
        "," => Comma,
        ":" => Colon,
        ";" => Semicolon,
        "?" => Question,
        "+" => Plus,
        "-" => Dash,
        "*" => Star,
        "/" => Slash,
        "%" => Percent,
        "!" => Bang,
        "~" => Tilde,
        "&" => Ampersand,
        "^" => Caret,
        "|" => VerticalBar,
        "<" => LeftAngle,
        ">" => RightAngle,
        "=" => Equal,
        "++" => IncOp,
        "--" => DecOp,
        "<<" => LeftOp,
        ">>" => RightOp,
        "<=" => LeOp,
        ">=" => GeOp,
        "==" => EqOp,
        "!=" => NeOp,
        "&&" => AndOp,
        "^^" => XorOp,
        "||" => OrOp,
        "+=" => AddAssign,
        "-=" => SubAssign,
        "*=" => MulAssign,
        "/=" => DivAssign,
        "%=" => ModAssign,
        "<<=" => LeftAssign,
        ">>=" => RightAssign,
        "&=" => AndAssign,
        "^=" => XorAssign,
        "|=" => OrAssign,
        _ => return None,
    })
}
