"""Everything on the screen but the dialogs. It draws a `Scene`, and decides nothing."""

from __future__ import annotations

from dataclasses import dataclass

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Button, Static

from casino._core import Build, Card, Move, Position, Rules
from casino.app import words
from casino.app.choice import Choice
from casino.game import Round
from casino.tui.cards import GOLD, Look, Stack, Tag, dressed
from casino.tui.spread import Spread

# The same cards can build at most four values: one for each card left in the hand, and two for an ace.
ACTION_KEYS = {"c": ("capture", 0), **{key: ("build", n) for n, key in enumerate("bvnm")}, "t": ("trail", 0)}
"""Each key that plays a move: its kind, and which of the choice's moves of that kind it is."""

_OWN_BUILD, _OTHERS_BUILD = "#005faf", "#875f00"
_CASINOS = Card("10D"), Card("2S")


@dataclass
class Scene:
    """One moment of the game, as it is shown. At the end of a round it is behind the game, which has dealt again."""

    position: Position
    round_number: int
    dealer: int
    scores: tuple[int, ...]
    log: list[str]
    viewer: int | None = None
    """The seat whose hand is face up."""
    message: str = ""
    is_error: bool = False
    cursor: Card | None = None
    """Set exactly when the viewer may act."""
    choice: Choice | None = None
    playing: Round | None = None
    """The round after another player's move, while that is being shown with the first `groups_shown` of its groups."""
    groups_shown: int = 0

    def move_for(self, key: str) -> Move | None:
        """The legal move that one of `ACTION_KEYS` plays."""
        kind, index = ACTION_KEYS[key]
        moves = [move for move in self.choice.moves if move.kind == kind] if self.choice else []
        return moves[index] if index < len(moves) else None


class Log(Widget):
    """The latest lines of the round's story."""

    story: tuple[str, ...] = ()

    def render(self) -> Text:
        width, height = self.size
        lines = [line for entry in self.story[-height:] for line in dressed(entry).wrap(self.app.console, width)]
        return Text("\n").join(lines[-height:])


class Board(Vertical):
    def __init__(self, narrator: words.Narrator, rules: Rules) -> None:
        super().__init__()
        self._narrator = narrator
        self._rules_name = words.rules_name(rules) if rules.words else ""
        self.table = Spread(id="table")
        self.hand = Spread(id="hand")

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield Static(id="seats")
        yield self.table
        with Horizontal(id="near"):
            yield self.hand
            yield Log()
        yield Static(id="message")
        with Horizontal(id="actions"):
            for key in ACTION_KEYS:
                button = Button(id=f"key-{key}", action=f"screen.act('{key}')", compact=True)
                button.can_focus, button.active_effect_duration = False, 0
                yield button

    def show(self, scene: Scene) -> None:
        self.query_one("#title", Static).update(_title(scene, self._rules_name))
        self.query_one("#seats", Static).update(self._seats(scene))
        self.table.show(self._table(scene))
        self.hand.show(_hand(scene))
        log = self.query_one(Log)
        log.story = tuple(scene.log)
        log.refresh()
        self.query_one("#message", Static).update(dressed(scene.message, f"bold {GOLD}" if scene.is_error else ""))
        for key, (kind, index) in ACTION_KEYS.items():
            button, move = self.query_one(f"#key-{key}", Button), scene.move_for(key)
            value = f" {move.value}" if move and move.value else ""
            button.label = Text(f"[{key}] {kind.capitalize()}{value}" if move else f"{kind.capitalize()}")
            is_in_game = kind != "build" or "no-builds" not in scene.position.rules.words
            button.display = (index == 0 and is_in_game) or move is not None
            button.set_class(move is not None, "legal")

    def _seats(self, scene: Scene) -> Table:
        """Each seat's part in the game, and how its side stands."""
        position = scene.position
        seats = range(position.players)
        sides = [position.side_of(seat) for seat in seats]
        hauls = [words.haul(position, side) for side in sides]
        points = position.score()
        columns: dict[str, list[Text]] = {
            "": [Text("▶" if seat == position.turn and not position.is_over else " ", GOLD) for seat in seats],
            " ": [Text(name, "bold") for name in self._narrator.names],
            "Team": [Text("AB"[side % 2]) for side in sides],
            "Hand": [Text("▮" * len(hand), "#8787d7") for hand in position.hands],
            "Score": [Text(str(scene.scores[side]), "bold") for side in sides],
            "Cards": _standings([len(cards) for cards in hauls], sides),
            "Spades": _standings([words.count_spades(cards) for cards in hauls], sides),
            "Aces": [Text(str(points[side].aces)) for side in sides],
            "Casinos": [dressed(words.listed(card for card in _CASINOS if card in cards)) for cards in hauls],
            "Sweeps": [Text(str(points[side].sweeps)) for side in sides],
            "  ": [_roles(scene, seat) for seat in seats],
        }
        for column, rule in ("Team", "partners"), ("Sweeps", "sweeps"):
            if rule not in position.rules.words:
                del columns[column]
        table = Table(box=None, padding=(0, 1, 0, 0), pad_edge=False, header_style="#9e9e9e")
        for heading in columns:
            is_text = not heading.strip() or heading in ("Hand", "Casinos")
            table.add_column(heading, justify="left" if is_text else "right", no_wrap=True)
        for row in zip(*columns.values(), strict=True):
            table.add_row(*row)
        return table

    def _table(self, scene: Scene) -> list[Stack]:
        """Loose cards, then builds, then the place where another player's card is shown."""
        position, playing = scene.position, scene.playing
        stacks = [_on_table(scene, (card,)) for card in position.loose]
        stacks += [_on_table(scene, build.cards, self._tag(scene, build)) for build in position.builds]
        played = _from_hand(scene, playing.latest.move.card, Look.PLAYED) if playing else Stack(look=Look.UNSEEN)
        return [*stacks, played]

    def _tag(self, scene: Scene, build: Build) -> Tag:
        name = self._narrator.names[build.owner]
        owner = "yours" if name == "You" else name
        colour = _OWN_BUILD if build.owner == scene.viewer else _OTHERS_BUILD
        return Tag(f"Build of {build.value}", f"{words.kind_of(build)}, {owner}", colour)


