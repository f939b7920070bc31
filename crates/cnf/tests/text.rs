//! DIMACS and solvers' answers: the dialects, the faults, and seeded fuzzing.

use std::io;

use fastrand::Rng;
use ktour_cnf::dimacs::{Error, Reader, Writer};
use ktour_cnf::{Answer, Lit, Sink};

fn clauses(text: &[u8]) -> Result<Vec<Vec<i32>>, Error> {
    let (mut reader, mut clauses) = (Reader::new(text, |_, _| {})?, Vec::new());
    while let Some(clause) = reader.next_clause()? {
        clauses.push(clause.iter().map(|lit| lit.dimacs()).collect());
    }
    assert_eq!(clauses.len() as u64, reader.header().clauses);
    Ok(clauses)
}

fn mutate(rng: &mut Rng, text: &str) -> Vec<u8> {
    const PIECES: [&str; 13] =
        ["0", "-", " ", "\n", "c", "%", "\x1b[", "v ", "s ", "2147483648", "99999999999", "é", "\0"];
    let mut text = text.as_bytes().to_vec();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..=text.len());
        let end = text.len().min(at + rng.usize(..4));
        text.splice(at..end, PIECES[rng.usize(..PIECES.len())].repeat(rng.usize(..3)).into_bytes());
    }
    text
}

#[test]
fn written_clauses_match_plain_formatting_and_read_back() {
    let mut rng = Rng::with_seed(1);
    let mut formula: Vec<Vec<i32>> = (0..10).map(|power| vec![10i32.pow(power), -10i32.pow(power) - 1]).collect();
    formula.extend([(1..100_000).collect(), vec![i32::MAX, -i32::MAX, 99_999_999]]);
    formula.extend(vec![vec![]; 70_000]);
    for _ in 0..30_000 {
        formula.push((0..rng.usize(..5)).map(|_| rng.i32(-i32::MAX..) >> rng.u32(..31)).filter(|&n| n != 0).collect());
    }
    let mut writer = Writer::new(Vec::new(), i32::MAX as u64, formula.len() as u64);
    let mut plain = format!("p cnf {} {}\n", i32::MAX, formula.len());
    for clause in &formula {
        writer.add(&clause.iter().filter_map(|&number| Lit::from_dimacs(number)).collect::<Vec<_>>());
        plain.extend(clause.iter().map(|number| format!("{number} ")).chain(["0\n".into()]));
    }
    assert!(writer.finish().unwrap() == plain.as_bytes());
    assert!(clauses(plain.as_bytes()).unwrap() == formula);
}

#[test]
fn finishing_reports_a_failed_write_or_a_wrong_count() {
    let mut room = [0; 11];
    let mut writer = Writer::new(&mut room[..], 1, 1);
    writer.add(&[Lit::positive(0)]);
    assert_eq!(writer.finish().unwrap_err().kind(), io::ErrorKind::WriteZero);
    assert!(Writer::new(io::sink(), 1, 1).finish().is_err());
}

#[test]
fn every_layout_of_dimacs_is_read() {
    for text in [
        "c p cnf 1 1\np cnf 3 2\n1 -2 0\n3 0\n",
        "p cnf 3 2\n1\nc inside\n-2\n0 3 0",
        "c\np cnf 3  2 \n 1 -2 0\n3 0\n%\n0\n\n",
        "c x\r\n\r\np\tcnf 3 2\r\n1\t-2 0 c why\r\n3",
    ] {
        assert_eq!(clauses(text.as_bytes()).unwrap(), [vec![1, -2], vec![3]], "{text}");
    }
}

#[test]
fn bad_dimacs_names_its_line() {
    for (text, message) in [
        ("", "line 1: expected the header"),
        ("c\n1 0\n", "line 2: expected the header"),
        ("c\rp cnf 1 1\r1 0\r", "line 1: the lines end in CR"),
        ("c\0\n\0", "line 2: expected the header"),
        ("p cnf 2147483648 1\n", "line 1: expected the header"),
        ("p cnf 2 2\n1 0\n", "line 2: the file is cut short"),
        ("p cnf 2 1\n1 0\n0\n", "line 3: there are more clauses"),
        ("p cnf 2 1\n1\n-3 0\n", "line 3: literal -3 is beyond"),
        ("p cnf 2 1\n1x 0\n", "line 2: '1x' is not"),
    ] {
        let error = clauses(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}: {error}");
    }
}

