//! The problems. To add one, describe it in a module of its own and list it here.

mod aoj13b;
mod aoj13c;
mod hdu1043;
mod hdu1067;
mod hdu3567;
mod luogu1379;
mod poj1077;
mod uva10181;
mod uva652;

use super::problem::Problem;

pub static ALL: [Problem; 9] = [
    hdu1067::PROBLEM,
    hdu1043::PROBLEM,
    poj1077::PROBLEM,
    uva652::PROBLEM,
    uva10181::PROBLEM,
    hdu3567::PROBLEM,
    aoj13b::PROBLEM,
    aoj13c::PROBLEM,
    luogu1379::PROBLEM,
];
