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
