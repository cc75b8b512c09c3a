//! Feeding tokens to `glsl-lang`'s grammar. A node's span counts tokens, not bytes.

mod nesting;
mod words;

use crate::log::{Checked, Error, Place, bail};
use crate::target::Dialect;
use crate::token::Token;
use glsl_lang::ast::{self, TranslationUnit};
use glsl_lang::parse::{HasParser, LangParser, ParseContext};
use glsl_lang_lexer::{HasLexerError, Token as Word};
use lalrpop_util::ParseError;
use lang_util::position::LexerPosition;
use lang_util::{FileId, TextSize};

pub(crate) struct Tree {
    pub unit: TranslationUnit,
    /// The place of each token.
    pub places: Vec<Place>,
}

pub(crate) fn parse(tokens: Vec<Token>, dialect: Dialect) -> Result<Tree, Error> {
    let tokens = split_invariant_lists(tokens);
    nesting::check(&tokens)?;
    let words = Words(words::classify(&tokens, dialect)?.into_iter().enumerate());
    let parser = <TranslationUnit as HasParser>::Parser::new();
    match LangParser::parse(&parser, ParseContext::default(), &mut { words }) {
        Ok(unit) => Ok(Tree { unit, places: tokens.iter().map(|token| token.place).collect() }),
        Err(ParseError::UnrecognizedToken { token, .. } | ParseError::ExtraToken { token }) => {
            let Token { place, text, .. } = &tokens[usize::from(token.0.offset)];
            Err(place.error(format!("syntax error at `{text}`")))
        }
        Err(_) => {
            let end = tokens.last().map(|last| last.place).unwrap_or_default();
            Err(end.error("syntax error at the end of the shader"))
        }
    }
}

/// The grammar has one entry point, so this parses `int x = (…);`.
pub(crate) fn parse_expression(tokens: Vec<Token>) -> Checked<ast::Expr> {
    let frame =
        |texts: &'static str| texts.split(' ').map(|text| Token::new(text, Place::default()));
    let framed = frame("int x = (").chain(tokens).chain(frame(") ;")).collect();
    let tree = parse(framed, Dialect::default()).map_err(|error| error.message)?;
    if let Ok([only]) = <[_; 1]>::try_from(tree.unit.0)
        && let ast::ExternalDeclarationData::Declaration(declaration) = only.content
        && let ast::DeclarationData::InitDeclaratorList(list) = declaration.content
        && let Some(initializer) = list.content.head.content.initializer
        && let ast::InitializerData::Simple(expr) = initializer.content
    {
        return Ok(*expr);
    }
    bail!("syntax error in the condition")
}

/// The grammar lacks `invariant a, b;`, so that becomes `invariant a; invariant b;`.
fn split_invariant_lists(tokens: Vec<Token>) -> Vec<Token> {
    let mut out = Vec::<Token>::with_capacity(tokens.len());
    for token in tokens {
        match &out[..] {
            [.., keyword, _] if keyword.is("invariant") && token.is(",") => {
                out.extend([";", "invariant"].map(|text| Token::new(text, token.place)));
            }
            _ => out.push(token),
        }
    }
    out
}

struct Words(std::iter::Enumerate<std::vec::IntoIter<Word>>);

impl Iterator for Words {
    type Item = Result<(LexerPosition, Word, LexerPosition), NoError>;

    fn next(&mut self) -> Option<Self::Item> {
        let position = |index: usize| LexerPosition::new(FileId::new(0), (index as u32).into());
        self.0.next().map(|(index, word)| Ok((position(index), word, position(index + 1))))
    }
}

impl HasLexerError for Words {
    type Error = NoError;
}

/// The words are all made before the parser starts.
#[derive(Debug, thiserror::Error)]
enum NoError {}

impl lang_util::error::LexicalError for NoError {
    fn location(&self) -> (LexerPosition, TextSize) {
        match *self {}
    }
}
