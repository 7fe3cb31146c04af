//! Which partitions do best together on a sample of positions.

use std::collections::BTreeMap;

use tilegap_search::{Control, Stop};

use crate::parallel::in_parallel;
use crate::tiles::heuristic::additive::group::Group;
use crate::tiles::heuristic::additive::partitions::Partition;
use crate::tiles::heuristic::additive::tree::{GROWTH, node_seconds};
use crate::tiles::puzzle::task::Task;

const MOST_PARTITIONS: usize = 5;

/// For each partition and sampled position, its *share*: the size of the position's subtree under
/// that partition, as a multiple of its size under the first `defaults` partitions together.
pub(super) fn shares(
    partitions: &[Partition],
    defaults: usize,
    groups: &[Group],
    sample: &[Task],
    control: &Control,
) -> Result<Vec<Vec<f32>>, Stop> {
    let measure = |group: &Group| {
        let distances = sample.iter().map(|position| group.look_up(position).1 as i32);
        Ok::<_, Stop>((group.homes, distances.collect::<Vec<_>>()))
    };
    let distances = BTreeMap::from_iter(in_parallel(groups.iter(), control, measure)?);
    let bounds = partitions.iter().map(|partition| {
        let add = |sums: Vec<i32>, group| {
            sums.iter().zip(&distances[group]).map(|(a, b)| a + b).collect()
        };
        partition.iter().fold(vec![0; sample.len()], add)
    });
    let bounds: Vec<Vec<i32>> = bounds.collect();
    let default: Vec<i32> = (0..sample.len())
        .map(|at| bounds[..defaults].iter().fold(0, |most, bounds| most.max(bounds[at])))
        .collect();
    let share = |(bound, default): (&i32, &i32)| (GROWTH as f32).powi((default - bound) / 2);
    Ok(bounds.iter().map(|bounds| bounds.iter().zip(&default).map(share).collect()).collect())
}

/// Each position's share under the `chosen` partitions together: the least of their shares.
pub(super) fn least(shares: &[Vec<f32>], chosen: &[usize]) -> Vec<f32> {
    let least = |at| chosen.iter().fold(f32::MAX, |least, &one| least.min(shares[one][at]));
    (0..shares[0].len()).map(least).collect()
}

/// The partitions under which the search would end soonest, with the one that cuts most first.
pub(super) fn choose(shares: &[Vec<f32>]) -> Vec<usize> {
    let with_best_of = |others: &[usize], candidates: &[usize]| {
        let least = least(shares, others);
        let left =
            |&one: &usize| shares[one].iter().zip(&least).map(|(a, b)| a.min(*b)).sum::<f32>();
        let best =
            candidates.iter().map(|one| (left(one), *one)).min_by(|a, b| a.0.total_cmp(&b.0));
        [others, &[best.expect("there are candidates").1]].concat()
    };
    let seconds = |chosen: &Vec<usize>| {
        f64::from(least(shares, chosen).iter().sum::<f32>()) * node_seconds(chosen.len())
    };
    let (all, mut sets) = (Vec::from_iter(0..shares.len()), Vec::<Vec<usize>>::new());
    for count in 1..=MOST_PARTITIONS {
        let grown = with_best_of(sets.last().map_or(&[], |set| set), &all);
        // A greedy choice, then one round of local search: each is swapped for the best complement
        // to the others.
        sets.push((0..count).fold(grown, |set, _| with_best_of(&set[1..], &all)));
    }
    let quickest = sets.into_iter().min_by(|a, b| seconds(a).total_cmp(&seconds(b)));
    let mut rest = quickest.expect("there is a set of one");
    let mut ordered = Vec::new();
    while !rest.is_empty() {
        ordered = with_best_of(&ordered, &rest);
        rest.retain(|one| !ordered.contains(one));
    }
    ordered
}
