//! What views hide, and what forks and pictures show.

use serde_json::{Value, json};
use tiltyard_core::{AnyGame, AnyTable, Erased, Game, Seed, Table};
use tiltyard_torch::{Options, Torch};

use crate::{BLUE, RED, as_read, on_terrain, play, table};

fn restore(game: &Torch, snapshot: &Value) -> Result<Torch, String> {
    let setup = serde_json::from_value(json!(game.setup(BLUE))).unwrap();
    let snapshot = serde_json::from_value(snapshot.clone()).map_err(|error| error.to_string())?;
    Torch::restore(&setup, &snapshot, Seed::from(2)).map_err(|error| error.0)
}

/// Red is asked, with a bomb in the air and another that blue has just thrown.
fn skirmish() -> Table<Torch> {
    let mut table = table(&on_terrain("smooth.png"));
    let first = r#"[["move",0,400,100],["throw",1,250,300]]"#;
    play(&mut table, &[first, r#"[["move",2,300,500]]"#, r#"[["throw",2,200,400]]"#]);
    table
}

#[test]
fn both_sides_start_with_the_same_sight() {
    let table = table(&Options::default());
    let [blue, red] = [BLUE, RED].map(|seat| json!((table.game().setup(seat), table.game().view(seat))));
    assert_eq!(blue, red);
}

#[test]
fn red_sees_what_blue_has_spent_but_not_yet_the_bomb() {
    let view = skirmish().game().view(RED);
    assert_eq!((view.foe.get(2).energy, view.targets.len()), (0.9, 1));
}

#[test]
fn a_view_shows_nothing_that_is_hidden() {
    let table = skirmish();
    let (game, snapshot) = (table.game(), json!(table.game().snapshot(RED)));
    let shows = |part: &&str| {
        let mut other = snapshot.clone();
        *other.pointer_mut(part).unwrap() = json!(0);
        json!(restore(game, &other).unwrap().view(RED)) != json!(game.view(RED))
    };
    let destinations_and_cooldowns = ["/teams/0/0/3", "/teams/0/0/4", "/teams/0/1/5", "/teams/1/1/5"];
    let bombs = ["/flying/0/0", "/flying/0/1", "/flying/0/4", "/flying/0/5", "/pending/0/2"];
    assert_eq!(destinations_and_cooldowns.into_iter().chain(bombs).find(shows), None);
    assert!(["/teams/0/0/0", "/teams/0/0/2", "/teams/1/0/3", "/flying/0/2", "/flags/0"].iter().all(shows));
}

#[test]
fn a_fork_goes_on_as_the_game_does() {
    let mut table = skirmish();
    let mut fork = restore(table.game(), &json!(table.game().snapshot(RED))).unwrap();
    for _ in 0..200 {
        table.advance();
        fork.apply(&[None]);
        assert_eq!(fork.snapshot(RED), table.game().snapshot(RED));
    }
}

#[test]
fn a_snapshot_that_the_rules_cannot_go_on_from_is_refused() {
    let table = skirmish();
    let changes = [("/asked", 2), ("/teams/0/1/0", 1200), ("/teams/1/2/1", -1), ("/teams/0/0/2", 2)];
    let overflows =
        ["/teams/0/0/1", "/teams/0/0/3", "/flying/0/2", "/flags/1"].map(|part| (part, json!(1e300)));
    for (part, value) in changes.map(|(part, value)| (part, json!(value))).into_iter().chain(overflows) {
        let mut snapshot = json!(table.game().snapshot(RED));
        *snapshot.pointer_mut(part).unwrap() = value;
        assert!(restore(table.game(), &snapshot).is_err(), "{part}");
    }
}

#[test]
fn the_setup_gives_the_speed_at_every_place() {
    let setup = table(&on_terrain("blocky.png")).game().setup(RED);
    let speeds = &as_read(&setup)["speeds"];
    for (x, y) in (0..1200).step_by(7).flat_map(|x| (0..600).step_by(13).map(move |y| (x, y))) {
        assert_eq!(speeds[y / 10][x / 10], json!(setup.terrain.speed([x as f32, y as f32].into())));
    }
}

#[test]
fn the_schemas_describe_every_key() {
    let (schemas, table) = (json!(Erased::<Torch>::GAME.schemas()), skirmish());
    for (name, value) in [("setup", json!(table.game().setup(RED))), ("view", json!(table.game().view(RED)))]
    {
        for key in value.as_object().unwrap().keys() {
            assert!(
                schemas[name]["properties"][key]["description"].is_string(),
                "{key} in {}",
                schemas[name]
            );
        }
    }
}

/// The first block of code in the manual after these words.
fn block_after(words: &str) -> &'static str {
    let after = include_str!("../../README.md").split_once(words).unwrap().1;
    after.split("```").nth(1).unwrap().split_once('\n').unwrap().1
}

#[test]
fn the_manual_shows_a_real_view_and_picture() {
    let mut table =
        Table::<Torch>::of_stock(&Options::default(), &["mixed", "blitz"], Seed::from(1)).unwrap();
    (0..2 * 900).for_each(|_| assert!(table.play_step()));
    let view: Value = serde_json::from_str(block_after("The **view**")).unwrap();
    assert_eq!(as_read(&table.game().view(BLUE)), as_read(&view));
    assert_eq!(table.picture().unwrap(), block_after("`--show` prints"));
}
