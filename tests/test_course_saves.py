"""The save files of the Casino course, as different students' programs write them."""

import re

import pytest
from casino import InvalidPositionError, NotationError, Position, solve
from casino.app import inputs

SAVE = """Round: 2

Computer:
   Score: 12
   Hand: H7 DX
   Pile: CK SK

Human:
   Score: 18
   Hand: S9 C2 HQ
   Pile: DA HA S2

Table: [ [C5 H4] [D9] ] [D3 S4] C8 SJ

Build Owner: [ [C5 H4] [D9] ] Human
Build Owner: [D3 S4] Computer

Last Capturer: Human

Deck: CA C3 C4 C6 D2 D4 D5 D6 H2 H3 H5 H6 S3 S5 S6 S7

Next Player: Human
"""
POSITION = Position(
    hands="7H 10D / 9S 2C QH",
    table="8C JS [5C 4H 9D =9 @1] [3D 4S =7 @0]",
    stock="2D 4D AC 3C 5D 6D 4C 6C 3S 5S 2H 3H 6S 7S 5H 6H",
    piles="KC KS / AD AH 2S",
    last=1,
    rules="royal no-own-raise must-pair",
)
OWNERS = "Build Owner: [ [C5 H4] [D9] ] Human\nBuild Owner: [D3 S4] Computer\n"


def read_position(text, **fields):
    return inputs.read(text, **fields)[:3]


def edited(*changes):
    text = SAVE
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def assumed(text, **fields):
    """The position, and the notes beyond those that every save gets."""
    position, _, notes = read_position(text, **fields)
    return position, " ".join(note for note in notes if note not in inputs.read(SAVE).notes)


def test_a_save_gives_its_position_and_scores():
    position, scores, notes = read_position(SAVE)
    assert (position, scores) == (POSITION, (12, 18))
    assert "royal no-own-raise must-pair" in notes[0]
    assert read_position(str(POSITION)) == (POSITION, None, ())


@pytest.mark.parametrize(
    "text",
    [
        SAVE.replace("\n", "\r\n"),
        SAVE.replace("\n", " "),
        SAVE.replace("   ", "\t").replace(": ", ":"),
        SAVE.replace(":", " :").replace("[", "[ ").replace("]", " ]"),
        SAVE.replace(" ", "\xa0"),
        SAVE.upper(),
        SAVE.lower(),
        "\ufeffSaved by my program\n# H7 was drawn last\n" + SAVE + "\x1a",
        "\n".join(f'"{line}",,' for line in SAVE.splitlines()),
        "\n\n".join(reversed(SAVE.split("\n\n"))),
        re.sub(r"(Computer|Human):", r"\1", SAVE),
        re.sub(r"Computer:\n   (.*)\n   (.*)\n   (.*)", r"Computer \1\nComputer's \2\nComputer \3", SAVE),
        edited(("Last Capturer", "Last Capture"), ("Pile", "Capture Pile"), ("Score", "Tournament Score")),
        edited(("Last Capturer", "LastCapturer"), ("Next Player", "next_player")),
        edited(("DX", "D10"), ("HA", "H1"), ("S9 C2 HQ", "[S9, C2, HQ]")),
        edited(("D5 D6 ", "D5\n  D6\n")),
        edited(("[ [C5 H4] [D9] ]", "[[C5 H4][D9]]"), ("[D3 S4] C", "{D3 S4]C")),
        edited(("[ [C5 H4] [D9] ]", "[ D9 [ C5 H4 ] ]"), ("[D3 S4]", "[ [D3 S4] ]")),
        edited((OWNERS, "Build Owner:\n[S4 D3] Computer [[D9] [H4 C5]]Human\n")),
        edited((OWNERS, "Build Owners: Human [C5 H4 D9], Computer [D3 S4]\n")),
        edited((OWNERS, "Build Owner: Human Computer\n")),
    ],
    ids=range(21),
)
def test_other_programs_write_the_same_save(text):
    assert read_position(text) == read_position(SAVE)


@pytest.mark.parametrize(
    "changes",
    [
        [],
        [(" HQ", "")],
        [(" HQ", ""), ("Next Player: Human", "Next Player: Computer")],
        [(" C2 HQ", ""), ("Next Player: Human", "Next Player: Computer")],
    ],
)
def test_each_player_is_dealt_what_the_course_would_deal(changes):
    position = inputs.read(edited(*changes)).position
    deals = []
    while position.stock:
        stock, position = position.stock, position.play(position.legal_moves()[0])
        if position.stock != stock:
            deals.append([" ".join(map(str, hand)) for hand in position.hands])
    assert deals == [["2D 4D 5D 6D", "AC 3C 4C 6C"], ["3S 5S 6S 7S", "2H 3H 5H 6H"]]


