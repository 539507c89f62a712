use tiltyard_core::Rng;

use super::*;

/// Each class as `Name(parents): method(parameters) ...`.
fn outline(source: &str) -> Vec<String> {
    let describe = |class: &Class| {
        let methods = class.methods.iter().map(|one| format!(" {}({})", one.name, one.parameters.join(",")));
        format!("{}({}):{}", class.name, class.parents.join(","), methods.collect::<String>())
    };
    Module::read(source).classes.iter().map(describe).collect()
}

const SAMPLE: &str = r#"
import a.b as c, d
from e import (f,
    g)
LIMIT: int = 3
def helper(x):
    class Local: pass
    hidden = 1
if LIMIT == 3:
    class Ant(a.b.Base, Mixin[int, str], metaclass=Meta):
        """class Fake:
    def fake(self): \""" """
        count = 0
# def commented(self):
        class Inner:
            def inner(self): pass
        @staticmethod
        def one(x: dict[int, str] = {1: ')', 2: "'"},
  *rest) -> int: return x.size
        def two(self):
            def nested(): pass
            return 'é\'' \
+ self.count
class Bée: pass
"#;

#[test]
fn only_top_level_classes_and_their_own_members_are_listed() {
    assert_eq!(outline(SAMPLE), ["Ant(Base,Mixin): count() one(x,*) two(self)", "Bée():"]);
    let module = Module::read(SAMPLE);
    assert_eq!(Vec::from_iter(module.globals), ["Ant", "Bée", "LIMIT", "helper"]);
    assert!(["b", "d", "e", "g"].iter().all(|name| module.imported.contains(name)));
    assert_eq!(Vec::from_iter(module.attributes), ["Base", "b", "count", "size"]);
    let body = module.classes[0].method("two").unwrap().body.join(" ");
    assert_eq!(body, r": def nested ( ) : pass return 'é\'' + self . count");
}

#[test]
fn line_endings_and_tabs_change_nothing() {
    for saved in [SAMPLE.replace('\n', "\r\n"), SAMPLE.replace('\n', "\r"), SAMPLE.replace("    ", "\t")] {
        assert_eq!(outline(&saved), outline(SAMPLE));
    }
}

#[test]
fn a_syntax_error_hides_nothing_after_it() {
    let source = "x = (1,\nclass A(B:\n  def f(self:\n    print('a)\n  def g(self)\n    ]]\nclass C(A)\n";
    assert_eq!(outline(source), ["A(B): f(self) g(self)", "C(A):"]);
}

#[test]
fn any_text_is_read_and_nothing_is_kept_twice() {
    let pieces = [
        "class ", "def ", "async ", "import ", "A", "é", "名", "(", ")", "[", "}", ":", ",", "=", ".", "'",
        "\"", "'''", "\\", "#", "\n", "\n ", "\n\t", "\r", " ", "\0", "\u{2028}",
    ];
    let mut rng = Rng::new(1.into());
    let mut methods = 0;
    for _ in 0..20_000 {
        let noise: String = (0..rng.below(60)).map(|_| *rng.pick(&pieces)).collect();
        let source = format!("{}{noise}", rng.pick(&["", "class A:\n def f("]));
        let module = Module::read(&source);
        let all = || module.classes.iter().flat_map(|class| &class.methods);
        let parents = module.classes.iter().flat_map(|class| &class.parents);
        let kept = all().flat_map(|method| method.parameters.iter().chain(&method.body)).chain(parents);
        assert!(kept.map(|token| token.len()).sum::<usize>() <= source.len(), "{source:?}");
        methods += all().count();
    }
    assert!(methods > 10_000);
}

/// Work that grew with the square of these would not end.
#[test]
fn a_megabyte_of_any_one_thing_is_read() {
    let cases =
        [("(", 0), ("'", 0), ("\\", 0), ("class A(", 1), ("class A(A):\n", 1 << 17), ("\n x = (,", 0)];
    for (piece, classes) in cases {
        assert_eq!(Module::read(&piece.repeat(1 << 17)).classes.len(), classes, "{piece:?}");
    }
    let methods = format!("class A:\n{}", " def f(a, b):\n  a.b\n".repeat(1 << 16));
    assert_eq!(Module::read(&methods).classes[0].methods.len(), 1 << 16);
}
