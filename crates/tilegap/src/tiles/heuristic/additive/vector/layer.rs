//! A *layer*: one partition as small tables, from which each vector lane finds the PDB entry of
//! the group whose tile it moved.

use std::array::from_fn;

use super::directory::Directory;
use super::nodes::{Field, NOWHERE, ONES, PLACES, SLACK, TILE, TWOS, WORDS};
use crate::bits::ones;
use crate::tiles::heuristic::additive::collection::PdbCollection;
use crate::tiles::pdb::choose;
use tilegap_search::simd::{Lookup, Vector};

/// A cell's five-bit images in all the groups of a partition must fit one word.
const MOST_IMAGES: usize = 6;
const MOST_TILES: usize = 8;

/// (n − 1)! for n tiles.
const ORDERS_OF_OTHERS: [u32; MOST_TILES + 1] = [0, 1, 1, 2, 6, 24, 120, 720, 5040];

/// A member's code says where a node keeps that tile's cell: the shift in its low five bits, then
/// the word's number, then [`NOWHERE`] if the group has no such member.
const ODD_WORD: u32 = 1 << 5;
const HIGH_WORD: u32 = 1 << 6;
const ABSENT_SHIFT: u32 = 8;

/// Unless they say otherwise, its tables are indexed by the tile that moved.
#[repr(C, align(64))]
pub struct Layer {
    /// The number of the tile's group.
    pub(super) groups: Lookup,
    /// The group as a bit, or 0 if an earlier layer has that group and so has counted the move.
    flags: Lookup,
    /// A byte of 1 for each sum that the move counts in.
    sums: [Lookup; SLACK.end - SLACK.start],
    /// The start of the group's section of the directory.
    sections: Lookup,
    /// The bytes for each order in the group's PDB.
    order_bytes: Lookup,
    /// The code of each member of the group, in its table's order.
    members: [Lookup; MOST_TILES],
    /// Where the group's field starts in a word of `images`.
    shifts: Lookup,
    /// By cell: its image in the table of each group, at five bits.
    images: Lookup,
    /// By cell: its share of a set's rank as the set's first cell, its second, and so on.
    binomials: [Lookup; MOST_TILES],
    /// By number of tiles: [`ORDERS_OF_OTHERS`].
    orders: Lookup,
    cells: u32,
    /// The tiles in the largest group.
    tiles: usize,
}

impl Layer {
    pub fn new(collection: &PdbCollection, partition: usize, directory: &Directory) -> Self {
        let mut layer = Self {
            groups: [0; 32],
            flags: [0; 32],
            sums: [[0; 32]; _],
            sections: [0; 32],
            order_bytes: [0; 32],
            members: [[NOWHERE << ABSENT_SHIFT; 32]; _],
            shifts: [0; 32],
            images: [0; 32],
            binomials: from_fn(|before| from_fn(|cell| choose(cell, before + 1) as u32)),
            orders: from_fn(|tiles| ORDERS_OF_OTHERS[tiles.min(MOST_TILES)]),
            cells: 0,
            tiles: 0,
        };
        for (place, group) in collection.layer(partition).enumerate() {
            assert!(place < MOST_IMAGES);
            layer.add(collection, group, 5 * place as u32, directory);
        }
        layer
    }

    fn add(
        &mut self,
        collection: &PdbCollection,
        (number, sums): (usize, u64),
        shift: u32,
        directory: &Directory,
    ) {
        let (group, blank_home) = (&collection.groups[number], collection.blank_home);
        self.cells = group.pattern.size().cells() as u32;
        let mut homes: Vec<usize> = ones(group.homes).collect();
        homes.sort_by_key(|&home| group.map.cell(home));
        let fields: Vec<_> = homes.iter().map(|&home| Field::new(home, blank_home)).collect();
        for tile in fields.iter().map(|field| field.number()) {
            (self.groups[tile], self.shifts[tile]) = (number as u32, shift);
            self.flags[tile] = u32::from(sums != 0) << number;
            self.sections[tile] = directory.starts[fields.len()];
            self.order_bytes[tile] = group.table.order_bytes() as u32;
            (self.sums[0][tile], self.sums[1][tile]) = (sums as u32, (sums >> 32) as u32);
            for (codes, field) in self.members.iter_mut().zip(&fields) {
                codes[tile] = field.shift + field.word as u32 * ODD_WORD;
            }
        }
        for cell in 0..self.cells as usize {
            self.images[cell] |= (group.map.cell(cell) as u32) << shift;
        }
        self.tiles = self.tiles.max(fields.len());
    }

    /// For the group that holds `tile`: its place in the directory, and where its order starts.
    ///
    /// In a lexicographic rank, a tile counts the lesser tiles after it, times the orders of all
    /// the tiles after it. A member that a smaller group lacks is nowhere, and counts nothing.
    #[inline(always)]
    pub fn locate<V: Vector>(&self, places: [V; PLACES.end], tile: V, blank: V) -> (V, V) {
        let (zero, one) = (V::splat(0), V::splat(1));
        let group = tile.look_up(&self.shifts);
        let (mut filled, mut digits) = (zero, [(zero, zero); MOST_TILES]);
        // Loops of a fixed length unroll, which keeps the digits in registers.
        for (member, digit) in digits.iter_mut().enumerate() {
            if member < self.tiles {
                let code = tile.look_up(&self.members[member]);
                let (is_even, is_low) = (code.masked(ODD_WORD).is(0), code.masked(HIGH_WORD).is(0));
                let low = is_even.select(places[0], places[1]);
                let place = is_low.select(low, is_even.select(places[2], places[3]));
                let images = place.shr(code.masked(31)).look_up(&self.images);
                let cell = images.shr(group).or(code.down(ABSENT_SHIFT)).masked(31);
                *digit = (cell, filled.shr(cell).count_ones());
                filled = filled.or(one.shl(cell).masked(!(1 << NOWHERE)));
            }
        }
        let (mut order, mut set, mut rest) = (zero, zero, filled);
        for (member, &(cell, lesser)) in digits.iter().enumerate() {
            if member < self.tiles {
                order = order.add(lesser.mul(filled.shr(cell).count_ones().look_up(&self.orders)));
                // With no cell left this is 32, which is looked up as cell 0 and adds nothing.
                let lowest = rest.sub(one).and(rest.xor(V::splat(!0))).count_ones();
                set = set.add(lowest.look_up(&self.binomials[member]));
                rest = rest.and(rest.sub(one));
            }
        }
        let blank = blank.look_up(&self.images).shr(group).masked(31);
        let place = set.mul(V::splat(self.cells)).add(blank).add(tile.look_up(&self.sections));
        (place, order.mul(tile.look_up(&self.order_bytes)))
    }

    /// Updates the moved group's distance and the sums, given the `bit` in its new PDB entry.
    #[inline(always)]
    pub fn update<V: Vector>(&self, node: &mut [V; WORDS], bit: V) {
        let flag = node[TILE].look_up(&self.flags);
        // Going up by one changes bit 1 if bit 0 was set, and going down does if it was clear.
        let change = V::splat(0).sub(bit).xor(node[TWOS]).and(flag);
        let rises = change.equals(node[ONES].and(flag));
        (node[ONES], node[TWOS]) = (node[ONES].xor(flag), node[TWOS].xor(change));
        for (word, sums) in SLACK.zip(&self.sums) {
            node[word] = rises.select(node[word].sub(node[TILE].look_up(sums)), node[word]);
        }
    }
}
