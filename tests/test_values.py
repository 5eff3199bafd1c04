"""The value types: what they hold, how they are made, and how wrong arguments are refused."""

import copy
import itertools
import json
import pickle
import subprocess
import sys

import casino
import pytest
from casino import Build, Card, Move, Position, Rules, Score, View, _core

from seeds import bench, cases

TEXT = "hands: 4D 8C / 2S 9H; table: 8D KS [3H 5S =8 @0]; turn: 0; piles: AC AD / 10C 10D; last: 1"
POSITION = Position(TEXT)
VALUES = [
    Card("10D"),
    Move("5H trails"),
    Move("AS builds 14 with KD"),
    Build("[AC AD =14 @3]"),
    Rules(),
    Rules("spade sweeps target=21"),
    POSITION,
    POSITION.view(1),
    Position.deal(players=4, seed=1, rules="partners draw", dealer=1),
    View("hands: 4D / 1 hidden; piles: AC 5 hidden (2 spades) / rest; last: 0"),
    Rules("finnish sweeps-until=10 target=21"),
    Position.deal(seed=1, rules="finnish").replace(pot=(1, 2)).view(1),
    Score(cards=3, aces=2, last_capture=1),
]


def cards(text):
    return tuple(map(Card, text.split()))


@pytest.mark.parametrize("value", VALUES, ids=repr)
def test_a_value_is_rebuilt_by_repr_copy_and_pickle(value):
    pickled = [pickle.loads(pickle.dumps(value, protocol)) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    for rebuilt in [eval(repr(value), vars(casino)), copy.deepcopy(value), *pickled]:
        assert rebuilt == value
        assert hash(rebuilt) == hash(value)
    assert [other for other in VALUES if other == value] == [value]
    assert type(value).__module__ == "casino"
    with pytest.raises(AttributeError):
        value.cards = ()


@pytest.mark.parametrize("value", [value for value in VALUES if not isinstance(value, Score)], ids=repr)
def test_a_constructor_takes_the_notation_or_the_value(value):
    assert type(value)(str(value)) == type(value)(value) == value
    assert isinstance(value, Card | Move) or value != str(value)  # Those two warn: see test_comparisons.py.


def test_cards_are_numbered_in_sorted_order_and_made_once():
    pack = [Card.from_index(index) for index in range(52)]
    assert [(card.rank, card.suit) for card in pack] == list(itertools.product(range(1, 14), "CDHS"))
    assert [card.index for card in pack] == list(range(52))
    assert all(lower < higher for lower, higher in itertools.pairwise(pack))
    assert all(Card(str(card)) is card for card in pack)


def test_moves_sort_by_card_kind_table_cards_and_value():
    texts = ["2S trails", "3C trails", "3C takes AC 2D", "3C takes AC 2D 3S", "3C takes 3S", "3C builds 4 with AC"]
    texts += ["3C builds 3 with 3S", "3C builds 6 with 3S", "3D trails"]
    assert [str(move) for move in sorted(map(Move, reversed(texts)))] == texts


def test_a_move_has_its_parts():
    move = Move("3D builds 8 with 8S 5H")
    assert (move.kind, move.card, move.cards, move.value) == ("build", Card("3D"), cards("5H 8S"), 8)
    assert move.to_dict() == {"text": str(move), "kind": "build", "card": "3D", "cards": ["5H", "8S"], "value": 8}
    assert (Move("5H trails").kind, Move("5H trails").cards, Move("5H trails").value) == ("trail", (), None)
    assert (Move("5H takes 5S").kind, Move("5H takes 5S").value) == ("capture", None)


def test_a_build_has_its_parts():
    build = Build("[8D 5S 3H =8 @1]")
    assert (build.cards, build.value, build.owner, build.is_multiple) == (cards("3H 5S 8D"), 8, 1, True)
    assert not Build("[5S 3H @0]").is_multiple


def test_rules_have_their_words_and_target():
    rules = Rules(["sweeps", "target=11", "draw"])
    assert (rules.words, rules.target, str(rules)) == (("draw", "sweeps"), 11, "draw sweeps target=11")
    assert (Rules().words, Rules().target, Rules("spade").target) == ((), 21, 61)
    assert Rules("target=21") == Rules("standard") == Rules("")
    assert all(word in Rules(word).words for word in _core.HOUSE_RULES)
    assert Rules("misere cards=1 target=16").words == ("cards=1", "misere", "must-capture")


def test_a_position_has_its_fields():
    assert POSITION.hands == (cards("4D 8C"), cards("2S 9H"))
    assert POSITION.piles == (cards("AC AD"), cards("10C 10D"))
    assert (POSITION.loose, POSITION.builds, POSITION.stock) == (cards("8D KS"), (Build("[3H 5S =8 @0]"),), ())
    assert (POSITION.players, POSITION.turn, POSITION.last, POSITION.sweeps) == (2, 0, 1, (0, 0))
    assert (POSITION.rules, POSITION.is_over, POSITION.is_last_deal) == (Rules(), False, True)
    assert POSITION.score() == (Score(aces=2), Score(big_casino=2))
    assert json.loads(json.dumps(POSITION.to_dict())) == {
        "text": TEXT,
        "hands": [["4D", "8C"], ["2S", "9H"]],
        "loose": ["8D", "KS"],
        "builds": [{"cards": ["3H", "5S"], "value": 8, "owner": 0, "is_multiple": False}],
        "turn": 0,
        "stock": [],
        "piles": [["AC", "AD"], ["10C", "10D"]],
        "last": 1,
        "sweeps": [0, 0],
        "rules": "standard",
    }


def test_partners_share_a_side_and_a_score():
    position = Position(
        "hands: - / - / - / -; piles: 2S / 3C / AS 10D / 4C; last: 0; sweeps: 1/0/1/0; rules: partners sweeps"
    )
    assert [position.side_of(seat) for seat in range(4)] == [0, 1, 0, 1]
    won, lost = position.score()
    assert (won.cards, won.spades, won.big_casino, won.little_casino, won.aces, won.sweeps) == (3, 1, 2, 1, 1, 2)
    assert (won.total, lost.total) == (10, 0)


def test_a_position_is_made_from_its_fields_as_objects_or_as_text():
    for case in cases("house-moves")[::5]:
        position = Position(case["position"])
        fields = {
            name: getattr(position, name) for name in ["hands", "turn", "stock", "piles", "last", "sweeps", "rules"]
        }
        assert Position(table=position.loose + position.builds, **fields) == position
        assert Position(**dict(field.split(": ") for field in case["position"].split("; "))) == position
    assert Position(hands=[["4d"], ""], table=Card("5H")) == Position("hands: 4D / -; table: 5H")


def test_replace_changes_only_the_fields_that_it_is_given():
    position = Position("hands: 4D 8C / 2S 9H; table: 8D; piles: KC / -; last: 0; rules: carry-ties; pot: cards=3")
    assert position.replace() == position
    assert position.replace(turn=1, hands=["5D", ["2S", Card("9H")]]) == Position(
        "hands: 5D / 2S 9H; table: 8D; turn: 1; piles: KC / -; last: 0; pot: cards=3; rules: carry-ties"
    )
    assert (position.pot, position.replace(pot=(1, 2)).pot, position.replace(pot=None).pot) == ((3, 0), (1, 2), (0, 0))


@pytest.mark.parametrize(
    ("fields", "error", "reason"),
    [
        ({"table": "4D"}, casino.InvalidPositionError, "4D"),
        ({"rules": "standard"}, casino.InvalidPositionError, "carry-ties"),
        ({"hand": "4D"}, TypeError, "hand"),
    ],
)
def test_replace_checks_the_result(fields, error, reason):
    position = Position("hands: 4D 8C / 2S 9H; pot: spades=1; rules: carry-ties")
    with pytest.raises(error, match=reason):
        position.replace(**fields)


def test_a_field_cannot_smuggle_in_another():
    with pytest.raises(casino.NotationError, match="';'"):
        Position(hands="4D / 2S; table: 5H")


def test_groups_keep_a_build_whole():
    position = Position("hands: 8C / 8S; table: 2C 6D 8D [AC 3H 4S =8 @1]")
    assert position.groups("8 takes 2 6 8 3") == (cards("AC 3H 4S"), cards("2C 6D"), cards("8D"))
    with pytest.raises(casino.IllegalMoveError):
        position.groups("8C takes 2C")


def test_legal_moves_needs_no_other_hand():
    moves = casino.legal_moves(hand=cards("2S 9C"), table=["9D", Build("[3C 4H =7 @3]")])
    assert Move("2S builds 9 with 3C 4H 9D") in moves
    assert sorted(casino.legal_moves(hand="QD", table="QH QS", rules=Rules("faces-any must-capture"))) == [
        Move("QD takes QH"),
        Move("QD takes QH QS"),
        Move("QD takes QS"),
    ]
    assert casino.legal_moves(hand="QD") == [Move("QD trails")]
    assert casino.legal_moves(hand="-", table="QD") == []


@pytest.mark.parametrize(
    ("hand", "table", "reason"),
    [("2S", "[3C 4H =7 @0]", "value 7"), ("2S", "2S", "2S appears twice"), ("2S 3S 4S 5S 6S", "", "at most four")],
)
def test_legal_moves_refuses_what_no_position_could_have(hand, table, reason):
    with pytest.raises(casino.InvalidPositionError, match=reason):
        casino.legal_moves(hand=hand, table=table)


def test_choices_lead_only_to_legal_moves():
    view = View("hands: 3D 8C / 2 hidden; table: 2C 5H 6S KD")
    assert _core.choices(view, "3D", []) == ([Move("3D trails")], cards("2C 5H 6S"))
    assert _core.choices(view, Card("3D"), cards("5H")) == ([Move("3D builds 8 with 5H")], cards("2C 6S"))
    assert _core.choices(view, "8C", "2C") == ([], cards("6S"))
    assert _core.choices(view, "8C", "KD") == ([], None)


@pytest.mark.parametrize(
    ("options", "start"),
    [
        ({"seed": 7}, "hands: 2H 4D 6D 8C / 9C JD QH KS; table: 3D 7S QS KC; turn: 0; stock: AH 9S 9H 6C 7C 10D 8S"),
        (
            {"seed": 0, "players": 3, "dealer": 0},
            "hands: AH 7D KH KS / 2H 6D 8S 10D / 3H 9S 10S KC; table: 6C 10C JH QC; turn: 1",
        ),
        (
            {"seed": 2**64 - 1, "players": 4},
            "hands: 8S 9D 9S JD / 2D 5D 6S KD / 5S 7S QC KH / 2C 4D 8H 9H; table: AH 4S 5C JS; turn: 0",
        ),
    ],
)
def test_a_seed_gives_the_same_deal_in_every_release(options, start):
    assert str(Position.deal(**options)).startswith(start)


def test_deals_without_a_seed_differ():
    assert len({Position.deal() for _ in range(20)}) == 20


@pytest.mark.parametrize(
    ("name", "call", "too_high"),
    [
        ("seed", lambda n: Position.deal(seed=n), 2**64),
        ("seed", lambda n: POSITION.view(0).sample(seed=n), 2**64),
        ("players", lambda n: Position.deal(players=n), 5),
        ("dealer", lambda n: Position.deal(dealer=n), 2),
        ("seat", POSITION.view, 2),
        ("seat", POSITION.side_of, 2),
        ("index", Card.from_index, 52),
        ("depth", lambda n: casino.perft(POSITION, n), 1001),
        ("turn", lambda n: Position(hands="4D / 2S", turn=n), 2),
        ("aces", lambda n: Score(aces=n), 2**16),
    ],
)
def test_a_wrong_number_is_refused_by_name(name, call, too_high):
    for number in [-1, too_high, 10**5000, -(10**5000)]:
        with pytest.raises(ValueError, match=name):
            call(number)
    for other in [1.0, True, [1]]:
        with pytest.raises(TypeError, match=name):
            call(other)


@pytest.mark.parametrize(
    "call", [Card, Move, Build, Rules, Position, View, POSITION.play, POSITION.is_legal, casino.legal_moves]
)
def test_what_is_not_text_is_refused(call):
    for other in [5, b"AS", [5], {"AS": 1}, object()]:
        with pytest.raises(TypeError):
            call(other)
    with pytest.raises(casino.NotationError, match="surrogate"):
        call("A\ud800")
    with pytest.raises(casino.NotationError, match="too long"):
        call("#" * (_core.MAX_TEXT + 1))


def test_mistaken_calls_are_refused():
    for fields in [{}, {"text": TEXT, "turn": 0}, {"hands": cards("4D 2S")}, {"hands": "4D / 2S", "tabel": None}]:
        with pytest.raises(TypeError):
            Position(**fields)
    with pytest.raises(casino.NotationError, match="too long"):
        casino.legal_moves(hand=itertools.repeat("AS"))
    with pytest.raises(casino.InvalidPositionError, match="partners"):
        Position.deal(rules="partners")


def test_errors_pickle():
    with pytest.raises(casino.IllegalMoveError) as raised:
        POSITION.play("4D trails")
    copied = pickle.loads(pickle.dumps(raised.value))
    assert (type(copied), str(copied)) == (casino.IllegalMoveError, str(raised.value))


def test_importing_loads_only_the_core_and_the_errors():
    code = "import sys; before = set(sys.modules); import casino; print(*set(sys.modules) - before)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert set(loaded) - {"__future__"} == {"casino", "casino._core", "casino.errors"}


def test_every_public_name_exists():
    assert set(casino.__all__) <= set(dir(casino))
    assert all(hasattr(casino, name) for name in casino.__all__)
    assert not hasattr(casino, "no_such_name")


def test_a_move_that_is_kept_never_changes_however_many_listings_follow():
    positions = [Position(text) for text in bench("typical") + bench("crowded")]
    kept = [(moves[::3], list(map(str, moves[::3]))) for moves in map(Position.legal_moves, positions)]
    for position in positions:
        assert position.legal_moves() == list(position.iter_moves())
    assert all(list(map(str, moves)) == texts for moves, texts in kept)


@pytest.mark.parametrize("every", [1, 2, 5, 47])
def test_a_position_that_is_kept_never_changes_however_many_plays_follow(every):
    kept = []
    for seed in range(3):
        position = Position.deal(seed=seed)
        for play in range(48):
            position = position.play(max(position.legal_moves()))
            assert position.is_over is (play == 47)
            if play % every == 0:
                kept.append((position, str(position)))
    assert all(position == Position(text) and position.is_over == Position(text).is_over for position, text in kept)
