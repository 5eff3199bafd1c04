"""The plain-words rules say what is in force, and nothing that is not."""

import pytest
from casino import Rules, _core
from casino.app import rulebook
from casino.app.house_rules import HOUSE_RULES, NAMED_GAMES
from casino.app.words import rules_name


def text(rules):
    return " ".join(paragraph for section in rulebook.sections(Rules(rules)) for paragraph in section.paragraphs)


def test_every_house_rule_is_on_offer():
    assert set(HOUSE_RULES) == {*_core.HOUSE_RULES, *(f"{word}=N" for word in _core.rule_numbers(Rules()))}
    assert set(NAMED_GAMES) == set(_core.NAMED_GAMES)


@pytest.mark.parametrize("word", _core.HOUSE_RULES)
def test_every_house_rule_changes_the_text(word):
    assert text(f"{word} target=30") != text("target=30")


@pytest.mark.parametrize(
    ("rules", "said", "no_longer_said"),
    [
        ("build-sums", "a 9 can take a build of 7", "never counts as part of a sum"),
        ("draw", "draw the top card", "gets four more cards"),
        ("faces-any", "one, two or three cards", "exactly one card of its own rank"),
        ("faces-three", "one or three cards", "exactly one card of its own rank"),
        ("must-capture", "may not trail a card that is able to capture", "even if it could capture"),
        ("no-own-raise", "another player's single build", "even your own"),
        ("owner-trails", "may trail while you own", "may not trail while you own"),
        ("partners", "two teams", "each for themselves"),
        ("royal", "from 1 to 14", "have no number"),
        ("spade", "to 61 points", "Most spades"),
        ("hand-values", "from 2 to 16", "have no number"),
        ("loose-raise", "Loose cards may help", "Loose cards cannot help"),
        ("low-aces", "from 1 to 13", "have no number"),
        ("misere", "fewest", "alone in the lead"),
        ("no-builds", "Nobody builds", "Start a build"),
        ("take-all", "may leave nothing", "never have to capture"),
        ("cards=1", "Most cards: 1 point.", "Most cards: 3 points."),
        ("target=1", "to 1 point.", "21"),
    ],
)
def test_a_house_rule_replaces_the_standard_wording(rules, said, no_longer_said):
    assert no_longer_said in text("standard")
    assert no_longer_said not in text(rules)
    assert said in text(rules)
    assert said not in text("standard")


@pytest.mark.parametrize("word", _core.rule_numbers(Rules()))
def test_every_number_is_in_the_text(word):
    assert "17 points" in text(f"{word}=17")


@pytest.mark.parametrize("name", NAMED_GAMES)
def test_a_named_game_is_taught_in_brief_first(name):
    assert text(name).startswith(NAMED_GAMES[name])
    assert f"{Rules(name).target}" in NAMED_GAMES[name]
    assert "changes that with target=30" in text(f"{name} target=30")


@pytest.mark.parametrize(
    "name",
    [*NAMED_GAMES, "standard", "royal sweeps", "finnish take-all", "finnish cards=3 target=21", "byggkasino draw"],
)
def test_rules_go_by_their_shortest_name(name):
    assert rules_name(Rules(name)) == name
