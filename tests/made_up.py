"""Random rules, and made-up positions that real play seldom reaches. They are drawn from `casino.reference`'s words."""

import casino
from casino import Card, Position
from casino.reference.rules import DEFAULTS, NAMED_GAMES, WORDS, read_rules

PACK = [Card.from_index(index) for index in range(52)]

# The words whose corners need several builds, or many sums, to show.
RARE = ("royal", "hand-values", "take-all", "must-pair", "loose-raise", "one-build", "merge-builds", "build-sums")


def random_words(rng, likely=()):
    """Words, numbers and sometimes a game's name, in any order. They may conflict."""
    odds = rng.choice([0, 0.1, 0.2, 0.4])
    words = [word for word in sorted(WORDS) if rng.random() < (0.4 if word in likely else odds)]
    words += [f"{name}={rng.choice([0, 1, 2, 3, 7, 20])}" for name in DEFAULTS if rng.random() < odds]
    words += [f"target={rng.choice([11, 16, 21, 61])}"] * (rng.random() < 0.3)
    words += [rng.choice(list(NAMED_GAMES))] * (rng.random() < 0.2)
    return rng.sample(words, len(words))


def random_rules(rng, likely=(), unless=()):
    """A number of players, and the text of rules that suit it and each other and have no word of `unless`."""
    players, kept = rng.choice([2, 2, 3, 4]), []
    unwanted = {*unless} if players == 4 else {*unless, "partners"}
    for word in random_words(rng, likely):
        try:
            if not read_rules(" ".join([*kept, word])).words & unwanted:
                kept.append(word)
        except casino.NotationError:
            continue
    return players, " ".join(kept) or "standard"


def values(card, rules):
    """What a card may capture as: nothing, for a face card."""
    return read_rules(str(rules)).values[card.index]


def names(cards):
    return " ".join(map(str, cards))


def with_builds(rng):
    """A last deal with up to five builds and many low cards."""
    players, rules = random_rules(rng, likely=RARE, unless=["no-builds"])
    hands, builds, free = _hands_and_builds(rng, players, rules, rng.randint(2, 5))
    loose = rng.sample(free[:16], rng.randint(0, 7))
    return _position(rng, hands, [*loose, *builds], rules)


def crowded(rng, most_moves):
    """A last deal with as many cards loose as keep the moves few enough to list: high cards, and some low ones."""
    players, rules = random_rules(rng, likely=RARE)
    hands, table, free = _hands_and_builds(rng, players, rules, rng.choice([0, 0, 1, 3]))
    # The reference lists these captures before it drops them.
    lenient = " ".join(word for word in rules.split() if word not in ("take-all", "must-pair"))
    for card in sorted(free, key=lambda card: rng.random() * 8 - card.rank):
        if Position(hands=hands, table=[*table, card], rules=lenient or "standard").count_moves() <= most_moves:
            table.append(card)
    return Position(hands=hands, table=table, rules=rules)


def _hands_and_builds(rng, players, rules, tries):
    """And the cards that are left, roughly lowest first."""
    in_force = read_rules(rules)
    free = sorted(PACK, key=lambda card: rng.random() * (2 if card.rank == 1 else 4 + card.rank))
    dealt = rng.sample(free[: rng.choice([36, 52])], players * rng.randint(2, 3))
    hands = [dealt[seat::players] for seat in range(players)]
    free = [card for card in free if card not in dealt]

    # One value for each card in a hand, so that an owner holds what all of its builds need.
    held = [(seat, values(card, rules)) for seat, hand in enumerate(hands) for card in hand]
    options = [(seat, rng.choice(some)) for seat, some in held if some and "no-builds" not in in_force.words]
    builds, built = [], set()
    for owner, value in rng.choices(options, k=tries) if options else []:
        cards = []
        for _ in range(rng.choice([1, 1, 2])):
            cards += _random_group(rng, value, [card for card in free if card not in cards], in_force)
        if len(cards) >= 2 and not (value in built and "one-build" in in_force.words):
            free = [card for card in free if card not in cards]
            builds.append(f"[{names(cards)} ={value} @{owner}]")
            built.add(value)
    return hands, builds, free


def _random_group(rng, value, cards, rules):
    """Some of the cards that add up to the value, or none if the attempt fails."""
    group = []
    for card in rng.sample(cards, len(cards)):
        worth = rng.choice([1, 14]) if card.rank == 1 and rules.has_high_aces else card.rank
        if worth <= value and rules.values[card.index]:
            group.append(card)
            value -= worth
    return [] if value else group


def _position(rng, hands, table, rules):
    """The cards that are named nowhere else are shared out, often evenly, so that the majorities are open or tied."""
    words, players = read_rules(rules).words, len(hands)
    named = {*names(table).replace("[", "").split(), *(str(card) for hand in hands for card in hand)}
    rest = [card for card in rng.sample(PACK, len(PACK)) if str(card) not in named][: rng.choice([0, 8, 52])]
    fields = {"turn": rng.randrange(players), "rules": rules}
    if rest:
        fields |= {"piles": " / ".join(names(rest[seat::players]) or "-" for seat in range(players))}
        fields |= {"last": rng.randrange(players)}
    if "sweeps" in words:
        fields["sweeps"] = " / ".join(str(rng.randint(0, 2)) for _ in hands)
    if "carry-ties" in words:
        fields["pot"] = f"cards={rng.randint(0, 6)} spades={0 if 'spade' in words else rng.randint(0, 4)}"
    text = "; ".join(f"{name}: {content}" for name, content in fields.items())
    return Position(f"hands: {' / '.join(map(names, hands))}; table: {names(table)}; {text}")