#[test]
fn every_dialect_of_answer_is_read() {
    let parse = |text: &str| Answer::parse(text.as_bytes(), 4).unwrap();
    for text in [
        "c hello\ns SATISFIABLE\nv 1 -2\nc between\nv 3 -4 0\nc exit 10\n",
        "SAT\n1 -2 3 -4 0\n",
        "sat\r\n1 -2\r\n3",
        "v 3 1 0\ns SATISFIABLE",
        "WARNING: x\n| 100 | 3 |\n100 200\nSATISFIABLE\nSAT\n1 3 0\n",
        "\x1b[001m\x1b[1;34ms SATISFIABLE\x1b[0m: a.cnf\nv 1 3\n",
        "1 -2 3 0\n",
    ] {
        let Answer::Sat(model) = parse(text) else { panic!("{text}") };
        assert_eq!([0, 1, 2, 3].map(|index| model.holds(Lit::positive(index))), [true, false, true, false], "{text}");
    }
    for text in ["s UNSATISFIABLE\n", "UNSAT", "unsat\n", "restarts : 1\n\nUNSATISFIABLE\n"] {
        assert_eq!(parse(text), Answer::Unsat, "{text}");
    }
    for text in ["c UNKNOWN\n", "s UNKNOWN", "s INDETERMINATE\n", "INDET\n", "unknown"] {
        assert_eq!(parse(text), Answer::Unknown, "{text}");
    }
}

#[test]
fn bad_answers_name_their_line() {
    for (text, message) in [
        ("", "line 1: the answer ends without"),
        ("c UNSAT\nnot UNSAT\nUNSAT maybe\n", "line 3: the answer ends without"),
        ("p cnf 2 1\n1 2 0\n", "line 2: the answer ends without"),
        ("s UNSATISF", "line 1: 's UNSATISF' is not a verdict"),
        ("SAT\n1 0\nUNSAT\n", "line 3: this contradicts the verdict on line 1"),
        ("s UNSATISFIABLE\nv 1 0\n", "line 2: this contradicts"),
        ("c\ns SATISFIABLE\n", "line 2: the verdict is 'satisfiable', but no model"),
        ("s SATISFIABLE\nv 1 -", "line 2: '-' is not"),
        ("SAT\n1\n-5 0", "line 3: literal -5 is beyond"),
        ("SAT\n1 -1 0", "line 2: variable 1 is both"),
        ("SAT\n1 0\n2 0", "line 3: the model goes on"),
    ] {
        let error = Answer::parse(text.as_bytes(), 4).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}: {error}");
    }
}

#[test]
fn damaged_dimacs_is_refused_or_keeps_to_its_header() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..30_000 {
        let text = mutate(&mut rng, "c note\np cnf 12 3\n1 -12 0\n3\n4 0 -5 0\n%\n0\n");
        if let Err(error) = clauses(&text) {
            assert!((1..=text.split(|&byte| byte == b'\n').count() as u64).contains(&error.line));
        }
    }
}

#[test]
fn a_damaged_model_is_never_unsat() {
    let mut rng = Rng::with_seed(3);
    for text in ["c x\ns SATISFIABLE\nv 1 -2\nv 12 0\n", "SAT\n1 -2 12 0\n", "c UNKNOWN\n"].repeat(10_000) {
        let text = mutate(&mut rng, text);
        match Answer::parse(&text, 12) {
            Ok(answer) => assert_ne!(answer, Answer::Unsat, "{}", text.escape_ascii()),
            Err(error) => assert!((1..=text.split(|&byte| byte == b'\n').count()).contains(&error.line)),
        }
    }
}
