"""`casino.Record`: what it reads, what it deduces, what it refuses, and the record of a game."""

import pickle
import random
import unicodedata

import casino
import pytest
from casino import Card, Game, Position, Record, RecordError, View

import seeds

OPENING = """\
seats: Ann / Bo
rules: standard

table: AC 7H 8C QD
Ann holds 6C 7D 8S 10S
Ann: 8S takes A 7 8
Bo: 3H trails
7D builds 10 with 3      # The name may be left out.
Bo: QS takes Q
"""
CANONICAL = """\
seats: Ann / Bo
rules: standard

table: AC 7H 8C QD
Ann holds 6C 7D 8S 10S
Ann: 8S takes AC 7H 8C
Bo: 3H trails
Ann: 7D builds 10 with 3H
Bo: QS takes QD"""
GAMES = [
    (2, "standard"),
    (3, "draw sweeps target=11"),
    (4, "partners royal draw count-out"),
    (2, "finnish sweeps-until=5"),
    (4, "laisto"),
    (3, "byggkasino carry-ties owner-trails one-build"),
]


def play_on(game, plays, seed=0):
    choose = random.Random(seed).choice
    for _ in range(plays):
        if not game.is_over:
            game.play(choose(sorted(game.position.legal_moves())))
    return game


def refusal(text):
    with pytest.raises(RecordError) as caught:
        Record(text)
    assert str(caught.value).startswith(f"line {caught.value.line}: ")
    return caught.value


def test_the_canonical_text_has_every_name_and_suit():
    record = Record(OPENING)
    assert str(record) == CANONICAL
    assert (record.seats, str(record.rules), record.scores) == (("Ann", "Bo"), "standard", (0, 0))
    assert (record.winner, record.is_over) == (None, False)
    assert record.to_dict() == {"record": CANONICAL, "scores": [0, 0], "winner": None}
    assert record == Record(CANONICAL) == pickle.loads(pickle.dumps(record))
    assert hash(record) == hash(Record(CANONICAL))


def test_adding_leaves_the_old_record_and_counts_on_its_lines():
    record = Record(OPENING)
    assert str(record.add("10S takes 10\nBo: 2C trails")).endswith("Ann: 10S takes 3H 7D\nBo: 2C trails")
    with pytest.raises(RecordError, match="line 11: ") as caught:
        record.add("10S takes 10\nBo: QS trails")
    assert pickle.loads(pickle.dumps(caught.value)).line == 11
    assert str(record) == CANONICAL


def test_a_view_is_by_name_or_number_and_says_which_line_it_lacks():
    record = Record(OPENING)
    view = record.view("ANN")
    assert view == record.view(0) == record.view("0") == record.view()
    assert (view.hand, view.scores, len(view.history)) == ((Card("6C"), Card("10S")), (0, 0), 4)
    with pytest.raises(RecordError, match="add the line 'Bo holds'"):
        record.view("Bo")
    with pytest.raises(RecordError, match="'table:"):
        Record("seats: Ann / Bo").view()


@pytest.mark.parametrize("name", ["rounds", "variant-rounds", "house-rounds"])
def test_the_plays_of_every_seeded_round_give_its_points(name):
    for case in seeds.cases(name):
        deal = Position(case["position"])
        lines = [
            f"seats: {' / '.join(map(str, range(deal.players)))}",
            f"rules: {deal.rules}",
            "pot: cards={} spades={}".format(*deal.pot),
            f"dealer: {(deal.turn - 1) % deal.players}",
            f"table: {' '.join(map(str, deal.loose))}",
        ]
        record = Record("\n".join(lines + case["moves"]))
        assert list(record.scores) == case["points"]
        assert record.view(0) == Position(case["end"]).view(0)
        if "draw" not in deal.rules.words:
            assert record.view(0).history[0].view == deal.view(0)


@pytest.mark.parametrize(("players", "rules"), GAMES)
def test_a_games_record_gives_back_each_seats_view(players, rules):
    game = Game(players=players, rules=rules, seed=players)
    for step in range(40):
        for seat in range(players):
            record = Record(str(game.record(seat=seat)))
            ours, theirs = record.view(seat), game.view(seat)
            assert (ours, ours.history, ours.scores) == (theirs, theirs.history, theirs.scores)
            assert (record.scores, record.winner, record.is_over) == (game.scores, game.winner, game.is_over)
        if game.is_over:
            break
        play_on(game, 16 if step < 6 else 29, step)
    assert game.is_over


@pytest.mark.parametrize(
    "start",
    [
        "hands: 4D 8C / 2S 9H; table: 8D [3H 5S =8 @0]; piles: AC / AD; last: 1",
        "hands: 8C / 2S 9H; table: 8D; stock: AC AD AH AS 2C 2D 2H 3C; rules: carry-ties; pot: cards=3",
        "hands: - / -; table: 8D; piles: AC / -",
    ],
)
def test_a_game_from_a_position_starts_with_every_hand_hidden(start):
    game = Game(start=start, scores="3 4", seed=1)
    assert "hidden / " in next(line for line in str(game.record(seat=1)).split("\n") if line.startswith("start: "))
    for _ in range(14):
        view = game.record(seat=1).view(1)
        assert (view, view.history, view.scores) == (game.view(1), game.view(1).history, game.view(1).scores)
        play_on(game, 1)


