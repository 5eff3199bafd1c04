"""The house rules and the named games on offer, each in a line or a few."""

HOUSE_RULES = {
    "big-casino=N": "The ten of diamonds scores N points, in place of 2.",
    "build-sums": "A single build may be captured as part of a sum, like one card.",
    "cards=N": "Most cards scores N points, in place of 3.",
    "carry-ties": "The points for most cards or spades, if tied, wait in a pot for the next round.",
    "count-out": "Points are counted prize by prize, and the first to reach the target wins. Not with misere.",
    "draw": "One deal only; draw a card after each play.",
    "faces-any": "A face card takes one, two or three of its rank. Not with royal.",
    "faces-three": "A face card takes one or three of its rank. Not with royal or faces-any.",
    "hand-values": "Face cards count 11 to 13. In the hand, an ace counts 14, 2S 15 and 10D 16. Not with royal.",
    "last-capture=N": "The last capture of a round scores N points.",
    "little-casino=N": "The two of spades scores N points, in place of 1.",
    "loose-raise": "Loose cards may help to raise a build.",
    "low-aces": "As royal, but an ace counts only 1.",
    "merge-builds": "Adding to or raising a build may gather in other builds of that value.",
    "misere": "Fewest points wins. Brings must-capture.",
    "must-capture": "A card that can capture may not be trailed.",
    "must-pair": "A card that matches loose cards may not be trailed, and its capture must include them.",
    "no-builds": "There is no building: capture or trail.",
    "no-last-sweeps": "Sweeps score, but not once the stock is empty.",
    "no-own-raise": "You may not raise a build that you own.",
    "one-build": "No two builds on the table have the same value.",
    "owner-trails": "You may trail while you own a build.",
    "partners": "Four players, in two teams of two.",
    "royal": "Jack, queen and king count 11, 12 and 13; an ace counts 1 or 14.",
    "spade": "Every spade scores, and the game is to 61.",
    "spades=N": "Most spades scores N points, in place of 1. Not with spade.",
    "sweeps": "Clearing the table scores a point.",
    "sweeps-cancel": "Sweeps score, but those that every side can match are struck off.",
    "sweeps-until=N": "Sweeps score, until a side has N points.",
    "take-all": "A capture may leave nothing behind that its card could take.",
    "target=N": "The game is to N points.",
}
"""Each word, and one line on what it changes."""

_HAND_VALUES = "Face cards count 11 to 13, and in the hand an ace counts 14, 2S 15 and 10D 16."

NAMED_GAMES = {
    "finnish": f"Finnish Kasino, to 16. There is no building. {_HAND_VALUES} Most cards scores 1 and most spades 2, "
    "and a tie leaves those points in a pot for the next round. Sweeps score before the last deal, but cancel each "
    "other out.",
    "laisto": f"Finnish Kasino played to lose. There is no building. {_HAND_VALUES} A card that can capture may not be "
    "trailed. Every prize counts against you: most cards 1, most spades 2 and each sweep 1, besides the aces and the "
    "casinos. Once someone has 16, the lowest score wins.",
    "swedish": "Swedish Kasino, to 16. There is no building. Face cards count 11 to 13, and an ace 1 or 14. Most "
    "cards scores 1 and most spades 2. Each sweep scores 1, and so does the last capture.",
    "norwegian": f"Norwegian Kasino, to 16. {_HAND_VALUES} Builds go up to 16. Most cards, most spades, the last "
    "capture and each sweep score 1.",
    "byggkasino": f"Swedish Kasino with building, to 21. {_HAND_VALUES} Builds go up to 16. Most cards scores 3, most "
    "spades 1 and each sweep 1.",
}
"""Each game's name, and how it differs from the standard game."""
