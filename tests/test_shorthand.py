"""What `casino moves` and `casino hint` fill in when a table is described with options."""

import shlex

import pytest
from casino import View, advise


def hint(cli, options):
    return cli("hint", "--json", *shlex.split(options))


@pytest.mark.parametrize(
    ("options", "view"),
    [
        (
            "--hand '3 8' --table '5 K' --stock 24",
            "hands: 3C 8C / 2 hidden; table: 5C KC; stock: 24 hidden; piles: 11 hidden / 11 hidden; last: 1",
        ),
        (
            "--hand '7 9' --table '[3 4] 2 1d' --deal 6",
            "hands: 7C 9C / 2 hidden; table: AD 2C [3C 4C @1]; piles: 22 hidden / 22 hidden; last: 1",
        ),
        (
            "--hand 'A 2 3 7' --table '[[3 4] [7]]' --deal 6 --piles 'AC / 10D' --last 0",
            "hands: AH 2C 3C 7C / 3 hidden; table: [3H 4C 7H =7 @1]; piles: AC 20 hidden / 10D 20 hidden; last: 0",
        ),
        (
            "--hand '2 3 4 5' --table '6 7 8 9' --deal 1",
            "hands: 2C 3C 4C 5C / 4 hidden; table: 6C 7C 8C 9C; stock: rest",
        ),
        (
            "--hand '2 3 4 5' --table '6 7 8 9 K' --stock 40",
            "hands: 2C 3C 4C 5C / 3 hidden; table: 6C 7C 8C 9C KC; stock: rest",
        ),
        (
            "--hand 7 --table '[3 4] K' --deal 3 --rules partners",
            "hands: 7C / 1 hidden / 1 hidden / 1 hidden; table: KC [3C 4C @3]; last: 3; rules: partners;"
            "piles: 11 hidden / 11 hidden / 11 hidden / 12 hidden",
        ),
        (
            "--hand '7 K' --table 7 --deal 4 --players 3 --piles '20 hidden / 5 hidden / rest'",
            "hands: 7C KC / 2 hidden / 2 hidden; table: 7H; piles: 20 hidden / 5 hidden / rest; last: 2",
        ),
        (
            "--hands '1 hidden / 7 9' --table '[3 4]' --deal 5",
            "hands: 1 hidden / 7C 9C; table: [3C 4C @0]; stock: 8 hidden",
        ),
        ("'hands: 7C 9C / 2 hidden; table: 7D' --stock 8", "hands: 7C 9C / 2 hidden; table: 7D; stock: 8 hidden"),
    ],
)
def test_a_hint_is_for_the_view_that_the_options_describe(cli, options, view):
    given = [(each["move"], each["value"]) for each in hint(cli, options).objects]
    assert given == [(str(each.move), each.to_dict()["value"]) for each in advise(View(view), limit=10, seed=0)]


def test_each_assumption_is_printed(cli):
    options = "--hand '7 9' --table '[3 4] 2' --deal 3"
    notes = [
        "Suits chosen for the bare ranks: hand 7C 9C; table [3C 4C] 2C",
        "The build [3C 4C] has no owner, so it is the previous player's.",
        "In deal 3, the stock has 24 cards.",
        "You are seat 0 of 2, and the other hand holds 2.",
        "The piles share 21 cards that nothing else accounts for: 10 / 11.",
        "The previous player captured last.",
    ]
    assert hint(cli, options).objects[0]["notes"] == notes
    assert cli("hint", *shlex.split(options)).out.splitlines()[: len(notes)] == notes


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--hand 7 --table 7", "--deal 3, or --stock 24"),
        ("--hand 7 --deal 7", "from 1 to 6 with 2 players"),
        ("--hand 7 --deal 2 --stock 24", "deal 2 leaves 32"),
        ("--hand 7 --stock 23", "whole deals of 8"),
        ("--hand 7 --stock 800", "more cards than the pack"),
        ("--hand 7 --deal 2 --rules draw", "give --stock"),
        ("--hand '' --deal 2", "needs a card"),
        ("--hand '2 3 4 5 6' --deal 2", "at most four"),
        ("--hand '2 / 3' --deal 2", "--hands"),
        ("--hand 7 8 --deal 2", "quotes"),
        ("--hand 7 --table '[4 4]' --deal 2", "write =4 or =8"),
        ("--hand 7 --table '7; turn: 1' --deal 2", "';'"),
        ("--hand '2 3 4 5' --table '6 7 8 9 10 J' --deal 1", "leave only"),
    ],
)
def test_options_that_describe_no_view_are_refused(cli, options, cause):
    status, out, err = cli("hint", *shlex.split(options))
    assert (status, out) == (2, "")
    assert cause in err


def test_moves_gives_a_build_with_no_owner_to_the_previous_player(cli):
    status, out, err = cli("moves", "--hand", "7", "--table", "[3 4] 2")
    assert (status, sorted(out.splitlines())) == (0, ["7C takes 3C 4C", "7C trails"])
    assert "[3C 4C] has no owner" in err
    assert cli("moves", "--hand", "7C", "--table", "[3C 4C @0]") == (0, "7C takes 3C 4C\n", "")
