//! The stock bots.

use tiltyard_core::Table;
use tiltyard_pokemon::Pokemon;

use crate::options;

#[test]
fn win_rates_match_the_reference() {
    const BATTLES: u32 = 10_000;
    for (bot, rival, expected) in [
        ("stupid", "random", 0.58),
        ("stupid", "strongest", 0.0),
        ("stupid", "counter", 0.0),
        ("random", "strongest", 0.07),
        ("random", "counter", 0.05),
        ("strongest", "counter", 0.33),
    ] {
        let score = |battle: u32| {
            let (seat, bots) = if battle.is_multiple_of(2) { (0, [bot, rival]) } else { (1, [rival, bot]) };
            let mut table =
                Table::<Pokemon>::of_stock(&options(&[]), &bots, u64::from(battle).into()).unwrap();
            table.play_out().scores[seat].score
        };
        let rate = (0..BATTLES).map(score).sum::<f64>() / f64::from(BATTLES);
        assert!((rate - expected).abs() <= 0.02, "{bot} wins {rate} against {rival}");
    }
}
