"""A move put together card by card, and why it is refused, as every interface words it."""

import random

import pytest
from casino import Card, Game, Position, _core
from casino.app.choice import Choice


@pytest.mark.parametrize(
    ("position", "card", "cards", "kind", "reason"),
    [
        ("hands: 4D 8C / 2S 9H; table: [3H 5S =8 @0]", "4D", "", "trail", "the build of 8 (3H 5S)"),
        ("hands: 9D / 7C; table: 2D [3H 4S =7 @1]", "9D", "2D 3H 4S", "capture", "the build of 7 (3H 4S)"),
        ("hands: 3D 8C / 2S 9H; table: 5H; rules: swedish", "3D", "5H", "build", "no building"),
        ("hands: 10D / 2S; table: 10C; rules: finnish", "10D", "10C", "capture", "16"),
        ("hands: 3D / 2S; table: 5H", "3D", "", "capture", "choose the table cards to take"),
    ],
)
def test_a_refusal_names_its_cause(position, card, cards, kind, reason):
    choice = Choice(Position(position).view(0), Card(card), frozenset(map(Card, cards.split())))
    assert reason in choice.why_not(kind)


@pytest.mark.parametrize("rules", ["standard", "royal must-pair loose-raise", "take-all one-build", *_core.NAMED_GAMES])
def test_every_choice_has_its_moves_or_a_reason(rules):
    game, rng = Game(rules=rules, seed=1), random.Random(1)
    for _ in range(48):
        view, legal = game.view(), game.position.legal_moves()
        for card in view.hand:
            choice, stacks = Choice(view, card), [*view.loose, *(build.cards[0] for build in view.builds)]
            for stack in [None, *rng.sample(stacks, min(3, len(stacks)))]:
                choice = choice.toggled(stack) if stack else choice
                assert set(choice.moves) == {m for m in legal if m.card == card and set(m.cards) == choice.cards}
                for kind in {"capture", "build", "trail"} - {move.kind for move in choice.moves}:
                    assert "@" not in choice.why_not(kind)
        game.play(rng.choice(sorted(legal)))
