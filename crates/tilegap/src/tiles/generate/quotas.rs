//! How many boards of a data set each distance gets.

use std::ops::RangeInclusive;

use crate::random::Random;

/// Each of `distances` with its share of `count` boards, if it has one. Shares differ by at most
/// one, except that a distance never gets more than `most` says, where that has an entry for it.
pub(super) fn quotas(
    distances: RangeInclusive<u32>,
    most: Vec<u64>,
    count: u64,
    random: &mut Random,
) -> impl Iterator<Item = (u32, u64)> + use<> {
    let (first, last) = (*distances.start() as usize, *distances.end() as usize);
    let mut limits: Vec<u64> = most.iter().copied().take(last + 1).skip(first).collect();
    limits.sort_unstable();
    // The distances with the fewest boards give them all, and the `open` ones share the `rest`.
    let (mut open, mut rest) = ((last - first) as u64 + 1, count);
    for limit in limits {
        if limit <= rest / open {
            (open, rest) = (open - 1, rest - limit);
        }
    }
    let share = rest.checked_div(open).unwrap_or(u64::MAX);
    // What does not divide goes to evenly spaced distances. A random start gives each the same chance.
    let mut credit = random.below_u64(open);
    let quota = move |distance: u32| match most.get(distance as usize) {
        Some(&limit) if limit <= share => (distance, limit),
        _ => {
            credit += rest - share * open;
            let has_extra = credit >= open;
            credit -= if has_extra { open } else { 0 };
            (distance, share + u64::from(has_extra))
        }
    };
    distances.map(quota).filter(|&(_, quota)| quota > 0)
}
