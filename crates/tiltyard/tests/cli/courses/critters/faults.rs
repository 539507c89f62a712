//! What goes wrong in a student's file, and what they are told.

use super::{edited, play, species};
use crate::yard::{Yard, assert_contains, forfeit};

/// The first fault of a Stone with this change, which must play every turn of a crowded match.
#[track_caller]
fn first_fault(old: &str, new: &str) -> String {
    let yard = Yard::new();
    yard.write("work/src/ant.py", edited("april/stone.py", &[(old, new)]));
    let (result, replay) = play(&yard, "work stock:tiger --set width=12 --set height=12 --set rounds=40");
    assert_eq!(forfeit(&result["seats"][0]), "");
    assert!(replay.seats[0].fault_count > 3, "{result}");
    let text = replay.seats[0].faults[0].text.clone();
    for ours in ["_course", "herd", "_run", "frozen"] {
        assert!(!text.contains(ours), "{text}");
    }
    text
}

#[test]
fn an_exception_costs_one_call_and_names_the_students_line() {
    let cases = [
        ("return critter.CENTER", "return self.wandr()", ["\"src/ant.py\", line 13, in getMove", "'wandr'"]),
        ("return critter.CENTER", "exit()", ["\"src/ant.py\", line 13, in getMove", "SystemExit"]),
        (
            "return critter.ROAR",
            "return self.fight(0)",
            ["\"src/ant.py\", line 16, in fight", "RecursionError"],
        ),
        ("color.GRAY", "color.TEAL", ["line 10, in getColor", "tiltyard has its own color.py"]),
        ("return \"S\"", "return input()", ["line 7, in getChar", "no keyboard"]),
        (
            "getMove(self, info)",
            "getMove(self)",
            ["src/ant.py, line 12: getMove cannot be called", "TypeError"],
        ),
        (
            "    def fight(",
            "    def fightOver(self, won, how):\n        1 / 0\n\n    def fight(",
            ["line 16, in fightOver", "ZeroDivisionError"],
        ),
    ];
    for (old, new, pieces) in cases {
        assert_contains(&first_fault(old, new), &pieces);
    }
}

#[test]
fn an_illegal_answer_is_named_in_the_courses_words() {
    let cases = [
        (
            "return critter.CENTER",
            "pass",
            "src/ant.py, line 12: getMove returned None; it must return one of",
        ),
        ("critter.CENTER", "critter.NORTHEAST", "getMove returned NORTHEAST"),
        ("critter.CENTER", "'north'", "returned 'north'; it must return one of the constants NORTH, SOUTH"),
        ("critter.ROAR", "[critter.ROAR]", "line 15: fight returned [28]"),
        ("def getMove", "def getmove", "src/ant.py: Stone has no method getMove"),
    ];
    for (old, new, message) in cases {
        assert_contains(&first_fault(old, new), &[message]);
    }
}

#[test]
fn a_fault_in_its_look_does_not_stop_a_critter() {
    let yard = Yard::new();
    yard.write("ant.py", edited("april/stone.py", &[("\"S\"", "1 / 0"), ("CENTER", "EAST")]));
    let seat = play(&yard, "ant.py --set population=1 --set rounds=2").1.seats.remove(0);
    let actions = r#"[{"do":"east","char":"?","color":[128,128,128]},"east"]"#;
    assert_eq!((seat.actions.get(), seat.fault_count), (actions, 2));
}

#[test]
fn endless_recursion_on_every_move_does_not_use_up_the_clock() {
    let yard = Yard::new();
    yard.write("ant.py", edited("april/stone.py", &[("critter.CENTER", "self.getMove(info)")]));
    let (result, _) = play(&yard, "ant.py --set rounds=40");
    assert_eq!(
        (forfeit(&result["seats"][0]), result["seats"][0]["faults"].as_u64()),
        (String::new(), Some(1000))
    );
}

#[test]
fn a_syntax_error_is_shown_in_the_students_file() {
    let yard = Yard::new();
    yard.write("ada's.py", edited("april/stone.py", &[("getColor(self):", "getColor(self)")]));
    let ran = yard.run("match critters ada's.py").fails(1, &["File \"ada's.py\", line 9", "SyntaxError"]);
    assert!(!ran.err.contains("course"), "{}", ran.err);
    yard.write("work/src/ant.py", format!("import plans\n{}", species("Ant")))
        .write("work/src/plans.py", "\nx = (");
    yard.run("match critters work").fails(1, &["File \"src/plans.py\", line 2"]);
}

#[test]
fn a_failure_to_start_costs_the_match_and_says_why() {
    let cases = [
        (format!("import nowhere\n{}", species("Ant")), ["\"ant.py\", line 1", "No module named 'nowhere'"]),
        (
            edited("april/mouse.py", &[("Mouse", "Rat")]),
            ["ant.py, line 5: ", "named Mouse is given its colour"],
        ),
        (edited("april/mouse.py", &[("= 0", "= zero")]), ["\"ant.py\", line 7, in __init__", "NameError"]),
    ];
    let yard = Yard::new();
    for (source, pieces) in cases {
        let why =
            forfeit(&play(yard.write("ant.py", source), "ant.py stock:mouse --set rounds=1").0["seats"][0]);
        assert_contains(&why, &pieces);
        assert!(why.starts_with("crash") && !why.contains("_course") && !why.contains("_species"), "{why}");
    }
}

#[test]
fn the_editions_that_are_other_games_are_refused_by_name() {
    let yard = Yard::new();
    yard.write("strong.py", species("Strong") + "\n    def getStats(self):\n        return 50, 50\n");
    yard.run("match critters strong.py").fails(1, &["strong.py", "2014 edition", "another game"]);
    yard.write("social.py", edited("april/stone.py", &[("def fight", "def interact")]));
    yard.run("match critters social.py").fails(1, &["social.py", "Party Edition", "another game"]);
}
