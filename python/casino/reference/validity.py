"""What the rules demand of a position."""

from casino.errors import InvalidPositionError
from casino.reference.cards import NAMES, members
from casino.reference.groups import splits
from casino.reference.plays import covers
from casino.reference.state import HAND_SIZE, Hand, State

MOST_SWEEPS = 26  # A sweep uses up two cards at least.
MOST_IN_A_POT = 1000


def require(condition: object, problem: str) -> None:
    """Raises `InvalidPositionError` unless the condition holds."""
    if not condition:
        raise InvalidPositionError(problem)


def sizes_allow(hands: tuple[Hand, ...]) -> bool:
    """Whether the first of these hands can be the one to move: their sizes are k, ..., k, k - 1, ..., k - 1."""
    sizes = [len(hand) for hand in hands]
    return sizes == sorted(sizes, reverse=True) and sizes[0] - sizes[-1] <= 1


def validate(state: State) -> None:
    """Raises `InvalidPositionError` unless the state, whose cards are all different, is allowed."""
    _validate_seats(state)
    _validate_hands(state)
    _validate_builds(state)
    words = state.rules.words
    require("sweeps" in words or not any(state.sweeps), "sweeps count only under the rule 'sweeps'")
    require(sum(state.sweeps) <= MOST_SWEEPS, f"a round has at most {MOST_SWEEPS} sweeps")
    require("carry-ties" in words or not any(state.pot), "a pot needs the rule 'carry-ties'")
    require("spade" not in words or not state.pot[1], "under 'spade' there is no pot for spades")
    require(max(state.pot) <= MOST_IN_A_POT, f"a pot holds at most {MOST_IN_A_POT} points")


def _validate_seats(state: State) -> None:
    players = len(state.hands)
    require(2 <= players <= 4, f"there must be two to four hands, not {players}")
    require(players == 4 or "partners" not in state.rules.words, "partners needs four players")
    require(len(state.piles) == players, "piles needs one pile a seat")
    require(len(state.sweeps) == players, "sweeps needs one number a seat")
    named = [("turn", state.turn), ("last", state.last or 0), *[("a build's owner", b.owner) for b in state.builds]]
    for what, seat in named:
        require(seat < players, f"{what} is {seat}, but there is no such seat")


def _validate_hands(state: State) -> None:
    sizes = {len(hand) for hand in state.hands}
    require(max(sizes) <= HAND_SIZE, f"a hand has at most {HAND_SIZE} cards")
    require(sizes_allow(state.hands), f"the hand sizes do not fit the turn of seat {state.turn}")
    if state.stock:
        require(not state.is_over, "with empty hands the stock must be empty")
        if "draw" in state.rules.words:
            require(len(sizes) == 1, "under 'draw' the hands are equal while the stock lasts")
        else:
            require(len(state.stock) % (HAND_SIZE * len(state.hands)) == 0, "the stock must hold whole deals")


def _validate_builds(state: State) -> None:
    rules, values = state.rules, [build.value for build in state.builds]
    require("no-builds" not in rules.words or not values, "under 'no-builds' the table holds no build")
    for cards, value, _ in state.builds:
        names = [NAMES[card] for card in members(cards)]
        require(value in rules.build_values, f"a build cannot have the value {value}")
        require("one-build" not in rules.words or values.count(value) == 1, f"'one-build' allows one build of {value}")
        require(len(names) >= 2, "a build has two or more cards")
        require(splits(cards, value, rules), f"{' '.join(names)} do not split into groups of {value}")
    for seat, hand in enumerate(state.hands_by_seat):
        owed = sorted({build.value for build in state.builds if build.owner == seat})
        problem = f"seat {seat} lacks a card for its builds of {' and '.join(map(str, owed))}"
        require(covers(hand, owed, rules), problem)
