"""Lists the legal moves of a hand, then counts them on a table with too many to list."""

from itertools import islice

import casino

for move in sorted(casino.legal_moves(hand="3D 8C", table="2C 5H 6S 8D")):
    print(f"{move.kind:8} {move}")

hand = [casino.Card(text) for text in ("7C", "8C", "9C", "10C")]
number_cards = [card for card in map(casino.Card.from_index, range(52)) if card.rank <= 10]
crowded = casino.Position(hands=[hand, "KC KD KH KS"], table=[card for card in number_cards if card not in hand])

print(f"\nWith 36 cards loose there are {crowded.count_moves():,} moves. Three of them:")
for move in islice(crowded.iter_moves(), 1000, 1003):
    print(move)
