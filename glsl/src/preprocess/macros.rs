//! Defining and expanding macros, by the rules of C.

use crate::limits::{DEPTH, TOKEN_BYTES, TOKENS};
use crate::log::{Checked, Place, bail, ensure};
use crate::token::{Token, token_len};
use lang_util::SmolStr;
use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

#[derive(Default)]
pub(super) struct Macros {
    defined: HashMap<SmolStr, Rc<Macro>>,
    /// The tokens yielded or moved so far.
    work: usize,
    /// Where the macro that was last met stands.
    pub place: Place,
}

#[derive(Default)]
struct Macro {
    /// The position of each parameter, if it takes arguments.
    parameters: Option<HashMap<SmolStr, usize>>,
    body: Vec<Token>,
    expanding: Cell<bool>,
}

/// What is left to scan, last first.
#[derive(Default)]
struct Input {
    tokens: Vec<Token>,
    /// The macros being expanded, each with the number of tokens that follow its text.
    open: Vec<(Rc<Macro>, usize)>,
}

impl Input {
    fn next(&mut self) -> Option<Token> {
        while let Some((ended, _)) = self.open.pop_if(|(_, after)| *after >= self.tokens.len()) {
            ended.expanding.set(false);
        }
        self.tokens.pop()
    }

    fn take(&mut self, text: &str) -> bool {
        self.tokens.last().is_some_and(|token| token.is(text)) && self.next().is_some()
    }
}

/// A long word counts as several tokens.
fn weight(token: &Token) -> usize {
    1 + token.text.len() / 64
}

fn changeable(line: &[Token]) -> Checked<&SmolStr> {
    let Some(Token { text, .. }) = line.first().filter(|name| name.is_name()) else {
        bail!("a macro needs a name")
    };
    let fixed = ["defined", "__LINE__", "__FILE__", "__VERSION__"].contains(&text.as_str());
    ensure!(!fixed && !text.starts_with("GL_"), "the macro name `{text}` is reserved");
    Ok(text)
}

impl Macros {
    pub fn predefine(&mut self, name: &str, value: u16) {
        let body = vec![Token::new(value.to_string(), Place::default())];
        self.defined.insert(name.into(), Rc::new(Macro { body, ..Macro::default() }));
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.defined.contains_key(name) || name == "__LINE__" || name == "__FILE__"
    }

    pub fn define(&mut self, line: &[Token]) -> Checked {
        let name = changeable(line)?;
        let (parameters, body) = match &line[1..] {
            [open, rest @ ..] if open.is("(") && !open.spaced => {
                let Some(end) = rest.iter().position(|token| token.is(")")) else {
                    bail!("the parameters of `{name}` never end")
                };
                let mut parameters = HashMap::new();
                for piece in rest[..end].split(|token| token.is(",")).filter(|_| end > 0) {
                    let position = parameters.len();
                    let is_new = matches!(piece, [one] if one.is_name())
                        && parameters.insert(piece[0].text.clone(), position).is_none();
                    ensure!(is_new, "the parameters of `{name}` must be distinct names");
                }
                (Some(parameters), &rest[end + 1..])
            }
            body => (None, body),
        };
        let dangles = [body.first(), body.last()].into_iter().flatten().any(|end| end.is("##"));
        ensure!(!dangles, "`##` needs a token on each side");
        ensure!(
            parameters.is_none() || !body.iter().any(|token| token.is("#")),
            "GLSL has no strings for `#` to make"
        );
        let same = |old: &Rc<Macro>| {
            let texts = old.body.iter().map(|token| &token.text);
            old.parameters == parameters && texts.eq(body.iter().map(|token| &token.text))
        };
        ensure!(self.defined.get(name).is_none_or(same), "the macro `{name}` is redefined");
        let new = Macro { parameters, body: body.to_vec(), ..Macro::default() };
        self.defined.insert(name.clone(), Rc::new(new));
        Ok(())
    }

    pub fn undefine(&mut self, line: &[Token]) -> Checked {
        self.defined.remove(changeable(line)?);
        Ok(())
    }

    /// `tokens` with every macro replaced, and `in_condition` every `defined` too.
    pub fn expand(&mut self, tokens: Vec<Token>, in_condition: bool) -> Checked<Vec<Token>> {
        self.expand_within(tokens, in_condition, 0)
    }

