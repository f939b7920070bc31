//! The edges in order of their part in recent conflicts: a heap on scores that decay.

const ABSENT: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Order {
    scores: Vec<f64>,
    heap: Vec<u32>,
    places: Vec<u32>,
    step: f64,
}

impl Order {
    /// All the edges, with scores below 1.
    pub fn new(scores: Vec<f64>) -> Self {
        let mut order = Self { heap: Vec::new(), places: vec![ABSENT; scores.len()], scores, step: 1.0 };
        (0..order.scores.len()).for_each(|edge| order.insert(edge));
        order
    }

    pub fn score(&self, edge: usize) -> f64 {
        self.scores[edge]
    }

    #[inline]
    pub fn insert(&mut self, edge: usize) {
        if self.places[edge] == ABSENT {
            self.heap.push(edge as u32);
            self.rise(edge as u32, self.heap.len() - 1);
        }
    }

    pub fn bump(&mut self, edge: usize) {
        self.scores[edge] += self.step;
        if self.places[edge] != ABSENT {
            self.rise(edge as u32, self.places[edge] as usize);
        }
    }

    /// Multiplies every score by `factor`, in effect.
    pub fn decay(&mut self, factor: f64) {
        self.step /= factor;
        if self.step > 1e150 {
            self.scores.iter_mut().for_each(|score| *score /= self.step);
            self.step = 1.0;
        }
    }

    /// The best edge that is `open`. Better ones leave the heap.
    pub fn best(&mut self, open: impl Fn(u32) -> bool) -> Option<usize> {
        loop {
            let top = *self.heap.first()?;
            if open(top) {
                return Some(top as usize);
            }
            self.places[top as usize] = ABSENT;
            if let Some(last) = self.heap.pop().filter(|&last| last != top) {
                self.sink(last);
            }
        }
    }

    fn put(&mut self, edge: u32, place: usize) {
        self.heap[place] = edge;
        self.places[edge as usize] = place as u32;
    }

    fn rise(&mut self, edge: u32, mut place: usize) {
        while place > 0 && self.scores[self.heap[(place - 1) / 2] as usize] < self.scores[edge as usize] {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(edge, place);
    }

    fn sink(&mut self, edge: u32) {
        let mut place = 0;
        while 2 * place + 1 < self.heap.len() {
            let score = |at: usize| self.scores[self.heap[at] as usize];
            let left = 2 * place + 1;
            let child = left + usize::from(left + 1 < self.heap.len() && score(left + 1) > score(left));
            if score(child) <= self.scores[edge as usize] {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(edge, place);
    }
}
