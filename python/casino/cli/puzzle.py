"""Pose a last deal that has one best move, which simple play misses.

In the last deal for two, every card that you have not seen is in your rival's
hand, so the puzzle shows it. --answer gives the best move, and the line that
refutes the tempting one.

examples:
  casino puzzle --seed 7
  casino puzzle --seed 7 --answer
  casino puzzle --rules finnish --json
"""

import shlex
from argparse import Namespace
from collections.abc import Iterable

from casino._core import Card, Position, Rules
from casino.cli import arguments, lines, output
from casino.puzzles import Puzzle, puzzle
from casino.text import count_of


def add_arguments(parser: arguments.Parser) -> None:
    arguments.add_seed(parser)
    arguments.add_rules(parser)
    parser.add_argument("--answer", action="store_true", help="also give the answer, and why the tempting move fails")
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    posed = puzzle(args.seed, rules=args.rules)
    if args.json:
        output.emit(posed.to_dict())
        return
    _pose(posed)
    output.say()
    if args.answer:
        _answer(posed)
    else:
        rules = "" if posed.position.rules == Rules("standard") else f" --rules {shlex.quote(args.rules)}"
        output.say((f"For the answer: casino puzzle --seed {posed.seed}{rules} --answer", "dim"))


def _pose(posed: Puzzle) -> None:
    position, seat = posed.position, posed.position.turn
    output.say((f"Puzzle {posed.seed}", "bold"), f": the last deal. You are seat {seat}, and it is your turn.")
    output.say()
    facts = {
        "Rules": str(position.rules),
        "Table": _cards(position.loose),
        "Your hand": _cards(position.hands[seat]),
        "Rival's hand": f"{_cards(position.hands[1 - seat])} (the cards that you have not seen)",
        "Your pile": _pile(position, seat),
        "Rival's pile": _pile(position, 1 - seat),
    }
    for name, fact in facts.items():
        output.say(f"{name + ':':14}{fact}")
    output.say()
    output.say("Only one move forces a final lead of ", (f"{posed.value:+}", "bold"), ". Which?")
    output.say()
    output.say((str(position), "dim"))


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, sorted(cards))) or "-"


def _pile(position: Position, seat: int) -> str:
    """What counts in it."""
    pile = sorted(map(str, position.piles[seat]))
    facts = [count_of(len(pile), "card"), count_of(sum(card.endswith("S") for card in pile), "spade")]
    scoring = {"10D", "2S", "AC", "AD", "AH", "AS", *(["JS"] if "spade" in position.rules.words else [])}
    if held := scoring.intersection(pile):
        facts.append(f"with {_cards(map(Card, held))}")
    if sweeps := position.sweeps[seat]:
        facts.append(count_of(sweeps, "sweep"))
    return ", ".join(facts) + ("; captured last" if position.last == seat else "")


def _answer(posed: Puzzle) -> None:
    gap, tempting = count_of(posed.gap, "point"), posed.tempting_move
    output.say("Answer: ", (str(posed.best_move), "bold"), f". Any other move loses {gap} or more.")
    lines.show(posed.position, posed.line)
    output.say()
    output.say("Tempting: ", (str(tempting), "bold"), f". It leads only to {posed.moves[tempting]:+}, by this line.")
    lines.show(posed.position, posed.refutation)
