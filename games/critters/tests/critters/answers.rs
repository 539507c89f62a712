//! What a bot may send.

use serde_json::{Value, json};
use tiltyard_core::{AnyGame, AnyTable, Erased, Table};
use tiltyard_critters::{Action, Critters};

use crate::{Match, call, face_to_face, fight, frame, options, say};

#[test]
fn each_call_lists_its_words() {
    let mut table = face_to_face(0);
    let attacks = json!(["roar", "pounce", "scratch"]);
    let lists =
        [json!(["north", "south", "east", "west", "center"]), json!(["show"]), attacks.clone(), attacks];
    for (answer, expected) in fight(json!("roar"), json!("roar")).into_iter().zip(lists) {
        let mut legal = Vec::new();
        table.write_legal(call(&table).0, &mut legal);
        assert_eq!(serde_json::from_slice::<Value>(&legal).unwrap(), expected);
        say(&mut table, answer);
    }
}

#[test]
fn a_wrong_word_or_look_is_a_fault() {
    let mut table = face_to_face(0);
    for answer in [
        json!("roar"),
        json!("northeast"),
        json!(3),
        json!(["north"]),
        json!({"char": "A"}),
        json!({"do": "north", "char": 7}),
        json!({"do": "north", "color": [0, 0, 256]}),
        json!({"do": "north", "color": "red"}),
        json!({"do": "north", "size": 2}),
        json!({"do": "north", "char": "x".repeat(1 << 20)}),
    ] {
        assert!(table.answer(0, &answer.to_string()).unwrap_err().len() < 500);
    }
}

#[test]
fn an_answer_is_stored_in_a_form_that_reads_back_the_same() {
    let stored = |answer: Value| json!(serde_json::from_value::<Action>(answer).unwrap());
    for (sent, expected) in [
        (json!({"do": "west", "char": null}), json!("west")),
        (json!({"colour": [1, 2, 3]}), json!({"do": "show", "color": [1, 2, 3]})),
        (json!({"do": "roar", "char": ""}), json!({"do": "roar", "char": ""})),
        (json!({"do": "roar", "char": "🐯".repeat(250)}), json!({"do": "roar", "char": "🐯🐯"})),
    ] {
        assert_eq!([stored(sent), stored(expected.clone())], [expected.clone(), expected]);
    }
}

#[test]
fn no_character_or_name_can_upset_a_terminal() {
    let options = options(&["width=3", "height=3", "population=1"]);
    for (char, in_frame, in_picture) in
        [("é!", "é", "é"), ("\x1b[2J", "?", "?"), ("", "?", "?"), ("🐯", "🐯", "?")]
    {
        let mut table: Match = Table::new(&options, &["a\n\x1b[2J"], 0.into()).unwrap();
        say(&mut table, json!({"do": "center", "char": char}));
        assert_eq!(frame(&table).unwrap()["critters"][0]["char"], in_frame);
        let picture = table.picture().unwrap();
        assert_eq!(picture.lines().skip(1).take(3).collect::<String>().replace('.', ""), in_picture);
        assert!(picture.ends_with("  a??[2J\n"), "{picture}");
    }
}

#[test]
fn the_schema_describes_every_key_of_a_view() {
    let schema = &json!(Erased::<Critters>::GAME.schemas())["view"];
    let mut table = face_to_face(0);
    fight(json!("roar"), json!("roar")).into_iter().take(4).for_each(|answer| say(&mut table, answer));
    let (_, view) = call(&table);
    for (value, schema) in [(&view, schema), (&view["opponent"], &schema["$defs"]["Opponent"])] {
        for key in value.as_object().unwrap().keys() {
            assert!(schema["properties"][key]["description"].is_string(), "{key}");
        }
    }
}
