//! Which partitions do best together on a sample of positions.

use std::collections::BTreeMap;

use tilegap_search::{Control, Stop};

use crate::parallel::in_parallel;
use crate::tiles::heuristic::additive::collection::Group;
use crate::tiles::heuristic::additive::partitions::Partition;
use crate::tiles::plan::rung::node_seconds;
use crate::tiles::puzzle::task::Task;

/// How many times more nodes there are when the length rises, or the bound falls, by two.
pub(super) const GROWTH: f64 = 5.0;
const MOST_LAYERS: usize = 5;

/// For each partition and position: the nodes like it that the partition would leave, for each one
/// that the first `usual` partitions leave together.
pub(super) fn shares(
    partitions: &[Partition],
    usual: usize,
    slots: &[Group],
    sample: &[Task],
    control: &Control,
) -> Result<Vec<Vec<f32>>, Stop> {
    let measure = |slot: &Group| {
        let distances = sample.iter().map(|position| slot.distance(position) as i32);
        Ok::<_, Stop>((slot.homes, distances.collect::<Vec<_>>()))
    };
    let distances = BTreeMap::from_iter(in_parallel(slots.iter(), control, measure)?);
    let bounds = partitions.iter().map(|groups| {
        let add = |sums: Vec<i32>, group| {
            sums.iter().zip(&distances[group]).map(|(a, b)| a + b).collect()
        };
        groups.iter().fold(vec![0; sample.len()], add)
    });
    let bounds: Vec<Vec<i32>> = bounds.collect();
    let usual: Vec<i32> = (0..sample.len())
        .map(|at| bounds[..usual].iter().fold(0, |most, bounds| most.max(bounds[at])))
        .collect();
    let share = |(bound, usual): (&i32, &i32)| (GROWTH as f32).powi((usual - bound) / 2);
    Ok(bounds.iter().map(|bounds| bounds.iter().zip(&usual).map(share).collect()).collect())
}

/// The share of each position that the `chosen` partitions leave together.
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
    let (all, mut teams) = (Vec::from_iter(0..shares.len()), Vec::<Vec<usize>>::new());
    for layers in 1..=MOST_LAYERS {
        let grown = with_best_of(teams.last().map_or(&[], |team| team), &all);
        // Each in turn makes way for the one that goes best with the others.
        teams.push((0..layers).fold(grown, |team, _| with_best_of(&team[1..], &all)));
    }
    let quickest = teams.into_iter().min_by(|a, b| seconds(a).total_cmp(&seconds(b)));
    let mut rest = quickest.expect("there is a team of one");
    let mut ordered = Vec::new();
    while !rest.is_empty() {
        ordered = with_best_of(&ordered, &rest);
        rest.retain(|one| !ordered.contains(one));
    }
    ordered
}
