//! `check --like`.

use super::{FIVE, edited, write_five};
use crate::yard::{Yard, assert_contains, column};

#[track_caller]
fn assert_like(yard: &Yard, bot: &str, model: &str) {
    let result = yard.json(&format!("check critters {bot} --like {model}"));
    let respects = ["answers", "character", "colour", "attack", "movement"];
    assert_eq!(column(&result["agreements"], "respect"), respects, "{bot}: {result:#}");
}

/// From a folder of all five, the one that is named like the model is taken.
fn right_versions_pass(variant: &str) {
    let yard = Yard::new();
    write_five(&yard, variant, "work");
    FIVE.iter().for_each(|model| assert_like(&yard, "work", model));
}

#[test]
fn right_versions_pass_in_the_handouts_api() {
    right_versions_pass("april");
}

#[test]
fn right_versions_pass_in_the_api_of_march() {
    right_versions_pass("march");
}

#[test]
fn right_versions_pass_in_carletons_api() {
    right_versions_pass("carleton");
}

#[test]
fn right_versions_pass_in_the_api_of_2022() {
    right_versions_pass("oberlin2022");
}

#[test]
fn the_stock_species_are_like_themselves_on_any_seed_and_like_no_other() {
    let yard = Yard::new();
    for (index, model) in FIVE.into_iter().enumerate() {
        (1..=5).for_each(|seed| assert_like(&yard, &format!("stock:{model} --seed {seed}"), model));
        let other = FIVE[(index + 1) % FIVE.len()];
        yard.run(&format!("check critters stock:{other} --like {model}")).fails(1, &["in its character"]);
    }
    yard.run("check critters stock:chameleon-2013 --like chameleon").fails(1, &["in its attack"]);
}

type Changes = &'static [(&'static str, &'static str)];

#[test]
fn every_reading_of_the_handout_passes() {
    let cases: [(&str, Changes); 5] = [
        ("mouse", &[("class Mouse", "class Squeaky")]),
        ("elephant", &[("class Elephant", "class Jumbo"), ("self, steps)", "self, steps=1)")]),
        (
            "tiger",
            &[
                ("self.moves = 0", "self.moves = self.looks = 0"),
                (
                    "return color.ORANGE if self.moves % 2 == 0",
                    "self.looks += 1; return color.ORANGE if self.looks % 2",
                ),
            ],
        ),
        // It flees when level too, breaks ties the other way, and takes its colour at once.
        (
            "chameleon",
            &[
                ("lead < 0", "lead <= 0"),
                ("max(self.faced,", "max(reversed(self.faced),"),
                ("self.seen = ", "self.seen = self.skin = "),
            ],
        ),
        // It hunts its own kind too, and waits when there is no one to hunt.
        ("chameleon", &[("(\".\", \"Chameleon\")", "\".\""), ("prey or empty or", "prey or")]),
    ];
    let yard = Yard::new();
    for (model, changes) in cases {
        assert_like(yard.write("mine.py", edited(&format!("april/{model}.py"), changes)), "mine.py", model);
    }
}

#[test]
fn a_bot_for_the_kit_is_checked_too() {
    let source = "\
import collections
moves, heading = collections.Counter(), {}
def act(turn):
    me = turn.view['critter']
    if turn.view['call'] != 'move':
        return turn.legal[0]
    if moves[me] % 3 == 0:
        heading[me] = turn.rng.choice(turn.legal[:4])
    moves[me] += 1
    return {'do': heading[me], 'char': 'T', 'color': [[255, 165, 0], [0, 0, 0]][moves[me] % 2]}
";
    let yard = Yard::new();
    assert_like(yard.write("after.py", source), "after.py", "tiger");
    assert_like(
        yard.write("before.py", source.replace("[moves[me] % 2]", "[1 - moves[me] % 2]")),
        "before.py",
        "tiger",
    );
    yard.write("late.py", source.replace("% 3", "% 4"))
        .run("check critters late.py --like tiger")
        .fails(1, &["movement"]);
}

