//! The ECE141 course's C++ API, in all its editions. The classes are in `course/`.

use tiltyard_core::{Adapted, Candidate, Clock, Course, Files, Standing};
use tiltyard_source::cpp::{ENDINGS, Layer, Project, Unit, stem};

pub const COURSE: Option<Course> = Some(Course {
    name: "the ECE141 API",
    endings: &ENDINGS,
    framework: &["game", "main", "piece", "player"],
    settings: &["rules=ece141"],
    clock: Some(Clock { turn_ms: 1000, bank_ms: 5000 }),
    find,
    adapt,
    exercises: None,
});

const BASE: &str = "Player";
/// All that the course's own `Player` declares, with the words that may end a declaration.
const STOCK_MEMBERS: [&str; 7] = [BASE, "color", "const", "default", "override", "pcount", "takeTurn"];
/// What the headers have had only since 2020.
const LATER_NAMES: [&str; 9] = [
    "Orientation",
    "Reasons",
    "getColor",
    "getKind",
    "getLocation",
    "getPiece",
    "getTile",
    "hasColor",
    "kPiecesPerPlayer",
];

const GLUE: &str = "static ECE141::Player* tiltyard_player; \
    void tiltyard::make_players(int count) { \
        for (ECE141::Player::pcount = 0; count > 0; count--) tiltyard_player = new ::BOT_CLASS; } \
    bool tiltyard::take_turn(ECE141::Game& game) { return tiltyard::call(*tiltyard_player, game, 0); }";

fn find(files: &Files) -> Vec<Candidate> {
    let project = Project::read(files);
    let mentions = |word| project.units.iter().any(|unit| unit.words.contains(word));
    let mut candidates = project.candidates(BASE, &[]);
    // A player of the 2022 edition is found only so that it can be told so.
    candidates.extend(project.candidates("PlayerInterface", &[]));
    // Some put their logic in Player itself.
    if let Some(logic) = project.units.iter().find(|unit| puts_logic_in_base(unit)) {
        let declared =
            project.classes().find(|(unit, class)| class.name == BASE && stem(unit.path) == stem(logic.path));
        let file = declared.map_or(logic, |(unit, _)| unit).path.to_owned();
        let has_heir = candidates.iter().any(|other| other.standing == Standing::Own);
        let standing = if has_heir { Standing::Helper } else { Standing::Own };
        candidates.push(Candidate { class: BASE.to_owned(), file, standing });
    }
    candidates.retain(|_| mentions("takeTurn") || mentions("ECE141"));
    candidates
}

fn puts_logic_in_base(unit: &Unit) -> bool {
    let defines_base = unit.implements.iter().any(|(class, _)| *class == BASE)
        || unit.classes.iter().any(|class| class.name == BASE);
    defines_base && unit.words.contains("movePieceTo") && stem(unit.path) != "game"
}

fn adapt(files: &Files, bot: &Candidate) -> Result<Adapted, String> {
    let project = Project::read(files);
    let theirs =
        || project.units.iter().filter(|unit| !matches!(&*stem(unit.path), "game" | "piece" | "main"));
    if theirs().any(|unit| unit.words.contains("PlayerInterface")) {
        return Err(format!(
            "{} is written for ECE141's 2022 edition (PlayerInterface), a different API: those of 2019 to 2021 run",
            bot.class
        ));
    }
    let takes_from_course = |name: &&str| {
        theirs().any(|unit| unit.words.contains(name)) && !theirs().any(|unit| unit.has_own(name))
    };
    let is_2019 = !LATER_NAMES.iter().any(takes_from_course);
    // A Player with more in it than the course's is part of their bot.
    let has_logic = theirs().any(puts_logic_in_base);
    let bases = project.classes().filter(|(unit, class)| class.name == BASE && stem(unit.path) == "player");
    let mut bases = bases.filter(|(_, class)| {
        has_logic
            || stem(&bot.file) == "player"
            || class.members.iter().any(|name| !STOCK_MEMBERS.contains(name))
    });
    let own_base = bases.next().map(|(unit, _)| unit.path);

    let mut layer = vec![
        ("tiltyard_bot.cpp", include_str!("../course/bot.cpp").to_owned()),
        ("seat.hpp", include_str!("../course/seat.hpp").to_owned()),
        ("board.hpp", include_str!("../course/board.hpp").to_owned()),
        ("edition.hpp", format!("#define TILTYARD_ECE141_2019 {}\n", u8::from(is_2019))),
        ("Game.hpp", include_str!("../course/Game.hpp").to_owned()),
        ("Piece.hpp", include_str!("../course/Piece.hpp").to_owned()),
    ];
    let mut replaced = vec![("game", "Game.hpp"), ("piece", "Piece.hpp")];
    if let Some(path) = own_base {
        layer.push(("Player.hpp", format!("#include <{}>\n", path.display())));
    } else {
        layer.push(("Player.hpp", include_str!("../course/Player.hpp").to_owned()));
        layer.push(("tiltyard_player.cpp", include_str!("../course/Player.cpp").to_owned()));
        replaced.push(("player", "Player.hpp"));
    }
    project.adapt(bot, Layer { replaced: &replaced, files: layer, needs: own_base, glue: GLUE })
}
