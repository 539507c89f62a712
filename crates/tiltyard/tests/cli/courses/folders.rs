//! Bots side by side in one folder, as courses keep them.

use crate::yard::{Yard, assert_contains, column};

const QUITTER: &str =
    "implements IAgent { public void reset() {} public void update(Model m) { throw new Error(";

#[test]
fn a_flat_folder_enters_each_agent_with_its_own_support_and_no_rival() {
    let yard = Yard::new();
    yard.write("class/Model.java", "class Model {}")
        .write("class/Game.java", "class Game { public static void main(String[] a) { new Ant(); new Bee(); } }")
        .write("class/Ant.class", "stale")
        .write("class/Blitz.java", format!("class Blitz {QUITTER}); }} }}"))
        .write("class/Ant.java", format!("class Ant {QUITTER} Tools.read(\"ant.txt\")); }} }}"))
        .write("class/ant.txt", "the ant's data")
        .write("class/Tools.java", "class Tools { static String read(String name) { try {
            return java.nio.file.Files.readString(java.nio.file.Path.of(name)); } catch (Exception e) { return null; } } }")
        .write("class/Bee.java", format!("class Bee {QUITTER} \"\" + new Ant()); }} }}"))
        .write("class/kit.py", "def act(turn):\n    return []")
        .write("class/notes.md", "not a bot");
    let ran = yard.run("tournament torch --from class --seed 1 --out out --json").succeeds();
    assert_contains(
        &ran.err,
        &["Not entered", "Ant.class, Blitz.java, Game.java, Model.java, Tools.java, ant.txt"],
    );
    let result = ran.json();
    assert_eq!(column(&result["standings"], "name"), ["kit", "Ant"]);
    assert_eq!(column(&result["excluded"], "name"), ["Bee", "notes"]);
    assert_contains(
        &column(&result["excluded"], "reason")[0],
        &["Bee.java:1: error", "Ant.java was left out"],
    );
    assert_contains(&yard.run("match torch class/Ant.java stock:idle").succeeds().out, &["the ant's data"]);

    // A change to one bot, or to the framework, sets no other's results aside.
    yard.write("class/Bee.java", "class Bee extends Unknown implements IAgent {}")
        .write("class/Model.java", "");
    assert_eq!(yard.json("tournament torch --from class --out out")["played"], 0);
}

#[test]
fn a_bot_for_the_kit_is_not_mistaken_for_the_examples_beside_it() {
    let yard = Yard::new();
    yard.write("bot/Blitz.java", "// implements IAgent\nclass Blitz {}")
        .write("bot/bot.py", "def act(turn):\n    raise SystemExit('the kit bot')")
        .write("bot/Mixed.java", format!("class Mixed {QUITTER}); }} }}"));
    let ran = yard.run("match torch bot stock:idle").succeeds();
    assert!(ran.out.contains("the kit bot") && ran.err.is_empty(), "{}{}", ran.out, ran.err);
}

/// A species with this base class and these further lines.
fn species(name: &str, base: &str, more: &str) -> String {
    format!(
        "import critter\n{more}\nclass {name}({base}):\n    def fight(self, other): return critter.ROAR\n"
    )
}

#[test]
fn a_class_that_is_a_bot_only_by_inheritance_is_still_kept_from_rivals() {
    let yard = Yard::new();
    let walker =
        "import critter\nclass Walker(critter.Critter):\n    def getMove(self, info): return critter.EAST";
    let snoop =
        "import os, legs  # unlike bee\nassert not os.path.exists(os.path.dirname(__file__) + '/bee.py')";
    yard.write("class/legs.py", walker)
        .write("class/bee.py", species("Bee", "Walker", "from legs import Walker"))
        .write("class/ant.py", species("Ant", "legs.Walker", snoop))
        .write("class/wasp.py", species("Wasp", "bee.Bee", "import bee"));
    let result = yard.json("tournament critters --from class --set rounds=3 --seed 1 --out out");
    let mut names = column(&result["standings"], "name");
    names.sort();
    assert_eq!(
        (names, column(&result["excluded"], "name")),
        (vec!["ant".into(), "bee".into()], vec!["wasp".into()])
    );
    assert_contains(&column(&result["excluded"], "reason")[0], &["bee.py was left out"]);
    yard.run("replay out --json").succeeds().lines().iter().for_each(super::assert_clean);
}

#[test]
fn a_shadow_is_never_taken_for_the_agent_in_silence() {
    let yard = Yard::new();
    let idle = format!("class Idle {QUITTER} \"idle\"); }} }}");
    yard.write(
        "a/Neural.java",
        format!("class Neural {QUITTER} \"\" + new Idle()); }} Neural(int w) {{}} }} {idle}"),
    )
    .write("b/Mixed.java", format!("class Mixed {QUITTER} \"edited\" + new Idle()); }} }} {idle}"))
    .write("c/Mine.java", format!("class Mine {QUITTER} \"mine\" + new Idle()); }} }} {idle}"))
    .write(
        "c/Winner2016a.java",
        format!("class Winner2016a {QUITTER} \"\" + new Echo()); }} }} class Echo {QUITTER}); }} }}"),
    );
    yard.run("match torch a stock:idle").fails(1, &["Neural needs a constructor without arguments"]);
    let ran = yard.run("match torch b c").succeeds();
    assert_contains(&ran.out, &["Error: edited"]);
    assert_contains(&ran.err, &["c: its class is Mine, not Idle; entry"]);
}

#[test]
fn a_loose_header_finds_its_source_under_any_name_and_leaves_old_copies() {
    let yard = Yard::new();
    let header = "#include \"tchar.h\"\nstruct Ant : ECE141::Player { bool takeTurn(ECE141::Game&); int getPiece(); };";
    let source = "#include \"Game.hpp\"\n#include \"Ant.hpp\"\n\
        static_assert(-1 < ECE141::Game::kBoardHeight, \"its getPiece is its own, so this is 2019\");\n\
        bool Ant::takeTurn(ECE141::Game&) { return false; }";
    yard.write("class/Ant.hpp", format!("#include \"Game.hpp\"\n{header}"))
        .write("class/final.cpp", source)
        .write("class/final copy.cpp", format!("{source} // older"));
    let result = yard.json("tournament checkers --from class stock:random --seed 1 --out out");
    assert_eq!(column(&result["standings"], "name"), ["random", "Ant"], "{result}");
    assert_eq!(column(&result["excluded"], "name"), [""; 0]);
}
