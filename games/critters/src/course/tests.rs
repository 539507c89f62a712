use tiltyard_core::{Rng, Standing};

use super::Variant::{April2013, March2013, Oberlin2022};
use super::*;

fn files(sources: &[(&str, &str)]) -> Files {
    sources.iter().map(|&(path, text)| (path.into(), text.into())).collect()
}

fn find(files: &Files) -> Vec<Candidate> {
    Project::read(&texts(files)).candidates()
}

#[track_caller]
fn assert_finds(sources: &[(&str, &str)], expected: &[(&str, Standing)]) {
    let found = find(&files(sources));
    assert_eq!(Vec::from_iter(found.iter().map(|one| (&*one.class, one.standing))), expected);
}

/// The variant of a class with this body, beside these files.
fn variant(body: &str, beside: &[(&str, &str)]) -> Result<Variant, String> {
    let source = format!("import critter\nclass Ant(critter.Critter):\n {}", body.replace('\n', "\n "));
    let files = files(&[&[("ant.py", &*source)], beside].concat());
    Variant::of(&Project::read(&texts(&files)), &find(&files)[0])
}

#[test]
fn a_students_own_species_outranks_its_base_and_the_stock_five() {
    let sources = [
        ("a.py", "class Walker:\n def getMove(s, i): pass\n def fight(s, o): pass\nclass Memory: pass"),
        ("b.py", "class Ant(a.Walker): pass\nclass Bee(tiger.Tiger): pass"),
        ("c.py", "class Shared(Critter): pass\nclass Tiger(Shared): pass\nclass Sloth(Critter): pass"),
        ("critter.py", "class Critter:\n def getMove(s, i): pass"),
        ("test_ant.py", "class Dummy(Ant): pass"),
        ("old/b.py", "class Ant(a.Walker): pass\nclass Bee(tiger.Tiger): pass"),
    ];
    let (own, helper, example) = (Standing::Own, Standing::Helper, Standing::Example);
    let expected = [
        ("Walker", helper),
        ("Ant", own),
        ("Bee", own),
        ("Tiger", example),
        ("Sloth", example),
        ("Dummy", helper),
    ];
    assert_finds(&sources, &expected);
}

#[test]
fn a_bot_for_the_kit_is_left_alone() {
    let class =
        "class Critter: pass\nclass Mind(Critter):\n def getMove(s, v): pass\n def fight(s, v): pass\n";
    for rest in
        ["def act(t): pass", "act = Mind().getMove", "import sys\nprint('{\"ready\":true}')\nsys.stdin"]
    {
        assert_finds(&[("bot.py", &format!("{class}{rest}"))], &[]);
        assert_finds(&[("bot.py", rest), ("mind.py", class)], &[]);
    }
    assert_finds(&[("bot.py", "class Mind:\n def get_move(s): pass")], &[]);
    let helper = "import critter\ndef act(x): pass\nclass Ant(critter.Critter):\n def fight(s, o): pass\n getChar = str";
    assert_finds(&[("ant.py", helper)], &[("Ant", Standing::Own)]);
}

#[test]
fn the_variant_is_told_by_what_the_class_expects() {
    let cases = [
        ("def getMove(s, i): pass", April2013),
        ("def get_move(s, i): pass", Oberlin2022),
        ("def get_char(s): pass", Oberlin2022),
        ("def getMove(s, i): return s.get_move()\ndef get_move(s): pass\ndef getChar(s): pass", April2013),
        ("def fightOver(s, won, move, color): pass", March2013),
        ("def fightOver(s, won, move): pass\ndef fight(s, o): return o == 'T'", April2013),
        ("def fight(s, opponent): return opponent.char == 'T'", April2013),
        ("def fight(s, o): return 'T' == o[4]", April2013),
        ("def fight(s, oppInfo): return oppInfo == 'T'", March2013),
        ("def fight(s, o): return o.upper() in 'TS'", March2013),
        ("def fight(s, o): return BEST.get(o, 1)", March2013),
        ("def getMove(s, i): return i.getNeighbor(3) == 'M'", March2013),
        ("def getMove(s, i): return i.getNeighbor(3) in ('Mouse', 'X')", April2013),
        ("def getMove(s, i): return i.getNeighbor(3) != '.'", April2013),
        ("def getMove(s, i): return i.getNeighbor(3) != '.' and s.heading == 'N'", April2013),
        ("def getMove(s, i):\n n = i.getNeighbor(critter.EAST)\n return n in ['S', 'T']", March2013),
        ("def fight(s, o): return s.pick(1, o)\ndef pick(s, n, c): return c == 'S'", March2013),
        ("def fight(s, o): return s.pick(o) if o != 0 else 1\ndef pick(s, foe): return foe.char", April2013),
    ];
    for (body, expected) in cases {
        assert_eq!(variant(body, &[]), Ok(expected), "{body}");
    }
    let march = [("critter.py", "class Critter:\n def fightOver(s, a, b, c): pass")];
    assert_eq!(variant("def fight(s, o): return s.think(o)", &march), Ok(March2013));
}

#[test]
fn other_editions_are_named_but_a_helper_may_share_their_words() {
    assert!(variant("def getStats(s): pass", &[]).unwrap_err().contains("2014 edition"));
    assert!(variant("def interact(s, o): pass", &[]).unwrap_err().contains("Party Edition"));
    assert_eq!(variant("def getStats(s): pass\ndef fight(s, o): s.getStats()", &[]), Ok(April2013));
}

#[test]
fn whatever_is_found_in_any_text_can_be_adapted() {
    let pieces = [
        "\nclass A(B):",
        "\nclass B(A, Critter):",
        "\nclass Tiger(",
        "\n def getMove(",
        "\n def fight(s, o):",
        "\n def fightOver(",
        "o",
        "getNeighbor",
        "==",
        "'",
        "é",
        ".",
        ",",
        ")",
        "[",
        "\n",
    ];
    let (mut rng, mut adapted) = (Rng::new(2.into()), 0);
    for _ in 0..3000 {
        let mut text = || (0..rng.below(25)).map(|_| *rng.pick(&pieces)).collect::<String>();
        let files = files(&[("a.py", &text()), ("critter.py", &text()), ("x/color.py", &text())]);
        for bot in find(&files) {
            assert!(adapt(&files, &bot).unwrap().files.contains_key(&bot.file));
            adapted += 1;
        }
    }
    assert!(adapted > 3000);
}

/// Work that grew with the square of the classes would not end.
#[test]
fn a_very_long_line_of_descent_is_followed() {
    let classes: String = (0..100_000).map(|n| format!("class C{}(C{n}): pass\n", n + 1)).collect();
    let files =
        files(&[("a.py", &format!("import critter\nclass C0:\n def get_move(s, i): pass\n{classes}"))]);
    let bot = find(&files).pop().unwrap();
    assert_eq!((&*bot.class, bot.standing), ("C100000", Standing::Own));
    assert_eq!(Variant::of(&Project::read(&texts(&files)), &bot), Ok(Oberlin2022));
}