    fn expand_within(
        &mut self,
        mut tokens: Vec<Token>,
        in_condition: bool,
        depth: usize,
    ) -> Checked<Vec<Token>> {
        ensure!(depth <= DEPTH, "macro calls nest more than {DEPTH} deep");
        tokens.reverse();
        let (mut input, mut out) = (Input { tokens, open: Vec::new() }, Vec::new());
        while let Some(mut token) = input.next() {
            let number = match token.text.as_str() {
                "__LINE__" => Some(token.place.line),
                "__FILE__" => Some(token.place.string),
                "defined" if in_condition => Some(self.test_defined(&mut input)?.into()),
                _ => None,
            };
            let found = self.defined.get(&token.text).cloned();
            token.spent |= found.as_ref().is_some_and(|found| found.expanding.get());
            match found
                .filter(|found| !token.spent && (found.parameters.is_none() || input.take("(")))
            {
                Some(found) => {
                    self.place = token.place;
                    let arguments = self.arguments(&token.text, &found, &mut input)?;
                    let text = self.substitute(&found, &arguments, in_condition, depth)?;
                    found.expanding.set(true);
                    input.open.push((found, input.tokens.len()));
                    let placed = |each| Token { place: token.place, ..each };
                    input.tokens.extend(text.into_iter().rev().map(placed));
                }
                None => out.push(match number {
                    Some(number) => Token::new(number.to_string(), token.place),
                    None => token,
                }),
            }
        }
        Ok(out)
    }

    fn test_defined(&self, input: &mut Input) -> Checked<bool> {
        let bracketed = input.take("(");
        match input.next() {
            Some(name) if name.is_name() && (!bracketed || input.take(")")) => {
                Ok(self.is_defined(&name.text))
            }
            _ => bail!("`defined` needs a name"),
        }
    }

    fn spend(&mut self, tokens: usize) -> Checked {
        self.work += tokens;
        ensure!(self.work <= TOKENS, "the macros expand to more than {TOKENS} tokens");
        Ok(())
    }

    /// Takes the arguments of a call whose opening bracket is gone.
    fn arguments(&mut self, name: &str, of: &Macro, input: &mut Input) -> Checked<Vec<Vec<Token>>> {
        let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 0);
        let Some(parameters) = &of.parameters else { return Ok(arguments) };
        loop {
            let Some(token) = input.next() else { bail!("the call of `{name}` never ends") };
            self.spend(weight(&token))?;
            match (token.text.as_str(), depth) {
                (")", 0) => break,
                (",", 0) => arguments.push(std::mem::take(&mut argument)),
                _ => {
                    depth += i32::from(token.is("(")) - i32::from(token.is(")"));
                    argument.push(token);
                }
            }
        }
        if !(argument.is_empty() && arguments.is_empty() && parameters.is_empty()) {
            arguments.push(argument);
        }
        let (wanted, given) = (parameters.len(), arguments.len());
        ensure!(wanted == given, "the macro `{name}` takes {wanted} arguments, not {given}");
        Ok(arguments)
    }

    fn substitute(
        &mut self,
        called: &Macro,
        arguments: &[Vec<Token>],
        in_condition: bool,
        depth: usize,
    ) -> Checked<Vec<Token>> {
        let (mut text, mut expanded) = (Vec::<Token>::new(), vec![None; arguments.len()]);
        // Where the operand of a `##` that comes next would start.
        let mut left = 0;
        let pastes = |at: usize| called.body.get(at).is_some_and(|token| token.is("##"));
        for (at, token) in called.body.iter().enumerate().filter(|(at, _)| !pastes(*at)) {
            let joins = pastes(at.wrapping_sub(1));
            let piece = match called.parameters.as_ref().and_then(|all| all.get(&token.text)) {
                None => std::slice::from_ref(token),
                Some(&index) if joins || pastes(at + 1) => &arguments[index],
                Some(&index) => match &mut expanded[index] {
                    Some(done) => done,
                    due => {
                        let argument = arguments[index].clone();
                        due.insert(self.expand_within(argument, in_condition, depth + 1)?)
                    }
                }
                .as_slice(),
            };
            self.spend(piece.iter().map(weight).sum::<usize>().max(1))?;
            left = if joins { left } else { text.len() };
            match (text[left..].last_mut(), piece) {
                (Some(last), [first, rest @ ..]) => {
                    let joined = format!("{}{}", last.text, first.text);
                    let is_token =
                        token_len(&joined) == joined.len() && joined.len() <= TOKEN_BYTES;
                    ensure!(is_token, "`##` makes `{joined}`, which is not a token");
                    self.spend(joined.len() / 16)?;
                    *last = Token::new(joined, last.place);
                    text.extend_from_slice(rest);
                }
                _ => text.extend_from_slice(piece),
            }
        }
        Ok(text)
    }
}
