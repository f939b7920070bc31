//! Linear sums of literals, and the derivations that add up rows of them.
//!
//! A *row* is a constraint in VeriPB's database. Here every row says that some [`Sum`] is at least 0.

use std::fmt::Write;
use std::ops::{Add, Div, Index, Mul, Neg, Not, Sub};

use ktour_cnf::Lit;

/// A constant plus multiples of variables, each of which is 0 or 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sum {
    /// Each variable, as its positive literal, with its coefficient. A variable may occur more than once.
    terms: Vec<(Lit, i64)>,
    constant: i64,
}

impl Sum {
    /// The number of these literals that are true.
    pub fn of(lits: impl IntoIterator<Item = Lit>) -> Self {
        lits.into_iter().fold(Self::default(), Add::add)
    }

    /// The number that has these bits, of which the lowest comes first.
    pub fn binary(bits: impl IntoIterator<Item = Lit>) -> Self {
        Self { terms: bits.into_iter().zip((0..).map(|bit| 1 << bit)).collect(), constant: 0 }
    }

    /// The same sum with each variable at most once, in ascending order.
    fn merged(mut self) -> Self {
        self.terms.sort_by_key(|term| term.0);
        self.terms.dedup_by(|later, earlier| {
            earlier.1 += if later.0 == earlier.0 { later.1 } else { 0 };
            later.0 == earlier.0
        });
        self.terms.retain(|term| term.1 != 0);
        self
    }

    /// The greatest value that the sum can have.
    pub fn max(&self) -> i64 {
        self.constant + self.clone().merged().terms.iter().map(|term| term.1.max(0)).sum::<i64>()
    }

    /// Appends the constraint that the sum stands in this relation to 0, in the OPB format.
    pub fn write(self, relation: &str, text: &mut String) {
        let (Self { terms, constant }, mut number) = (self.merged(), itoa::Buffer::new());
        if terms.is_empty() {
            // The format has no empty sum.
            text.push_str("+0 x1 ");
        }
        for (variable, coefficient) in terms {
            text.extend([if coefficient > 0 { "+" } else { "" }, number.format(coefficient), " x"]);
            text.extend([number.format(variable.dimacs()), " "]);
        }
        text.extend([relation, " ", number.format(-constant)]);
    }
}

impl From<Lit> for Sum {
    fn from(lit: Lit) -> Self {
        if lit.is_positive() { Self::binary([lit]) } else { -Self::binary([!lit]) + 1 }
    }
}

impl From<i64> for Sum {
    fn from(constant: i64) -> Self {
        Self { terms: Vec::new(), constant }
    }
}

impl<T: Into<Self>> Add<T> for Sum {
    type Output = Self;

    fn add(mut self, other: T) -> Self {
        let other = other.into();
        self.terms.extend(other.terms);
        self.constant += other.constant;
        self
    }
}

impl<T: Into<Self>> Sub<T> for Sum {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self.add(-other.into())
    }
}

impl Mul<i64> for Sum {
    type Output = Self;

    fn mul(mut self, factor: i64) -> Self {
        self.terms.iter_mut().for_each(|term| term.1 *= factor);
        self.constant *= factor;
        self
    }
}

impl Neg for Sum {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

/// The number by which VeriPB knows a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row(pub usize);

/// One half of an equation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    /// The left side is at least the right.
    AtLeast,
    /// The left side is at most the right.
    AtMost,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::AtLeast, Self::AtMost];

    /// The sum that is at least 0 on this side of the equation `sum` = 0.
    pub fn of(self, sum: Sum) -> Sum {
        if self == Self::AtLeast { sum } else { -sum }
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::AtLeast { Self::AtMost } else { Self::AtLeast }
    }
}

/// A row for each [`Side`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Equation([Row; 2]);

impl Equation {
    pub fn new(row: impl FnMut(Side) -> Row) -> Self {
        Self(Side::BOTH.map(row))
    }

    pub fn rows(self) -> [Row; 2] {
        self.0
    }
}

impl Index<Side> for Equation {
    type Output = Row;

    fn index(&self, side: Side) -> &Row {
        &self.0[side as usize]
    }
}

/// A derivation by cutting planes, in the reverse Polish notation of VeriPB's rule `pol`. The empty one derives 0 ≥ 0.
#[derive(Debug, Default)]
pub(crate) struct Pol(String);

impl Pol {
    /// The axiom that a literal is at least 0.
    pub fn axiom(lit: Lit) -> Self {
        Self(format!("{}x{} ", if lit.is_positive() { "" } else { "~" }, lit.index() + 1))
    }

    /// Adds the parts up as a balanced tree. An addition costs VeriPB the length of both rows, so a chain of them could
    /// take quadratic time.
    pub fn sum(parts: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let (mut text, mut count) = (String::new(), 0usize);
        for part in parts.into_iter().map(Into::into).filter(|part| !part.0.is_empty()) {
            count += 1;
            text.push_str(&part.0);
            text.push_str(&"+ ".repeat(count.trailing_zeros() as usize));
        }
        Self(text + &"+ ".repeat(count.count_ones().saturating_sub(1) as usize))
    }

    /// Lowers each coefficient to the degree. A row whose degree is 1 thus becomes a clause.
    pub fn saturated(self) -> Self {
        self.then(format_args!("s "))
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    fn then(mut self, operation: std::fmt::Arguments) -> Self {
        if !self.0.is_empty() {
            self.0.write_fmt(operation).expect("a string takes any text");
        }
        self
    }
}

impl From<Row> for Pol {
    fn from(row: Row) -> Self {
        Self(format!("{} ", row.0))
    }
}

impl<T: Into<Self>> Add<T> for Pol {
    type Output = Self;

    fn add(self, other: T) -> Self {
        Self::sum([self, other.into()])
    }
}

impl Mul<u64> for Pol {
    type Output = Self;

    fn mul(self, factor: u64) -> Self {
        match factor {
            0 => Self::default(),
            1 => self,
            _ => self.then(format_args!("{factor} * ")),
        }
    }
}

/// Divides a row, and rounds up. With rounding, cutting planes can count where resolution cannot.
impl Div<u64> for Pol {
    type Output = Self;

    fn div(self, divisor: u64) -> Self {
        self.then(format_args!("{divisor} d "))
    }
}