def test_a_record_depends_on_no_card_that_its_reader_has_not_seen():
    game = Game(seed=5)
    deal = game.position
    other = Game(start=deal.replace(hands=[deal.hands[0], deal.stock[:4]], stock=deal.hands[1] + deal.stock[4:]))
    for each in game, other:
        each.play("8S takes AC 7H")
    assert str(game.record()) == str(other.record())
    assert str(game.record(seat=0)) == str(other.record(seat=0))
    assert str(game.record(seat=1)) != str(other.record(seat=1))


def test_a_games_record_has_peoples_names_and_numbers_for_the_rest():
    game = Game(players=3, seats=["human", "cmd:./bot --key secret", "human"], names=["Ann", None, None])
    assert game.record().seats == ("Ann", "1", "2")


def test_a_finished_deal_and_the_last_deal_need_no_hand():
    game = play_on(Game(seed=2), 41)
    onlooker = game.record()
    with pytest.raises(RecordError):
        onlooker.view(1)
    view = onlooker.add(f"0 holds {' '.join(map(str, game.view(0).hand))}").view(1)
    assert (view, view.history) == (game.view(1), game.view(1).history)


def test_a_build_gives_its_card_away():
    record = Record("start: hands: 2 hidden / 2 hidden; table: 5S 8C 8D 8H\n3H builds 8 with 5")
    assert record.view(0).hand == (Card("8S"),)


def test_under_draw_the_history_starts_where_the_hand_is_known():
    record = Record("rules: draw\ntable: AC 7H 8C QD\nKC trails\nKD trails\n0 holds 2C 3C 4C 5C")
    assert [str(play.move) for play in record.view(0).history] == ["KD trails"]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("Ann: 10S takes 10\nBo: QS trails", "QS was already played, on line 9"),
        ("Ann: 10S takes 10\nBo: AC trails", "AC was already on the table, on line 4"),
        ("Ann: 10S takes 10\nBo: 6C trails", "6C is in Ann's hand, on line 5"),
        ("Ann: 10H takes 10", "Ann does not hold 10H, by the hand on line 5"),
        ("Bo: 2C trails", "it is Ann's turn, not Bo's"),
        ("Ann: 6C trails", "may not trail"),
        ("Ann: 6C takes 3 7", "6C cannot take"),
        ("Ann: 10 takes 10", "needs a suit"),
        ("Cy: 10S takes 10", "'Cy' is not a seat"),
        ("Ann holds 6C", "Ann holds 2 cards at this point, not 1"),
        ("Ann holds 6C 9S", "Ann still holds 10S"),
        ("table: 2C 3C 4C 5C", "the round is not over"),
        ("scores: 0 0", "the round is not over"),
        ("rules: royal", "before the first round"),
        ("start: hands: 2C / 3C", "the first 'table'"),
    ],
)
def test_a_line_that_does_not_fit_is_refused_with_its_cause(lines, cause):
    error = refusal(OPENING + lines + "\nnot a line at all")
    assert error.line == 10 + lines.count("\n")
    assert cause in str(error)


