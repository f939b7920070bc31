//! A program written against the first release. It uses every documented item of the library.

#![expect(clippy::disallowed_methods, reason = "they are released, though our own code must not use them")]

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use ktour::{
    AtMostOne, Board, BoardError, CancelHandle, CommandError, Encoding, Engine, Fault, Invariant, Network,
    NetworkError, Origin, Outcome, Piece, PieceError, Problem, ProblemBuilder, ProblemError, Proof, ProofError, Reason,
    SatSolver, Solution, SolveError, Solver, SolverCommand, Square, SymmetryBreaking, Tour, UnknownChoice,
    UnknownInvariant, Wrap,
};

fn on(rows: u64, cols: u64) -> ProblemBuilder {
    Problem::builder(Board::new(rows, cols).unwrap())
}

/// Compiles only while each type has the traits that it was released with.
const _: () = {
    const fn value<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    const fn data<T: Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    const fn error<T: Error + Clone + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    const fn named<T: Copy + Debug + Display + Eq + Hash + FromStr<Err = E> + Send + Sync, E>() {}
    const fn ordered<T: Copy + Hash + Ord>() {}
    const fn hashed<T: Hash>() {}
    const fn copied<T: Copy>() {}
    value::<(Solver, CancelHandle, Outcome, Solution, Tour, ProblemBuilder)>();
    data::<(Board, Square, Piece, Network, Problem, Origin, Reason, Proof, SolverCommand)>();
    error::<BoardError>();
    error::<CommandError>();
    error::<Fault>();
    error::<NetworkError>();
    error::<PieceError>();
    error::<ProblemError>();
    error::<ProofError>();
    error::<SolveError>();
    error::<UnknownChoice>();
    error::<UnknownInvariant>();
    named::<AtMostOne, UnknownChoice>();
    named::<Encoding, UnknownChoice>();
    named::<Engine, UnknownChoice>();
    named::<SatSolver, UnknownChoice>();
    named::<SymmetryBreaking, UnknownChoice>();
    named::<Invariant, UnknownInvariant>();
    named::<Wrap, BoardError>();
    ordered::<Square>();
    hashed::<Piece>();
    copied::<Origin>();
};

#[test]
fn boards_and_squares() {
    const HOLE: Square = Square::new(0, 1);
    const PLACE: (u64, u64) = (HOLE.row(), HOLE.col());
    let board = Board::new(2, 3).unwrap().with_holes([HOLE]).unwrap();
    assert_eq!((PLACE, board.rows(), board.cols(), board.square_count()), ((0, 1), 2u64, 3u64, 5u64));
    assert_eq!((board.contains(HOLE), board.index_of(HOLE), board.square_at(1u64)), (false, Some(1u64), HOLE));
    assert_eq!((board.holes().len(), board.squares().nth(1)), (1, Some(Square::new(0, 2))));
    assert_eq!(Board::new(0, 1), Err(BoardError::ZeroSide));
    assert_eq!(Board::new(1 << 40, 1 << 40), Err(BoardError::TooLarge(1u128 << 80)));
    assert_eq!(Board::new(1, 1).unwrap().with_holes([HOLE]), Err(BoardError::HoleOffBoard(HOLE)));
    assert_eq!(Board::new(1, 1).unwrap().with_holes([Square::new(0, 0)]), Err(BoardError::OnlyHoles));
    assert_eq!("up".parse::<Wrap>(), Err(BoardError::UnknownWrap("up".to_owned())));
}

#[test]
fn pieces() {
    let knight = Piece::from_leaps([(2u32, 1u32)]).unwrap();
    assert_eq!((knight.leaps(), knight.to_string()), (&[(1, 2)][..], "knight".to_owned()));
    assert_eq!(knight, Piece::default());
    assert_eq!("rook".parse::<Piece>(), Err(PieceError::Unknown("rook".to_owned())));
    assert_eq!(Piece::from_leaps([]), Err(PieceError::Motionless));
    assert_eq!(Piece::from_leaps((1..99).map(|far| (0, far))), Err(PieceError::TooManyLeaps));
}

#[test]
fn networks() {
    let network = Network::undirected(2u64, &[(0u32, 1u32)]).unwrap().with_names(vec!["a".into(), "b".into()]).unwrap();
    assert_eq!((network.vertex_count(), network.is_directed()), (2u64, false));
    assert_eq!((network.name(1u32), network.vertex("b")), ("b".to_owned(), Some(1u32)));
    assert_eq!(network.vertex_at(Network::square(1u32)), Some(1u32));
    assert!(Network::directed(2, &[(0, 1)]).unwrap().is_directed());
    assert!([Network::MAX_VERTICES, Network::MAX_EDGES].iter().all(|&most: &u64| most >= 100_000_000));
    assert_eq!(Network::directed(0, &[]), Err(NetworkError::VertexCount(0u64)));
    assert_eq!(Network::directed(1, &[(0, 1)]), Err(NetworkError::NoSuchVertex(1u64)));
    assert_eq!(network.clone().with_names(Vec::new()), Err(NetworkError::Names));
    assert!(NetworkError::EdgeCount.to_string().contains("edges"));
    let problem = Problem::on_network(Arc::new(network.clone())).build().unwrap();
    assert_eq!((problem.network(), problem.board()), (Some(&network), &Board::new(1, 2).unwrap()));
    assert_eq!((problem.piece(), problem.wrap()), (&Piece::default(), Wrap::None));
    let refused = Problem::on_network(network).piece("king".parse().unwrap()).build();
    assert_eq!(refused, Err(ProblemError::NotForGraphs("piece")));
}

