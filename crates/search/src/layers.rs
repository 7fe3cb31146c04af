//! A breadth-first tree that grows one layer at a time.

use std::hash::Hash;
use std::ops::Range;

use crate::{Control, Nodes, Stop, Store};

/// The states expanded before their children are admitted.
const BATCH: usize = 32;

/// States in order of depth. Children follow in their parents' order, so one byte finds a parent:
/// its place in the batch that made the child.
pub(crate) struct Layers<S> {
    store: Store<S, u8>,
    batches: Vec<Batch>,
    /// The deepest layer.
    frontier: Range<usize>,
    depth: u32,
    expanded: u64,
}

struct Batch {
    first_parent: u32,
    first_child: u32,
}

/// Takes one state's children.
pub(crate) struct Children<'a, S> {
    store: &'a mut Store<S, u8>,
    parent: u8,
}

impl<S: Eq + Hash> Children<'_, S> {
    #[inline(always)]
    pub fn push(&mut self, state: S) {
        self.store.offer(state, self.parent);
    }
}

impl<S> Default for Layers<S> {
    fn default() -> Self {
        Self { store: Store::default(), batches: Vec::new(), frontier: 0..0, depth: 0, expanded: 0 }
    }
}

impl<S: Clone + Eq + Hash> Layers<S> {
    /// Starts again, with `root` alone.
    pub fn plant(&mut self, root: &S, control: &Control) -> Result<(), Stop> {
        self.store.clear();
        self.batches.clear();
        (self.frontier, self.depth, self.expanded) = (0..1, 0, 0);
        self.store.offer(root.clone(), 0);
        self.store.admit(0, control, |_, _, _, _| {})
    }

    pub fn store(&self) -> &Store<S, u8> {
        &self.store
    }

    pub fn cost(&self) -> Nodes {
        Nodes { generated: self.store.offers(), expanded: self.expanded }
    }

    /// The depth of the last complete layer.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The size of the last complete layer.
    pub fn width(&self) -> usize {
        self.frontier.len()
    }

    pub fn bytes(&self) -> u64 {
        self.store.bytes() + size_of_val(&self.batches[..]) as u64
    }

    /// Adds the next layer, unless `pick` finds a state among the new ones: then returns its number.
    #[inline(always)]
    pub fn grow(
        &mut self,
        expand: impl Fn(&S, &mut Children<'_, S>),
        mut pick: impl FnMut(&[S]) -> Option<usize>,
        other_bytes: u64,
        control: &Control,
    ) -> Result<Option<u32>, Stop> {
        let Range { start, end } = self.frontier;
        for first_parent in (start..end).step_by(BATCH) {
            let first_child = self.store.states().len();
            self.batches
                .push(Batch { first_parent: first_parent as u32, first_child: first_child as u32 });
            let parents = BATCH.min(end - first_parent);
            self.expanded += parents as u64;
            for parent in 0..parents {
                let state = self.store.states()[first_parent + parent].clone();
                expand(&state, &mut Children { store: &mut self.store, parent: parent as u8 });
            }
            let other_bytes = other_bytes + size_of_val(&self.batches[..]) as u64;
            self.store.admit(other_bytes, control, |_, _, _, _| {})?;
            if let Some(place) = pick(&self.store.states()[first_child..]) {
                return Ok(Some((first_child + place) as u32));
            }
        }
        self.frontier = end..self.store.states().len();
        self.depth += 1;
        Ok(None)
    }

    /// State `number`, its parent, and so on to the root.
    pub fn ancestry(&self, number: u32) -> impl Iterator<Item = &S> {
        let parent = |&child: &u32| {
            let batches = self.batches.partition_point(|batch| batch.first_child <= child);
            let batch = self.batches[..batches].last()?;
            Some(batch.first_parent + u32::from(self.store.values()[child as usize]))
        };
        std::iter::successors(Some(number), parent)
            .map(|number| &self.store.states()[number as usize])
    }
}
