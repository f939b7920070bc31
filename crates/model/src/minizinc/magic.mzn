% The tour is magic: the steps of each row, and those of each column, have the mean of all the steps.
array[SQUARE] of var 1..n: step;
constraint inverse(at, step);
constraint forall(r in array2set(row))(sum(s in SQUARE where row[s] = r)(2 * step[s] - n - 1) = 0);
constraint forall(c in array2set(col))(sum(s in SQUARE where col[s] = c)(2 * step[s] - n - 1) = 0);
