"""Puzzles, each confirmed by the reference's solver."""

import casino
import pytest
from casino import _core, reference
from casino.puzzles import follow, puzzle


def confirm(posed):
    position = reference.Position(str(posed.position))
    leads = {str(move): reference.solve(position.play(move), side=0).value for move in position.legal_moves()}
    best, second, *_ = sorted(leads.values(), reverse=True)
    assert (leads[str(posed.best_move)], posed.value, posed.gap) == (best, best, best - second)
    assert posed.gap >= 2

    view = posed.position.view(0)
    assert view.sample(seed=1) == posed.position
    assert casino.player("counter").choose(view) == posed.tempting_move != posed.best_move
    for line in (posed.line, posed.refutation):
        end = posed.position
        for move in line:
            end = end.play(move)
        assert (end.is_over, _core.leads(end)[0]) == (True, leads[str(line[0])])


def test_a_hundred_seeds_give_a_hundred_puzzles():
    puzzles = [puzzle(seed) for seed in range(100)]
    assert len({each.position for each in puzzles}) == 100
    assert puzzle(7) == puzzles[7]
    for each in puzzles:
        confirm(each)


@pytest.mark.parametrize("rules", [*_core.NAMED_GAMES, "draw", "royal spade"])
def test_puzzles_under_other_rules(rules):
    posed = puzzle(1, rules=rules)
    assert posed.position.rules == casino.Rules(rules)
    confirm(posed)


def test_any_answer_is_judged():
    posed = puzzle(3)
    assert {move: follow(posed.position, str(move))[0] for move in posed.moves} == posed.moves


def test_the_command_keeps_the_answer_until_it_is_asked_for(cli):
    [posed] = cli("puzzle", "--json").objects
    assert posed == puzzle(posed["seed"]).to_dict()
    question, answer = (cli("puzzle", "--seed", posed["seed"], *words).out for words in ([], ["--answer"]))
    assert posed["position"] in question
    assert posed["best_move"] not in question
    assert f"Answer: {posed['best_move']}." in answer
    assert f"Tempting: {posed['tempting_move']}." in answer


def test_partners_have_no_puzzles(cli):
    status, _, err = cli("puzzle", "--rules", "partners")
    assert (status, "two players" in err) == (2, True)