@pytest.mark.parametrize(
    ("change", "note"),
    [
        (("S6 S7", "S6 S7 HK DK"), "no whole deal, so it is out of play: KH KD."),
        ((OWNERS, "Build Owner: None\n"), "no owner for the build [3D 4S], so it is Computer's."),
        (("[ [C5 H4] [D9] ]", "[C5 H4 D9]"), "[5C 4H 9D] shows no groups, so it is taken as a build of 9."),
        (("Next Player: Human", ""), "Human is to move"),
        (("Round: 2", "Saved on: Monday"), "Line 1, 'Saved on:', is ignored."),
    ],
)
def test_what_is_assumed_is_said(change, note):
    position, notes = assumed(edited(change))
    assert position == POSITION
    assert note in notes


@pytest.mark.parametrize("line", ["", "Last Capturer:", "Last Capturer: null"])
def test_the_last_capturer_may_be_missing(line):
    text = edited(("Last Capturer: Human", line))
    position, notes = assumed(text)
    assert (position.last, "Computer, who is not to move, captured last" in notes) == (0, True)
    assert assumed(text, last="1") == (POSITION, "")
    position, notes = assumed(text.replace("CK SK", ""))
    assert (position.last, notes) == (1, "")


@pytest.mark.parametrize(
    ("build", "hand", "value"),
    [
        ("[H4 C4]", "S8 H8 D4", 8),
        ("[H4 C4]", "SQ HQ D4", 4),
        ("[[H4] [C4]]", "S8 H8 D4", 4),
        ("[[CA] [HK DA]]", "SA H8 D4", 14),
        ("[[CA] [DA]]", "SA H8 D2", 1),
    ],
)
def test_a_builds_value_is_the_sum_of_one_group(build, hand, value):
    text = f"Computer: Hand: C9 D9 Human: Hand: {hand} Table: {build} Build Owner: {build} Human Deck:"
    position, scores, _ = read_position(text)
    assert (position.builds[0].value, scores) == (value, None)


def test_the_scores_of_a_game_that_is_over_are_ignored():
    position, scores, notes = read_position(edited(("Score: 18", "Score: 30")))
    assert (position, scores) == (POSITION, None)
    assert "side 1 has already won" in notes[-1]


def test_empty_hands_get_the_next_deal():
    position, notes = assumed("Computer:\nHand:\nHuman:\nHand:\nTable: SK\nDeck: CA C2 C3 C4 HA H2 H3 H4\nTurn: Human")
    assert position == Position(hands="AH 2H 3H 4H / AC 2C 3C 4C", table="KS", turn=1, rules=POSITION.rules)
    assert "the next cards are dealt" in notes


@pytest.mark.parametrize(
    ("change", "error", "cause"),
    [
        (("S6 S7", "S6 S7 DX"), InvalidPositionError, "line 20: DX appears twice: 10D is also on line 5"),
        (("Next Player: Human", "Next Player: Computer"), InvalidPositionError, "turn at seat 0 (Computer)"),
        (("H7 DX", "H8 DX"), InvalidPositionError, "seat 0 (Computer) owns the build [3D 4S =7 @0]"),
        (("[D3 S4] Computer", "[D3 C8] Computer"), InvalidPositionError, "line 16: 'Build Owner:' names [3D 8C]"),
        (("[D3 S4] Computer", "[C5 H4] Computer"), InvalidPositionError, "two owners"),
        (("[C5 H4] [D9]", "[C5] [H4 D9]"), InvalidPositionError, "groups of 13"),
        (("C8 SJ", "C8 SZ"), NotationError, "line 13: 'SZ' is not a card"),
        (("C8 SJ", "[C8 SJ"), NotationError, "line 13: '[' opens a build"),
        (("C8 SJ", "C8] SJ"), NotationError, "line 13: ']' closes no build"),
        (("Score: 12", "Score: twelve"), NotationError, "line 4: 'twelve' is not a score"),
        (("Next Player: Human", "Next Player: Ann"), NotationError, "line 22: 'Ann' is not a player"),
        (("Pile: CK SK", "Pile: CK\nPile: SK"), NotationError, "line 7: 'Pile:' is given twice"),
        (("Pile: CK SK", "Heap: CK SK"), NotationError, "line 6: 'Heap:' is not a label"),
        ((SAVE[SAVE.index("Deck") :], ""), NotationError, "no 'Deck:'"),
    ],
)
def test_a_save_that_cannot_be_right_is_refused_with_the_cause(change, error, cause):
    with pytest.raises(error, match=re.escape(cause)):
        read_position(edited(change))


def test_the_commands_read_a_save_and_say_what_they_assume(cli, tmp_path):
    path = tmp_path / "save.txt"
    path.write_text(edited(("S6 S7", "S6 S7 HK")), encoding="utf-16")
    status, out, err = cli("apply", path)
    assert (status, out) == (0, f"{POSITION}\n")
    assert "out of play: KH" in err
    assert Position(cli("apply", path, "--rules", "royal sweeps").out).rules.words == ("royal", "sweeps")
    assert cli("moves", path, "--count").out == cli("perft", path, "--depth", 1).out == f"{POSITION.count_moves()}\n"
    [advice] = cli("hint", path, "--limit", 1, "--json").objects
    assert POSITION.is_legal(advice["move"])
    assert any("out of play: KH" in note for note in advice["notes"])
    assert f"{path}: 'table' is given twice" in cli("moves", path, "--table", "2S").err


