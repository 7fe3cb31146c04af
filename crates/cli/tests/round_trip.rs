//! Whatever the program prints reads back as the same puzzles.

mod common;

use common::tilegap;
use serde_json::Value;

/// The `fields` of each puzzle that `game` reads in `text`.
#[track_caller]
fn read(game: &str, text: &str, fields: &[&str]) -> Vec<Vec<Value>> {
    let run = tilegap(&format!("{game} check --json --solution ''"), text);
    assert!(run.status.code() < Some(2), "{text:.2000}\n{}", run.stderr);
    run.json().iter().map(|line| fields.iter().map(|&name| line[name].clone()).collect()).collect()
}

#[test]
fn boards_keep_their_shape_and_in_json_their_goal_and_metric() {
    let sizes = ["1x1", "4x1", "9x1", "1x4", "1x2", "2x2", "3x2", "2x4", "3x3", "4x3", "33x2"];
    for (size, seed) in sizes.into_iter().zip(0..) {
        let rules = ["--goal last", "--goal first --metric mtm", "--goal snail"][seed % 3];
        let generate = format!("tiles generate --size {size} --count 3 --seed {seed} {rules}");
        let made = tilegap(&format!("{generate} --json"), "").exits(0);
        let all = ["board", "size", "goal", "metric"];
        let wanted: Vec<Vec<_>> =
            made.json().iter().map(|line| all.map(|name| line[name].clone()).into()).collect();
        let shapes: Vec<_> = wanted.iter().map(|puzzle| puzzle[..2].to_vec()).collect();
        assert_eq!(wanted[0][3], if seed % 3 == 1 { "mtm" } else { "stm" });
        assert_eq!(wanted[0][1].is_string(), size.ends_with("x1"));

        let solved = tilegap("tiles solve --json --time-limit 20ms", &made.stdout).exits(0).stdout;
        for command in [
            &generate,
            "tiles solve --time-limit 20ms",
            "tiles solve --time-limit 20ms --steps --moves number",
            "tiles solve --time-limit 20ms --all --max-solutions 2 --moves words",
            "tiles check --time-limit 20ms --shorten --steps",
            "tiles check --solution 0",
            "tiles hint --time-limit 20ms --moves number",
            "tiles review --time-limit 20ms",
            "tiles review --time-limit 20ms --solution 1",
            "tiles compare --time-limit 2ms",
        ] {
            // Algorithms are compared on up to 64 cells.
            if size == "33x2" && command.starts_with("tiles compare") {
                continue;
            }
            let text = tilegap(command, &solved).stdout;
            assert_eq!(read("tiles", &text, &all[..2]), shapes, "{text:.2000}");
            let json = tilegap(&format!("{command} --json"), &solved).stdout;
            assert_eq!(read("tiles", &json, &all), wanted, "{json:.2000}");
        }
    }
}

#[test]
fn a_census_reads_back_as_its_hardest_boards() {
    for options in
        ["--size 4x1", "--size 2x2", "--size 3x3", "--size 2x3 --goal first --metric mtm"]
    {
        let census = tilegap(&format!("tiles census {options} --json"), "").exits(0);
        let text = tilegap(&format!("tiles census {options}"), "").exits(0).stdout;
        assert_eq!(
            read("tiles", &text, &["board", "size"]),
            read("tiles", &census.stdout, &["board", "size"])
        );
        let counts = |name: &str| census.json()[0][name].as_array().unwrap().len();
        let lengths = tilegap("tiles solve --json", &census.stdout).exits(0).each("length");
        assert_eq!(lengths, vec![counts("counts") - 1; counts("hardest")]);
    }
}

#[test]
fn deals_keep_their_rules() {
    let mut texts = Vec::new();
    for (rules, ranks) in [("gap", 7), ("gap", 10), ("basic", 5), ("basic", 13), ("one-deal", 5)] {
        let generate = format!("gaps generate --rules {rules} --ranks {ranks} --count 4 --seed 1");
        let made = tilegap(&format!("{generate} --json"), "").exits(0);
        let wanted = read("gaps", &made.stdout, &["deal", "rules"]);
        assert_eq!(
            wanted.iter().map(|deal| deal[0].clone()).collect::<Vec<_>>(),
            made.each("deal")
        );
        assert!(wanted.iter().all(|deal| deal[1] == rules));
        for command in
            [&generate, "gaps solve", "gaps solve --best --steps", "gaps check --solution ''"]
        {
            for form in ["", "--json"] {
                texts.push((
                    tilegap(&format!("{command} {form}"), &made.stdout).stdout,
                    wanted.clone(),
                ));
            }
        }
    }
    // Numeric cards imply other rules than these.
    let numeric = tilegap("gaps solve --rules one-deal", "12 -/- 22/32 -/42 -").stdout;
    texts.push((numeric, vec![vec!["12 --/-- 22/32 --/42 --".into(), "one-deal".into()]]));
    for (text, wanted) in &texts {
        assert_eq!(read("gaps", text, &["deal", "rules"]), *wanted, "{text:.2000}");
    }
    let (all, wanted): (Vec<_>, Vec<_>) = texts.into_iter().unzip();
    assert_eq!(read("gaps", &all.join("\n"), &["deal", "rules"]), wanted.concat());
}
