//! Two searches for a good plan, where plans are too many to try them all.
//!
//! A bot takes the first step of the plan that it finds, and searches again at its next turn.

/// Hill climbing: tries so many random changes to a plan, and keeps each that does no harm.
///
/// Keeping ties lets it cross flat ground. Start from what is left of the last turn's plan, and a
/// few tries a turn add up to a long search.
pub fn climb<P: Clone>(
    plan: &mut P,
    tries: usize,
    mut vary: impl FnMut(&mut P),
    mut worth: impl FnMut(&P) -> f32,
) {
    let (mut trial, mut best) = (plan.clone(), worth(plan));
    for _ in 0..tries {
        trial.clone_from(plan);
        vary(&mut trial);
        let found = worth(&trial);
        if found >= best {
            best = found;
            std::mem::swap(plan, &mut trial);
        }
    }
}

/// A plan that [`beam`] grows a step at a time.
pub trait Shoot {
    /// Where it has got to, as a small number. Plans that meet in one place count as alike.
    fn place(&self) -> usize;
    /// How good it is so far.
    fn worth(&self) -> f32;
}

/// Beam search: the best plan of `depth` steps, or the longest if none can be grown that far.
///
/// `grow` appends the plans that are a step longer than the one it is given. Only the best `width`
/// go on to the next step, and only one for each place, so that near copies do not fill the beam.
/// Ties go to the earlier plan.
pub fn beam<S: Shoot>(root: S, depth: usize, width: usize, mut grow: impl FnMut(&S, &mut Vec<S>)) -> S {
    let (mut kept, mut grown) = (vec![root], Vec::new());
    // For each place, its index in `kept`.
    let mut holders: Vec<Option<usize>> = Vec::new();
    for _ in 0..depth {
        kept.iter().for_each(|plan| grow(plan, &mut grown));
        if grown.is_empty() {
            break;
        }
        kept.clear();
        holders.fill(None);
        for plan in grown.drain(..) {
            holders.resize(holders.len().max(plan.place() + 1), None);
            let index = *holders[plan.place()].get_or_insert(kept.len());
            match kept.get_mut(index) {
                Some(held) if held.worth() >= plan.worth() => {}
                Some(held) => *held = plan,
                None => kept.push(plan),
            }
        }
        kept.sort_by(|a, b| b.worth().total_cmp(&a.worth()));
        kept.truncate(width.max(1));
    }
    kept.swap_remove(0)
}
