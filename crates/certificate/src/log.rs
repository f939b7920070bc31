//! Writes a proof in version 3.0 of VeriPB's format, and numbers its rows and its new variables as VeriPB does.
//!
//! No rule here adds an axiom. A new variable is defined by redundance (`red`). VeriPB proves such a step by itself only
//! if each goal is trivial, is a row already, or follows from the negated step alone, so the steps are written that way.

use std::io::{self, Write};

use ktour_cnf::Lit;
use ktour_stop::Stop;

use crate::formula::PbFormula;
use crate::linear::{Equation, Pol, Row, Side, Sum};

/// The text is handed on in pieces of this size.
const PIECE: usize = 1 << 16;

/// A proof that is being written. Its rules cannot fail: [`Log::poll`] writes the text out, and reports any error.
pub(crate) struct Log<'a> {
    out: &'a mut dyn Write,
    stop: &'a Stop,
    text: String,
    rows: usize,
    variables: usize,
    /// How many proofs by contradiction are open.
    depth: usize,
}

/// A new variable that says whether a sum is at least 0.
#[derive(Clone, Copy)]
pub(crate) struct Definition {
    pub lit: Lit,
    /// If the variable is true, the sum is at least 0.
    pub if_true: Row,
    /// If it is false, the sum is below 0.
    pub if_false: Row,
}

impl<'a> Log<'a> {
    pub fn begin(formula: &PbFormula, out: &'a mut dyn Write, stop: &'a Stop) -> Self {
        let (rows, variables) = (formula.row_count(), formula.variable_count());
        Self { out, stop, text: format!("pseudo-Boolean proof version 3.0\nf {rows};\n"), rows, variables, depth: 0 }
    }

    /// Ends the proof. Unit propagation on its rows must meet a conflict.
    pub fn end(mut self) -> io::Result<()> {
        self.clause([]);
        self.text.push_str("output NONE;\nconclusion UNSAT : -1;\nend pseudo-Boolean proof;\n");
        self.out.write_all(self.text.as_bytes())
    }

    /// Loops call this. At a limit it fails with an error that holds the cause.
    pub fn poll(&mut self) -> io::Result<()> {
        if self.text.len() >= PIECE {
            self.stop.check().map_err(io::Error::other)?;
            self.out.write_all(self.text.as_bytes())?;
            self.text.clear();
        }
        Ok(())
    }

    /// Says what the next rows are for.
    pub fn comment(&mut self, text: &str) {
        self.text.extend(["% ", text, "\n"]);
    }

    /// Derives a row by cutting planes.
    pub fn pol(&mut self, derivation: Pol) -> Row {
        if derivation.text().is_empty() {
            return self.rup(Sum::default());
        }
        self.text.extend(["pol ", derivation.text()]);
        self.end_rule()
    }

    /// Derives that `sum` is at least 0, from a row that becomes this once it has lost some terms.
    pub fn weakened(&mut self, derivation: Pol, sum: Sum) -> Row {
        let strong = self.pol(derivation);
        self.begin_rule("ia ", sum);
        self.text.push_str(" : -1");
        let weak = self.end_rule();
        self.delete([strong]);
        weak
    }

    /// Derives that `sum` is at least 0 by reverse unit propagation (RUP).
    pub fn rup(&mut self, sum: Sum) -> Row {
        self.begin_rule("rup ", sum);
        self.end_rule()
    }

    /// Derives a clause by RUP.
    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) -> Row {
        self.begin_clause(lits);
        self.end_rule()
    }

    /// Derives a clause by RUP on these rows alone, which VeriPB checks much faster.
    pub fn clause_from(&mut self, lits: impl IntoIterator<Item = Lit>, rows: impl IntoIterator<Item = Row>) -> Row {
        self.begin_clause(lits);
        self.text.push_str(" : ~");
        self.list(rows);
        self.end_rule()
    }

    /// Derives a clause from these rows if there are any, and otherwise from all.
    pub fn clause_from_any(&mut self, lits: impl IntoIterator<Item = Lit>, rows: Option<Vec<Row>>) -> Row {
        match rows {
            Some(rows) => self.clause_from(lits, rows),
            None => self.clause(lits),
        }
    }

    /// Derives a clause that follows by RUP if any one of the `cases` is true, and also if none is.
    pub fn clause_by_cases(&mut self, clause: &[Lit], cases: impl IntoIterator<Item = Lit>) -> Row {
        let cases = cases.into_iter().map(|case| self.clause(clause.iter().copied().chain([!case])));
        let cases = Vec::from_iter(cases);
        let row = self.clause(clause.iter().copied());
        self.delete(cases);
        row
    }

    /// Derives that `sum` is at least 0. Given the row that assumes the opposite, `refute` must lead unit propagation to
    /// a conflict. It may define no variable, and its rows are gone afterwards.
    pub fn by_contradiction(
        &mut self,
        sum: Sum,
        refute: impl FnOnce(&mut Self, Row) -> io::Result<()>,
    ) -> io::Result<Row> {
        self.begin_rule("pbc ", sum);
        self.text.push_str(" : subproof\n");
        self.rows += 1;
        self.depth += 1;
        refute(self, Row(self.rows))?;
        self.depth -= 1;
        self.clause([]);
        self.text.push_str("qed : -1");
        Ok(self.end_rule())
    }

    /// Frees VeriPB of rows that are not needed again. Within a proof by contradiction it allows no deletion.
    pub fn delete(&mut self, rows: impl IntoIterator<Item = Row>) {
        let mut rows = rows.into_iter().peekable();
        if rows.peek().is_some() && self.depth == 0 {
            self.text.push_str("del id");
            self.list(rows);
            self.text.push_str(";\n");
        }
    }

    fn begin_rule(&mut self, name: &str, sum: Sum) {
        self.text.push_str(name);
        sum.write(">=", &mut self.text);
    }

    fn begin_clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        let mut number = itoa::Buffer::new();
        self.text.push_str("rup ");
        for lit in lits {
            self.text.extend([if lit.is_positive() { "1 x" } else { "1 ~x" }, number.format(lit.index() + 1), " "]);
        }
        self.text.push_str(">= 1");
    }

    fn list(&mut self, rows: impl IntoIterator<Item = Row>) {
        let mut number = itoa::Buffer::new();
        rows.into_iter().for_each(|row| self.text.extend([" ", number.format(row.0)]));
    }

    fn end_rule(&mut self) -> Row {
        self.text.push_str(";\n");
        self.rows += 1;
        Row(self.rows)
    }
}

