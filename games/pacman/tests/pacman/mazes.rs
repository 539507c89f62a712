//! Maze files, good and bad.

use tiltyard_core::{Game, Next, Rng, Seed, Table};
use tiltyard_pacman::{Options, Pacman};

use crate::{GHOSTS, PACMAN, at, in_maze};

fn map(options: &Options) -> String {
    String::from_utf8(Pacman::new(options, &[], Seed::from(0)).unwrap().map().unwrap()).unwrap()
}

#[test]
fn the_standard_maze_reads_back_however_it_was_saved() {
    let clean = map(&Options::default());
    let rows_alone = clean.split("\n\n").next().unwrap();
    let saved: [Vec<u8>; 6] = [
        clean.clone().into(),
        rows_alone.into(),
        format!("\u{FEFF}\r\n{}\r\n \r\n", clean.replace('\n', " \t\r\n")).into(),
        clean.to_uppercase().replace('\n', "\n    ").into(),
        clean.replace("blue 9 3", "Blue: (9, 3)").into(),
        format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for bytes in saved {
        assert_eq!(map(&in_maze(&bytes).unwrap()), clean);
    }
}

#[test]
fn letters_and_lines_mark_the_starts() {
    let setup =
        Pacman::new(&in_maze("#g.p.G#\npink 4 0").unwrap(), &[], Seed::from(0)).unwrap().setup(PACMAN);
    assert_eq!(setup.board.rows().collect::<Vec<_>>(), ["#-.-.-#"]);
    assert_eq!(
        (setup.pacman_start, setup.ghost_starts),
        (at(3, 0), [at(1, 0), at(4, 0), at(5, 0), at(1, 0)])
    );
}

#[test]
fn a_bad_maze_gets_one_message_with_its_line() {
    for (maze, message) in [
        ("\n###\n#..#\n####", "line 2 of the maze has 3 tiles, but other rows have 4"),
        ("#####\n#P.G#\n#####\n#.###\n#####", "line 4 of the maze has floor at (1, 3) that is not connected"),
        ("####\n#PG#\n####", "no dot from line 1 to line 3"),
        (&format!("..\n{}", ".".repeat(65)), "line 2 of the maze goes past 64 by 64"),
        (&"..\n".repeat(65), "line 65 of the maze goes past 64 by 64"),
        (&".".repeat(2 << 20), "over 1 MB"),
        (" \n", "no rows"),
        ("#.#", "line 1 of the maze begins a maze with no room for orange"),
        ("..\n.o", "line 2 of the maze has \"o\" at x = 1: write # for a wall"),
        (". .", "has \" \" at x = 1"),
        (".\u{1b}", "has \"\\u{1b}\" at x = 1"),
        ("P.\n.P", "line 2 of the maze gives pacman a second start, after line 1"),
        ("GGGGG.", "fifth G"),
        ("P.#\nred 2 0", "line 2 of the maze puts red at (2, 0), which is not floor"),
        ("P.\npacman -1 0", "line 2 of the maze needs x and y"),
        ("..\npacman 7 70", "which is not floor"),
        ("P.\nred 0 0", "where PacMan starts"),
    ] {
        let error = in_maze(maze).unwrap_err().0;
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn every_stock_bot_copes_with_every_maze_that_is_accepted() {
    let mut rng = Rng::new(Seed::from(1));
    let mut mazes = vec!["..".to_owned(), "P.#.G".to_owned(), ".\n#\n.".to_owned()];
    while mazes.len() < 60 {
        let (width, height) = (1 + rng.below(7), 1 + rng.below(7));
        let row = |_| (0..width).map(|_| *rng.pick(&['#', '.', '-'])).chain(['\n']).collect::<String>();
        mazes.extend(Some((0..height).map(row).collect()).filter(|maze: &String| in_maze(maze).is_ok()));
    }
    for (seed, maze) in (0..).zip(&mazes) {
        let options = in_maze(maze).unwrap();
        assert_eq!(in_maze(map(&options)).unwrap(), options);
        let plain = [["coin", "classic"], ["nearest", "pink"], ["cautious", "hunter"], ["cautious", "coin"]];
        for bots in plain.into_iter().chain([["champion,nodes=1"; 2]]) {
            let mut table = Table::<Pacman>::of_stock(&options, &bots, Seed::from(seed)).unwrap();
            let scores = table.play_out().scores;
            assert_eq!(table.game().next(), Next::Over);
            assert!((scores[PACMAN].score + scores[GHOSTS].score - 1.0).abs() < 1e-9, "{maze}");
        }
    }
}

#[test]
fn the_largest_maze_is_played() {
    let options = in_maze(format!("{}\n", ".".repeat(64)).repeat(64)).unwrap();
    let outcome =
        Table::<Pacman>::of_stock(&options, &["cautious", "classic"], Seed::from(1)).unwrap().play_out();
    assert!(outcome.scores[PACMAN].stats["dots"] > 100);
}
