//! What one C++ file includes and defines, without preprocessing it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use crate::tokens::{Token, closers, tokens};

/// Namespaces that are nested deeper than this go unnamed.
const MOST_DEPTH: usize = 8;

/// A source file or a header.
pub struct Unit<'a> {
    /// Within the submission.
    pub path: &'a Path,
    pub(super) text: &'a str,
    /// The name in each `#include`, with its place, which takes in its quotes or brackets.
    pub(super) includes: Vec<(&'a str, Range<usize>)>,
    /// The classes that it defines.
    pub classes: Vec<Class<'a>>,
    /// The members that it defines outside their classes, each after its class.
    pub implements: BTreeSet<(&'a str, &'a str)>,
    /// The functions and variables outside classes that it only declares, and those that it defines.
    pub(super) declares: BTreeSet<&'a str>,
    pub(super) defines: BTreeSet<&'a str>,
    /// Its words, but for those in comments and literals.
    pub words: BTreeSet<&'a str>,
    /// The bodies of its `main` functions, which never run here.
    pub(super) mains: Vec<Range<usize>>,
}

/// A class that is not inside another, or inside a function.
pub struct Class<'a> {
    /// Without its namespaces.
    pub name: &'a str,
    pub(super) namespaces: Vec<&'a str>,
    /// Without their namespaces.
    pub(super) parents: Vec<&'a str>,
    /// The names that its body declares.
    pub members: BTreeSet<&'a str>,
    pub(super) has_pure_virtual: bool,
    /// Where its name is, in bytes.
    pub(super) at: usize,
}

impl<'a> Unit<'a> {
    pub(super) fn read(path: &'a Path, text: &'a str) -> Self {
        let (includes, classes, implements, declares, defines, words, mains) = Default::default();
        let mut unit = Self { path, text, includes, classes, implements, declares, defines, words, mains };
        let tokens = unit.without_directives(tokens(text));
        let closers = closers(&tokens);
        // The namespaces that are open, each with the token that closes it.
        let mut namespaces: Vec<(&str, usize)> = Vec::new();
        let (mut start, mut index) = (0, 0);
        while let Some(token) = tokens.get(index) {
            while namespaces.pop_if(|(_, end)| *end < index).is_some() {}
            let (head, mut next) = (&tokens[start..index], index + 1);
            match token.text {
                "(" => next = closers[index] + 1,
                "{" if head.iter().take(2).any(|word| matches!(word.text, "namespace" | "extern")) => {
                    let names = head.iter().skip_while(|word| word.text != "namespace").skip(1);
                    namespaces
                        .extend(names.filter(|word| word.is_word()).map(|word| (word.text, closers[index])));
                }
                "{" => {
                    next = closers[index] + 1;
                    let names = namespaces.iter().take(MOST_DEPTH).map(|(name, _)| *name).collect();
                    unit.read_definition(head, &tokens[index..next], names);
                }
                ";" => unit.note_name(head, false),
                _ => {}
            }
            if matches!(token.text, "{" | "}" | ";") {
                start = next;
            }
            index = next;
        }
        unit
    }

    /// Whether it has a class, a member, a function or a variable of its own by this name.
    pub fn has_own(&self, name: &str) -> bool {
        self.defines.contains(name)
            || self.classes.iter().any(|class| class.name == name || class.members.contains(name))
    }

    /// Notes the includes, and the words of all else.
    fn without_directives(&mut self, mut tokens: Vec<Token<'a>>) -> Vec<Token<'a>> {
        let mut directive_end = 0;
        tokens.retain(|token| {
            if token.text == "#" && token.at >= directive_end {
                let rest = &self.text[token.at..];
                let mut ends = rest.match_indices('\n').map(|(at, _)| at);
                let line = &rest[..ends.find(|&at| !rest[..at].ends_with('\\')).unwrap_or(rest.len())];
                directive_end = token.at + line.len();
                self.includes.extend(included(line).map(|name| {
                    (&line[name.start + 1..name.end - 1], token.at + name.start..token.at + name.end)
                }));
            }
            if token.is_word() {
                self.words.insert(token.text);
            }
            token.at >= directive_end
        });
        tokens
    }

    fn read_definition(&mut self, head: &[Token<'a>], block: &[Token<'a>], namespaces: Vec<&'a str>) {
        let words: Vec<&str> = head.iter().map(|token| token.text).collect();
        match words[..] {
            ["class" | "struct", name, ref rest @ ..] if head[1].is_word() && !rest.contains(&"(") => {
                let (members, has_pure_virtual) = members(block);
                let parents =
                    rest.iter().copied().filter(|word| word.starts_with(char::is_alphabetic)).collect();
                self.classes.push(Class {
                    name,
                    namespaces,
                    parents,
                    members,
                    has_pure_virtual,
                    at: head[1].at,
                });
            }
            [_, "main", "(", ..] | ["main", "(", ..] => {
                if let [open, .., close] = block {
                    self.mains.push(open.end()..close.at);
                }
            }
            _ => self.note_name(head, true),
        }
    }

    /// Notes the name of a function or a variable.
    fn note_name(&mut self, head: &[Token<'a>], has_block: bool) {
        let end = head.iter().position(|token| matches!(token.text, "(" | "=" | "["));
        let words = head[..end.unwrap_or(head.len())].iter().map(|token| token.text);
        let is_destructor = words.clone().any(|text| text == "~");
        let is_prototype = !has_block && end.is_some_and(|end| head[end].text == "(");
        match words.filter(|text| *text != "~").collect::<Vec<_>>()[..] {
            ["enum", .., name] => _ = self.defines.insert(name),
            [] | ["using" | "typedef" | "class" | "struct", ..] => {}
            [.., class, ":", ":", name] => {
                _ = self.implements.insert((class, if is_destructor { "~" } else { name }))
            }
            [first, .., name] if first == "extern" || is_prototype => _ = self.declares.insert(name),
            [.., name] => _ = self.defines.insert(name),
        }
    }
}

/// The place of the name in an include directive, with its quotes or brackets.
fn included(line: &str) -> Option<Range<usize>> {
    let rest = line[1..].trim_start();
    let rest = rest.strip_prefix("include").or(rest.strip_prefix("import"))?.trim_start();
    let close = if rest.starts_with('<') { '>' } else { rest.starts_with('"').then_some('"')? };
    let start = line.len() - rest.len();
    Some(start..start + rest[1..].find(close)? + 2)
}

/// The names that a class's body declares, and whether any is pure virtual.
fn members<'a>(block: &[Token<'a>]) -> (BTreeSet<&'a str>, bool) {
    let (mut names, mut depth, mut has_pure_virtual) = (BTreeSet::new(), 0, false);
    for (index, pair) in block.windows(2).enumerate() {
        match pair[0].text {
            "{" | "(" => depth += 1,
            "}" | ")" => depth -= 1,
            "=" if depth == 1 && pair[1].text == "0" => {
                has_pure_virtual |= matches!(block[index - 1].text, ")" | "const");
            }
            name if depth == 1
                && pair[0].is_word()
                && matches!(pair[1].text, "(" | ";" | "=" | "[" | ",") =>
            {
                names.insert(name);
            }
            _ => {}
        }
    }
    (names, has_pure_virtual)
}
