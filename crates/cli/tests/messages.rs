//! A mistaken command line is pointed to the right one.

mod common;

use common::tilegap;

#[test]
fn a_puzzle_in_place_of_a_file_points_to_the_option() {
    let long = format!("tiles solve '{}'", "1 ".repeat(200));
    for (arguments, is_puzzle) in [
        ("tiles solve '1 2 3/4 5 6/0 7 8'", true),
        ("tiles solve '1 2 3/4 . 5'", true),
        ("tiles check 123456078 --solution rr", true),
        ("gaps solve '2C -/2H -/2S -/2D -'", true),
        (&long, true),
        ("tiles solve 'my boards.txt'", false),
        ("tiles solve .", false),
        ("judge hdu1043 12345678x", false),
    ] {
        let message = tilegap(arguments, "").exits(2).stderr;
        assert!(message.contains("cannot read"), "{message}");
        assert_eq!(message.contains("put -b before it"), is_puzzle, "{message}");
    }
}

#[test]
fn a_command_without_its_puzzle_points_to_those_that_have_it() {
    for (word, commands) in [
        ("solve", "'tilegap tiles solve', 'tilegap gaps solve'"),
        ("check", "'tilegap tiles check', 'tilegap gaps check'"),
        ("generate --count 2", "'tilegap tiles generate', 'tilegap gaps generate'"),
        ("census", "'tilegap tiles census'"),
        ("odds", "'tilegap gaps odds'"),
        ("tiles odds", "'tilegap gaps odds'"),
        ("tile", "'tiles'"),
    ] {
        let message = tilegap(word, "").exits(2).stderr;
        assert!(message.contains(commands), "{message}");
    }
}