/// The rules that define new variables.
impl Log<'_> {
    /// A variable that is true, with the row that says so.
    pub fn truth(&mut self) -> (Lit, Row) {
        let lit = self.fresh();
        (lit, self.red(Sum::from(lit) - 1, lit))
    }

    /// A variable that says whether `sum` is at least 0.
    pub fn define(&mut self, sum: Sum) -> Definition {
        let (lit, below) = (self.fresh(), -sum.clone() - 1);
        // The multiple is large enough to satisfy the row whatever the sum is.
        let unless = |sum: Sum, lit: Lit| Sum::from(lit) * (-sum.clone()).max().max(1) + sum;
        Definition { lit, if_true: self.red(unless(sum, !lit), !lit), if_false: self.red(unless(below, lit), lit) }
    }

    /// A variable that says whether the number with these bits, of which the lowest comes first, is `value`.
    pub fn define_equal(&mut self, bits: &[Lit], value: usize) -> Definition {
        let matching = bits.iter().enumerate().map(|(place, &bit)| if value >> place & 1 == 1 { bit } else { !bit });
        self.define(Sum::of(matching) - bits.len() as i64)
    }

    pub fn or(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        self.define(Sum::of(lits) - 1).lit
    }

    pub fn and(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        !self.or(lits.into_iter().map(|lit| !lit))
    }

    /// Defines the quotient of `sum` by `weight`. Two rows must say that the sum is at least 0 and below twice the weight,
    /// in just those terms. It also gives such rows for the remainder: it is at least 0, and below the weight.
    pub fn digit(&mut self, sum: Sum, weight: i64) -> (Lit, Equation) {
        let digit = self.fresh();
        let remainder = sum - Sum::from(digit) * weight;
        let bounds = Equation::new(|side| match side {
            Side::AtLeast => self.red(remainder.clone(), !digit),
            Side::AtMost => self.red(-remainder.clone() + (weight - 1), digit),
        });
        (digit, bounds)
    }

    /// Derives that each of the `sums` is 0. They must add up to 0, and a row must say that each is at least 0.
    ///
    /// Each gets a variable that says whether it is positive, and one addition shows that all of those are false.
    pub fn all_zero(&mut self, sums: &[Sum]) -> io::Result<Vec<Equation>> {
        let mut definitions = Vec::new();
        for sum in sums {
            self.poll()?;
            let (positive, most) = (self.fresh(), sum.max().max(1));
            let if_true = self.red(sum.clone() - positive, !positive);
            let if_false = self.red(Sum::from(positive) * most - sum.clone(), positive);
            definitions.push((Definition { lit: positive, if_true, if_false }, most));
        }
        let total = self.pol(Pol::sum(definitions.iter().map(|it| it.0.if_true)));
        let equations = definitions.iter().map(|&(positive, most)| {
            let is_false = self.clause_from([!positive.lit], [total]);
            Equation::new(|side| match side {
                Side::AtLeast => self.pol(Pol::axiom(positive.lit) + positive.if_true),
                Side::AtMost => self.pol(Pol::from(is_false) * most as u64 + positive.if_false),
            })
        });
        let equations = equations.collect();
        self.delete(definitions.iter().flat_map(|it| [it.0.if_true, it.0.if_false]).chain([total]));
        Ok(equations)
    }

    fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Lit::positive(self.variables - 1)
    }

    /// Adds that `sum` is at least 0, which any model can be made to satisfy by making `witness` true.
    fn red(&mut self, sum: Sum, witness: Lit) -> Row {
        self.begin_rule("red ", sum);
        let value = if witness.is_positive() { " -> 1" } else { " -> 0" };
        self.text.extend([" : x", itoa::Buffer::new().format(witness.index() + 1), value]);
        self.end_rule()
    }
}
