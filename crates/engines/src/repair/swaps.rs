//! Joins rings by the simplest trade: where a–b and c–d lie on different rings, take a–c and b–d instead.

use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::repair::{Adjacency, Factor};

/// Makes every such trade that one pass over the graph meets, and returns the number of rings left.
pub(crate) fn join_by_swaps(graph: &impl Adjacency, factor: &mut Factor, stop: &Stop) -> Result<usize, Stopped> {
    let (labels, mut count) = factor.labels();
    let mut sets = Sets((0..count as u32).collect());
    for a in 0..graph.order() as Vertex {
        stop.check_at(a as usize)?;
        if count == 1 {
            break;
        }
        let label = labels[a as usize];
        for c in graph.around(a).rev().take_while(|&c| c > a).filter(|&c| labels[c as usize] != label) {
            let (own, other) = (sets.find(label), sets.find(labels[c as usize]));
            if other == own {
                continue;
            }
            let mut pairs = factor.loose(a).flat_map(|b| factor.loose(c).map(move |d| (b, d)));
            if let Some((b, d)) = pairs.find(|&(b, d)| graph.joins(b, d)) {
                factor.flip(&[a, c, d, b, a]);
                sets.0[own.max(other) as usize] = own.min(other);
                count -= 1;
            }
        }
    }
    Ok(count)
}

/// Union-find over the rings' numbers.
struct Sets(Vec<Vertex>);

impl Sets {
    #[inline]
    fn find(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }
}
