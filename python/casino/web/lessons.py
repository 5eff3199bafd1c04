"""The guided first game: the last two deals of a round, in which each of the learner's moves teaches one thing."""

from __future__ import annotations

from typing import NamedTuple

from casino._core import Position
from casino.app.words import Narrator
from casino.game import HUMAN, Game, Round
from casino.web import boards
from casino.web.protocol import EmptyRequest, Json

START = "hands: 6C 8S JD QH / 2D 4D 4H 6D; table: 3H 5D 9C QS; stock: 4S 8C 2S 7H AS 10D 9H JC"


class Lesson(NamedTuple):
    title: str
    text: str
    task: str
    move: str
    reply: str


LESSONS = [
    Lesson(
        "Trail",
        "Each turn you play one card from your hand. The simplest play is to trail: leave the card on the table.",
        "Choose JD, then Trail.",
        "JD trails",
        "2D trails",
    ),
    Lesson(
        "Pair",
        "You score with the cards that you capture. A card captures another of its rank, and both go to your pile.",
        "Choose QH, then QS on the table, then Capture.",
        "QH takes QS",
        "4H trails",
    ),
    Lesson(
        "Sum",
        "A number card also captures cards that add up to it. An ace counts 1. Jacks, queens and kings only pair.",
        "Capture 3H and 5D with 8S.",
        "8S takes 3H 5D",
        "6D trails",
    ),
    Lesson(
        "Several at once",
        "One card can capture several pairs and sums together.",
        "Capture 6D, and also 2D and 4H, with 6C.",
        "6C takes 2D 4H 6D",
        "4D trails",
    ),
    Lesson(
        "Build",
        "To build, put your card on table cards to make a sum that another card of yours can capture. You hold 8C.",
        "Choose 4S, then 4D, then Build 8.",
        "4S builds 8 with 4D",
        "2S trails",
    ),
    Lesson(
        "Take your build",
        "A build goes as a whole, to any card of its value, even a rival's. While you own one, you may not trail.",
        "Capture the build with 8C.",
        "8C takes 4D 4S",
        "7H builds 9 with 2S",
    ),
    Lesson(
        "Raise",
        "Your rival has built 9. Add a card to raise it to a value that you hold, and the build is yours.",
        "Choose AS, then the build, then Build 10.",
        "AS builds 10 with 2S 7H",
        "9H takes 9C",
    ),
    Lesson(
        "What scores",
        "10D scores 2 points, 2S scores 1, and each ace 1. Most cards scores 3, and most spades 1.",
        "Capture the build with 10D.",
        "10D takes AS 2S 7H",
        "JC takes JD",
    ),
]


def course(request: EmptyRequest) -> Json:
    """Every lesson, with its move and the reply played out. The page needs nothing more."""
    narrator = Narrator(Game(start=START, seats=[HUMAN, "rival"]))
    played, lessons = Round.start(Position(START)), []

    def board(shown: Round) -> Json:
        return boards.board(shown.position, narrator.names, shown=[0], near=0)

    for title, text, task, move, reply in LESSONS:
        steps = [played.after(move), played.after(move).after(reply)]
        plays = [{**boards.play(each, narrator), "board": board(each)} for each in steps]
        shown = {"board": board(played), "sheet": boards.sheet(played, narrator), "plays": plays}
        lessons.append({"title": title, "text": text, "task": task, **shown})
        played = steps[-1]
    text = (
        "A whole round uses all 52 cards, and whoever captures last gets what is left on the table. "
        f"The first to reach {played.deal.rules.target} points wins the game."
    )
    ending = {"title": "You have won the round", "text": text, "sheet": boards.sheet(played, narrator)}
    return {"lessons": lessons, "ending": ending}
