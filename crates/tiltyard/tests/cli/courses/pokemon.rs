//! Pokémon Arena's C++ API.

use super::{assert_clean, fixture};
use crate::yard::{Yard, assert_contains, column};

/// A class whose `makeMove` has this body.
fn trainer(class: &str, make_move: &str) -> String {
    format!(
        "#include \"AIBase.h\"\nclass {class} : public AIBase {{\n\
         string getName() {{ return \"{class}!\"; }} int chooseInitialPokemon(Player) {{ return 1; }}\n\
         void setOpponentMove(Move) {{}}\n\
         Move makeMove(Player you, Player opponent) {{ {make_move} }} }};\n"
    )
}

#[test]
fn a_bot_that_uses_every_member_plays_under_its_own_name() {
    let yard = Yard::new();
    for file in ["AISample.h", "AISample.cpp"] {
        yard.write(&format!("sample/{file}"), fixture("pokemon", &format!("course/{file}")));
    }
    yard.write("sample/AIStupid.h", trainer("AIStupid", "broken"))
        .write("sample/Player.h", "#error edited")
        .write("sample/Player.cpp", "#error edited")
        .write("sample/main.cpp", "#include \"AISample.h\"\n#include \"AIStupid.h\"\nint main() {}");
    for options in ["", "--set move1_uses=1 --set move2_uses=0 --set changes=1"] {
        let ran =
            yard.run(&format!("match pokemon sample stock:random --games 30 --seed 1 --json {options}"));
        ran.succeeds().lines().iter().for_each(assert_clean);
    }
    let [first, again] =
        [0; 2].map(|_| yard.run("match pokemon stock:random sample --seed 1 --show").succeeds().out);
    assert!(first.starts_with("random (red) against sample as \"Sample <Trainer>\" (blue)"), "{first}");
    assert_eq!(first.split("CPU ms").next(), again.split("CPU ms").next());
}

#[test]
fn a_class_may_be_in_a_header_or_a_source_file_and_a_bad_move_is_a_fault() {
    let yard = Yard::new();
    yard.write("class/AIHeader.h", trainer("AIHeader", "return you.getMoves()[0];"))
        .write(
            "class/thief.cpp",
            trainer("AIThief", "return you.getPokemon(2 * !you.getActiveIndex()).getMove(1);"),
        )
        .write("class/AIStupid.cpp", trainer("AIStupid", "return you.getMoves()[0];"))
        .write("class/AIBase.h", "class AIBase { virtual string getName() = 0; };");
    let words = "tournament pokemon --from class --seed 1 --out out";
    let result = yard.json(words);
    let mut rows: Vec<_> = column(&result["standings"], "name")
        .into_iter()
        .zip(column(&result["standings"], "faults"))
        .collect();
    rows.sort();
    assert!(
        matches!(&rows[..], [(a, none), (b, some)] if a == "AIHeader" && none == "0" && b == "thief" && some != "0"),
        "{result}"
    );
    assert_contains(&yard.run(words).succeeds().out, &["\"Vinewhip\" is not legal here"]);
}