def test_a_save_is_a_batch_of_one(cli, tmp_path):
    path = tmp_path / "save.txt"
    path.write_text(re.sub("Deck:.*", "Deck:", SAVE))
    outcome = cli("solve", "--batch", path, "--json")
    assert [each["value"] for each in outcome.objects] == [solve(POSITION.replace(stock="-")).value]
    assert "Computer is seat 0" in outcome.err


@pytest.mark.parametrize("line", ["--------", "=====", "\u2500\u2500\u2500"])
def test_ruled_lines_mean_nothing(line):
    assert read_position(SAVE.replace("\n\n", f"\n{line}\n") + line) == read_position(SAVE)


def test_the_note_on_the_rules_mentions_low_aces():
    assert "low-aces" in inputs.read(SAVE).notes[0]


LISP = """(
  2 ; Round:
  12 (H7 DX) (CK SK) ; Computer: score, hand and pile
  18 (S9 C2 HQ) (DA HA S2)
  (((C5 H4) (D9)) (D3 S4) C8 SJ)
  (((C5 H4) (D9)) Human (D3 S4) Computer)
  Human
  (CA C3 C4 C6 D2 D4 D5 D6 H2 H3 H5 H6 S3 S5 S6 S7)
  Human
)
"""
LISP_OWNERS = "(((C5 H4) (D9)) Human (D3 S4) Computer)"


def prolog(card):
    items = re.sub(r"\s+", ", ", re.sub(";.*", "", LISP)[1:-2].strip()).replace("(", "[").replace(")", "]")
    return "% Computer Score: comes second\n[" + re.sub(r"\b([CDHS])(\w)\b", card, items) + "].\n"


@pytest.mark.parametrize(
    "text",
    [
        LISP,
        "'" + LISP.upper().replace("\n", "\r\n"),
        re.sub(r"\b([CDHS])(\w)\b", r"(\1 \2)", LISP),
        re.sub(r"\b([CDHS])(\w)\b", r'"\1\2"', LISP),
        LISP.replace(LISP_OWNERS, "(((C5 H4) (D9)) Human) ((D3 S4) Computer)"),
        LISP.replace(LISP_OWNERS, "((((C5 H4) (D9)) Human) ((D3 S4) Computer))"),
        LISP.replace(LISP_OWNERS, "(Human Computer)"),
        prolog(r'["\1"|"\2"]'),
        prolog(r"[\1,\2]").lower(),
        prolog(r"(\2, \1)").lower(),
        prolog(r"card(\1,\2)").lower(),
        prolog(r"\1\2").lower(),
    ],
    ids=range(12),
)
def test_lisp_and_prolog_write_the_same_save_without_labels(text):
    assert inputs.read(text) == inputs.read(SAVE)


@pytest.mark.parametrize("middle", ["Human", "() Human", "NIL HUMAN", "() () Human", "NIL NIL", "()", ""])
@pytest.mark.parametrize("empty", ["()", "NIL"])
def test_a_list_may_leave_out_the_owners_and_the_last_capturer(middle, empty):
    position = inputs.read(f"(1 0 (H7) {empty} 0 (S9) (DA) (C8) {middle} {empty} Computer)").position
    assert position == Position(hands="7H / 9S", table="8C", piles="- / AD", rules=POSITION.rules)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LISP[:-3], "line 1: '(' opens a build or a list that is never closed"),
        (LISP + "Human", "line 11: 'Human' comes after the end"),
        (LISP.replace("C8", "C88"), "line 5: 'C88' is not a card"),
        (LISP.replace("(CK SK)", ""), "line 4: '18' is not a card"),
        (LISP.replace("H7", "H8"), "seat 0 (Computer) owns the build"),
        ("(1 0 (H7) () 0 (S9) () ())", "only 8 items"),
    ],
)
def test_a_list_that_cannot_be_right_is_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        inputs.read(text)


@pytest.mark.parametrize("text", [re.sub("Deck:.*", "Deck:", SAVE), re.sub(r"\(CA.*", "()", LISP)])
@pytest.mark.parametrize(("typed", "scores"), [([], (12, 18)), (["--scores", "20 0"], (20, 0))])
def test_a_saves_scores_count_unless_others_are_typed(cli, text, typed, scores):
    best = solve(POSITION.replace(stock="-"), scores=scores)
    for command in ["solve", "-"], ["solve", "--batch", "-"]:
        [found] = cli(*command, *typed, "--json", stdin=text).objects
        assert (found["value"], found["outcome"]) == (best.value, best.outcome)
    assert inputs.read(text, scores=typed[1] if typed else None).view.scores == scores
