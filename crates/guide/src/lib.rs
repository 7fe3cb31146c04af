// The guide lies outside the published crates, so their own doctests cannot include it.
#![doc = include_str!("../../../docs/library.md")]