@pytest.mark.parametrize(
    "ending",
    [
        "KC trails\nKD trails\nKH trails\nKS trails\nJC trails",
        "0 holds KC KD KH",
        "KC trails\n1 holds 8C 8H 8S",
    ],
)
def test_a_build_whose_owner_never_had_the_card_is_named(ending):
    error = refusal(f"table: 5S 9C 9D 9H\n3H builds 8 with 5\n8D takes 8\n{ending}")
    assert error.line == 4 + ending.count("\n")
    assert "an 8 for the build on line 2" in str(error)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("seats: Ann", 1, "two to four"),
        ("seats: Ann / ANN", 1, "another seat has it"),
        ("seats: 1 / Bo", 1, "another seat's number"),
        ("seats: Table / Bo", 1, "its own meaning"),
        ("seats: Ann / undo", 1, "its own meaning"),
        ("seats: Ann / Who holds it", 1, "holds"),
        ("seats: Ann / B\x1bo", 1, "control character"),
        ("seats: Ann / Bo; rules: royal", 1, "no / : ; #"),
        (f"seats: Ann / {'o' * 31}", 1, "1 to 30"),
        ("seats: Ann / Bo\nseats: Ann / Bo", 2, "already given"),
        ("seats: Ann / Bo\nrules: partners", 2, "four players"),
        ("scores: 1 2 3\ntable: AC 7H 8C QD", 1, "each of the 2 sides"),
        ("scores: 21 2", 1, "already won"),
        ("pot: cards=1", 1, "carry-ties"),
        ("dealer: Cy", 1, "not a seat"),
        ("table: AC 7H 8C", 1, "four cards"),
        ("AC trails", 1, "no round has started"),
        ("seats: A / B / C\nstart: hands: 2C / 3C", 2, "seats"),
        ("rules: royal\nstart: hands: 2C / 3C; rules: sweeps", 2, "rules"),
        ("dealer: 0\nstart: hands: 2C / 3C", 2, "dealer"),
        ("start: hands: 1 hidden / 1 hidden; table: 8C 8D 8H 8S [3H 5S =8 @0]", 1, "an 8"),
        ("start: hands: 1 hidden / 3 hidden", 1, "each seat plays once"),
        ("start: hands: 2C / 3C; table: 2D\n2C takes 2\n3C trails\nscores: 1 1", 4, "the scores are 3 0, not 1 1"),
        (
            "scores: 20 0\nstart: hands: 2C / 3C; table: 2D\n2C takes 2\n3C trails\ntable: AC 7H 8C QD",
            5,
            "game is over",
        ),
        ("# " + "x" * 100_000, 1, "at most 100000"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_heading_that_does_not_fit_is_refused(text, line, cause):
    error = refusal(text)
    assert error.line == line
    assert cause in str(error)


def test_a_record_has_a_limit():
    assert "16000000" in str(refusal("\n" * 16_000_001))


def test_names_may_have_spaces_punctuation_and_any_script():
    record = Record("seats: Mary  O\u2019Neil / Zoë, Jr / 李 / 3\ndealer: mary o'neil\ntable: AC 7H 8C QD")
    assert record.seats == ("Mary O\u2019Neil", "Zoë, Jr", "李", "3")
    record = record.add(unicodedata.normalize("NFD", "ZOË, JR: 2C trails\n李 holds KC KD KH KS"))
    assert Record(str(record)) == record
    assert len(record.view("李").history) == 1


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text.replace(" ", "\u00a0"),
        lambda text: text.replace(":", "\uff1a").replace("takes", "TAKES").replace("holds", "Holds"),
        lambda text: "".join(f'"{line}",,\n' for line in CANONICAL.split("\n")),
        lambda text: "\n".join(f"\t{line} # a comment: Bo holds / 1\n" for line in text.split("\n")),
    ],
)
def test_how_a_record_was_saved_means_nothing(save):
    assert Record(save(OPENING)) == Record(OPENING)


def test_the_dealer_passes_on_unless_a_line_says_otherwise():
    round_over = Record("seats: A / B / C\nstart: hands: 2C / 3C / 4C\n2C trails\n3C trails\n4C trails")
    table = "table: AC 7H 8C QD\n0 holds 2C 3C 4C 5C"
    assert round_over.add(table).view(0).turn == 1
    other = round_over.add("dealer: B")
    assert Record(str(other)) == other != round_over
    assert Record(str(other.add(table))).view(0).turn == 2


def test_a_start_gives_what_the_lines_above_leave_out_and_the_other_way_round():
    assert Record("start: hands: 2C / 3C / 4C; rules: royal").seats == ("0", "1", "2")
    view = Record("rules: carry-ties royal\npot: cards=3\nstart: hands: 2C / 1 hidden").view()
    assert (str(view.rules), view.pot) == ("carry-ties royal", (3, 0))


def test_a_start_with_every_card_knows_the_later_hands():
    record = Record("start: hands: KC / KD; stock: AC AD 2C 2D AH AS 2H 2S\nKC trails\nKD takes K")
    assert Record(str(record)).view(1).hand == tuple(map(Card, ["2C", "2D", "2H", "2S"]))


def test_hidden_piles_are_scored_only_if_every_deal_scores_alike():
    start = "hands: 4D / 1 hidden; table: 4H; piles: {} / rest; last: 0"
    plays = "\n4D takes 4\nKC trails"
    tallied = start.format("2S 10D 25 hidden (6 spades, 1 ace)")
    assert Record(f"start: {tallied}").view() == View(tallied)
    assert Record(f"start: {tallied}{plays}").scores == (8, 3)
    unknown = Record(f"start: {start.format('27 hidden')}{plays}")
    assert unknown.scores == (0, 0)
    with pytest.raises(RecordError, match="'scores:'"):
        unknown.add("table: AC 7H 8C QD")
    assert Record(str(unknown.add("scores: 4 7\ntable: AC 7H 8C QD"))).scores == (4, 7)


def test_a_view_as_a_dict_has_its_history_and_scores():
    game = play_on(Game(seed=5, scores="3 4"), 2)
    data = game.view().to_dict()
    assert (data["history"], data["scores"]) == ([play.to_dict() for play in game.view().history], [3, 4])
    assert len(data["history"]) == 2
    bare = casino.View(data["text"]).to_dict()
    assert (bare["history"], bare["scores"]) == ([], None)
