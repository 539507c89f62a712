use tiltyard_ai::behaviour::{Choices, Timer};
use tiltyard_core::{Rng, Seed};

#[test]
fn greed_keeps_its_ties_in_order_for_the_next_part() {
    let nearest = Choices::of([9, 4, 7, 6, 1]).best(|x: i32| (x - 5).abs());
    assert_eq!(nearest.first(), 4);
    assert_eq!(nearest.best(|x| -x).first(), 6);
}

#[test]
fn a_constraint_that_nothing_meets_is_dropped() {
    assert_eq!(Choices::of([1, 2, 3]).prefer(|x| x > 1).prefer(|x| x > 5).first(), 2);
}

#[test]
fn chance_is_even_within_the_constraint() {
    let mut rng = Rng::new(Seed::from(1));
    let mut counts = [0; 4];
    for _ in 0..2000 {
        counts[Choices::of([0, 1, 2, 3]).prefer(|x| x % 2 == 1).any(&mut rng)] += 1;
    }
    assert!(matches!(counts, [0, 900..1100, 0, 900..1100]), "{counts:?}");
}

#[test]
fn a_timer_stays_due_until_it_is_restarted() {
    let mut timer = Timer::new(2);
    let due = [(); 3].map(|()| {
        timer.tick();
        timer.is_due()
    });
    assert_eq!(due, [false, true, true]);
    timer.restart();
    assert!(!timer.is_due());
}
