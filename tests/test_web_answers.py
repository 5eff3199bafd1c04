"""What the server tells the page, held against the library. No browser is needed."""

import json
import random
import re

import casino
import pytest
from casino import Game, Position, puzzles
from casino.web import limits
from web_harness import Server

LAST_DEAL = Position.deal(seed=7).playout("counter", plays=40, seed=0)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web")) as running:
        yield running


def move_by_the_lights(server, board, chance):
    """Any move that can be reached by choosing only cards that the page would light."""
    question = {"view": board["view"], "card": chance.choice(board["playable"]), "cards": []}
    while True:
        choice = server.ask("choice", question)
        assert choice["dead_end"] is None
        assert {move["kind"] for move in choice["moves"]} ^ set(choice["refusals"]) == {"capture", "build", "trail"}
        if choice["moves"] and (not choice["addable"] or chance.random() < 0.3):
            return chance.choice(choice["moves"])["text"]
        card = chance.choice(choice["addable"])
        question["cards"] += next((each["cards"] for each in board["builds"] if card in each["cards"]), [card])


@pytest.mark.parametrize(
    ("players", "rules"), [(2, "norwegian"), (3, "royal draw build-sums take-all"), (4, "partners laisto")]
)
def test_what_is_lit_leads_to_a_legal_move_and_no_hidden_card_is_named(server, players, rules):
    game = Game(players=players, rules=f"{rules} target=50", seed=1, seats=["human", *["random"] * (players - 1)])
    name, chance = server.add(game, f"for-{players}"), random.Random(0)
    state = server.ask(f"games/{name}")
    while len(game.rounds) == 1:
        hidden = {str(card) for card in game.view(0).unseen}
        named = re.findall(r"\w+", json.dumps({**state, "sheet": None}))  # A score sheet's labels name two cards.
        assert not hidden & set(named)
        if state["waits_for"] == "person":
            move = move_by_the_lights(server, state["board"], chance)
            state = server.ask(f"games/{name}/move", {"version": state["version"], "move": move})
        else:
            state = server.ask(f"games/{name}/advance", {"version": state["version"]})
        game.play(state["play"]["move"]["text"])
    assert state["play"]["round_end"]["sheet"]["totals"][-1][1] == [str(points) for points in game.scores]
    assert Game.load(server.folder / f"{name}.json").position == game.position


def test_a_game_needs_a_person(server):
    assert "a person" in server.ask("games", {"seats": ["greedy", "greedy"], "rules": "standard"})["error"]


@pytest.mark.parametrize("scores", [None, "17 16"])
def test_the_analysis_gives_each_move_the_solvers_value(server, scores):
    expected = casino.solve(LAST_DEAL, all_moves=True, scores=scores)
    answers = server.lines("solve", {"position": str(LAST_DEAL), "scores": scores})
    valued = {casino.Move(each["move"]): (each["value"], each["outcome"]) for each in answers if "move" in each}
    assert valued == {move: (lead, scores and expected.outcomes[move]) for move, lead in expected.moves.items()}
    assert answers[-1]["order"] == [str(move) for move in expected.moves]


def test_the_analysis_says_when_there_are_too_many_moves_to_value(server):
    position = Position("hands: 10C / KC; table: AC AD AH AS 2C 2D 2H 2S 3C 3D 3H 3S 4C 4D 4H 4S 5C 5D")
    *_, best, end = server.lines("solve", {"position": str(position)})
    assert best["value"] == casino.solve(position).value
    assert f"{position.count_moves():,} legal moves. Past {limits.MOVES_VALUED:,}, only" in end["summary"]


def test_the_analysis_advises_a_seat_by_its_view_and_the_line_so_far(server):
    game = Game(seed=2, scores=(5, 9))
    question = {"position": str(game.position), "scores": "5 9", "line": [str(min(game.position.legal_moves()))]}
    game.play(question["line"][0])
    advice = server.ask("advise", {**question, "seat": 1})["advice"]
    assert [{**each, "move": each["move"]["text"]} for each in advice] == [
        each.to_dict() for each in casino.advise(game.view())
    ]
    assert server.ask("advise", {**question, "seat": 0})["advice"] == []


def test_the_analysis_reads_a_view_and_a_course_save_but_not_a_saved_game(server):
    view = server.ask("analysis", {"position": str(LAST_DEAL.view(0)), "scores": "3 4"})
    assert (view["is_view"], view["scores"], view["board"]["seats"][1]["hand"]) == (True, "3 4", None)

    save = "Round: 1\nComputer:\nScore: 7\nHand: H5\nPile:\nHuman:\nScore: 4\nHand: SX\nPile:\nTable: C5\nDeck:\n"
    text = server.ask("positions", f"{save}Next Player: Human".encode("utf-16"))["text"]
    course = server.ask("analysis", {"position": text})
    assert course["text"] == "hands: 5H / 10S; table: 5C; turn: 1; rules: must-pair no-own-raise royal"
    assert course["scores"] == "7 4"

    path = server.folder / f"{server.add(Game(), 'whole')}.json"
    assert "under Review" in server.ask("positions", path.read_bytes())["error"]


def test_each_answer_to_a_puzzle_is_played_out_to_its_value(server):
    puzzle = puzzles.puzzle(3, rules="finnish")
    posed = server.ask("puzzles", {"seed": "3", "rules": "finnish"})
    assert posed["position"] == str(puzzle.position)
    for move, lead in puzzle.moves.items():
        answer = server.ask("puzzles/answer", {"seed": posed["seed"], "rules": posed["rules"], "move": str(move)})
        mine, theirs = map(int, answer["sheet"]["totals"][0][1])
        assert (answer["is_right"], mine - theirs) == (move == puzzle.best_move, lead)
        assert (answer["plays"][0]["move"]["text"], len(answer["plays"])) == (str(move), 8)
