//! ECE141's C++ API for checkers.

use super::{assert_clean, fixture};
use crate::yard::{Yard, assert_contains, column, forfeit};

fn source(file: &str) -> String {
    String::from_utf8(fixture("checkers", &format!("course/{file}"))).unwrap()
}

/// Plays the bot on each side, from the start and from balloted openings.
fn plays_cleanly(yard: &Yard, bot: &str) {
    for bots in [format!("{bot} stock:random"), format!("stock:random {bot} --set opening=ballot")] {
        let ran = yard.run(&format!("match checkers {bots} --games 15 --seed 1 --json")).succeeds();
        assert_contains(&ran.err, &["the ECE141 API", "--set rules=ece141 --turn-ms 1000 --bank-ms 5000"]);
        ran.lines().iter().for_each(assert_clean);
    }
}

#[test]
fn a_player_for_2020_sees_all_that_it_relies_on() {
    let yard = Yard::new();
    for file in ["ModernPlayer.hpp", "ModernPlayer.cpp"] {
        yard.write(&format!("class/{file}"), source(file));
    }
    plays_cleanly(&yard, "class/ModernPlayer.cpp");
    let result = yard.json("match checkers class/ModernPlayer.hpp class --log --seed 1");
    assert_clean(&result);
    for seat in 0..2 {
        // Each side's fifth piece is the first of its second row: (6,1) and (1,0).
        assert_contains(
            &result["seats"][seat]["log"].to_string(),
            &["first squares 49 8", "to the log", "{to cout}"],
        );
    }

    let result = yard.json("tournament checkers --from class stock:random --seed 1 --out out");
    assert_eq!(column(&result["standings"], "name").len(), 2);
    assert_eq!(column(&result["excluded"], "name"), [""; 0]);
}

#[test]
fn a_player_for_2019_keeps_its_own_colour_and_its_old_cpp() {
    let yard = Yard::new();
    yard.write("early.cpp", source("early.cpp"));
    plays_cleanly(&yard, "early.cpp");
}

/// Tries every call until one is taken, and then again with the same piece; jumps first.
const TRIAL_AND_ERROR: &str = "
    for (int length = 2; length > 0; length--) for (int i = 0; i < 12; i++) {
        const Piece* piece = game.getAvailablePiece(color, i);
        bool moved = false;
        for (int way = 0; piece && way < 4; way++) {
            Location at = piece->getLocation(), to(at.row + (way & 1 ? length : -length), at.col + (way & 2 ? length : -length));
            const Tile *end = game.getTileAt(to), *over = game.getTileAt(Location((at.row + to.row) / 2, (at.col + to.col) / 2));
            bool can = end && !end->getPiece() && (piece->getKind() == PieceKind::king || (way & 1) == (color == PieceColor::gold));
            if (moved && !(length == 2 && can && over->getPiece() && !over->getPiece()->hasColor(color))) continue;
            if (game.movePieceTo(*piece, to)) moved = true, way = -1;
        }
        if (moved) return true;
    }
    return false;";

#[test]
fn a_whole_project_in_the_handouts_mix_plays_with_our_framework() {
    let yard = Yard::new();
    let header = "#pragma once\n#include \"../Engine/player.HPP\"\n#include \"util.h\"\n\
        namespace ECE141 { namespace mine { class Mixer final : public Player { public: bool takeTurn(Game&); }; } }";
    let body = format!(
        "// caf\u{E9}\r\n#include \"Mixer.hpp\"\r\n#include <Game.hpp>\r\n\
         bool ECE141::mine::Mixer::takeTurn(Game& game) {{ if (seven() != 7) return false; {TRIAL_AND_ERROR} }}\n\
         int main() {{ return undeclared(); }}"
    );
    yard.write("project/hw 5/Mine/Mixer.hpp", header)
        .write("project/hw 5/Mine/final.cpp", body.chars().map(|letter| letter as u8).collect::<Vec<_>>())
        .write("project/hw 5/Tools/Util.h", "int seven();")
        .write("project/hw 5/Tools/odds and ends.cpp", "#include \"Util.h\"\nint seven() { return 7; }")
        .write(
            "project/hw 5/Engine/Player.hpp",
            "#error edited\nclass Player { Player(); const PieceColor color; };",
        )
        .write(
            "project/hw 5/Engine/Player.cpp",
            "int Player::pcount = 5; bool Player::takeTurn(Game&) { return false; }",
        )
        .write("project/hw 5/Engine/Game.hpp", "#error edited")
        .write("project/hw 5/Engine/Game.cpp", "bool Game::movePieceTo() { broken")
        .write("project/hw 5/main.cpp", "#include \"Mixer.hpp\"\n#include \"Gone.hpp\"\nint main() {}")
        .write("project/hw 5/Testing.cpp", "#include \"Mixer.hpp\"\n#include \"Gone.hpp\"\nvoid test() {}")
        .write("project/hw 5/cmake-build-debug/CMakeFiles/CMakeCXXCompilerId.cpp", "#error\nint main() {}")
        .write("project/hw 5/Mine/final.o", b"\x7fELF stale")
        .write("project/hw 5/hw5.xcodeproj/project.pbxproj", "{}");
    plays_cleanly(&yard, "project");

    yard.write(
        "project/hw 5/Old.hpp",
        "\n\nstruct Old : ECE141::Player { Old(int); bool takeTurn(ECE141::Game&); };",
    );
    let words = "match checkers project stock:random";
    yard.run(words).fails(1, &["Mixer in hw 5/Mine/Mixer.hpp and Old in hw 5/Old.hpp", "entry = \"Mixer\""]);
    yard.write("project/bot.toml", "entry = 'Old'");
    let ran = yard.run(words).fails(1, &["hw 5/Old.hpp:3:", "error"]);
    assert!(!ran.err.contains("tiltyard_glue"), "{}", ran.err);
}

