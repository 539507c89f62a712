//! Pairing a list so that as many as possible have a partner, and most have a neighbour.

use petgraph::algo::maximum_matching;
use petgraph::graph::{NodeIndex, UnGraph};

/// A largest set of allowed pairs. Each in turn takes the first free partner after it. If that strands
/// some, ever more of the last pairs are undone and matched anew, so that the top of the list is the
/// last to be disturbed.
pub fn pair_off(order: &[usize], is_allowed: impl Fn(usize, usize) -> bool) -> Vec<[usize; 2]> {
    let mut free: Vec<usize> = order.iter().rev().copied().collect();
    let (mut pairs, mut pool) = (Vec::new(), Vec::new());
    while let Some(first) = free.pop() {
        match free.iter().rposition(|&other| is_allowed(first, other)) {
            Some(place) => pairs.push([first, free.remove(place)]),
            None => pool.push(first),
        }
    }
    let mut mended = Vec::new();
    while 2 * mended.len() + 1 < pool.len() && !pairs.is_empty() {
        pool.extend(pairs.drain(pairs.len().saturating_sub(pool.len() / 2)..).flatten());
        mended = largest_matching(&pool, &is_allowed);
    }
    pairs.extend(mended);
    pairs
}

fn largest_matching(pool: &[usize], is_allowed: impl Fn(usize, usize) -> bool) -> Vec<[usize; 2]> {
    let all = (0..pool.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let edges = all.filter(|&(a, b)| is_allowed(pool[a], pool[b]));
    let graph = UnGraph::<(), ()>::from_edges(edges.map(|(a, b)| (NodeIndex::new(a), NodeIndex::new(b))));
    maximum_matching(&graph).edges().map(|(a, b)| [pool[a.index()], pool[b.index()]]).collect()
}