/// Each case is a change to the right version, the respect in which it then differs, and the words.
fn wrong_versions_are_caught(model: &str, cases: &[(Changes, &str, &str)]) {
    let yard = Yard::new();
    for (changes, respect, words) in cases {
        yard.write("mine.py", edited(&format!("april/{model}.py"), changes));
        let ran = yard.run(&format!("check critters mine.py --like {model}"));
        let ran = ran.fails(1, &[&format!("mine differs from stock:{model} in its {respect}")]);
        assert_contains(&ran.out, &[words]);
    }
}

#[test]
fn wrong_stones_are_caught() {
    wrong_versions_are_caught(
        "stone",
        &[
            (&[("\"S\"", "\"s\"")], "character", "it shows \"s\", where it should show \"S\""),
            (&[("return \"S\"", "print('S')")], "character", "when no string is returned"),
            (&[("GRAY", "BLACK")], "colour", "it is black, where it should be gray"),
            (&[("ROAR", "POUNCE")], "attack", "it used POUNCE, where it should always use ROAR"),
            (&[("CENTER", "NORTH")], "movement", "Its move 1 was NORTH, where it should be CENTER"),
            (&[("critter.ROAR", "ROAR")], "answers", "\"mine.py\", line 16, in fight"),
            (&[("import color", "import colour")], "answers", "It forfeited: failed while starting"),
        ],
    );
}

#[test]
fn wrong_mice_are_caught() {
    wrong_versions_are_caught(
        "mouse",
        &[
            (&[("= fur", "= (9, 9, 9)")], "colour", "the colour that its constructor was given"),
            (
                &[("Mouse", "Rat"), (", fur)", ")"), ("= fur", "= (9, 9, 9)")],
                "colour",
                "Every one is (9, 9, 9)",
            ),
            (&[("% 2 == 1", "% 2 == 0")], "movement", "Its move 1 was SOUTH, where it should be EAST"),
        ],
    );
}

#[test]
fn wrong_tigers_are_caught() {
    wrong_versions_are_caught(
        "tiger",
        &[
            (&[("% 3", "% 4")], "movement", "It turns every 4 moves"),
            (&[("% 3", "% 6")], "movement", "It turns every 6 moves"),
            (&[("% 3 == 0", "% 3 == 2 or self.moves == 0")], "movement", "It first turns after 2 moves"),
            (&[("% 3 == 0", "== 0")], "movement", "It does not keep turning"),
            (&[(", critter.WEST]", "]")], "movement", "where chance gives one time in 4"),
            (&[("WEST]", "WEST, critter.CENTER]")], "movement", "It stayed put"),
            (
                &[
                    ("random.choice([", "random.choice([d for d in ["),
                    ("WEST]", "WEST] if d != vars(self).get('heading')]"),
                ],
                "movement",
                "It picked the same direction again 0 times",
            ),
            (&[("% 2 == 0", "% 2 == 1")], "colour", "it is black, where it should be orange"),
        ],
    );
}

#[test]
fn wrong_elephants_are_caught() {
    wrong_versions_are_caught(
        "elephant",
        &[
            (
                &[("= steps", "= steps + 1")],
                "movement",
                "was SOUTH, where it should be WEST. An Elephant made with",
            ),
            (&[("Elephant", "Jumbo"), (", steps)", ")"), ("= steps", "= 5")], "movement", "sides of 5"),
            (&[("char == \"T\"", "getNeighbor(11) == 'Tiger'")], "attack", "be it a Tiger or not"),
        ],
    );
}

#[test]
fn wrong_chameleons_are_caught() {
    wrong_versions_are_caught(
        "chameleon",
        &[
            (&[("self.skin = self.seen", "pass")], "colour", "as its own last opponent was"),
            (
                &[("color.GREEN", "color.GREEN; self.faced = dict(self.faced)")],
                "attack",
                "against all Chameleons",
            ),
            (&[("lead < 0", "lead < -99")], "movement", "so it should flee, but it attacked"),
            (&[("prey or empty", "empty")], "movement", "so it should hunt"),
            (&[("self.flee(info)", "critter.CENTER")], "movement", "it stayed put all"),
        ],
    );
}

#[test]
fn a_wrong_model_or_game_is_refused() {
    let yard = Yard::new();
    yard.run("check critters stock:tiger --like tigre").fails(2, &["did you mean \"tiger\""]);
    yard.run("check checkers stock:random --like tiger").fails(2, &["these games do: critters"]);
}
