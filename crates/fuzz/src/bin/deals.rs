//! The readers of deals and of their moves. The first byte chooses the rules.

#![no_main]

use tilegap::gaps::{self, Deal, Record, Rules};
use tilegap_fuzz::{assert_printable, split};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [rules, bytes @ ..] = bytes else { return };
    let rules = [Rules::Gap, Rules::Basic, Rules::OneDeal].get(usize::from(rules % 4)).copied();
    let (text, moves) = split(bytes);
    for record in gaps::read(text, rules) {
        let Ok(Record { deal, .. }) = record.inspect_err(assert_printable) else { continue };
        assert_eq!(deal.rows().concat().iter().filter(|cell| cell.is_none()).count(), 4);
        let again = Deal::parse(&deal.to_string(), Some(deal.rules())).unwrap();
        assert_eq!(again.rows(), deal.rows());
        if let Err(error) = gaps::check(&deal, &moves) {
            assert_printable(&error);
        }
    }
});
