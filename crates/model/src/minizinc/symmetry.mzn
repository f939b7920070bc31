
% Symmetry breaking: at the compared nodes, the successors come no later in dictionary order than those of any
% rotated, reflected or reversed tour. Comparing every node leaves exactly one tour of each class.
include "lex_lesseq.mzn";

int: symmetries;
array[1..symmetries] of bool: reverses;
array[1..symmetries, NODE] of NODE: image;
array[int] of NODE: compared;

constraint forall(g in 1..symmetries)(
  let {
    array[NODE] of NODE: source = sort_by([s | s in NODE], [image[g, s] | s in NODE]);
    array[NODE] of var NODE: onward = if reverses[g] then previous else next endif;
  } in lex_lesseq([next[s] | s in compared], [source[onward[image[g, s]]] | s in compared])
);
