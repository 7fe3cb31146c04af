//! One job's pieces on all free cores.

use parking_lot::Mutex;
use tilegap_search::{Control, Stop};

/// Does `work` on each of `pieces`, on all free cores if there are more than two. Results come in
/// any order.
pub(crate) fn in_parallel<P, T: Send, E: Send + From<Stop>>(
    pieces: impl Iterator<Item = P> + Send,
    control: &Control,
    work: impl Fn(P) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let is_long = pieces.size_hint().0 > 2;
    let pieces = Mutex::new(pieces);
    let claim = || pieces.lock().next();
    let share = |_| -> Result<Vec<T>, E> {
        let checked = |piece| control.check().map_err(E::from).and_then(|()| work(piece));
        std::iter::from_fn(claim).map(checked).collect()
    };
    let shares = if is_long { control.crew().run(share) } else { vec![share(0)] };
    Ok(shares.into_iter().collect::<Result<Vec<_>, E>>()?.into_iter().flatten().collect())
}
