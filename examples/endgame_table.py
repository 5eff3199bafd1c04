"""Makes a table of solved endgames. `pandas.DataFrame(table)` would turn it into a data frame."""

import casino
import numpy as np

# The greedy player plays all but the last eight cards of each round.
endgames = casino.Batch.deal(range(5000)).playout("greedy", plays=40)
solved = endgames.solve()
table = endgames.to_dict() | solved.to_dict()

print(f"{len(endgames):,} endgames, in which the mover can force a mean lead of {table['value'].mean():+.2f}.")
for kind, count in zip(["trail", "capture", "build"], np.bincount(table["best_kind"], minlength=3), strict=True):
    print(f"  The solver's move is a {kind} in {count / len(endgames):.0%}.")

hardest = table["nodes"].argmax()
print(f"The hardest took {table['nodes'][hardest]:,} nodes. Play {solved.best_moves[hardest]} in:\n{endgames[hardest]}")
