//! Cards, and how they are written.

use std::sync::Arc;

use arrayvec::ArrayString;

/// A playing card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Card {
    suit: u8,
    rank: u8,
}

impl Card {
    /// Suits 0 to 3 are clubs, hearts, spades and diamonds; ranks run from 1, the ace, to 13.
    pub fn new(suit: usize, rank: usize) -> Option<Self> {
        (suit < 4 && (1..=13).contains(&rank))
            .then_some(Self { suit: suit as u8, rank: rank as u8 })
    }

    /// Reads `27` (suit 2, rank 7), or a rank and a suit in any case: `7h`, `TS`, `10♠`, `12d`.
    #[inline]
    pub fn parse(name: &str) -> Option<Self> {
        if let [suit @ b'1'..=b'4', rank @ b'1'..=b'9'] = *name.as_bytes() {
            return Self::new(usize::from(suit - b'1'), usize::from(rank - b'0'));
        }
        // A selector after a suit symbol asks for its text or emoji form.
        let name = name.strip_suffix(['\u{fe0e}', '\u{fe0f}']).unwrap_or(name);
        let (at, suit) = name.char_indices().next_back()?;
        let suit = ["Cc♣♧", "Hh♥♡", "Ss♠♤", "Dd♦♢"]
            .iter()
            .position(|spellings| spellings.contains(suit))?;
        let rank = match name.as_bytes()[..at] {
            [b'1', units @ b'0'..=b'3'] => 10 + usize::from(units - b'0'),
            [b'x' | b'X'] => 10,
            [b'1'] => 1,
            [letter] => {
                Spelling::RANKS.iter().position(|rank| rank.eq_ignore_ascii_case(&letter))? + 1
            }
            _ => return None,
        };
        Self::new(suit, rank)
    }

    /// 0 to 3: clubs, hearts, spades, diamonds.
    #[inline]
    pub fn suit(self) -> usize {
        usize::from(self.suit)
    }

    /// 1, the ace, to 13, the king.
    #[inline]
    pub fn rank(self) -> usize {
        usize::from(self.rank)
    }
}

/// A card as text.
pub(crate) type Name = ArrayString<12>;

/// How a deal's cards are written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// Suit and rank as digits, `11` to `49`.
    Numeric,
    /// Rank and suit as capitals: `2H`, `TS`.
    Named,
    /// As the input had them. Cards that it did not show are named.
    Typed(Arc<[(Card, Name)]>),
}

impl Spelling {
    pub(crate) const RANKS: &[u8; 13] = b"A23456789TJQK";
    pub(crate) const SUITS: &[u8; 4] = b"CHSD";

    /// The text for `card`.
    pub fn name(&self, card: Card) -> Name {
        let letters = match self {
            Self::Numeric => [b'1' + card.suit, b'0' + card.rank],
            Self::Typed(names) if let Some((_, name)) = names.iter().find(|(c, _)| *c == card) => {
                return *name;
            }
            Self::Named | Self::Typed(_) => {
                [Self::RANKS[card.rank() - 1], Self::SUITS[card.suit()]]
            }
        };
        let mut name = Name::new();
        letters.into_iter().for_each(|letter| name.push(char::from(letter)));
        name
    }
}
