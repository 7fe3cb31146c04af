//! A deal's win as a moving picture.

use super::{Answer, Card, Deal, Spelling};
use crate::svg::{Animation, Look};

const LOOK: Look =
    Look { piece: (50, 66), font_size: 18, background: "#1a6150", move_seconds: 0.9, jumps: true };

impl Answer {
    /// A self-contained SVG picture that plays the win over and over, or else the best line. With
    /// neither, it shows the deal.
    pub fn svg(&self) -> String {
        let mut deal = self.deal.clone();
        let mut animation = Animation::new(LOOK, deal.columns(), 4, self.summary());
        let cards: Vec<Card> = deal.rows().into_iter().flatten().flatten().copied().collect();
        for &card in &cards {
            let ink = if card.suit() % 2 == 1 { "#c62828" } else { "#1f2a2b" };
            animation.add(label(card, deal.spelling()), ink);
        }
        place_all(&cards, &deal, &mut animation);
        for &step in self.line() {
            deal.play(step);
            animation.advance();
            place_all(&cards, &deal, &mut animation);
        }
        animation.to_string()
    }
}

/// One move can join or break a whole run, so every card's colour may change.
fn place_all(cards: &[Card], deal: &Deal, animation: &mut Animation) {
    for (row, (cells, run)) in deal.rows().into_iter().zip(deal.runs()).enumerate() {
        for (column, &cell) in cells.iter().enumerate() {
            if let Some(piece) = cards.iter().position(|&card| Some(card) == cell) {
                animation.place(piece, row * cells.len() + column, column < run);
            }
        }
    }
}

fn label(card: Card, spelling: &Spelling) -> String {
    if *spelling == Spelling::Numeric {
        return spelling.name(card).to_string();
    }
    let rank = Spelling::Named.name(card)[..1].replace('T', "10");
    // The selector asks for the suit as text, where a phone would draw an emoji.
    format!("{rank}{}\u{fe0e}", ['♣', '♥', '♠', '♦'][card.suit()])
}
