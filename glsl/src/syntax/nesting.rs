//! A bound on the height of the syntax tree, found before there is one: even dropping it recurses.

use crate::limits::NESTING;
use crate::log::Error;
use crate::token::Token;

/// What a bracket or a control statement counts as: it takes more stack than an operator.
const HEAVY: usize = 4;

/// What lies within one pair of brackets, as a row of statements or arguments.
#[derive(Default)]
struct Level {
    /// Whether its commas part arguments or declarators, which lie side by side in the tree.
    is_list: bool,
    /// The operators of the present item, not counting those within its terms.
    operators: usize,
    /// Those of the present term, and the most in any term of the item.
    factors: (usize, usize),
    /// The height of the present item's tallest bracket.
    inner: usize,
    /// The height of the tallest item so far.
    height: usize,
}

pub(super) fn check(tokens: &[Token]) -> Result<(), Error> {
    let (mut level, mut outer) = (Level { is_list: true, ..Level::default() }, Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        let text_at = |at: usize| tokens.get(at).map_or("", |token| token.text.as_str());
        let ends_item = match token.text.as_str() {
            opening @ ("(" | "[" | "{") => {
                level.factors.0 += 1;
                let called = tokens.get(at.wrapping_sub(1)).is_some_and(|before| {
                    let keywords = ["if", "else", "for", "while", "do", "return"];
                    before.is("]") || before.is_name() && !keywords.contains(&before.text.as_str())
                });
                let inner = Level { is_list: opening == "(" && called, ..Level::default() };
                outer.push(std::mem::replace(&mut level, inner));
                false
            }
            closing @ (")" | "]" | "}") => {
                let closed = std::mem::replace(&mut level, outer.pop().unwrap_or_default());
                level.inner = level.inner.max(closed.height + HEAVY - 1);
                closing == "}"
            }
            ";" => true,
            "," if level.is_list => true,
            "*" | "/" | "%" | "." | "+" | "-" | "++" | "--" | "!" | "~" if !is_sum(tokens, at) => {
                level.factors.0 += 1;
                false
            }
            "if" | "for" | "while" | "do" => {
                level.operators += HEAVY;
                false
            }
            _ if token.is_name() || token.is_number() => false,
            _ => {
                (level.operators, level.factors.0) = (level.operators + 1, 0);
                false
            }
        };
        level.factors.1 = level.factors.1.max(level.factors.0);
        level.height = level.height.max(level.operators + level.factors.1 + level.inner);
        if level.height.max(HEAVY * outer.len()) > NESTING {
            return Err(token.place.error("the code nests too deeply"));
        }
        if ends_item && !["else", "while"].contains(&text_at(at + 1)) {
            level = Level { is_list: level.is_list, height: level.height, ..Level::default() };
        }
    }
    Ok(())
}

/// Whether the token `at` adds or subtracts, and so ends a term.
fn is_sum(tokens: &[Token], at: usize) -> bool {
    let follows_operand = tokens.get(at.wrapping_sub(1)).is_some_and(|before| {
        before.is_name() || before.is_number() || before.is(")") || before.is("]")
    });
    follows_operand && (tokens[at].is("+") || tokens[at].is("-"))
}