#[test]
fn problems() {
    let [a, b, c] = [0, 1, 2].map(|col| Square::new(0, col));
    let king: Piece = "king".parse().unwrap();
    let builder = on(4, 4).piece(king.clone()).wrap(Wrap::Cols).closed(true).start(a).end(b).given_move(b, a);
    let problem = builder.clue(3u64, c).invariant(Invariant::Mirror).origin(Origin::Zero).build().unwrap();
    assert_eq!((problem.piece(), problem.wrap(), problem.square_count()), (&king, Wrap::Cols, 16u64));
    assert_eq!((problem.is_closed(), problem.start(), problem.end()), (true, Some(a), Some(b)));
    assert_eq!((problem.given_moves(), problem.clues()), (&[(b, a)][..], &[(3u64, c)][..]));
    assert_eq!(
        (problem.invariant(), problem.origin(), problem.network()),
        (Some(Invariant::Mirror), Origin::Zero, None)
    );
    assert_eq!(problem.to_builder().build(), Ok(problem));

    let error = |builder: ProblemBuilder| builder.build().unwrap_err();
    assert!(matches!(error(on(1, 1).start(b)), ProblemError::BadStart(text) if text.contains("off the board")));
    assert!(matches!(error(on(1, 1).end(b)), ProblemError::BadEnd(text) if text.contains("off the board")));
    assert!(matches!(error(on(4, 4).start(a).end(a)), ProblemError::StartIsEnd(text) if text.contains("a4")));
    let bad_move = error(on(4, 4).closed(true).given_move(a, b));
    assert!(matches!(bad_move, ProblemError::BadGivenMove { position: 0usize, cause, .. } if cause.contains("knight")));
    let bad_clue = error(on(4, 4).clue(17, a));
    assert!(matches!(bad_clue, ProblemError::BadClue { step: 17u64, cause, .. } if cause.contains("16")));
    assert_eq!(error(on(4, 4).given_move(a, b)), ProblemError::GivenMovesNeedClosed);
    assert_eq!(error(on(4, 5).invariant(Invariant::Rot90)), ProblemError::NotSquare);
}

#[test]

fn wraps_and_origins() {
    let glued = [Wrap::None, Wrap::Cols, Wrap::Rows, Wrap::Both].map(|wrap| (wrap.rows(), wrap.cols()));
    assert_eq!(glued, [(false, false), (false, true), (true, false), (true, true)]);
    for origin in [Origin::Zero, Origin::One] {
        // `Origin` was released without `#[non_exhaustive]`.
        let first: u64 = match origin {
            Origin::Zero => 0,
            Origin::One => 1,
        };
        assert_eq!(origin.first(), first);
    }
    assert_eq!((Wrap::default(), Origin::default()), (Wrap::None, Origin::One));
}

/// Checks the names of an enum's variants, and their numbers under `as`.
macro_rules! assert_names {
    ($kind:ident: $($variant:ident $name:literal),+) => {
        for (number, (value, name)) in [$(($kind::$variant, $name)),+].into_iter().enumerate() {
            assert_eq!((value.name(), value.to_string(), value as usize), (name, name.to_owned(), number));
            assert_eq!(name.parse(), Ok(value));
        }
        assert!("no such name".parse::<$kind>().is_err());
    };
}

#[test]
fn named_choices() {
    assert_names!(Wrap: None "none", Cols "cols", Rows "rows", Both "both");
    assert_names!(Invariant: Rot180 "rot180", Rot90 "rot90", Mirror "mirror");
    assert_names!(Engine: Auto "auto", Construct "construct", Warnsdorff "warnsdorff", Repair "repair", Sat "sat",
        Cp "cp");
    assert_names!(Encoding: Step "step", Binary "binary", Lfsr "lfsr", Crt "crt", Edge "edge");
    assert_names!(AtMostOne: Pairwise "pairwise", Sequential "sequential", Commander "commander",
        Product "product", Bitwise "bitwise");
    assert_names!(SatSolver: Varisat "varisat", Splr "splr", Batsat "batsat");
    assert_names!(SymmetryBreaking: None "none", Fast "fast", Full "full");
    let defaults = (Engine::Auto, Encoding::Step, AtMostOne::Commander, SatSolver::Batsat, SymmetryBreaking::Fast);
    assert_eq!(defaults, Default::default());
    assert!(Engine::ALL.contains(&defaults.0) && Encoding::ALL.contains(&defaults.1));
    assert!(AtMostOne::ALL.contains(&defaults.2) && SatSolver::ALL.contains(&defaults.3));
    assert!(SymmetryBreaking::ALL.contains(&defaults.4));
}

