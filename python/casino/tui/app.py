"""The Textual application around the game's screen."""

from __future__ import annotations

import asyncio
import signal
from collections.abc import Sequence
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from casino.app.controller import Controller
from casino.errors import PlayerError
from casino.tui.screen import GameScreen


class CasinoApp(App[PlayerError]):
    """Its `return_code` is the command's exit status, and its `return_value` any fault of the opponent's."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", f"stop({signal.SIGINT:d})", show=False, priority=True),
        Binding("ctrl+d", "quit", show=False, priority=True),
    ]

    def __init__(self, controller: Controller, *, pace: float, introduce: bool, notes: Sequence[str] = ()) -> None:
        super().__init__()
        self.game_screen = GameScreen(controller, pace=pace, introduce=introduce, notes=notes)

    def on_mount(self) -> None:
        self.push_screen(self.game_screen)

    def action_stop(self, signal_number: int) -> None:
        self.exit(return_code=128 + signal_number)


def play(controller: Controller, *, pace: float, introduce: bool, notes: Sequence[str]) -> int:
    """Runs the game, and returns the exit status. Even when told to end by a signal, it puts the terminal in order."""
    app = CasinoApp(controller, pace=pace, introduce=introduce, notes=notes)
    asyncio.run(_run_until_signalled(app))
    if app.return_value:
        raise app.return_value
    return app.return_code or 0


async def _run_until_signalled(app: CasinoApp) -> None:
    """A plain signal handler would not do: it leaves an idle event loop asleep until the next key."""
    loop = asyncio.get_running_loop()
    for number in signal.SIGINT, signal.SIGTERM:
        try:
            loop.add_signal_handler(number, app.action_stop, number)
        except NotImplementedError:  # On Windows.
            signal.signal(number, lambda number, _: loop.call_soon_threadsafe(app.action_stop, number))
    await app.run_async()
