//! Clue grids.

use ktour_formats::{BoardFile, ProblemSpec, ReadError, write_clues};
use ktour_problem::{Board, Invariant, Problem, Square, Wrap};

use crate::WithFlags;

/// Users have this text in their files, so it must always read as it does here.
const VERSION_1: &str = "\
% ktour-clues 1 piece=king wrap=cols closed=true invariant=mirror
 1  .  .  #
 .  7  .  .
 .  .  . 11
";

fn read(text: &str, spec: &ProblemSpec) -> Result<Problem, ReadError> {
    spec.problem(&BoardFile::read(text.as_bytes(), spec)?)
}

/// The rows as `write_clues` has them, with `/` between.
pub fn rows(text: &str, hole: Option<char>) -> String {
    let problem = read(text, &ProblemSpec::new().hole(hole)).unwrap_or_else(|error| panic!("{text}\n{error}"));
    let mut bytes = Vec::new();
    write_clues(&mut bytes, &problem).unwrap_or_else(|error| panic!("{text}\n{error}"));
    let rows = std::str::from_utf8(&bytes).unwrap().lines().skip(1);
    rows.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<Vec<_>>().join("/")
}

#[test]
fn version_1_reads_and_writes_back() {
    let board = Board::new(3, 4).unwrap().with_holes([Square::new(0, 3)]).unwrap();
    let builder = Problem::builder(board).piece("king".parse().unwrap()).wrap(Wrap::Cols).closed(true);
    let builder = builder.invariant(Invariant::Mirror).start(Square::new(0, 0)).end(Square::new(2, 3));
    let (problem, mut bytes) = (builder.clue(7, Square::new(1, 1)).build().unwrap(), Vec::new());
    write_clues(&mut bytes, &problem).unwrap();
    assert_eq!(String::from_utf8(bytes).unwrap(), VERSION_1);
    let plain = ProblemSpec::new;
    assert_eq!(read(VERSION_1, &ProblemSpec::new().hole('.').piece("king".parse().ok())).unwrap(), problem);
    for spec in [
        ProblemSpec::new().piece("knight".parse().ok()),
        ProblemSpec::new().wrap(Wrap::Both),
        ProblemSpec::new().invariant(Invariant::Rot180),
        ProblemSpec::new().start("1"),
    ] {
        assert!(read(VERSION_1, &spec).is_err(), "{spec:?}");
    }
    let stated = |text: &str| crate::board(text, None, None).unwrap();
    assert!(stated(VERSION_1).demands_all_of(&problem));
    for (old, new) in [("7", "6"), ("7", "."), ("king", "wazir"), ("1  .", ".  1")] {
        let other = stated(&VERSION_1.replace(old, new));
        assert!(!other.demands_all_of(&problem), "{new}");
        assert!(new == "." || plain().confirm(&problem, Some(&other)).is_err(), "{new}");
    }
}

#[test]
fn clue_grids_may_be_spelled_in_many_ways() {
    for (text, hole) in [
        ("1 . #\n. 4 .\n# . .", None),
        ("1,0,#\n0,4,0\n#,0,0", None),
        ("\"1\",\"0\",\"#\"\n\"0\",\"4\",\"0\"\n\"#\",\"0\",\"0\"", None),
        ("1;;#\n;4;\n#;;", None),
        ("1 |0| #\n 0|4 |0\n# | 0 | 0", None),
        (" 1 __  .\n__  4 __\n . __ __", Some('.')),
        ("1 0\n0 4 0\n  0 0", None),
        ("Puzzle 3\n\n  a b c\n3 1 . #\n2 . 4 .\n1 # . .", None),
        ("+--+--+--+\n| 1|  | #|\n+--+--+--+\n|  | 4|  |\n+--+--+--+\n| #|  |  |\n+--+--+--+", None),
    ] {
        assert_eq!(rows(text, hole), "1 . #/. 4 ./# . .", "{text}");
    }
    assert_eq!(rows("# 1\n2 .\n3 4", None), "# 1/2 ./3 4");
}

#[test]
fn a_bad_clue_is_named_with_its_line() {
    for (text, expected) in [
        ("1 . .\n. 3 .\n3 . .", "line 3: the clue 3 is repeated: it is also on line 2"),
        ("1 . .\n. 9 #\n. . .", "line 2: the clue 9 is out of range: the grid has 8 squares"),
        ("1 . .\n. x 2", "line 2: expected a number, '.' or a hole"),
        ("1 . .\n. .\n. . .", "line 2: this row has 2 cells"),
        ("1,.,#\n.,,.", "line 2: a blank cell may be"),
        ("% ktour-clues 2\n1 .", "line 1: the file is in version 2"),
        ("% ktour-clues 1 depth=2\n1 .", "line 1: expected a rule"),
    ] {
        let message = read(text, &ProblemSpec::new()).unwrap_err().message().with_flags();
        assert!(message.starts_with(expected), "{text}\n{message}");
    }
}

#[test]
fn a_rule_that_a_grid_cannot_hold_is_refused() {
    let problem = read("size(5). givenmove(1,1,2,3).", &ProblemSpec::new()).unwrap();
    let mut bytes = Vec::new();
    assert_eq!(write_clues(&mut bytes, &problem).unwrap_err().to_string(), "a clue grid cannot hold given moves");
    assert!(bytes.is_empty());
}
