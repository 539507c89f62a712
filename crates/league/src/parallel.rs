//! Doing a list of jobs on several threads.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

/// Works on up to `jobs` items at once, and hands each result to `take` in the order of the items.
/// It stops at the first error from `take`.
pub fn in_order<T: Send, R: Send, E>(
    items: impl Iterator<Item = T> + Send,
    jobs: usize,
    work: impl Fn(T) -> R + Sync,
    mut take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let jobs = items.size_hint().1.map_or(jobs, |most| jobs.min(most));
    let items = Mutex::new(items.enumerate());
    let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(64 * jobs);
        for _ in 0..jobs {
            let (sender, next, work) = (sender.clone(), &next, &work);
            scope.spawn(move || {
                std::iter::from_fn(next).try_for_each(|(index, item)| sender.send((index, work(item))).ok())
            });
        }
        drop(sender);
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in receiver {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                take(result)?;
                due += 1;
            }
        }
        Ok(())
    })
}

/// The same for work that can fail. It stops at the first failure, or once `take` wants no more.
pub fn in_order_while<T: Send, R: Send, E: Send>(
    items: impl Iterator<Item = T> + Send,
    jobs: usize,
    work: impl Fn(T) -> Result<R, E> + Sync,
    mut take: impl FnMut(R) -> bool,
) -> Result<(), E> {
    let ending = in_order(items, jobs, work, |result| take(result.map_err(Some)?).then_some(()).ok_or(None));
    ending.or_else(|failure| failure.map_or(Ok(()), Err))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_until_one_is_refused() {
        let mut seen = Vec::new();
        let take = |square| {
            seen.push(square);
            if square < 10_000 { Ok(()) } else { Err("enough") }
        };
        assert_eq!(in_order(0u64..1_000_000, 4, |number| number * number, take), Err("enough"));
        assert_eq!(seen, (0..=100).map(|number| number * number).collect::<Vec<_>>());
    }
}
