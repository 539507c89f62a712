//! The outline of a Python file: its classes, their methods, and what it imports and defines.

mod lines;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use self::lines::{Line, depth_after, is_letter, lines};

/// One file.
#[derive(Debug, Default)]
pub struct Module<'a> {
    /// Those that are in no function or other class.
    pub classes: Vec<Class<'a>>,
    /// The names that it defines or assigns to there.
    pub globals: BTreeSet<&'a str>,
    /// Every word of its import statements.
    pub imported: BTreeSet<&'a str>,
    /// Every word that follows a dot.
    pub attributes: BTreeSet<&'a str>,
}

/// A class.
#[derive(Debug)]
pub struct Class<'a> {
    /// Its name.
    pub name: &'a str,
    /// The names of its base classes, without their modules.
    pub parents: Vec<&'a str>,
    /// Its methods, and whatever else its body assigns to, which may be a method too.
    pub methods: Vec<Method<'a>>,
}

/// A method.
#[derive(Debug)]
pub struct Method<'a> {
    /// Its name.
    pub name: &'a str,
    /// The first token of each parameter: its name, or `*`.
    pub parameters: Vec<&'a str>,
    /// Its tokens. A string is one, with its quotes, and any other mark is one character.
    pub body: Vec<&'a str>,
}

/// A definition whose body is being read.
#[derive(Clone, Copy)]
enum Scope {
    Class,
    Method,
    Other,
}

impl<'a> Module<'a> {
    /// Reads any text, in time that is linear in its length.
    pub fn read(source: &'a str) -> Self {
        let mut module = Self::default();
        let mut open = Vec::<(usize, Scope)>::new();
        for Line { indent, tokens } in lines(source) {
            while open.pop_if(|(outer, _)| *outer >= indent).is_some() {}
            if let ["import" | "from", words @ ..] = &tokens[..] {
                module.imported.extend(words.iter().filter(|word| word.starts_with(is_letter)));
            }
            module.attributes.extend(tokens.windows(2).filter(|pair| pair[0] == ".").map(|pair| pair[1]));
            let opened = match open.last() {
                None => module.add_global(&tokens),
                Some((_, Scope::Class)) => module.add_member(&tokens),
                Some((_, Scope::Method)) => {
                    let method = module.classes.last_mut().and_then(|class| class.methods.last_mut());
                    method.into_iter().for_each(|method| method.body.extend(&tokens));
                    None
                }
                Some((_, Scope::Other)) => None,
            };
            open.extend(opened.map(|scope| (indent, scope)));
        }
        module
    }

    fn add_global(&mut self, tokens: &[&'a str]) -> Option<Scope> {
        self.globals.extend(bound_name(tokens));
        match tokens {
            ["class", name, rest @ ..] if name.starts_with(is_letter) => {
                let (bases, _) = bracketed(rest);
                let name_of = |base: &&[&'a str]| {
                    let path = base.split(|token| matches!(*token, "[" | "(")).next()?;
                    path.last().copied().filter(|_| !path.contains(&"="))
                };
                let parents = bases.iter().filter_map(name_of).collect();
                self.classes.push(Class { name, parents, methods: Vec::new() });
                Some(Scope::Class)
            }
            ["def", ..] | ["async", "def", ..] => Some(Scope::Other),
            _ => None,
        }
    }

    fn add_member(&mut self, tokens: &[&'a str]) -> Option<Scope> {
        let methods = &mut self.classes.last_mut()?.methods;
        match tokens {
            ["def", name, rest @ ..] => {
                let (parameters, body) = bracketed(rest);
                let parameters = parameters.iter().map(|parameter| parameter[0]).collect();
                methods.push(Method { name, parameters, body: body.to_vec() });
                Some(Scope::Method)
            }
            ["class", ..] | ["async", "def", ..] => Some(Scope::Other),
            _ => {
                methods.push(Method { name: bound_name(tokens)?, parameters: Vec::new(), body: Vec::new() });
                None
            }
        }
    }
}

impl<'a> Class<'a> {
    /// Its own method of this name. As in Python, the last one counts.
    pub fn method(&self, name: &str) -> Option<&Method<'a>> {
        self.methods.iter().rfind(|method| method.name == name)
    }
}

/// The name to which a statement gives a value, or the first of several.
fn bound_name<'a>(tokens: &[&'a str]) -> Option<&'a str> {
    match *tokens {
        [_, "=", "=", ..] | ["else" | "try" | "except" | "finally", ..] => None,
        ["def" | "class", name, ..] | ["async", "def", name, ..] | [name, "=" | ":" | ",", ..] => Some(name),
        _ => None,
    }
}

/// The items in the parentheses with which the tokens begin, none of them empty, and what follows.
fn bracketed<'a, 'b>(tokens: &'b [&'a str]) -> (Vec<&'b [&'a str]>, &'b [&'a str]) {
    let ["(", inside @ ..] = tokens else { return (Vec::new(), tokens) };
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 1);
    for (at, token) in inside.iter().enumerate() {
        depth = depth_after(depth, token);
        if depth == 0 || depth == 1 && *token == "," {
            items.extend(Some(&inside[start..at]).filter(|item| !item.is_empty()));
            start = at + 1;
        }
        if depth == 0 {
            return (items, &inside[start..]);
        }
    }
    // They were left open, so the last item ends at the colon.
    items.extend(inside[start..].split(|token| *token == ":").next().filter(|item| !item.is_empty()));
    (items, &[])
}
