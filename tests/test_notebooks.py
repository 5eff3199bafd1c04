"""How positions, views and solutions show themselves in a notebook."""

import re
from xml.etree import ElementTree

import casino
import pytest
from casino import Card, Position, View

SVG = "{http://www.w3.org/2000/svg}"
NUMBER_CARDS = [str(Card.from_index(index)) for index in range(40) if index != Card("10C").index]
EVERY_RULE = "partners sweeps royal spade draw owner-trails no-own-raise must-capture build-sums merge-builds"
ENDGAME = "hands: 4D 8C / 2S 9H; table: 8D [3H 5S =8 @0]"
POSITIONS = [
    Position.deal(seed=7),
    Position.deal(players=4, seed=7, rules=EVERY_RULE),
    Position(f"{ENDGAME}; piles: AC / rest; last: 1"),
    Position("hands: - / -; piles: rest / -"),
    Position(hands="10C / KS", table=NUMBER_CARDS),
    Position(hands="10C / KS", table=f"[{' '.join(NUMBER_CARDS)} =10 @0]"),
]


def picture(shown):
    return ElementTree.fromstring(shown._repr_svg_())


def faces(svg):
    return [Card(title.text) for title in svg.findall(f".//{SVG}g/{SVG}title")]


def backs(svg):
    return sum([child.tag for child in group] == [f"{SVG}rect"] * 2 for group in svg.iter(f"{SVG}g"))


def words(svg):
    return [text.text for text in svg.iter(f"{SVG}text")]


def far_corners(element, x=0, y=0):
    """The bottom right corner of each rectangle, measured from the picture's top left."""
    if element.tag == f"{SVG}rect":
        left, top, width, height = (float(element.get(name, 0)) for name in ("x", "y", "width", "height"))
        yield x + left + width, y + top + height
    if element.tag == f"{SVG}g":
        right, down = map(float, re.findall(r"[\d.]+", element.get("transform")))
        x, y = x + right, y + down
    for child in element:
        yield from far_corners(child, x, y)


@pytest.mark.parametrize("position", POSITIONS)
def test_a_position_shows_each_card_once_within_its_frame(position):
    svg = picture(position)
    places = [position.loose, position.stock, *position.hands, *position.piles, *(b.cards for b in position.builds)]
    assert sorted(faces(svg)) == sorted(card for cards in places for card in cards)
    assert backs(svg) == 0
    assert svg.findtext(f"{SVG}title") == str(position)
    assert all(x <= float(svg.get("width")) and y <= float(svg.get("height")) for x, y in far_corners(svg))


def test_the_stock_is_in_dealing_order():
    position = Position.deal(seed=7)
    assert tuple(faces(picture(position))[-40:]) == position.stock


def test_a_view_shows_hidden_cards_face_down():
    svg = picture(View("hands: 2 hidden / 4D 8C; table: KS; stock: 8 hidden; piles: AC 3 hidden / -"))
    assert sorted(map(str, faces(svg))) == ["4D", "8C", "AC", "KS"]
    assert backs(svg) == 2 + 8 + 3
    assert {"As seat 1 sees it · Rules: standard", "4 captured", "8 left"} <= set(words(svg))


def test_builds_and_seats_are_labelled():
    position = Position(
        "hands: 8C / 7D KS; table: [3H 5S @0] [3C 4H 7S =7 @1]; piles: AC / -; sweeps: 1 / 0; rules: sweeps"
    )
    labels = [word for word in words(picture(position)) if len(word) > 2]
    assert labels == [
        "Last deal · Rules: sweeps",
        *["Table", "multiple 7", "seat 1", "single 8", "seat 0"],
        *["Seat 0", "1 captured", "captured last", "sweeps: 1"],
        *["Seat 1", "to move"],
    ]


def page(solution):
    """The summary, and the rows of each table by its caption."""
    root = ElementTree.fromstring(solution._repr_html_())
    tables = {
        table.findtext("caption"): [[cell.text for cell in row] for row in table.find("tbody")]
        for table in root.iter("table")
    }
    return "".join(root.find("p").itertext()), tables


def test_a_solution_shows_its_line_and_its_moves():
    solution = casino.solve(ENDGAME, all_moves=True)
    summary, tables = page(solution)
    assert summary == f"Value {solution.value:+} for side 0. The best move is {solution.best_move}."
    assert tables == {
        "Every move": [[f"{lead:+}", str(move)] for move, lead in solution.moves.items()],
        "Best line": [[str(number), str(move)] for number, move in zip("1234", solution.line, strict=True)],
    }
    assert list(page(casino.solve(ENDGAME))[1]) == ["Best line"]


def test_a_long_table_says_that_it_is_cut():
    solution = casino.solve(Position(hands="10C / KS", table=NUMBER_CARDS[:14]), all_moves=True)
    rows = page(solution)[1][f"The best 100 of {len(solution.moves):,} moves; .moves has them all"]
    assert [move for _, move in rows] == [str(move) for move in solution.moves][:100]


def test_a_finished_round_has_no_table():
    solution = casino.solve("hands: - / -; piles: rest / -", all_moves=True)
    assert page(solution) == ("Value +11 for side 0. The round is over.", {})


def test_a_picture_shows_what_cards_count_and_the_pot():
    shown = words(picture(Position("hands: 10D / 4C; table: KH; pot: spades=2; rules: finnish")))
    assert {"13", "16", "Last deal · Pot: spades +2 · Rules: finnish"} <= set(shown)
    assert not {"13", "16"} & set(words(picture(Position("hands: 10D / 4C; table: KH"))))