/// `Outcome` was released without `#[non_exhaustive]`.
fn code(outcome: Result<Outcome, SolveError>) -> &'static str {
    match outcome.unwrap() {
        Outcome::Found(_) => "found",
        Outcome::Impossible(reason) | Outcome::Unknown(reason) => reason.code(),
    }
}

#[test]
fn solving_and_verifying() {
    let problem = on(5, 6).closed(true).build().unwrap();
    let solver = Solver::default().engine(Engine::Sat).encoding(Encoding::Step).amo(AtMostOne::Product);
    let solver = solver.solver(SatSolver::Varisat).warm_start(true).break_symmetry(SymmetryBreaking::None);
    let solver = solver.presolve(false).seed(7u64).threads(NonZeroUsize::MIN).memory(1u64 << 30);
    let Ok(Outcome::Found(solution)) = solver.solve(&problem) else { panic!("5x6 has a closed tour") };
    assert_eq!((solution.engine(), solution.tour().len()), (Engine::Sat, 30u64));
    let tour = solution.into_tour();
    assert_eq!((tour.problem(), tour.is_closed(), tour.is_partial()), (&problem, true, false));
    assert_eq!(Tour::verify(&problem, tour.squares()).unwrap().len(), 30);
    let fault = Tour::verify(&problem, [Square::new(0, 0); 2]).unwrap_err();
    assert_eq!((fault.code(), fault.step()), ("repeated-square", 2u64));
    assert!(Tour::verify_partial(&on(5, 6).build().unwrap(), tour.squares().take(3)).unwrap().is_partial());
    assert_eq!(code(ktour::solve(&on(5, 5).closed(true).build().unwrap())), "colour-count");
}

#[test]
fn limits_and_errors() {
    let problem = on(100, 100).build().unwrap();
    let handle = CancelHandle::new();
    handle.cancel();
    assert_eq!(code(Solver::new().cancel_on(&handle).solve(&problem)), "interrupted");
    assert_eq!(
        code(Solver::new().cancel_on(&CancelHandle::default()).timeout(Duration::ZERO).solve(&problem)),
        "timeout"
    );
    let refused = Solver::new().engine(Engine::Sat).memory(1).solve(&problem);
    assert!(matches!(refused, Err(SolveError::TooLarge(text)) if !text.is_empty()));
    let refused = Solver::new().engine(Engine::Construct).solve(&on(9, 9).wrap(Wrap::Both).build().unwrap());
    assert!(matches!(refused, Err(SolveError::Unsupported(text)) if !text.is_empty()));
    assert!(SolveError::Internal("cause".to_owned()).to_string().contains("cause"));
}

#[test]
fn outside_solvers() {
    assert_eq!("".parse::<SolverCommand>(), Err(CommandError::Empty));
    assert_eq!("'open".parse::<SolverCommand>(), Err(CommandError::Unfinished));
    let command: SolverCommand = "cadical -q".parse().unwrap();
    assert_eq!((command.program(), command.to_string()), ("cadical", "cadical -q".to_owned()));
    let (solver, problem) = (Solver::new().engine(Engine::Sat).presolve(false), on(3, 5).build().unwrap());
    assert_eq!(code(solver.clone().solver_command(command).solve(&problem)), "solver-unsat");
    let failed = solver.solver_command("no-such-solver".parse().unwrap()).solve(&problem);
    assert!(matches!(failed, Err(SolveError::Solver(text)) if text.contains("no-such-solver")));
}

#[test]
fn proofs() {
    let problem = on(4, 20).closed(true).build().unwrap();
    let Ok(Outcome::Impossible(reason)) = Solver::new().proof(true).solve(&problem) else { panic!("4xn has none") };
    let (proof, mut text): (&Proof, _) = (reason.proof().unwrap(), Vec::new());
    assert!(!reason.to_string().is_empty());
    assert_eq!((proof.problem(), proof.check()), (&problem, Ok(())));
    proof.write(&mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    assert_eq!(text.parse().as_ref(), Ok(proof));
    assert_eq!("hello".parse::<Proof>(), Err(ProofError::NotAProof));
    assert_eq!(text.replacen(":1,", ":99,", 1).parse::<Proof>(), Err(ProofError::Version(99u64)));
    let cut_short = text.lines().next().unwrap().parse::<Proof>().and_then(|proof| proof.check());
    assert!(matches!(cut_short, Err(ProofError::Rejected { line: 1u64.., cause, .. }) if !cause.is_empty()));
    for limit in [ProofError::TooLarge, ProofError::TooWide, ProofError::Stopped("interrupted".to_owned())] {
        assert!(!limit.to_string().is_empty());
    }
}
