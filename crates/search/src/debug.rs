//! `Debug` for the types that may hold gigabytes of states. They show only their names.

use std::fmt;

use crate::beam::{Beam, Scored};
use crate::labels::Labels;
use crate::ranked::DistanceTable;
use crate::{Pages, Store, astar, bfs};

macro_rules! by_name {
    ($name:literal, $type:ty, $($parameters:tt)+) => {
        impl<$($parameters)+> fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct($name).finish_non_exhaustive()
            }
        }
    };
}

by_name!("Searcher", astar::Searcher<S>, S);
by_name!("Searcher", bfs::Searcher<S>, S);
by_name!("Beam", Beam<'_, P>, P: Scored);
by_name!("DistanceTable", DistanceTable<P>, P);
by_name!("Labels", Labels<L>, L);
by_name!("Pages", Pages<T>, T);
by_name!("Store", Store<S, V>, S, V);
