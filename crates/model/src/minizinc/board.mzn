% A tour, written by ktour. It prints a list of (row,column) that `ktour verify` reads:
%   minizinc --soln-sep '' --search-complete-msg '' FILE.mzn

include "all_different.mzn";
include "circuit.mzn";
include "inverse.mzn";

% The squares are numbered row by row, without the holes.
int: n;
set of int: SQUARE = 1..n;
array[SQUARE] of int: row;
array[SQUARE] of int: col;
