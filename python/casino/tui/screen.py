"""The game's screen: turns keys and clicks into moves, and shows the other players' moves at a readable pace."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer

from casino._core import Card, Move
from casino.app import words
from casino.app.choice import Choice
from casino.app.controller import Controller
from casino.errors import CasinoError, PlayerError
from casino.files.escaping import escaped
from casino.game import Round
from casino.tui import dialogs
from casino.tui.board import ACTION_KEYS, Board, Scene
from casino.tui.spread import Spread

_PACES = (0, 0.2, 0.4, 0.8, 1.2, 2, 3, 5)


class GameScreen(Screen[None]):
    """One worker at a time moves the game on. Starting another, as an undo does, cancels it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", show=False),
        Binding("up", "climb(-1)", show=False),
        Binding("down", "climb(1)", show=False),
        Binding("tab", "seek(1)", show=False),
        Binding("shift+tab", "seek(-1)", show=False),
        Binding("enter,space", "choose", show=False),
        Binding("escape,backspace", "put_back", show=False),
        Binding("a", "fill", show=False),
        *(Binding(str(index + 1), f"hand_card({index})", show=False) for index in range(4)),
        *(Binding(key, f"act('{key}')", show=False) for key in ACTION_KEYS),
        Binding("h", "hint", "Hint"),
        Binding("u", "undo", "Undo"),
        Binding("r", "rules", "Rules"),
        Binding("question_mark", "keys", "Keys"),
        Binding("plus,equals_sign", "pace(True)", "Faster", key_display="+"),
        Binding("minus", "pace(False)", "Slower"),
        Binding("q", "app.quit", "Save and quit"),
    ]

    def __init__(self, controller: Controller, *, pace: float, introduce: bool, notes: Sequence[str]) -> None:
        super().__init__()
        self.pace = pace
        self.board = Board(controller.narrator, controller.game.rules)
        self._controller = controller
        self._game = controller.game
        self._narrator = controller.narrator
        self._first_pages = [dialogs.introduction(self._game.rules)] if introduce else []
        if notes:
            self._first_pages.append(dialogs.assumptions(notes))
        self.scene = self._new_scene()

    def compose(self) -> ComposeResult:
        yield self.board
        yield Footer()

    def on_mount(self) -> None:
        self._controller.warn = self._warn
        self._controller.save()
        self._carry_on()

    def _warn(self, warning: str) -> None:
        self.notify(escaped(warning), severity="warning", timeout=15, markup=False)

    # The course of the game

    @work(exclusive=True)
    async def _carry_on(self, played: Round | None = None, *, news: str = "") -> None:
        """Goes on from a move that was just played, or from the game as it stands, until a person must act."""
        while self._first_pages:
            self._say("")
            await self.app.push_screen_wait(self._first_pages.pop(0))
        while True:
            if (self._game.is_over or (played and played.is_over)) and not await self._show_scores(played):
                return
            self.scene = self._new_scene()
            if self._controller.waits_for == "person":
                break
            try:
                played = await self._computer_move()
            except PlayerError as fault:
                self.app.exit(fault)
                return
        if played and played.latest.empties_stock:
            news = " ".join(self._narrator.news(played))
        if self._controller.is_shared:
            self._say(f"{news} Pass the keyboard to {self._mover}. Then press Enter, or click the hand, to see it.")
        else:
            self._start_turn(news)

    async def _computer_move(self) -> Round:
        """Shows the card first, and then each group. The scene stays behind the game meanwhile."""
        self._say(f"{self._mover} is thinking…")
        move, _ = await asyncio.gather(asyncio.to_thread(self._controller.think), asyncio.sleep(self.pace / 2))
        played = self._controller.apply(move)
        if self.pace:
            self.scene.playing = played
            self._say(f"{self._mover} plays {move.card}…")
            await asyncio.sleep(self.pace)
            for count in range(1, len(played.groups) + 1):
                self.scene.groups_shown = count
                self._say(self._narrator.move(played, count))
                await asyncio.sleep(self.pace)
        return played

    async def _show_scores(self, played: Round | None) -> bool:
        """Shows the round that has ended, and says whether to go on to the next."""
        finished = [each for each in self._game.rounds if each.is_over]
        news = [self._narrator.move(played) + ".", *self._narrator.news(played)] if played else []
        self.scene = Scene(finished[-1].position, len(finished), finished[-1].dealer, self._game.scores, [])
        self._say("")
        ends_game, can_undo = self._game.is_over, self._controller.can_undo
        dialog = dialogs.scores(
            self._narrator, finished[-1], len(finished), ends_game=ends_game, can_undo=can_undo, news=" ".join(news)
        )
        if await self.app.push_screen_wait(dialog) == "u":
            self.action_undo()
            return False
        if ends_game:
            self.app.exit()
        return not ends_game

    def _new_scene(self) -> Scene:
        game, viewer = self._game, self._controller.viewer
        is_given = len(game.rounds) == 1 and game.start is not None
        log = ["The game starts from a given position." if is_given else f"Round {len(game.rounds)} is dealt."]
        log += self._narrator.round_news(game.rounds[-1])
        for played in game.rounds[-1].steps():
            log += [self._narrator.move(played), *self._narrator.news(played)]
        return Scene(game.position, len(game.rounds), game.rounds[-1].dealer, game.scores, log, viewer)

    def _start_turn(self, news: str = "") -> None:
        self.scene.viewer = self._game.position.turn
        self.scene.cursor = self._hand[0]
        self._choose(None, news)

    @property
    def _mover(self) -> str:
        return self._narrator.names[self.scene.position.turn]

    @property
    def _hand(self) -> tuple[Card, ...]:
        return self._controller.view.hand

    def _say(self, message: str, *, is_error: bool = False) -> None:
        """Draws the scene, with this message."""
        self.scene.message, self.scene.is_error = message.strip(), is_error
        self.board.show(self.scene)

    # Making a move

    def _choose(self, choice: Choice | None, news: str = "") -> None:
        self.scene.choice = choice
        if choice is None:
            turn = f"{self._mover}, your turn." if self._controller.is_shared else "Your turn."
            self._say(f"{news} {turn} Choose a card from your hand: click it, or use ← → and Enter.")
        else:
            self._say(_guidance(choice))

    def _touch(self, card: Card) -> None:
        """Chooses a card or a build, or puts it back."""
        choice = self.scene.choice
        self.scene.cursor = card
        if card in self._hand:
            choice = None if choice and choice.card == card else Choice(self._controller.view, card)
            if choice:
                self.scene.cursor = next((each for each in self.board.table.regions() if each in choice.addable), card)
            self._choose(choice)
        elif choice:
            self._choose(choice.toggled(card))
        else:
            self._say("First choose the card that you will play from your hand.", is_error=True)

    @on(Spread.Clicked)
    def _click(self, event: Spread.Clicked) -> None:
        if self.scene.cursor is None:
            self.action_choose()
        elif event.card in self._hand or event.card in self.board.table.regions():
            self._touch(event.card)

    def action_choose(self) -> None:
        if self.scene.cursor:
            self._touch(self.scene.cursor)
        elif self._controller.waits_for == "person" and self.scene.position == self._game.position:
            self._start_turn()

    def action_hand_card(self, index: int) -> None:
        if self.scene.cursor and index < len(self._hand):
            self._touch(self._hand[index])

    def action_fill(self) -> None:
        if self.scene.choice:
            self._choose(self.scene.choice.filled())

    def action_put_back(self) -> None:
        if self.scene.choice:
            self.scene.cursor = self.scene.choice.card
            self._choose(None)

    def action_act(self, key: str) -> None:
        scene, (kind, index) = self.scene, ACTION_KEYS[key]
        if move := scene.move_for(key):
            self._play(move)
        elif scene.cursor and index == 0:
            why = scene.choice.why_not(kind) if scene.choice else "first choose a card from your hand"
            self._say(words.sentence(f"you cannot {kind}: {why}"), is_error=True)

    def _play(self, move: Move) -> None:
        self.scene.cursor = self.scene.choice = None
        self._carry_on(self._controller.play(move))

    # The cursor

    def _point_at(self, card: Card) -> None:
        self.scene.cursor = card
        self.board.show(self.scene)

    def action_step(self, direction: int) -> None:
        if cursor := self.scene.cursor:
            cards = list(self._hand if cursor in self._hand else self.board.table.regions())
            self._point_at(cards[(cards.index(cursor) + direction) % len(cards)])

    def action_climb(self, direction: int) -> None:
        """Goes to the nearest card in the next row up or down."""
        if cursor := self.scene.cursor:
            centres = {
                card: region.translate(spread.content_region.offset).center
                for spread in (self.board.table, self.board.hand)
                for card, region in spread.regions().items()
            }
            x, y = centres[cursor]
            distances = {card: ((down - y) * direction, abs(across - x)) for card, (across, down) in centres.items()}
            beyond = [card for card, (rows, _) in distances.items() if rows > 0]
            self._point_at(min(beyond, key=distances.__getitem__, default=cursor))

    def action_seek(self, direction: int) -> None:
        """Goes to the next table card that is chosen, or can be."""
        cursor, choice = self.scene.cursor, self.scene.choice
        if not (cursor and choice):
            return self.action_step(direction)
        cards = list(self.board.table.regions())[::direction]
        start = cards.index(cursor) + 1 if cursor in cards else 0
        fitting = choice.addable | choice.cards
        return self._point_at(next((card for card in cards[start:] + cards[:start] if card in fitting), cursor))

    # The other keys

    def action_hint(self) -> None:
        if self.scene.cursor:
            self._hint()

    @work(exclusive=True)
    async def _hint(self) -> None:
        """Chooses the cards too, but leaves the action to the player."""
        self._say("Looking for a good move…")
        advice = await asyncio.to_thread(self._controller.hint)
        self.scene.choice = Choice(self._controller.view, advice.move.card, frozenset(advice.move.cards))
        self.scene.cursor = advice.move.card
        key = next(key for key in ACTION_KEYS if self.scene.move_for(key) == advice.move)
        self._say(f"{words.hint(advice)} Press {key} to play it.")

    def action_undo(self) -> None:
        try:
            undone = self._controller.undo()
        except CasinoError as error:
            self._say(words.sentence(error), is_error=True)
        else:
            self.scene.cursor = self.scene.choice = None
            self._carry_on(news=f"Taken back: {undone.latest.move}.")

    def action_rules(self) -> None:
        self.app.push_screen(dialogs.rules(self._game.rules))

    def action_keys(self) -> None:
        self.app.push_screen(dialogs.keys())

    def action_pace(self, faster: bool) -> None:
        if faster:
            self.pace = max((pace for pace in _PACES if pace < self.pace), default=self.pace)
        else:
            self.pace = min((pace for pace in _PACES if pace > self.pace), default=self.pace)
        self._say(f"Each step of another player's move is now shown for {self.pace:g} seconds.")


def _guidance(choice: Choice) -> str:
    """What can be done with a choice."""
    chosen = f"{choice.card} with {words.listed(sorted(choice.cards))}" if choice.cards else str(choice.card)
    if not choice.cards and choice.addable:
        trail = ", or trail it" if choice.moves else ""
        return f"{chosen}: choose white table cards to take or build on{trail}."
    if choice.moves:
        return f"{chosen}: choose a lit action below{', or add more white cards' if choice.addable else ''}."
    if choice.addable:
        return f"{chosen} is no move yet: add more white cards."
    if choice.cards:
        return f"{chosen} makes no move. Put a card back, or press c or b to see why."
    return words.sentence(f"{chosen} has no move: {choice.why_not('trail')}")
