//! The types that one Java file declares.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use crate::tokens::{Token, closers, tokens};

pub struct Unit<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    pub package: String,
    /// Each top-level type, followed by its static member classes.
    pub types: Vec<Type<'a>>,
    /// The words of its imports.
    pub imported: Vec<&'a str>,
    /// The bodies of its `main` methods, which never run here.
    pub mains: Vec<Range<usize>>,
}

pub struct Type<'a> {
    pub name: &'a str,
    /// The type that it is a member of.
    pub outer: Option<&'a str>,
    /// What it extends and implements, without packages.
    pub parents: Vec<&'a str>,
    pub is_concrete: bool,
    /// The number of parameters of each of its constructors.
    pub constructors: Vec<usize>,
    /// The words in it, but for those in `main`.
    pub words: BTreeSet<&'a str>,
    pub span: Range<usize>,
}

impl<'a> Unit<'a> {
    pub fn read(path: &'a Path, text: &'a str) -> Self {
        let tokens = tokens(text);
        let reader = Reader { closers: closers(&tokens), tokens };
        let (types, imported, mains) = Default::default();
        let mut unit = Self { path, text, package: String::new(), types, imported, mains };
        for member in reader.members(0..reader.tokens.len()) {
            let rest = reader.tokens[member.clone()].iter().skip(1).map(|token| token.text);
            match reader.tokens[member.start].text {
                "package" => unit.package = rest.take_while(|text| *text != ";").collect(),
                "import" => unit.imported.extend(rest),
                _ => reader.read_type(member, None, &mut unit),
            }
        }
        unit
    }
}

struct Reader<'a> {
    tokens: Vec<Token<'a>>,
    closers: Vec<usize>,
}

impl<'a> Reader<'a> {
    /// Splits a file or a class's body after each semicolon or block.
    fn members(&self, within: Range<usize>) -> Vec<Range<usize>> {
        let (mut members, mut start) = (Vec::new(), within.start);
        for index in self.outermost(within.clone()) {
            if matches!(self.tokens[index].text, ";" | "{") {
                let end = if self.tokens[index].text == "{" { self.closers[index] } else { index };
                members.push(start..within.end.min(end + 1));
                start = end + 1;
            }
        }
        members
    }

    /// The tokens that are in no brackets. An opening bracket stands for its whole group.
    fn outermost(&self, within: Range<usize>) -> impl Iterator<Item = usize> {
        let after = |&index: &usize| match self.tokens.get(index)?.text {
            "{" | "(" => Some(self.closers[index] + 1),
            _ => Some(index + 1),
        };
        std::iter::successors(Some(within.start), after).take_while(move |index| *index < within.end)
    }

    fn read_type(&self, member: Range<usize>, outer: Option<&'a str>, unit: &mut Unit<'a>) {
        let head: Vec<usize> = self.outermost(member.clone()).collect();
        let words: Vec<&str> = head.iter().map(|&index| self.tokens[index].text).collect();
        let is_keyword = |word: &&str| matches!(*word, "class" | "interface" | "enum" | "record");
        let (Some(keyword), Some(&"{")) = (words.iter().position(is_keyword), words.last()) else { return };
        let (modifiers, name) = (&words[..keyword], words[keyword + 1]);
        if !self.tokens[head[keyword + 1]].is_word() || outer.is_some() && !modifiers.contains(&"static") {
            return;
        }
        let index = unit.types.len();
        unit.types.push(Type {
            name,
            outer,
            parents: parents(&words[keyword + 2..]),
            is_concrete: words[keyword] == "class" && !modifiers.contains(&"abstract"),
            constructors: Vec::new(),
            words: BTreeSet::new(),
            span: self.tokens[member.start].at..self.tokens[member.end - 1].end(),
        });
        let body = head[head.len() - 1];
        self.note_words(member.start..body, &mut unit.types[index]);
        for member in self.members(body + 1..member.end) {
            match self.signature(member.clone()) {
                Some(("main", _)) if self.tokens[member.end - 1].text == "}" => {
                    let body = self.outermost(member.clone()).last().unwrap_or(member.start);
                    unit.mains.push(self.tokens[body].end()..self.tokens[member.end - 1].at);
                    continue;
                }
                Some((called, parameters)) if called == name => {
                    unit.types[index].constructors.push(parameters)
                }
                None if outer.is_none() => self.read_type(member.clone(), Some(name), unit),
                _ => {}
            }
            self.note_words(member, &mut unit.types[index]);
        }
    }

    fn note_words(&self, within: Range<usize>, owner: &mut Type<'a>) {
        owner
            .words
            .extend(self.tokens[within].iter().filter(|token| token.is_word()).map(|token| token.text));
    }

    /// The name of a method or constructor, and about how many parameters it has.
    fn signature(&self, member: Range<usize>) -> Option<(&'a str, usize)> {
        let text = |index: usize| self.tokens[index].text;
        let is_annotation = |open: usize| open >= member.start + 2 && text(open - 2) == "@";
        let mut head = self.outermost(member.clone()).take_while(|&index| text(index) != "=");
        let open = head.find(|&index| text(index) == "(" && index > member.start && !is_annotation(index))?;
        let inside = self.outermost(open + 1..self.closers[open]).map(text);
        let parameters = inside.enumerate().filter(|&(place, text)| place == 0 || text == ",").count();
        Some((text(open - 1), parameters))
    }
}

/// The types named after a type's own name, but for packages and type arguments.
fn parents<'a>(head: &[&'a str]) -> Vec<&'a str> {
    let (mut parents, mut depth) = (Vec::new(), 0);
    for pair in head.windows(2) {
        match pair[0] {
            "<" => depth += 1,
            ">" => depth -= 1,
            "permits" => break,
            "extends" | "implements" | "," | "." | "(" => {}
            word if depth == 0 && pair[1] != "." => parents.push(word),
            _ => {}
        }
    }
    parents
}
