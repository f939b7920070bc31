//! The pseudo-Boolean formula, against brute force and against the script that writes it too.

use std::io::Write;
use std::process::Command;

use fastrand::Rng;
use ktour::{Network, Problem, Solver, Square};
use ktour_testkit::{all_tours, random_graph_problem_without, random_problem_without};

fn opb(problem: &Problem) -> String {
    let mut text = Vec::new();
    Solver::new().encode_opb(problem).unwrap().write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn any_problem(rng: &mut Rng, max_squares: u32) -> Problem {
    if rng.u8(..4) == 0 {
        random_graph_problem_without(rng, max_squares, &[])
    } else {
        random_problem_without(rng, max_squares.into(), &[])
    }
}

/// Weights with their variables from 0, and the least that they may add up to.
type Inequality = (Vec<(i64, usize)>, i64);

/// Reads a formula by the rules of the OPB format, and gives its number of variables too.
fn parse(text: &str) -> (usize, Vec<Inequality>) {
    let header: Vec<usize> = text.lines().next().unwrap().split(' ').filter_map(|word| word.parse().ok()).collect();
    let lines: Vec<_> = text.lines().filter(|line| !line.starts_with('*')).collect();
    assert_eq!(lines.len(), header[1]);
    let mut all = Vec::new();
    for line in lines {
        let words: Vec<_> = line.split(' ').collect();
        let [terms @ .., relation @ (">=" | "="), bound, ";"] = &words[..] else { panic!("{line}") };
        for sign in if *relation == "=" { &[1, -1][..] } else { &[1] } {
            let term =
                |term: &[&str]| (sign * term[0].parse::<i64>().unwrap(), term[1][1..].parse::<usize>().unwrap() - 1);
            all.push((terms.chunks(2).map(term).collect(), sign * bound.parse::<i64>().unwrap()));
        }
    }
    (header[0], all)
}

/// Finds every model by branching and propagating.
fn each_model(formula: &[Inequality], mut values: Vec<Option<bool>>, visit: &mut impl FnMut(&[Option<bool>])) {
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (terms, bound) in formula {
            let most =
                |&(weight, at): &(i64, usize)| values[at].map_or(weight.max(0), |value| weight * i64::from(value));
            let slack = terms.iter().map(most).sum::<i64>() - bound;
            if slack < 0 {
                return;
            }
            for &(weight, at) in terms.iter().filter(|term| term.0.abs() > slack) {
                has_changed |= values[at].is_none();
                values[at].get_or_insert(weight > 0);
            }
        }
    }
    let Some(free) = values.iter().position(Option::is_none) else { return visit(&values) };
    for value in [false, true] {
        values[free] = Some(value);
        each_model(formula, values.clone(), visit);
    }
}

/// The tour of each model. The map gives its moves, and the variables after the moves and the edges its last square.
fn tours_of_models(problem: &Problem) -> Vec<Vec<Square>> {
    let mut map = Vec::new();
    Solver::new().encode_opb(problem).unwrap().write_map(&mut map).unwrap();
    let square = |name: &serde_json::Value| match problem.network() {
        Some(network) => Network::square(network.vertex(&name.to_string()).unwrap()),
        None => match Vec::from_iter(name.as_array().unwrap().iter().map(|it| it.as_u64().unwrap() - 1))[..] {
            [row, col] => Square::new(row, col),
            ref triple => problem.board().square_in_layer(triple.try_into().unwrap()).unwrap(),
        },
    };
    let map: serde_json::Value = serde_json::from_slice(&map).unwrap();
    let entry =
        |it: &serde_json::Value| (it["var"].as_u64().unwrap() as usize - 1, square(&it["from"]), square(&it["to"]));
    let moves: Vec<_> = map["move"].as_array().unwrap().iter().map(entry).collect();
    let edges: std::collections::HashSet<_> = moves.iter().map(|&(_, a, b)| (a.min(b), a.max(b))).collect();
    let ((variables, formula), mut tours) = (parse(&opb(problem)), Vec::new());
    each_model(&formula, vec![None; variables], &mut |model| {
        let mut lasts = problem.board().squares().zip(&model[moves.len() + edges.len()..]);
        let last = lasts.find(|it| *it.1 == Some(true)).map(|it| it.0);
        let before = |&to: &Square| moves.iter().find(|it| it.2 == to && model[it.0] == Some(true)).map(|it| it.1);
        let mut tour: Vec<_> = std::iter::successors(last, before).take(problem.square_count() as usize).collect();
        tour.reverse();
        tours.push(tour);
    });
    tours
}

#[test]
fn the_models_are_exactly_the_tours() {
    let (mut rng, mut answers) = (Rng::with_seed(0), [0; 2]);
    for round in 0..1500 {
        let problem = any_problem(&mut rng, if round % 20 == 0 { 7 } else { 6 });
        let (mut found, mut expected) = (tours_of_models(&problem), all_tours(&problem));
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected, "{problem:?}");
        answers[usize::from(found.is_empty())] += 1;
    }
    assert!(answers.iter().all(|&count| count > 300), "{answers:?}");
}

#[test]
fn the_script_writes_the_same_formula() {
    let mut rng = Rng::with_seed(1);
    let names = ["é \"x\"", "line\nbreak", "\u{2028}\u{7f}"].map(String::from).to_vec();
    let named = Problem::on_network(Network::undirected(3, &[(0, 1)]).unwrap().with_names(names).unwrap());
    let formulas: Vec<_> =
        (0..300).map(|_| any_problem(&mut rng, 42)).chain(named.build()).map(|it| opb(&it)).collect();
    let mut problems = tempfile::NamedTempFile::new().unwrap();
    for formula in &formulas {
        writeln!(problems, "{}", formula.lines().nth(1).unwrap().strip_prefix("* ktour-opb 1 ").unwrap()).unwrap();
    }
    let each_line =
        "import json, opb, sys\nfor line in sys.stdin.buffer: print(*opb.formula(json.loads(line)), sep='\\n')";
    let mut python = Command::new("python3");
    python.args(["-B", "-Xutf8", "-c", each_line]).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts"));
    let written = String::from_utf8(python.stdin(problems.reopen().unwrap()).output().unwrap().stdout).unwrap();
    let rest = formulas.iter().fold(&written[..], |rest, formula| rest.strip_prefix(formula).expect(formula));
    assert_eq!(rest, "");
}

/// Stored certificates refer to the variables and the constraints by number, so these must never move.
#[test]
fn version_1_stays_as_it_is() {
    let problem = Problem::on_network(Network::directed(2, &[(0, 1)]).unwrap()).start(Network::square(0));
    let constraints = "+1 x1 -1 x2 = 0;+1 x1 +1 x3 = 1;+1 x5 = 1;+2 x3 +1 x7 = 1;+1 x4 = 1;+1 x1 +1 x6 = 1;\
        +2 x4 -1 x7 = 1;+1 x3 +1 x4 = 1;+1 x5 +1 x6 = 1;+1 x1 -1 x7 >= 0;+0 x1 = 0;";
    let head = r#"* #variable= 7 #constraint= 11
* ktour-opb 1 {"version":1,"closed":false,"start":1,"graph":{"vertices":2,"directed":true,"edges":[[1,2]]}}"#;
    assert_eq!(opb(&problem.build().unwrap()), format!("{head}\n{}", constraints.replace(';', " ;\n")));
}
