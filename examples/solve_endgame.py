"""Solves the last deal of a round: each move's value, the best line and the final score."""

import casino

# Two greedy players bring a round to its last deal.
position = casino.Position.deal(seed=7)
greedy = casino.player("greedy")
while not position.is_last_deal:
    position = position.play(greedy.choose(position.view(position.turn)))
print(position)

solution = casino.solve(position, all_moves=True)
print(f"\nSide {solution.side} can force a final lead of {solution.value:+}. Each move is worth:")
for move, value in solution.moves.items():
    print(f"{value:+4}  {move}")

print("\nBest play:")
for move in solution.line:
    print(f"  seat {position.turn}: {move}")
    position = position.play(move)

print("\nFinal score:", " to ".join(str(score.total) for score in position.score()))
