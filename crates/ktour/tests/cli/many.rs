//! Many problems in one run: files of the graph6 family, and ranges of sizes.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};

use crate::{Run, Sandbox, json_lines};

const TRIANGLE: &str = "Bw";
const PATH: &str = "Bg";

#[test]
fn random_graphs_are_read_as_nauty_reads_them() {
    let sandbox = Sandbox::new();
    // The powers of two have a padding of their own in sparse6, and from 63 the size takes four characters.
    for (count, form) in
        [1, 2, 4, 8, 9, 16, 62, 63, 70].into_iter().flat_map(|count| ["-g", "-s", "-z"].map(|form| (count, form)))
    {
        sandbox.tool(&format!("nauty-genrang -S{count} -P1/5 {form} {count} 40 graphs.g6"));
        let listed = sandbox.tool("nauty-listg -q -e -l0 graphs.g6").out;
        let mut numbers = listed.split_whitespace().map(|number| number.parse::<u64>().unwrap());
        let answers =
            json_lines(&Run::of(sandbox.spawn("solve graphs.g6 --engine warnsdorff --attempts 1 --format json")).out);
        assert_eq!(answers.len(), 40, "{count} {form}");
        for answer in answers {
            let graph = &answer["problem"]["graph"];
            let mut pair = || [(); 2].map(|()| numbers.next().unwrap());
            let [vertices, edges] = pair();
            let wanted: BTreeSet<_> = (0..edges).map(|_| pair().map(|vertex| vertex + 1)).collect();
            let read: BTreeSet<[u64; 2]> = serde_json::from_value(graph["edges"].clone()).unwrap();
            assert_eq!((graph["vertices"].as_u64(), read), (Some(vertices), wanted), "{count} {form}");
            assert_eq!(graph["directed"] == true, form == "-z");
        }
    }
}

/// The counts are those of OEIS A001349, A003216 and A057864.
#[test]
fn the_connected_graphs_on_seven_vertices_have_the_published_counts() {
    let sandbox = Sandbox::new();
    sandbox.tool("nauty-geng -c 7 graphs");
    for (flags, wanted) in [("--closed", 383), ("", 734)] {
        let answers = sandbox.expect(1, &format!("solve graphs {flags}")).out;
        let found = answers.lines().filter(|line| !line.starts_with("no solution: ")).count();
        assert_eq!((answers.lines().count(), found), (853, wanted));
    }
}

#[test]
fn each_line_has_its_answer_and_the_exit_code_is_the_highest() {
    let sandbox = Sandbox::new();
    for (text, code, beginnings) in [
        (format!(">>graph6<<{TRIANGLE}\r\n\r\n{TRIANGLE}"), 0, &["0 ", "0 "][..]),
        (format!("{TRIANGLE}\r{PATH}\r{TRIANGLE}\r"), 1, &["0 ", "no solution", "0 "]),
        (format!("{PATH}\n{PATH}\n\nBww\n{TRIANGLE}\n"), 2, &["no", "no", "error: graphs: line 4: ", "0 "]),
    ] {
        sandbox.write("graphs", &text);
        let out = sandbox.expect(code, "solve graphs --closed --start 0").out;
        assert!(
            out.lines().count() == beginnings.len()
                && out.lines().zip(beginnings).all(|(line, it)| line.starts_with(it)),
            "{out}"
        );
    }
    sandbox.expect(2, "solve graphs --closed -o answers.json");
    let statuses: Vec<_> = json_lines(&sandbox.read("answers.json")).iter().map(|it| it["status"].clone()).collect();
    assert_eq!(statuses, ["none", "none", "error", "found"]);
}

#[test]
fn an_answer_is_written_before_the_next_graph_is_awaited() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("solve - --closed --start 0");
    let (mut graphs, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (graph, beginning) in [("C~", "0 "), (PATH, "no solution")] {
        graphs.write_all(format!("{graph}\n").as_bytes()).unwrap();
        assert!(answers.next().unwrap().unwrap().starts_with(beginning));
    }
    drop(graphs);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_command_for_one_graph_takes_one_and_refuses_a_second() {
    let sandbox = Sandbox::new();
    sandbox.write("one.g6", format!("{TRIANGLE}\n"));
    sandbox.write("two.g6", format!("{TRIANGLE}\n{PATH}\n"));
    for command in ["count {}", "solve {} --proof proof", "solve {} --longest", "solve {} -o tour.svg"] {
        sandbox.expect(0, &command.replace("{}", "one.g6"));
        assert!(
            sandbox.expect(2, &command.replace("{}", "two.g6")).err.contains("line 2: a second graph"),
            "{command}"
        );
    }
}

#[test]
fn a_map_whose_first_line_could_be_a_graph_is_still_a_map() {
    let sandbox = Sandbox::new();
    sandbox.write("titled", "Hallway\n...\n.#.\n...\n");
    sandbox.write("letters", format!("{}\n", "O".repeat(21)).repeat(6));
    for name in ["titled", "letters"] {
        assert!(sandbox.expect(0, &format!("solve {name} --format json")).json()["tour"][0].is_array(), "{name}");
    }
    let as_graphs = sandbox.expect(1, "solve letters --input graph6 --closed").out;
    assert_eq!(as_graphs.lines().count(), 6);
}

#[test]
fn a_range_gives_the_table_of_schwenks_theorem() {
    let sandbox = Sandbox::new();
    let table = sandbox.expect(1, "solve 3x3..7x12 --closed").out;
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!((rows.len(), rows[0].join(" ")), (6, "3 4 5 6 7 8 9 10 11 12".into()));
    for (row, col) in (3..=7).flat_map(|row| (3..=12).map(move |col| (row, col))) {
        let (short, long) = (usize::min(row, col), usize::max(row, col));
        let has_tour = row * col % 2 == 0 && short != 4 && (short > 3 || long >= 10);
        assert_eq!(
            [rows[row - 2][0], rows[row - 2][col - 2]],
            [&*format!("{row}x"), if has_tour { "yes" } else { "no" }]
        );
    }
    let lines = json_lines(&sandbox.expect(0, "solve 5x6..6x7 --format json").out);
    let sizes: Vec<_> = lines.iter().map(|it| format!("{}x{}", it["problem"]["rows"], it["problem"]["cols"])).collect();
    assert_eq!(sizes, ["5x6", "5x7", "6x6", "6x7"]);
    let off_the_board = sandbox.expect(2, "solve 5x4..5x5 --start 1,5");
    assert!(
        off_the_board.out.ends_with("error   yes\n") && off_the_board.err.starts_with("error: 5x4: "),
        "{off_the_board:?}"
    );
    for (args, cause) in
        [("8..5", "upwards"), ("1..2000", "at most"), ("5..6 -o t.png", "one board"), ("5..6 --longest", "one board")]
    {
        assert!(sandbox.expect(2, &format!("solve {args}")).err.contains(cause), "{args}");
    }
}

#[test]
fn the_time_limit_is_for_each_problem() {
    // To the edge encoding an odd board is a pigeonhole problem. The boards between them take no time.
    let run = Sandbox::new().expect(3, "solve 11x9..11x12 --closed --no-presolve --encoding edge --timeout 1");
    assert_eq!(run.out.lines().nth(1).unwrap().split_whitespace().collect::<Vec<_>>(), ["11x", "?", "yes", "?", "yes"]);
}
