"""The game in words, for every interface. Cards are in notation, which an interface may dress up."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from casino import _core
from casino._core import Build, Card, Position, Rules, View, deal_size
from casino.errors import IllegalMoveError, NotationError
from casino.files.escaping import escaped
from casino.game import HUMAN, AnyGame, Game, Round, is_outsider, visibility
from casino.game.review import NOISE, Assessment
from casino.players import Advice
from casino.text import count_of as count_of

_CATEGORIES = {
    "cards": "Most cards",
    "spades": "Spades",
    "big_casino": "Big casino, 10D",
    "little_casino": "Little casino, 2S",
    "aces": "Aces",
    "sweeps": "Sweeps",
    "last_capture": "Last capture",
}


def listed(cards: Iterable[Card], separator: str = " ") -> str:
    return separator.join(map(str, cards))


def phrase(error: Exception | str) -> str:
    """An error's message, with builds in words."""
    parts = error.parts if isinstance(error, IllegalMoveError) else (str(error),)
    return "".join(f"the build of {p.value} ({listed(p.cards)})" if isinstance(p, Build) else p for p in parts)


def sentence(error: Exception | str) -> str:
    """An error's message as a sentence."""
    text = phrase(error)
    return f"{text[:1].upper()}{text[1:]}."


def kind_of(build: Build) -> str:
    return "multiple" if build.is_multiple else "single"


def rules_name(rules: Rules) -> str:
    """The rules in the fewest words: a named game and what is added to it, if that is shorter than spelling it out."""
    spellings = [str(rules).split()]
    for name in _core.NAMED_GAMES:
        named, numbers = Rules(name), _core.rule_numbers(rules).items()
        added = [word for word in rules.words if word not in named.words and "=" not in word]
        added += [f"{word}={number}" for word, number in numbers if number != _core.rule_numbers(named)[word]]
        with suppress(NotationError):  # The name's words may conflict with these.
            if Rules([name, *added]) == rules:
                spellings.append([name, *added])
    shortest = min(spellings, key=len)
    return " ".join(shortest)


def card_note(card: Card, rules: Rules, *, in_hand: bool) -> str | None:
    """What a card counts, if its face does not say: "12", or "1/14" for a choice. In the hand, that is to capture."""
    by_place = _core.card_values(card, rules)
    face = (card.rank,) if card.rank <= 10 else ()
    return None if by_place == (face, face) else "/".join(map(str, by_place[in_hand]))


def pot(shown: Position | View) -> str | None:
    """What earlier ties have added to this round's prizes, if anything."""
    prizes = [f"{prize} +{points}" for prize, points in zip(("cards", "spades"), shown.pot, strict=True) if points]
    return f"pot: {', '.join(prizes)}" if prizes else None


def goal(rules: Rules) -> str:
    """Such as "to 21"."""
    return f"to {rules.target}{', lowest wins' if 'misere' in rules.words else ''}"


def lead(points: float, *, exact: bool) -> str:
    """Such as "2 points ahead", "about 5 points behind" and "about level"."""
    whole = round(points)
    where = f"{count_of(abs(whole), 'point')} {'ahead' if whole > 0 else 'behind'}" if whole else "level"
    return where if exact else f"about {where}"


def hint(advice: Advice) -> str:
    chance = "" if advice.win_chance is None else f" Chance of winning the game: {percent(advice.win_chance)}."
    return f"Hint: {advice.move}. Why: {advice.reason}. You {outlook(advice)}.{chance}"


def outlook(advice: Advice) -> str:
    """Such as "should end the round about 5 points behind"."""
    return f"{'can' if advice.exact else 'should'} end the round {lead(advice.value, exact=advice.exact)}"


