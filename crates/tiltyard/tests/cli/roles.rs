//! Games with unequal roles: their tournaments, `profile` and `map`.

use crate::yard::{Yard, assert_contains, column};

#[test]
fn two_entrants_play_both_roles_on_one_seed_for_one_result() {
    let yard = Yard::new();
    let result =
        yard.json("tournament boss examples/boss/sidestep.py stock:random --games 4 --seed 1 --out out");
    assert_eq!((&result["matches"], &result["standings"][0]["name"]), (&4.into(), &"sidestep".into()));
    assert_eq!(column(&result["standings"], "wins"), ["2", "0"]);
    let games = yard.run("replay out --json").succeeds().lines();
    assert_eq!(
        (&games[0]["seed"], &games[0]["seats"][0]["name"]),
        (&games[1]["seed"], &games[1]["seats"][1]["name"])
    );
    yard.run("tournament boss stock:random stock:random --games 3 --out odd").fails(2, &["must be even"]);
}

#[test]
fn a_bot_of_one_role_is_ranked_among_its_own() {
    let yard = Yard::new();
    let words = "tournament boss examples/boss/sniper stock:evader stock:constrained stock:still stock:dodger --seed 1 --out out";
    let result = yard.json(words);
    let [names, roles, ranks] = ["name", "role", "rank"].map(|key| column(&result["standings"], key));
    assert_eq!(
        (&names[..3], &result["matches"]),
        (&["dodger", "still", "evader"].map(String::from)[..], &12.into())
    );
    assert_eq!(roles, ["rocket", "rocket", "boss", "boss", "boss"]);
    assert_eq!(ranks, ["1", "2", "1", "2", "3"]);
    assert_contains(
        &yard.run(words).succeeds().out,
        &["As rocket only", "As boss only", "--show out dodger evader"],
    );
    yard.run("tournament boss stock:evader stock:greedy --out alone").fails(1, &["a bot for each role"]);
}

#[test]
fn a_class_can_be_entered_in_one_role_and_its_faults_show() {
    let yard = Yard::new();
    yard.write("class/sound.py", "def act(turn):\n    return {'fire': True}")
        .write("class/faulty.py", "def act(turn):\n    return 'left'");
    let words = "tournament boss --from class --role boss stock:chaser --seed 1 --out out";
    let result = yard.json(words);
    assert_eq!(column(&result["standings"], "role"), ["rocket", "boss", "boss"]);
    assert_eq!(
        column(&result["standings"], "faults").iter().map(|faults| faults != "0").collect::<Vec<_>>(),
        [false, false, true]
    );
    assert_contains(
        &yard.run(words).succeeds().out,
        &["Faults", "faulty against chaser (fault)", "\"left\" is not an action"],
    );
}

#[test]
fn a_bot_in_a_role_that_it_cannot_play_is_refused() {
    let yard = Yard::new();
    yard.run("match boss stock:evader stock:still")
        .fails(2, &["stock:evader cannot play as rocket", "name the rocket first"]);
    yard.run("match boss examples/boss/sniper stock:evader").fails(2, &["sniper cannot play as rocket"]);
    yard.run("profile boss stock:evader --role rocket").fails(2, &["cannot play as rocket"]);
    yard.run("profile boss stock:evader --role bozs").fails(2, &["did you mean \"boss\""]);
    yard.run("profile checkers stock:random").fails(2, &["these games do: boss, pacman"]);
}

#[test]
fn profile_classes_the_four_bosses_written_in_python() {
    let yard = Yard::new();
    for class in ["deterministic", "greedy", "random", "constrained-random"] {
        yard.bot("bot", "bosses.py", &format!("kind = '{}'", class.trim_end_matches("-random")));
        assert_eq!(yard.json("profile boss bot --games 2 --trials 3")["class"], class);
    }
}

#[test]
fn profile_names_single_ghosts_and_explains_itself() {
    let report = Yard::new().run("profile pacman stock:blue --role ghost --games 5").succeeds().out;
    assert_contains(&report, &["blue as ghosts: greedy", "difficulty"]);
}

#[test]
fn a_maze_that_map_wrote_plays_the_same_and_a_broken_one_says_why() {
    let yard = Yard::new();
    yard.run("map pacman maze.txt").succeeds();
    let play = "match pacman stock:nearest stock:classic --seed 1";
    let course = |flags: &str| {
        yard.json(&format!("{play} --replay game {flags}"));
        yard.run("replay game --frames").succeeds().out
    };
    assert_eq!(course("--set maze=maze.txt"), course(""));
    yard.write("ragged.txt", "#####\n#P.#\n#####\n")
        .run(&format!("{play} --set maze=ragged.txt"))
        .fails(2, &["line 2"]);
    yard.run(&format!("{play} --set maze=nowhere.txt")).fails(2, &["cannot read nowhere.txt"]);
    yard.run("map checkers board").fails(2, &["no terrain or maze"]);
}
