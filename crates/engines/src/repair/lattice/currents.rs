//! How many moves must cross each border between tiles to take away every tile's surplus of one colour.
//!
//! The answer is an electrical flow. Each tile is a node, each border is a conductor in proportion to its moves, and
//! each surplus is a current fed in. That flow is the smoothest one that balances all tiles, so no border is crowded.
//! It is cheap to find, because there are few tiles.

use ktour_stop::{Stop, Stopped};

/// The moves from one tile to a later one, which either all change colour or, across an odd seam, all keep it.
pub(super) struct Border {
    pub tiles: [usize; 2],
    /// What a unit of current takes from the second tile's surplus. From the first it takes 1.
    pub sign: i64,
    /// The number of moves, by the colour of their end in the first tile.
    pub moves: [u32; 2],
}

impl Border {
    /// The most current that the border can carry either way, which is also its conductance.
    pub fn width(&self) -> u32 {
        self.moves[0].min(self.moves[1])
    }

    fn current(&self, potentials: &[f64]) -> f64 {
        f64::from(self.width()) * (potentials[self.tiles[0]] + self.sign as f64 * potentials[self.tiles[1]])
    }

    fn carry(&self, current: i64, surplus: &mut [i64]) {
        surplus[self.tiles[0]] -= current;
        surplus[self.tiles[1]] -= self.sign * current;
    }
}

/// An integer current for each border. `borders` are in the order of their first tiles. A tile's last border is its
/// *drain*, which takes up the tile's rounding error and so passes it on towards the last tile.
pub(super) fn currents(borders: &[Border], mut surplus: Vec<i64>, stop: &Stop) -> Result<Vec<i64>, Stopped> {
    let potentials = potentials(borders, &surplus, stop)?;
    let mut currents: Vec<_> = borders.iter().map(|border| border.current(&potentials).round() as i64).collect();
    borders.iter().zip(&currents).for_each(|(border, &current)| border.carry(current, &mut surplus));
    let is_drain = |at: &usize| borders.get(at + 1).is_none_or(|next| next.tiles[0] != borders[*at].tiles[0]);
    let drains: Vec<_> = (0..borders.len()).filter(is_drain).collect();
    // On an odd cylinder the errors need not cancel at the last tile. Unit currents that go right round the cylinder
    // make up the difference, which would otherwise take a search of the whole board for each pair of edges. `arrival`
    // is the sign with which each tile's error reaches the last tile.
    let mut arrival = vec![1; surplus.len()];
    for border in drains.iter().rev().map(|&at| &borders[at]) {
        arrival[border.tiles[0]] = -border.sign * arrival[border.tiles[1]];
    }
    let mut left: i64 = surplus.iter().zip(&arrival).map(|(surplus, arrival)| surplus * arrival).sum();
    let effect = |at: &usize| arrival[borders[*at].tiles[0]] + borders[*at].sign * arrival[borders[*at].tiles[1]];
    let round_trips: Vec<_> = (0..borders.len()).filter(|at| effect(at) != 0).collect();
    for at in round_trips.iter().cycle().take(left.unsigned_abs() as usize / 2) {
        let unit = (left * effect(at)).signum();
        currents[*at] += unit;
        borders[*at].carry(unit, &mut surplus);
        left -= unit * effect(at);
    }
    for at in drains {
        let error = surplus[borders[at].tiles[0]];
        currents[at] += error;
        borders[at].carry(error, &mut surplus);
    }
    Ok(currents)
}

/// Solves the Laplacian system by conjugate gradients. A slight leak at each tile keeps it solvable when the surpluses
/// do not cancel.
fn potentials(borders: &[Border], surplus: &[i64], stop: &Stop) -> Result<Vec<f64>, Stopped> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let leak = 1e-3 / surplus.len() as f64;
    let mut residual: Vec<_> = surplus.iter().map(|&surplus| surplus as f64).collect();
    let (mut potentials, mut direction, mut error) =
        (vec![0.0; surplus.len()], residual.clone(), dot(&residual, &residual));
    for _ in 0..20 * surplus.len().isqrt() + 50 {
        stop.check()?;
        if error < 0.01 * surplus.len() as f64 {
            break;
        }
        let mut outflow: Vec<_> = direction.iter().map(|potential| leak * potential).collect();
        for border in borders {
            let current = border.current(&direction);
            outflow[border.tiles[0]] += current;
            outflow[border.tiles[1]] += border.sign as f64 * current;
        }
        let step = error / dot(&direction, &outflow);
        potentials.iter_mut().zip(&direction).for_each(|(potential, direction)| *potential += step * direction);
        residual.iter_mut().zip(&outflow).for_each(|(residual, outflow)| *residual -= step * outflow);
        let before = std::mem::replace(&mut error, dot(&residual, &residual));
        direction
            .iter_mut()
            .zip(&residual)
            .for_each(|(direction, residual)| *direction = residual + error / before * *direction);
    }
    Ok(potentials)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn currents_take_away_every_surplus_on_flat_and_on_twisted_cycles() {
        let mut rng = fastrand::Rng::with_seed(0);
        for seam in [-1, 1].repeat(20) {
            let border = |a, b, sign| Border { tiles: [a, b], sign, moves: [30; 2] };
            let borders: Vec<_> =
                [border(0, 8, seam)].into_iter().chain((0..8).map(|at| border(at, at + 1, -1))).collect();
            let mut surplus: Vec<_> = (0..9).map(|_| 2 * rng.i64(-20..20)).collect();
            if seam == -1 {
                surplus[0] -= surplus.iter().sum::<i64>();
            }
            let currents = currents(&borders, surplus.clone(), &Stop::never()).unwrap();
            borders.iter().zip(currents).for_each(|(border, current)| border.carry(current, &mut surplus));
            assert_eq!(surplus, [0; 9]);
        }
    }
}
