"""What is shown over the board: the introduction, the keys, the rules and the scores."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from casino._core import Rules
from casino.app import rulebook
from casino.app.words import Narrator
from casino.game import Round
from casino.tui.cards import GOLD, dressed

_KEYS = {
    "Mouse": "Click a card in your hand, then table cards, then an action",
    "Arrows": "Move between the cards of your hand and the table",
    "Enter, Space": "Choose the card under the cursor, or put it back",
    "1 to 4": "Choose that card of your hand",
    "Tab": "Go to the next table card that fits your choice",
    "a": "Add as many table cards as fit",
    "Esc": "Put everything back",
    "c, b, t": "Capture, build or trail; or hear why you may not",
    "h": "A hint, with its reason",
    "u": "Undo your last move",
    "r": "The rules in force",
    "+, -": "Show the other players' moves faster or slower",
    "q": "Save and quit",
}


class Dialog(ModalScreen[str]):
    """A page with buttons, each of which has a key. Its result is that key. The first is also Enter's and Esc's."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space,escape", "answer('Enter')", priority=True),
        Binding("u", "answer('u')"),
        Binding("q", "app.quit"),
    ]

    def __init__(self, title: str, body: RenderableType, buttons: dict[str, str]) -> None:
        super().__init__()
        self.title = title
        self._body = body
        self._buttons = buttons

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as frame:
            frame.border_title = self.title
            with VerticalScroll():
                yield Static(self._body)
            with Horizontal():
                for key, label in self._buttons.items():
                    action = f"screen.answer('{key}')"
                    button = Button(
                        Text(f"[{key}] {label}"), id=f"key-{key}", action=action, compact=True, classes="legal"
                    )
                    button.can_focus = False
                    yield button

    def action_answer(self, key: str) -> None:
        if key in self._buttons and self.is_active:
            self.dismiss(key)


def introduction(in_force: Rules) -> Dialog:
    how = "Click your card, then table cards, or use the arrows and Enter. Press h for a hint."
    *rules, goal = rulebook.introduction(in_force)
    return Dialog("Welcome to Casino", _paragraphs([*rules, f"{goal} {how}"]), {"Enter": "Play"})


def assumptions(notes: Iterable[str]) -> Dialog:
    return Dialog("About this position", _paragraphs(notes), {"Enter": "Play"})


def keys() -> Dialog:
    table = Table.grid(padding=(0, 2))
    for key, meaning in _KEYS.items():
        table.add_row(Text(key, f"bold {GOLD}"), meaning)
    return Dialog("Keys", table, {"Enter": "Back"})


def rules(in_force: Rules) -> Dialog:
    parts: list[RenderableType] = []
    for title, paragraphs in rulebook.sections(in_force):
        parts += [Text(title, f"bold {GOLD}"), _paragraphs(paragraphs), Text()]
    return Dialog("The rules (scroll with ↑ ↓)", Group(*parts[:-1]), {"Enter": "Back"})


def scores(narrator: Narrator, finished: Round, number: int, *, ends_game: bool, can_undo: bool, news: str) -> Dialog:
    table = Table("", box=None, expand=True, pad_edge=False)
    for side in narrator.sides:
        table.add_column(side, justify="right")
    *categories, this_round, game = narrator.scoresheet(finished)
    for rows, style in (categories, ""), ([this_round], "bold"), ([game], f"bold {GOLD}"):
        for label, cells in rows:
            table.add_row(dressed(label), *cells, style=style)
    parts: list[RenderableType] = [dressed(f"{news}\n"), table] if news else [table]
    if ends_game:
        parts += [Text(f"\n{narrator.result()}", f"bold {GOLD}"), Text(narrator.seed())]
    buttons = {"Enter": "Quit" if ends_game else "Next round"} | ({"u": "Undo"} if can_undo else {})
    return Dialog("The game is over" if ends_game else f"Round {number} is over", Group(*parts), buttons)


def _paragraphs(paragraphs: Iterable[str]) -> Text:
    text = Text("\n\n").join(map(dressed, paragraphs))
    text.highlight_regex(r"(?m)^(Capture|Build|Trail):", f"bold {GOLD}")
    return text
