//! Sets of puzzles, hints, styles and pages to print. Poppler reads the PDFs.

use crate::{Sandbox, json_lines};

/// The text on each page of a PDF.
fn pages(sandbox: &Sandbox, name: &str) -> Vec<String> {
    let run = sandbox.tool(&format!("pdftotext -layout {name} -"));
    assert_eq!((run.code, run.err.as_str()), (Some(0), ""));
    run.out.split_terminator('\u{c}').map(String::from).collect()
}

#[test]
fn a_set_shares_its_levels_and_rises_in_difficulty() {
    let sandbox = Sandbox::new();
    let set = json_lines(&sandbox.expect(0, "puzzle 6 --count 6 --level hard,easy,medium --seed 5 --format json").out);
    assert!(set.iter().map(|puzzle| &puzzle["level"]).eq(["easy", "easy", "medium", "medium", "hard", "hard"]));
    assert!(set.iter().map(|puzzle| puzzle["difficulty"].as_f64()).is_sorted());
    let again = format!("puzzle 6 --level medium --seed {}", set[2]["seed"]);
    assert_eq!(sandbox.expect(0, &again).out, set[2]["puzzle"]);
    for flags in ["--level easy,hard", "--count 2 -o two.png", "--count 2 --solution answer", "--paper letter"] {
        sandbox.expect(2, &format!("puzzle 6 {flags}"));
    }
}

#[test]
fn a_booklet_has_its_rules_its_puzzles_and_then_their_solutions() {
    let sandbox = Sandbox::new();
    let command = "puzzle 8 --count 4 --seed 1 --paper letter --title <Ünï&code>";
    sandbox.expect(0, &format!("{command} -o book.pdf"));
    let [rules, first, second, solutions] = &pages(&sandbox, "book.pdf")[..] else { panic!("four pages") };
    assert!(rules.contains("<Ünï&code>") && rules.contains("from 1 to 64"), "{rules}");
    assert!(first.contains("Puzzle 2") && second.contains("Puzzle 4") && solutions.contains("Solutions"));
    let set = json_lines(&sandbox.expect(0, "puzzle 8 --count 4 --seed 1 --format json").out);
    let numbers = |page: &str| Vec::from_iter(page.split_whitespace().filter_map(|word| word.parse::<u64>().ok()));
    let clues = set[..2].iter().flat_map(|puzzle| puzzle["clues"].as_array().unwrap());
    // Beside the clues there are two headings and the page's number.
    assert_eq!(numbers(first).len(), clues.count() + 3);
    assert_eq!(numbers(solutions).iter().filter(|&&number| number == 64).count(), 4);
    assert!(sandbox.tool("pdfinfo book.pdf").out.contains("612 x 792"));
    let html = sandbox.expect(0, &format!("{command} --format html")).out;
    assert!(html.contains("size: letter") && html.contains("&#60;Ünï&#38;code") && !html.contains("<Ünï"));
}

#[test]
fn a_list_of_tours_goes_on_pages() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "list 6 --closed --invariant rot90 --style lines -o tours.pdf");
    let [page] = &pages(&sandbox, "tours.pdf")[..] else { panic!("one page") };
    assert!(page.split_whitespace().any(|word| word == "10") && !page.contains("11"), "{page}");
    assert!(sandbox.expect(2, "list 8 -o all.pdf").err.contains("--limit"));
    sandbox.expect(1, "list 4 -o none.pdf");
    assert!(pages(&sandbox, "none.pdf")[0].contains("no solution"));
}

#[test]
fn print_has_only_greys_and_lines_has_no_numbers() {
    let sandbox = Sandbox::new();
    sandbox.write("tray", "AB.\n...\n\n..A\n...\n");
    let is_grey = |svg: &str| {
        let mut colours = svg.split("=\"#").skip(1).filter(|rest| !rest.starts_with("fff\""));
        colours.all(|hex| hex[..2] == hex[2..4] && hex[2..4] == hex[4..6])
    };
    for (code, command) in
        [(0, "solve 6"), (1, "solve 4 --closed"), (0, "reach a1"), (0, "slide tray"), (0, "solve 500")]
    {
        assert!(!is_grey(&sandbox.expect(code, &format!("{command} --format svg")).out), "{command}");
        for style in ["print", "lines"] {
            assert!(
                is_grey(&sandbox.expect(code, &format!("{command} --format svg --style {style}")).out),
                "{command}"
            );
        }
        sandbox.expect(code, &format!("{command} -o picture.pdf"));
        assert_eq!(pages(&sandbox, "picture.pdf").len(), 1);
        sandbox.expect(2, &format!("{command} --style print"));
    }
    let labels = |flags: &str| sandbox.expect(0, &format!("solve 6 --format svg {flags}")).out.matches("<text").count();
    assert_eq!(labels("--no-caption"), 36 + 4 * 6);
    assert_eq!(labels("--no-caption --no-coordinates"), 36);
    assert_eq!(labels("--no-caption --no-coordinates --style lines"), 0);
}

#[test]
fn a_hint_names_a_number_or_the_mistake() {
    let sandbox = Sandbox::new();
    sandbox.write("grid", "1 . .\n. # .\n. . 3\n");
    sandbox.expect(1, "hint grid");
    sandbox.write("grid", "1 . 3\n. # .\n. . .\n");
    let hint = sandbox.expect(0, "hint grid --piece wazir --origin 0 --format json").json();
    assert!(hint["step"] == 2 && hint["square"] == serde_json::json!([0, 1]) && hint["rule"] == "single", "{hint}");
    sandbox.write("grid", "1 2 3\n8 # 4\n7 6 5\n");
    assert_eq!(sandbox.expect(0, "hint grid --piece wazir --format json").json()["rule"], "complete");
}

#[test]
fn a_set_that_falls_short_keeps_the_puzzles_that_were_made() {
    let sandbox = Sandbox::new();
    let run = sandbox.expect(3, "puzzle 1x3 --piece wazir --count 3 --format json");
    assert!(json_lines(&run.out).len() == 2 && run.err.contains("only 2 of the 3"), "{run:?}");
    let run = sandbox.expect(3, "puzzle 8 --level easy --count 10000 --timeout 2 --format json");
    assert!(run.err.contains(&format!("only {} of the 10000", json_lines(&run.out).len())), "{}", run.err);
    sandbox.expect(0, "puzzle 6 --count 2 -o two.txt");
    assert!(sandbox.expect(2, "count two.txt").err.contains("line 9: a second puzzle begins"));
}

#[test]
fn a_style_may_be_for_the_solution_or_the_puzzle_alone() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "puzzle 6 --solution answer.svg --style lines");
    sandbox.expect(0, "puzzle 6 --solution answer.txt -o puzzle.svg --style print");
    sandbox.expect(2, "puzzle 6 --solution answer.txt --style lines");
}

#[test]
fn wide_puzzles_share_a_page() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "puzzle 4x20 --count 3 --level easy --seed 1 -o wide.pdf");
    assert_eq!(pages(&sandbox, "wide.pdf").len(), 3);
}