def _title(scene: Scene, rules_name: str) -> Text:
    """What matters least comes last, where a narrow screen cuts it off."""
    deals = words.deals_left(scene.position)
    deals_style = f"bold #000000 on {GOLD}" if scene.position.is_last_deal else ""
    game = f"  Round {scene.round_number} · game {words.goal(scene.position.rules)} ·"
    title = Text.assemble(("♠ Casino", "bold"), game, (f" {deals} ", deals_style))
    for extra, style in (words.pot(scene.position), f"bold {GOLD}"), (rules_name, ""):
        if extra:
            title.append("· ").append(f"{extra} ", style)
    return title


def _standings(counts: list[int], sides: list[int]) -> list[Text]:
    """Each seat's count, lit if its side is alone in the lead."""
    leaders = {side for side, count in zip(sides, counts, strict=True) if count == max(counts)}
    return [
        Text(str(count), f"bold {GOLD}" if leaders == {side} else "") for side, count in zip(sides, counts, strict=True)
    ]


def _roles(scene: Scene, seat: int) -> Text:
    roles = {"dealer": scene.dealer, "captured last": scene.position.last}
    return Text(", ".join(role for role, holder in roles.items() if holder == seat), "#9e9e9e")


def _on_table(scene: Scene, cards: tuple[Card, ...], tag: Tag | None = None) -> Stack:
    card, look = cards[0], Look.PLAIN
    if scene.playing and any(card in group for group in scene.playing.groups[: scene.groups_shown]):
        look = Look.CHOSEN
    elif scene.choice and card not in scene.choice.addable:
        look = Look.CHOSEN if card in scene.choice.cards else Look.DIM
    note = None if tag else words.card_note(card, scene.position.rules, in_hand=False)
    return Stack(cards, look, card == scene.cursor, tag, note)


def _from_hand(scene: Scene, card: Card, look: Look) -> Stack:
    """A card that is being played shows its value in the hand only if it captures."""
    move = scene.playing.latest.move if scene.playing else None
    in_hand = move is None or move.card != card or move.kind == "capture"
    return Stack((card,), look, card == scene.cursor, note=words.card_note(card, scene.position.rules, in_hand=in_hand))


def _hand(scene: Scene) -> list[Stack]:
    position = scene.position
    if scene.viewer is None:
        return [Stack(look=Look.BACK) for _ in position.hands[position.turn]]
    chosen = scene.choice and scene.choice.card
    played = scene.playing and scene.playing.latest.move.card
    cards = [card for card in position.hands[scene.viewer] if card != played]
    return [_from_hand(scene, card, Look.CHOSEN if card == chosen else Look.PLAIN) for card in cards]
