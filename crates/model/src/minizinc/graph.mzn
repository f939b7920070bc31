% A Hamiltonian path or cycle, written by ktour. It prints the names of the vertices, which `ktour verify` reads:
%   minizinc --soln-sep '' --search-complete-msg '' FILE.mzn

include "all_different.mzn";
include "circuit.mzn";
include "inverse.mzn";

% A square is a vertex of the graph.
int: n;
set of int: SQUARE = 1..n;
array[SQUARE] of string: name;
