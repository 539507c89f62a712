//! The readers run outside the sandbox, so no text may make them panic.

use tiltyard_core::{Files, Rng, Seed};
use tiltyard_source::cpp::{Layer, Project};
use tiltyard_source::java::Api;

const JAVA: Api = Api {
    base: "Base",
    framework: &[("Base", ""), ("Glue", "BOT_CLASS")],
    examples: &[("Example", "")],
    handed_out: &[],
    library: &[],
    glue: "Glue",
};

const PIECES: [&str; 40] = [
    "class A extends Base {",
    "class B : public Base {",
    "static class B implements A {",
    "struct A : B {",
    "int main() {",
    "namespace n {",
    "extern \"C\" {",
    "#include \"a.h\"",
    "#include <Base.h>",
    "#include \"",
    "#",
    "package p;",
    "import q.A;",
    "class",
    "A",
    "B",
    "Base",
    "main",
    "A::f()",
    "= 0",
    "{",
    "}",
    "}",
    "(",
    ")",
    ";",
    ",",
    "<",
    ">",
    "@",
    "\"",
    "'",
    "\\",
    "/*",
    "*/",
    "//",
    "\n",
    "\n",
    "R\"(",
    "é",
];

/// The classes found in these files, each of which is then adapted.
fn read(files: &Files) -> usize {
    let project = Project::read(files);
    let (java, cpp) = (JAVA.find(files), project.candidates("Base", &[]));
    for candidate in java.iter().take(3) {
        _ = JAVA.adapt(files, candidate);
    }
    for candidate in cpp.iter().take(3) {
        let files = vec![("bot.cpp", String::new()), ("base.hpp", String::new())];
        _ = project
            .adapt(candidate, Layer { replaced: &[("base", "base.hpp")], files, needs: None, glue: "" });
    }
    java.len() + cpp.len()
}

fn files(mut text: impl FnMut() -> String) -> Files {
    ["A.java", "sub/B.java", "a.h", "a.cpp", "sub/b.cpp"]
        .map(|path| (path.into(), text().into_bytes()))
        .into()
}

#[test]
fn jumbled_source_is_read_without_a_panic() {
    let mut rng = Rng::new(Seed::from(1));
    let mut jumble = || (0..rng.below(30)).map(|_| format!("{} ", rng.pick(&PIECES))).collect();
    let found: usize = (0..10_000).map(|_| read(&files(&mut jumble))).sum();
    assert!(found > 1000, "{found}");
}

/// Were any work quadratic, or any recursion unbounded, these would not end.
#[test]
fn a_piece_repeated_very_often_is_read() {
    let found = PIECES.map(|piece| read(&files(|| format!("{piece} ").repeat(30_000))));
    assert!(found[0] > 0 && found[1] > 0);
}
