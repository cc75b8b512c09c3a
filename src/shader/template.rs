//! The small template language of `shaders/`.
//!
//! `#if name`, `#if !name`, `#else` and `#endif` keep or drop lines; `#for name` to `#endfor`
//! repeats them; `$name` stands for text; lines that start with `//!` are dropped. It is resolved
//! here, not by the driver, so that the shader a user prints holds only what runs.

/// The names that a template can use. A later one hides an earlier one.
#[derive(Default)]
pub(super) struct Scope(Vec<(&'static str, Value)>);

enum Value {
    Flag(bool),
    Text(String),
    List(Vec<Scope>),
}

impl Scope {
    pub fn flag(&mut self, name: &'static str, on: bool) -> &mut Self {
        self.0.push((name, Value::Flag(on)));
        self
    }

    pub fn text(&mut self, name: &'static str, text: impl ToString) -> &mut Self {
        self.0.push((name, Value::Text(text.to_string())));
        self
    }

    /// A list to repeat over, whose `items` each `fill` a scope. As a flag it is true if not empty.
    pub fn list<T>(
        &mut self,
        name: &'static str,
        items: impl IntoIterator<Item = T>,
        fill: impl Fn(&mut Self, T),
    ) -> &mut Self {
        let scope_of = |item| {
            let mut scope = Self::default();
            fill(&mut scope, item);
            scope
        };
        self.0.push((name, Value::List(items.into_iter().map(scope_of).collect())));
        self
    }

    /// Appends `template`, resolved, to `out`.
    pub fn render(&self, template: &str, out: &mut String) {
        let lines: Vec<_> = template.lines().filter(|line| !line.starts_with("//!")).collect();
        render(&lines, &mut vec![self], out);
    }
}

fn find<'a>(scopes: &[&'a Scope], name: &str) -> Option<&'a Value> {
    let mut entries = scopes.iter().rev().flat_map(|scope| scope.0.iter().rev());
    let found = entries.find(|(known, _)| *known == name).map(|(_, value)| value);
    debug_assert!(found.is_some(), "a shader template uses the unknown name {name}");
    found
}

fn render(mut lines: &[&str], scopes: &mut Vec<&Scope>, out: &mut String) {
    while let Some(line) = lines.split_off_first() {
        match line.trim_start().split_once(' ') {
            Some(("#if", condition)) => {
                let (then, otherwise) = take_body(&mut lines);
                let holds = match find(scopes, condition.trim_start_matches('!')) {
                    Some(Value::Flag(on)) => *on,
                    Some(Value::Text(text)) => !text.is_empty(),
                    Some(Value::List(items)) => !items.is_empty(),
                    None => false,
                };
                render(
                    if holds != condition.starts_with('!') { then } else { otherwise },
                    scopes,
                    out,
                );
            }
            Some(("#for", name)) => {
                let (body, _) = take_body(&mut lines);
                let Some(Value::List(items)) = find(scopes, name) else { continue };
                for item in items {
                    scopes.push(item);
                    render(body, scopes, out);
                    scopes.pop();
                }
            }
            _ if line.is_empty() && out.ends_with("\n\n") => {}
            _ => substitute(line, scopes, out),
        }
    }
}

/// Takes the lines up to the end of the construct that has just opened, split at its `#else`.
fn take_body<'a, 'b>(lines: &mut &'a [&'b str]) -> (&'a [&'b str], &'a [&'b str]) {
    let (all, mut depth, mut middle) = (*lines, 0, None);
    for (at, line) in all.iter().enumerate() {
        match line.split_whitespace().next() {
            Some("#if" | "#for") => depth += 1,
            Some("#else") if depth == 0 => middle = Some(at),
            Some("#endif" | "#endfor") if depth > 0 => depth -= 1,
            Some("#endif" | "#endfor") => {
                *lines = &all[at + 1..];
                return middle.map_or((&all[..at], &[]), |mid| (&all[..mid], &all[mid + 1..at]));
            }
            _ => {}
        }
    }
    (std::mem::take(lines), &[])
}

fn substitute(line: &str, scopes: &[&Scope], out: &mut String) {
    let mut pieces = line.split('$');
    out.extend(pieces.next());
    for piece in pieces {
        let end = piece.find(|c: char| !c.is_ascii_lowercase() && c != '_').unwrap_or(piece.len());
        if let Some(Value::Text(text)) = find(scopes, &piece[..end]) {
            out.push_str(text);
        }
        out.push_str(&piece[end..]);
    }
    out.push('\n');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inner_names_hide_outer_ones() {
        let (mut scope, mut out) = (Scope::default(), String::new());
        scope.text("name", "outer").list("items", [true, false], |item, on| {
            item.flag("on", on).text("name", "inner");
        });
        scope.render(
            "//! note\n#for items\n#if !on\n$name.x\n#else\nyes\n#endif\n#endfor\n$name",
            &mut out,
        );
        assert_eq!(out, "yes\ninner.x\nouter\n");
    }
}
