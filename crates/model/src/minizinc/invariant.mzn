
% The drawing is symmetric: with each move it has the move between the twins, either way. A twin of 0 is no square.
array[SQUARE] of 0..n: twin;

predicate drawn(int: a, int: b) = if a = 0 \/ b = 0 then false else next[a] = b \/ next[b] = a endif;
constraint forall(s in SQUARE, t in moves[s])(next[s] = t -> drawn(twin[s], twin[t]));