def percent(chance: float) -> str:
    """Only a certain result is 0% or 100%."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.01), 0.99):.0%}"


def cost(judged: Assessment) -> str:
    """What a move gave up beside the best."""
    if judged.loss < NOISE:
        return f"{percent(judged.chance_lost)} of the chance of winning"
    return count_of(round(judged.loss), "point") if judged.exact else f"about {judged.loss:.1f} points"


def mistake(judged: Assessment) -> str:
    """A verdict on a move that has been played."""
    if not judged.is_loss:
        return f"{judged.move} was {'the best move' if judged.move == judged.best_move else 'about as good as any'}."
    return f"{judged.move} cost {cost(judged)}. Better was {judged.best_move}: {judged.reason}."


def warning(judged: Assessment) -> str | None:
    """What a tutor says before a blunder stands. It does not give the better move away."""
    return f"{judged.move} would cost {cost(judged)} beside the best move." if judged.is_blunder else None


def deals_left(position: Position) -> str:
    if "draw" in position.rules.words:
        return f"{len(position.stock)} to draw"
    deals = len(position.stock) // deal_size(position.players)
    return {0: "last deal", 1: "1 deal left"}.get(deals, f"{deals} deals left")


def haul(position: Position, side: int) -> list[Card]:
    """The cards that a side has captured."""
    return sorted(card for seat, pile in enumerate(position.piles) if position.side_of(seat) == side for card in pile)


def count_spades(cards: Iterable[Card]) -> int:
    return sum(card.suit == "S" for card in cards)


class Narrator:
    """Puts one game into words, for the person in the seat `you`: by default, the only person.

    `names` has a name for each seat, and `sides` one for each side. Seats that would have the same name are told apart
    by their numbers, which commands take, or if `lettered` by A to D.
    """

    def __init__(self, game: AnyGame, *, you: int | None = None, lettered: bool = False) -> None:
        self._game = game
        you = game.people[0] if you is None and len(game.people) == 1 else you
        roles = [_role(game, seat) for seat in range(game.players)]
        self.names = []
        for seat, (name, role) in enumerate(zip(game.names, roles, strict=True)):
            told_apart = f"{role} {'ABCD'[seat] if lettered else seat}" if roles.count(role) > 1 else role
            self.names.append("You" if seat == you else name or told_apart)
        side_of = game.position.side_of
        self.sides = [
            " & ".join(name for seat, name in enumerate(self.names) if side_of(seat) == side)
            for side in range(len(game.scores))
        ]

    def move(self, played: Round, groups_shown: int | None = None) -> str:
        """The round's latest move, with the groups that it takes or builds: all of them, or only the first few."""
        move, groups = played.latest.move, ", ".join(listed(group, "+") for group in played.groups[:groups_shown])
        does = {"trail": "trails", "capture": f"takes {groups}", "build": f"builds {move.value} ({groups})"}
        return f"{self.names[played.latest.seat]}: {move.card} {does[move.kind]}"

    def news(self, played: Round) -> list[str]:
        """What came of the round's latest move, beyond the move itself."""
        latest = played.latest
        lines = ["A sweep!"] if latest.is_sweep else []
        if latest.is_new_deal:
            lines.append('New cards. The dealer says "last".' if latest.empties_stock else "New cards are dealt.")
        elif latest.empties_stock:
            lines.append("The last card is drawn.")
        if (last := played.position.last) is not None and latest.leftovers:
            lines.append(f"{self.names[last]} captured last, and got what was left: {listed(latest.leftovers)}.")
        return lines

    def round_news(self, played: Round) -> list[str]:
        """What the earlier rounds have changed about this one."""
        lines = [f"Ties have left a {carried}."] if (carried := pot(played.deal)) else []
        if "sweeps" in self._game.rules.words and "sweeps" not in played.deal.rules.words:
            lines.append("Sweeps no longer score.")
        return lines

    def scoresheet(self, played: Round) -> list[tuple[str, list[str]]]:
        """A round's points as the piles stand, and the game's with them, as rows: a label, and a cell for each side."""
        scores, rules = played.score(), played.deal.rules
        sides = range(len(scores))
        hauls = [haul(played.position, side) for side in sides]
        counts = {"cards": [len(cards) for cards in hauls], "spades": [count_spades(cards) for cards in hauls]}
        if "sweeps-cancel" in rules.words:
            made = list(enumerate(played.position.sweeps))
            counts["sweeps"] = [sum(n for seat, n in made if played.deal.side_of(seat) == side) for side in sides]
        is_in_play = {"sweeps": "sweeps" in rules.words, "last_capture": _core.rule_numbers(rules)["last-capture"]}
        pots = dict(zip(("cards", "spades"), played.deal.pot, strict=True))
        rows = []
        for category, label in _CATEGORIES.items():
            cells = [str(getattr(score, category)) for score in scores]
            if category in counts:
                cells = [f"{points} ({count} won)" for points, count in zip(cells, counts[category], strict=True)]
            if is_in_play.get(category, True):
                rows.append((f"{label} (pot {pots[category]})" if pots.get(category) else label, cells))
        rows.append(("This round", [str(score.total) for score in scores]))
        if played.scores:
            rows.append((f"Game, {goal(rules)}", [str(total) for total in played.scores_after]))
        return rows

    def result(self) -> str:
        """Who has won the game. Their score comes first, though it need not be the highest."""
        winner, others = self._game.winner, list(self._game.scores)
        assert winner is not None
        name, own, words = self.sides[winner], others.pop(winner), self._game.rules.words
        scores = " to ".join(map(str, [own, *sorted(others, reverse="misere" not in words)]))
        how = ", by counting out first" if "count-out" in words and own <= max(others) else ""
        return f"{name} {'win' if name == 'You' or ' & ' in name else 'wins'} the game, {scores}{how}!"

    def seed(self) -> str:
        """Where the deals came from, or nothing while that is a secret."""
        if not (isinstance(game := self._game, Game) and visibility.may_see_seed(game)):
            return ""
        return f"{'The' if game.start is None else 'Any later'} deals came from seed {game.seed}."


def _role(game: AnyGame, seat: int) -> str:
    """What a seat with no name is called."""
    kind = HUMAN if game.seats is None else game.seats[seat]
    if is_outsider(kind):
        return "Bot"  # Its command is no business of a guest's.
    if kind != HUMAN:
        return escaped(kind[:1].upper() + kind[1:])  # A saved game may call a seat anything.
    return "Guest" if seat in game.guests else "Host" if game.guests else "Player"
