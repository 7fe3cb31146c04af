//! The native half of the Python module. `../tilegap` wraps it with defaults, types and docs.

mod analysis;
mod arrays;
mod gaps;
mod generate;
mod input;
mod limits;
mod report;
mod svg;
mod tiles;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::analysis::{compare_board, hint_board, review_board, review_boards};
    #[pymodule_export]
    use super::arrays::{measure_boards, measure_records, pack_boards};
    #[pymodule_export]
    use super::gaps::{
        check_deal, check_deals, count_odds, generate_deals, report_odds, review_deal, solve_deal,
        solve_deals,
    };
    #[pymodule_export]
    use super::generate::{generate_arrays, generate_boards};
    #[pymodule_export]
    use super::report::Report;
    #[pymodule_export]
    use super::svg::{board_svg, deal_svg};
    #[pymodule_export]
    use super::tiles::{
        census, check_board, check_boards, positions, read_boards, scramble, shorten, solve_board,
        solve_boards,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
