//! `ktour generate`

use std::collections::HashSet;

use crate::Sandbox;

#[test]
fn colours_balance_and_every_square_has_two_moves() {
    let sandbox = Sandbox::new();
    for (rows, cols, percent) in [(3, 3, 0), (5, 5, 0), (3, 20, 5), (8, 8, 10), (9, 13, 20), (40, 40, 35)] {
        let map = sandbox.expect(0, &format!("generate {rows}x{cols} --holes {percent} --seed 7")).out;
        assert_eq!(map.lines().map(str::len).collect::<Vec<_>>(), vec![cols; rows]);
        let cells = (0..).zip(map.lines()).flat_map(|(row, line)| (0..).zip(line.chars()).map(move |at| (row, at)));
        let squares: HashSet<(i32, i32)> = cells.filter(|(_, at)| at.1 == '.').map(|(row, at)| (row, at.0)).collect();
        assert!((100 * (rows * cols - squares.len())).abs_diff(rows * cols * percent) <= 100, "{map}");
        assert_eq!(2 * squares.iter().filter(|(row, col)| (row + col) % 2 == 0).count(), squares.len(), "{map}");
        for a in &squares {
            assert!(squares.iter().filter(|b| ((a.0 - b.0) * (a.1 - b.1)).abs() == 2).count() >= 2, "{map}");
        }
    }
}

/// Manifests name boards by their seed, so this map must never change.
#[test]
fn a_seed_names_one_map() {
    let map = |seed| Sandbox::new().expect(0, &format!("generate 6x8 --holes 12 --seed {seed}")).out;
    assert_eq!(map(1), "........\n.#......\n...#....\n....#...\n........\n...#..##\n");
    assert_ne!(map(2), map(1));
}

#[test]
fn what_cannot_be_made_is_refused() {
    for (args, cause) in [
        ("30 --holes 95", "holes fit"),
        ("8 --holes 100", "percent"),
        ("8 --holes nan", "percent"),
        ("2x9 --holes 5", "too thin"),
        ("1000000 --holes 5", "too large"),
    ] {
        assert!(Sandbox::new().expect(2, &format!("generate {args}")).err.contains(cause), "{args}");
    }
}