#[test]
fn logic_in_the_students_own_player_class_is_the_bot() {
    let yard = Yard::new();
    let header = "#ifndef Player_hpp\n#define Player_hpp\n#include \"Piece.hpp\"\nnamespace ECE141 { class Game;\n\
        class Player { public: Player(); virtual bool takeTurn(Game&, Orientation, std::ostream&);\n\
        std::string motto; const PieceColor color; static int pcount; }; }\n#endif";
    let body = format!(
        "#include \"Player.hpp\"\n#include \"Game.hpp\"\nnamespace ECE141 {{ int Player::pcount = 0;\n\
         Player::Player() : motto(\"mine\"), color(pcount++ % 2 ? PieceColor::gold : PieceColor::blue) {{}}\n\
         bool Player::takeTurn(Game& game, Orientation, std::ostream&) {{ if (motto != \"mine\") return false; {TRIAL_AND_ERROR} }} }}"
    );
    yard.write("own/Player.hpp", header).write("own/Player.cpp", body);
    yard.write("own/main.cpp", "struct Quitter : ECE141::Player { bool takeTurn(); };\nint main() {}");
    plays_cleanly(&yard, "own");
}

#[test]
fn each_mistake_has_the_courses_reason_and_each_crash_its_line() {
    let outcomes = [
        ["illegal: forfeit", "returned false"],
        ["illegal: badmove", "without moving"],
        ["illegal: missedJump", "from (5,2) to (4,3)"],
        ["illegal: missedJump", "stopped at (3,0)"],
        ["illegal: moved2", "second piece"],
        ["illegal: badmove", "after a plain step"],
        ["illegal: badmove", "leaves the board"],
        ["illegal: badmove", "other side's piece"],
        ["illegal: badmove", "a copy"],
        ["illegal: badmove", "too far"],
        ["illegal: badmove", "plain step after a jump"],
        ["segmentation fault", "at blunderer.cpp:28"],
        ["std::out_of_range", "at blunderer.cpp:29"],
        ["exited with status 0", "at blunderer.cpp:30"],
        ["segmentation fault", "at blunderer.cpp:"],
    ];
    let yard = Yard::new();
    yard.write("blunderer.cpp", source("blunderer.cpp"));
    let spare = [29, 30, 31, 25, 26, 21, 22, 17, 18, 13, 14, 9, 5, 1];
    for (extra, signs) in outcomes.iter().enumerate() {
        let gold: String = spare[..extra].iter().map(|square| format!(",K{square}")).collect();
        let result =
            yard.json(&format!("match checkers blunderer.cpp stock:random --set fen=B:W16,24{gold}:B11,4"));
        let message = forfeit(&result["seats"][0]);
        assert_contains(&message, signs);
        assert!(!message.contains("tiltyard") && !message.contains(".course"), "{message}");
    }
}

#[test]
fn the_users_settings_come_before_the_courses() {
    let yard = Yard::new();
    yard.write("early.cpp", source("early.cpp"));
    let ran = yard
        .run("match checkers early.cpp stock:random --set rules=standard --turn-ms 50 --seed 1")
        .succeeds();
    assert!(ran.err.trim_end().ends_with("apply: --bank-ms 5000"), "{}", ran.err);
    // It steps with its first piece even when another could jump.
    assert_contains(&ran.out, &["missedJump"]);
}

#[test]
fn errors_are_the_students_own_and_the_2022_edition_is_named() {
    let yard = Yard::new();
    yard.write("typo.cpp", "#include \"Game.hpp\"\nstruct A : ECE141::Player {\n bool takeTurn(ECE141::Game& g) { return g.fly(); } };")
        .write("late.cpp", "struct Late : ECE141::PlayerInterface { bool takeTurn(); };");
    let ran = yard.run("match checkers typo.cpp stock:random").fails(1, &["typo.cpp:3:", "fly"]);
    assert!(!ran.err.contains(".course"), "{}", ran.err);
    yard.run("match checkers late.cpp stock:random").fails(1, &["Late", "2022 edition"]);
}
