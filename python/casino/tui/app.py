"""The Textual application around the game's screen."""

from __future__ import annotations

import signal
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from casino.play.controller import Controller
from casino.tui.screen import GameScreen


class CasinoApp(App[None]):
    """Its `return_code` is the command's exit status."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", f"stop({signal.SIGINT:d})", show=False, priority=True),
        Binding("ctrl+d", "quit", show=False, priority=True),
    ]

    def __init__(self, controller: Controller, *, pace: float, introduce: bool) -> None:
        super().__init__()
        self.game_screen = GameScreen(controller, pace=pace, introduce=introduce)

    def on_mount(self) -> None:
        self.push_screen(self.game_screen)

    def action_stop(self, signal_number: int) -> None:
        self.exit(return_code=128 + signal_number)


def play(controller: Controller, *, pace: float, introduce: bool) -> int:
    """Runs the game, and returns the exit status. Even when told to end by a signal, it puts the terminal in order."""
    app = CasinoApp(controller, pace=pace, introduce=introduce)
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda number, _: app.call_later(app.action_stop, number))
    app.run()
    return app.return_code or 0
