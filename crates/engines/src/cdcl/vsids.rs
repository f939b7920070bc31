//! VSIDS (Moskewicz and others 2001), in MiniSat's exponential form: decide on the variable that was most active in
//! recent conflicts. Every unassigned variable is in a binary max-heap by activity. Assigned ones leave it lazily.

const NOT_IN_HEAP: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Vsids {
    activities: Vec<f64>,
    heap: Vec<u32>,
    /// The position of each variable in the heap.
    positions: Vec<u32>,
    increment: f64,
}

impl Vsids {
    /// Starts from these activities, which are below 1.
    pub fn new(activities: Vec<f64>) -> Self {
        let positions = vec![NOT_IN_HEAP; activities.len()];
        let mut vsids = Self { activities, heap: Vec::new(), positions, increment: 1.0 };
        (0..vsids.activities.len()).for_each(|var| vsids.insert(var));
        vsids
    }

    pub fn activity(&self, var: usize) -> f64 {
        self.activities[var]
    }

    #[inline]
    pub fn insert(&mut self, var: usize) {
        if self.positions[var] == NOT_IN_HEAP {
            self.heap.push(var as u32);
            self.sift_up(var as u32, self.heap.len() - 1);
        }
    }

    pub fn bump(&mut self, var: usize) {
        self.activities[var] += self.increment;
        if self.positions[var] != NOT_IN_HEAP {
            self.sift_up(var as u32, self.positions[var] as usize);
        }
    }

    /// Makes later bumps larger, which has the effect of multiplying every activity by `factor`.
    pub fn decay(&mut self, factor: f64) {
        self.increment /= factor;
        if self.increment > 1e150 {
            self.activities.iter_mut().for_each(|activity| *activity /= self.increment);
            self.increment = 1.0;
        }
    }

    /// The most active unassigned variable. The assigned variables above it leave the heap.
    pub fn most_active(&mut self, is_unassigned: impl Fn(u32) -> bool) -> Option<usize> {
        loop {
            let top = *self.heap.first()?;
            if is_unassigned(top) {
                return Some(top as usize);
            }
            self.positions[top as usize] = NOT_IN_HEAP;
            if let Some(last) = self.heap.pop().filter(|&last| last != top) {
                self.sift_down_from_root(last);
            }
        }
    }

    fn put(&mut self, var: u32, position: usize) {
        self.heap[position] = var;
        self.positions[var as usize] = position as u32;
    }

    fn sift_up(&mut self, var: u32, mut at: usize) {
        while at > 0 && self.activities[self.heap[(at - 1) / 2] as usize] < self.activities[var as usize] {
            self.put(self.heap[(at - 1) / 2], at);
            at = (at - 1) / 2;
        }
        self.put(var, at);
    }

    fn sift_down_from_root(&mut self, var: u32) {
        let mut at = 0;
        while 2 * at + 1 < self.heap.len() {
            let activity = |at: usize| self.activities[self.heap[at] as usize];
            let left = 2 * at + 1;
            let child = left + usize::from(left + 1 < self.heap.len() && activity(left + 1) > activity(left));
            if activity(child) <= self.activities[var as usize] {
                break;
            }
            self.put(self.heap[child], at);
            at = child;
        }
        self.put(var, at);
    }
}
