//! The search with AVX-512, where it is faster than the [scalar](super::scalar) one.
//! Each lane holds a node, and ranks a group's placement afresh.

mod columns;
mod directory;
#[cfg(test)]
mod emulation;
mod expand;
mod layer;
mod nodes;

use std::array::from_fn;

use tilegap_search::Stop;
use tilegap_search::simd::Avx512;

use self::columns::Columns;
pub use self::directory::Directory;
use self::expand::{Expand, QUERY_WORDS};
use self::layer::Layer;
use self::nodes::{Field, NOWHERE, ONES, PLACES, TWOS, WORDS, head, places, set_head};
use super::collection::PdbCollection;
use super::stack::{Expansion, Head, MOST_GROUPS, Stack, Trail};
use super::tree::AdditiveTree;

/// What lanes need of a collection, besides its PDBs.
pub struct Tables {
    directory: Directory,
    /// One for each partition.
    layers: Vec<Layer>,
    goal: [u32; PLACES.end],
}

impl Tables {
    pub fn new(collection: &PdbCollection) -> Result<Self, Stop> {
        let directory = Directory::new(&collection.groups)?;
        let layer = |partition| Layer::new(collection, partition, &directory);
        let layers = (0..collection.partitions.len()).map(layer).collect();
        let tiles = (0..collection.size.cells()).filter(|&home| home != collection.blank_home);
        let goal = places(tiles.map(|home| (home, home)), collection.blank_home);
        Ok(Self { directory, layers, goal })
    }

    /// A stack that holds the `root` of `tree`.
    pub(super) fn stack<'a>(&'a self, tree: &'a AdditiveTree, root: Head) -> Box<dyn Stack + 'a> {
        let (mut node, groups) = ([0; WORDS], &tree.collection.groups);
        node[PLACES].copy_from_slice(&places(tree.task.tiles(), tree.collection.blank_home));
        for (number, (_, distance)) in tree.placements.iter().enumerate() {
            node[ONES] |= (distance & 1) << number;
            node[TWOS] |= (distance >> 1 & 1) << number;
        }
        let mut nodes = Columns::new();
        nodes.push(set_head(node, root));
        let bits = from_fn(|number| groups.get(number).map_or(&[][..], |one| one.table.bits()));
        Box::new(Nodes { tree, tables: self, bits, nodes, queries: Columns::new() })
    }
}

struct Nodes<'a> {
    tree: &'a AdditiveTree,
    tables: &'a Tables,
    /// Each group's PDB.
    bits: [&'a [u8]; MOST_GROUPS],
    nodes: Columns<WORDS>,
    queries: Columns<QUERY_WORDS>,
}

impl Stack for Nodes<'_> {
    fn len(&self) -> usize {
        self.nodes.len
    }

    fn head(&self, node: usize) -> Head {
        head(&self.nodes.row(node))
    }

    fn homes(&self, node: usize) -> [u8; 32] {
        let (node, mut homes) = (self.nodes.row(node), [0; 32]);
        for (_, home) in self.tree.task.tiles() {
            let Field { word, shift } = Field::new(home, self.tree.collection.blank_home);
            homes[(node[word] >> shift & NOWHERE) as usize] = home as u8;
        }
        homes
    }

    fn push_copy(&mut self, node: usize) {
        let head = Head { trail: Trail::EMPTY, ..self.head(node) };
        self.nodes.push(set_head(self.nodes.row(node), head));
    }

    fn retain(&mut self, first: usize, wanted: &dyn Fn(Head) -> bool) {
        self.nodes.retain(first, |node| wanted(head(node)));
    }

    fn expand(&mut self, first: usize) -> Expansion {
        let kernel = Expand { stack: self, first };
        match Avx512::detect() {
            Some(avx512) => avx512.run(kernel),
            #[cfg(test)]
            None => tilegap_search::simd::Kernel::run::<emulation::Emulated>(kernel),
            #[cfg(not(test))]
            None => unreachable!("these tables are made only for AVX-512"),
        }
    }
}
