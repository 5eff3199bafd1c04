"""The game line by line, for screen readers, scripts and simple terminals."""

from __future__ import annotations

import sys
import textwrap
import time
from collections.abc import Callable

from casino._core import Move, View
from casino.app import rulebook, words
from casino.app.choice import Choice
from casino.app.controller import Controller
from casino.cli import output
from casino.errors import CasinoError
from casino.files import textfile
from casino.game import Round

MOST_LISTED = 40
_CLEAR_SCREEN_AND_HISTORY = "\x1b[H\x1b[2J\x1b[3J"
_HELP = """Type a move's number, or the move itself, such as:
  8C takes 3H 5D, or just 8 takes 3 5
  3D builds 8 with 5H
  5H trails
C, D, H and S are clubs, diamonds, hearts and spades. Name a build by any one of its cards. You can also type:
  hint   a good move, and why
  undo   take back your last move
  show   the table, your hand and your moves again
  rules  the rules in force
  help   this list
  quit   save and stop"""


class _Quit(Exception):
    """The player has had enough, or the input has ended."""


class PlainInterface:
    """Plays until the game is over or the player quits. `pace` is the seconds to wait before a computer's move."""

    def __init__(self, controller: Controller, *, pace: float, introduce: bool) -> None:
        self._controller = controller
        self._game = controller.game
        self._narrator = controller.narrator
        self._pace = pace
        self._introduce = introduce
        self._lines = textfile.read_lines(textfile.STDIN)
        self._is_typed = sys.stdin is not None and sys.stdin.isatty()
        self._at_keyboard: int | None = None
        self._missed: dict[int, list[str]] = {seat: [] for seat in controller.here}

    def run(self) -> None:
        if self._introduce:
            _paragraphs(*rulebook.introduction(self._game.rules))
        seats, rules = ", ".join(self._narrator.names), self._game.rules
        output.say(f"Casino {words.goal(rules)}. Rules: {words.rules_name(rules)}. Playing, in order: {seats}.")
        output.say("Type help for help, or quit to save and stop.")
        if not self._game.is_over:
            self._announce_round()
            for played in self._game.rounds[-1].steps()[-self._game.players :]:
                self._announce(self._narrator.move(played))
        try:
            while not self._game.is_over:
                if self._controller.waits_for == "person":
                    self._take_turn()
                else:
                    sys.stdout.flush()
                    time.sleep(self._pace)
                    self._report(self._controller.apply(self._controller.think()))
        except _Quit:
            self._hide_hand()

    def _take_turn(self) -> None:
        """Asks until a move is played or taken back."""
        view = self._controller.view
        self._hand_over(view.seat)
        menu = _menu(view)
        self._show(view, menu)
        commands: dict[str, Callable[[], None]] = {
            "": lambda: None,
            "?": lambda: output.say(_HELP),
            "help": lambda: output.say(_HELP),
            "hint": lambda: output.say(words.hint(self._controller.hint())),
            "rules": self._show_rules,
            "show": lambda: self._show(view, menu),
        }
        while True:
            typed = self._ask("Your move: ")
            try:
                if typed in commands:
                    commands[typed]()
                elif typed == "undo":
                    return self._announce(f"Taken back. {self._narrator.move(self._controller.undo())}")
                elif not typed.isdecimal():
                    return self._report(self._controller.play(typed))
                elif (number := typed.lstrip("0")) in menu:
                    return self._report(self._controller.play(menu[number]))
                else:
                    output.say(f"There is no such move: the numbers go from 1 to {len(menu)}.")
            except CasinoError as error:
                output.say(f"{words.sentence(error)} Try again, or type help.")

    def _ask(self, prompt: str) -> str:
        """The next line, in lower case, with no comment."""
        output.say((prompt, "bold"), end="")
        sys.stdout.flush()
        line = next(self._lines, None)
        if line is None or not self._is_typed:
            output.say(line or "")  # A terminal would have echoed it.
        typed = "quit" if line is None else line.partition("#")[0].strip().rstrip(".").lower()
        if typed in ("quit", "q", "exit"):
            raise _Quit
        return typed

    def _hand_over(self, seat: int) -> None:
        """Waits for the next person, and tells them what they missed. A script has no eyes to hide from."""
        if self._controller.is_shared and self._is_typed and seat != self._at_keyboard:
            if self._hide_hand():
                output.say_lines(self._missed[seat])
            self._ask(f"Pass the keyboard to {self._narrator.names[seat]}, and press Enter. ")
        self._at_keyboard = seat
        self._missed[seat].clear()

    def _hide_hand(self) -> bool:
        """Clears the screen if it has a hand that others must not see, and says whether it did."""
        if not (self._controller.is_shared and self._is_typed) or self._at_keyboard is None:
            return False
        sys.stdout.write(_CLEAR_SCREEN_AND_HISTORY if output.is_terminal(sys.stdout) else "\n" * 100)
        self._at_keyboard = None
        return True

    def _announce(self, *lines: str) -> None:
        """Says what everyone may know."""
        for line in lines:
            output.say(line)
        for missed in self._missed.values():
            missed.extend(lines)

    def _announce_round(self) -> None:
        current = self._game.rounds[-1]
        heading = f"Round {len(self._game.rounds)}. Dealer: {self._narrator.names[current.dealer]}."
        self._announce("", heading, *self._narrator.round_news(current))

    def _report(self, played: Round) -> None:
        self._announce(self._narrator.move(played), *self._narrator.news(played))
        if played.is_over:
            self._announce("", f"Round {self._game.rounds.index(played) + 1} is over. Points:")
            for label, cells in self._narrator.scoresheet(played):
                by_side = (f"{side} {cell}" for side, cell in zip(self._narrator.sides, cells, strict=True))
                self._announce(f"  {label}: {', '.join(by_side)}")
            if not self._game.is_over:
                self._announce_round()

    def _show(self, view: View, menu: dict[str, Move]) -> None:
        position, names = self._game.position, self._narrator.names
        last = "nobody" if view.last is None else names[view.last]
        output.say()
        output.say(f"Round {len(self._game.rounds)}, {words.deals_left(position)}. Last capture: {last}.")
        if pot := words.pot(view):
            output.say(words.sentence(pot))
        for side, name in enumerate(self._narrator.sides):
            cards = words.haul(position, side)
            won = f"{words.count_of(len(cards), 'card')}, {words.count_of(words.count_spades(cards), 'spade')}"
            if "sweeps" in view.rules.words:
                won += f", {words.count_of(view.score()[side].sweeps, 'sweep')}"
            output.say(f"{name}: score {self._game.scores[side]}; won {won}.")
        output.say(f"Table: {words.listed(view.loose) or 'no loose cards'}")
        for build in view.builds:
            owner = names[build.owner]
            output.say(f"Build of {build.value}, {words.kind_of(build)}, owner {owner}: {words.listed(build.cards)}")
        whose = f"{names[view.seat]}, your" if self._controller.is_shared else "Your"
        output.say(f"{whose} hand: {words.listed(view.hand)}")
        for place, held, in_hand in ("On the table", view.loose, False), ("In your hand", view.hand, True):
            notes = {card: words.card_note(card, view.rules, in_hand=in_hand) for card in held}
            if counts := [f"{card} counts {note.replace('/', ' or ')}" for card, note in notes.items() if note]:
                output.say(f"{place}, {', '.join(counts)}.")
        if (count := view.count_moves()) > len(menu):
            output.say(f"You have {count:,} moves. Here are a few; type any other in full.")
        for number, move in menu.items():
            output.say(f"{number:>3}. {move}")

    def _show_rules(self) -> None:
        for title, paragraphs in rulebook.sections(self._game.rules):
            output.say((title, "bold"))
            _paragraphs(*paragraphs)


def _menu(view: View) -> dict[str, Move]:
    """The moves to offer, by number: all of them or, on a crowded table, each card's trail and some big moves."""
    if view.count_moves() <= MOST_LISTED:
        moves = view.legal_moves()
    else:
        choices = [Choice(view, card) for card in view.hand]
        moves = [move for choice in choices for move in (*choice.moves, *choice.filled().moves)]
    return {str(number): move for number, move in enumerate(sorted(set(moves)), 1)}


def _paragraphs(*paragraphs: str) -> None:
    for paragraph in paragraphs:
        output.say_lines([*textwrap.wrap(paragraph, 79), ""])
