"""The compiled core. Its public names are those that `casino` exports."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, final, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self

__all__ = [
    "HAND_SIZE",
    "HOUSE_RULES",
    "MAX_TEXT",
    "NAMED_GAMES",
    "PACK_SIZE",
    "PLAYER_NAMES",
    "ROUND_PLAYS",
    "Batch",
    "BatchSolution",
    "Build",
    "BuiltInPlayer",
    "Card",
    "Episodes",
    "Evaluation",
    "History",
    "Move",
    "MoveBatch",
    "Outcome",
    "Play",
    "Position",
    "Record",
    "Replay",
    "Rules",
    "Score",
    "Solution",
    "Solver",
    "Steps",
    "View",
    "_State",
    "__version__",
    "build_values",
    "card_values",
    "check_choice",
    "check_names",
    "check_scores",
    "choices",
    "choose_suits",
    "cores",
    "count_moves",
    "deal_size",
    "end_round",
    "episode_start",
    "fresh_seed",
    "hand_chances",
    "is_record",
    "iter_moves",
    "leads",
    "legal_moves",
    "likely_deals",
    "outline",
    "perft",
    "play_rounds",
    "rank_moves",
    "round_rules",
    "rule_numbers",
    "solve",
    "solve_chunk",
    "space_bounds",
    "threats",
    "transcript",
]

_Cards: TypeAlias = str | Card | Iterable[Card | str]
_Table: TypeAlias = str | Card | Build | Iterable[Card | Build | str]
_BySeat: TypeAlias = str | Iterable[str | Iterable[Card | str]]
_Rules: TypeAlias = Rules | str | Iterable[str]
_Scores: TypeAlias = str | Iterable[int]
_Picked: TypeAlias = slice | Sequence[int] | NDArray[np.integer[Any] | np.bool_]
_Step: TypeAlias = tuple[NDArray[np.int8], NDArray[np.float64], NDArray[np.bool_], dict[str, Any]]

__version__: str

PACK_SIZE: int
"""The cards in the pack: 52."""

HAND_SIZE: int
"""The cards that a deal gives to each hand, and the first deal to the table too: 4."""

ROUND_PLAYS: int
"""The plays in a whole round: 48."""

HOUSE_RULES: tuple[str, ...]
"""Every house rule's word, sorted. Those that take a number, such as `target=N`, are not among them."""

MAX_TEXT: int
"""The most characters that the text of one value may have."""

NAMED_GAMES: dict[str, str]
"""Each named game, with the words that it stands for."""

PLAYER_NAMES: tuple[str, ...]
"""The built-in players, weakest first."""

@final
class Card:
    """One of the 52 cards, such as `Card("10D")`. Cards sort by rank (A to K), then suit (C, D, H, S)."""

    def __new__(cls, text: str | Card) -> Self: ...
    @classmethod
    def from_index(cls, index: int) -> Card:
        """The card whose `index` this is."""

    @classmethod
    def from_mask(cls, mask: SupportsIndex) -> tuple[Card, ...]:
        """The cards of a set as a batch holds it, sorted: bit k of `mask` is the card with index k.

        Examples:
            >>> casino.Card.from_mask(0b10001)
            (Card('AC'), Card('2C'))
        """

    @property
    def rank(self) -> int:
        """1 for an ace, up to 13 for a king."""

    @property
    def suit(self) -> Literal["C", "D", "H", "S"]:
        """The suit's letter."""

    @property
    def index(self) -> int:
        """0 to 51, in sorted order."""

    def __lt__(self, other: Card, /) -> bool: ...
    def __le__(self, other: Card, /) -> bool: ...
    def __gt__(self, other: Card, /) -> bool: ...
    def __ge__(self, other: Card, /) -> bool: ...

@final
class Move:
    """One play, such as `Move("8C takes 3H 5D")`. It need not be legal anywhere.

    Moves sort by card, kind (trail, capture, build), table cards, then value.
    """

    def __new__(cls, text: str | Move) -> Self: ...
    @property
    def kind(self) -> Literal["trail", "capture", "build"]:
        """What the played card does."""

    @property
    def card(self) -> Card:
        """The card played from the hand."""

    @property
    def cards(self) -> tuple[Card, ...]:
        """The table cards that it takes or builds on, sorted. A build counts with all of its cards."""

    @property
    def value(self) -> int | None:
        """The value of the build that it makes, or `None` if it makes none."""

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON: `text`, `kind`, `card`, `cards` and `value`."""

    def __lt__(self, other: Move, /) -> bool: ...
    def __le__(self, other: Move, /) -> bool: ...
    def __gt__(self, other: Move, /) -> bool: ...
    def __ge__(self, other: Move, /) -> bool: ...

@final
class Build:
    """A pile on the table with an announced value, such as `Build("[3H 5S =8 @0]")`."""

    def __new__(cls, text: str | Build) -> Self: ...
    @property
    def cards(self) -> tuple[Card, ...]:
        """Its cards, sorted."""

    @property
    def value(self) -> int:
        """The value of the card that takes it."""

    @property
    def owner(self) -> int:
        """The seat that last put a card on it."""

    @property
    def is_multiple(self) -> bool:
        """Whether it holds several groups of its value, so that it cannot be raised."""

@final
class Rules:
    """A set of house rules, such as `Rules("sweeps target=11")`."""

    def __new__(cls, text: _Rules = "standard") -> Self: ...
    @property
    def words(self) -> tuple[str, ...]:
        """The house rules in force, sorted, with any such as `cards=1` but without the target."""

    @property
    def target(self) -> int:
        """The score that ends the game."""

@final
class Score:
    """One side's points in a round, by what they are for."""

    def __new__(
        cls,
        *,
        cards: int = 0,
        spades: int = 0,
        big_casino: int = 0,
        little_casino: int = 0,
        aces: int = 0,
        sweeps: int = 0,
        last_capture: int = 0,
    ) -> Self: ...
    @property
    def total(self) -> int:
        """The sum of all the points."""

    @property
    def cards(self) -> int:
        """The points for most cards."""

    @property
    def spades(self) -> int:
        """The point for most spades or, under `spade`, the points for each spade and the jack."""

    @property
    def big_casino(self) -> int:
        """The points for the ten of diamonds."""

    @property
    def little_casino(self) -> int:
        """The point for the two of spades."""

    @property
    def aces(self) -> int:
        """A point for each ace."""

    @property
    def sweeps(self) -> int:
        """A point for each sweep, under `sweeps`."""

    @property
    def last_capture(self) -> int:
        """The points for having captured last, under `last-capture=N`."""

class _State:
    """What a `Position` and a `View` share.

    Only the view of the seat to move has moves: another's raises `IllegalMoveError` when asked for them.
    """

    @property
    def players(self) -> int:
        """The number of seats."""

    @property
    def loose(self) -> tuple[Card, ...]:
        """The table cards that are in no build, sorted."""

    @property
    def builds(self) -> tuple[Build, ...]:
        """The builds on the table, by lowest card."""

    @property
    def turn(self) -> int:
        """The seat to move."""

    @property
    def piles(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's captured cards, sorted. A view has those that it names."""

    @property
    def last(self) -> int | None:
        """The seat that captured last, or `None` if none has."""

    @property
    def sweeps(self) -> tuple[int, ...]:
        """Each seat's sweeps so far; all 0 without the `sweeps` rule."""

    @property
    def pot(self) -> tuple[int, int]:
        """What earlier ties add to the prizes for most cards and most spades, under `carry-ties`."""

    @property
    def rules(self) -> Rules:
        """The house rules in force."""

    @property
    def is_over(self) -> bool:
        """Whether the round's last card has been played."""

    @property
    def is_last_deal(self) -> bool:
        """Whether the stock is empty."""

    def side_of(self, seat: int) -> int:
        """The side that a seat plays for: its own number, except under `partners`."""

    def score(self) -> tuple[Score, ...]:
        """Each side's points, as the piles stand. Raises `ValueError` for a view whose piles hold hidden cards."""

    def legal_moves(self) -> list[Move]:
        """Each legal move once, in an order that is fixed within a release.

        Raises `TooManyMovesError` if there are more than 5,000,000.
        """

    def iter_moves(self) -> Iterator[Move]:
        """The moves of `legal_moves`, made one at a time in bounded memory, however many there are."""

    def count_moves(self) -> int:
        """How many legal moves there are, without making them."""

    def parse_move(self, text: str | Move) -> Move:
        """The one legal move that the text means. It may use bare ranks, and name a build by any one of its cards.

        Raises `NotationError` if it is no move, `IllegalMoveError` if no legal move fits it, and
        `AmbiguousMoveError` if several do.
        """

    def is_legal(self, move: Move | str) -> bool:
        """Whether the move can be played. Text that is no move, or that fits several, raises as in `parse_move`."""

    def _at_scores(self, scores: _Scores | None) -> Self:
        """As it is in a game at these scores, which can end the sweeps of `sweeps-until`. A view keeps the scores."""

    def groups(self, move: Move | str) -> tuple[tuple[Card, ...], ...]:
        """One way in which a legal move's cards split into groups, for showing it. A build stays whole."""

@final
class Position(_State):
    """A round at one moment, with every card known: `Position("hands: 4D 8C / 2S 9H; table: 8D")`.

    In place of the text it takes the notation's fields as keywords, each as text or as objects.
    Raises `NotationError` for what cannot be read, and `InvalidPositionError` for what the rules do not allow.

    Examples:
        >>> position = casino.Position("hands: 4D 8C / 2S 9H; table: 3H 5S 8D")
        >>> len(position.legal_moves())
        5
        >>> position.play("8C takes 3H 5S").loose
        (Card('8D'),)
    """

    def __new__(
        cls,
        text: str | Position | None = None,
        *,
        hands: _BySeat | None = None,
        table: _Table | None = None,
        turn: int | str | None = None,
        stock: _Cards | None = None,
        piles: _BySeat | None = None,
        last: int | str | None = None,
        sweeps: str | Iterable[int] | None = None,
        pot: str | Sequence[int] | None = None,
        rules: _Rules | None = None,
    ) -> Self: ...
    @classmethod
    def deal(
        cls,
        *,
        players: SupportsIndex = 2,
        seed: SupportsIndex | None = None,
        rules: _Rules = "standard",
        dealer: SupportsIndex | None = None,
    ) -> Position:
        """The start of a round. The seat after `dealer` leads; by default that is seat 0.

        A seed from 0 to 2**64 - 1 gives the same deal on every platform and in every release. `None` picks one.
        """

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's hand, sorted."""

    @property
    def stock(self) -> tuple[Card, ...]:
        """The undealt cards, top first."""

    def play(self, move: Move | str) -> Position:
        """The position after a move, with any deal or end of the round that follows. Raises as `parse_move` does."""

    def playout(
        self, player: str, *, plays: SupportsIndex | None = None, seed: SupportsIndex | None = None
    ) -> Position:
        """The position after the built-in player of that name has made `plays` plays, or played to the round's end.

        It plays every seat, and sees only that seat's view. `None` picks a seed.
        """

    def replace(self, **fields: Any) -> Position:
        """A checked copy with some of the constructor's fields changed. `None` stands for a field's default."""

    def view(self, seat: int) -> View:
        """What that seat knows, if it remembers every captured card. It has no `history` and no `scores`."""

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON: the notation under `text`, and each field under its attribute's name."""

@final
class View(_State):
    """What one seat knows: `View("hands: 4D 8C / 2 hidden; table: 8D; stock: 16 hidden")`.

    It takes keywords and raises as `Position` does. A view that no deal fits is refused.

    Examples:
        >>> view = casino.Position.deal(seed=7).view(0)
        >>> print(view)
        hands: 2H 4D 6D 8C / 4 hidden; table: 3D 7S QS KC; turn: 0; stock: 40 hidden
        >>> view.sample(seed=1).hands[0] == view.hand
        True
    """

    def __new__(
        cls,
        text: str | View | None = None,
        *,
        hands: _BySeat | None = None,
        table: _Table | None = None,
        turn: int | str | None = None,
        stock: str | None = None,
        piles: _BySeat | None = None,
        last: int | str | None = None,
        sweeps: str | Iterable[int] | None = None,
        pot: str | Sequence[int] | None = None,
        rules: _Rules | None = None,
    ) -> Self: ...
    @property
    def seat(self) -> int:
        """The seat that is looking."""

    @property
    def hand(self) -> tuple[Card, ...]:
        """That seat's hand, sorted."""

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""

    @property
    def pile_sizes(self) -> tuple[int, ...]:
        """How many cards each seat has captured, the hidden ones included."""

    @property
    def stock_size(self) -> int:
        """How many cards are undealt."""

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that the view does not name, sorted: those that are hidden, and any that are out of play."""

    @property
    def history(self) -> tuple[Play, ...]:
        """This round's plays as this seat saw them, oldest first; empty where they are unknown.

        `str`, `==` and `hash` ignore it, as they do `scores`. A pickle keeps both.
        """

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Each side's points in the game before this round, or `None` where they are unknown."""

    def _with(self, plays: Sequence[tuple[View | str, Move]], scores: _Scores | None) -> View: ...
    def sample(self, *, seed: SupportsIndex | None = None) -> Position:
        """A position that fits all that the view says. Each such position is equally likely.

        What a seed gives may change between releases.
        """

    def samples(self, count: SupportsIndex, *, seed: SupportsIndex | None = None) -> Batch:
        """That many independent samples. The first is `sample(seed=seed)`."""

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON: the notation under `text`, and each field under its attribute's name."""

@final
class Play:
    """One entry of a view's `history`."""

    @property
    def seat(self) -> int:
        """The seat that played."""

    @property
    def move(self) -> Move:
        """What it played."""

    @property
    def is_sweep(self) -> bool:
        """Whether it scored a sweep."""

    @property
    def view(self) -> View:
        """What the seat whose history this is saw just before."""

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON, with the move and the view as text."""

@final
class Outcome:
    """What a move did."""

    @property
    def seat(self) -> int: ...
    @property
    def move(self) -> Move: ...
    @property
    def won(self) -> tuple[Card, ...]:
        """The played card and what it captured, or nothing."""

    @property
    def is_sweep(self) -> bool:
        """Whether it scored a sweep."""

    @property
    def is_new_deal(self) -> bool:
        """Whether new hands were dealt after it. Drawing a card is no deal."""

    @property
    def empties_stock(self) -> bool:
        """Whether that deal, or the draw, took the last of the stock."""

    @property
    def leftovers(self) -> tuple[Card, ...]:
        """If it ended the round, the table cards that went to whoever captured last."""

@final
class History:
    """A position with the moves that led to it. It never changes. It knows every card, so no player is given one."""

    def __new__(cls, start: Position | str, moves: Sequence[Move | str] = ()) -> Self: ...
    @property
    def position(self) -> Position: ...
    @property
    def turn(self) -> int: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def before(self) -> History | None:
        """The history before the latest move, or `None` at the start."""

    @property
    def outcome(self) -> Outcome | None:
        """What the latest move did, or `None` at the start."""

    def after(self, move: Move | str) -> History:
        """The history after one more move. Raises as `Position.play` does."""

    @property
    def start(self) -> Position: ...
    @property
    def moves(self) -> tuple[Move, ...]: ...
    def view(self, seat: int, scores: _Scores | None = None) -> View:
        """What that seat knows, with its `history` and those `scores`."""

@final
class Record:
    """What people at a table saw of a game, as text: its seats and rules, each round's first table, and the plays.

    It needs no seed and no stock, and gives only the hands that somebody saw. `str` is its one canonical text.
    Raises `RecordError` at the first line that cannot be read, or after which no deal fits.

    Examples:
        >>> record = casino.Record("seats: Ann / Bo").add("table: AC 7H 8C QD")
        >>> record = record.add("Ann holds 6C 7D 8S 10S").add("8S takes A 7 8")
        >>> str(record).splitlines()[-1]
        'Ann: 8S takes AC 7H 8C'
        >>> record.view("Ann").hand
        (Card('6C'), Card('7D'), Card('10S'))
    """

    def __new__(cls, text: str | Record = "") -> Self: ...
    def add(self, text: str) -> Record:
        """A new record with one or more lines added. In an error, they are numbered on from the earlier ones."""

    @property
    def seats(self) -> tuple[str, ...]:
        """Each seat's name, clockwise. One that has none goes by its number."""

    @property
    def rules(self) -> Rules:
        """The game's house rules. Under `sweeps-until`, a round's may differ."""

    @property
    def scores(self) -> tuple[int, ...]:
        """Each side's total after the finished rounds."""

    @property
    def winner(self) -> int | None:
        """The side that has won, or `None` while the game goes on."""

    @property
    def is_over(self) -> bool:
        """Whether a side has won."""

    def view(self, seat: SupportsIndex | str | None = None) -> View:
        """What a seat knows at the record's end, by its name or number; by default, the one to move.

        It has the `scores` before the round, and the `history` from the first play since which its hand is known.
        Raises `RecordError` if the record does not give that hand, and says which line to add.
        """

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON: the canonical text as `record`, the `scores` and the `winner`."""

    @property
    def _expects(self) -> Literal["table", "play", "scores", "over"]: ...
    @property
    def _dealer(self) -> int:
        """Who deals the next round."""

    @property
    def _rounds(self) -> int:
        """How many rounds have started."""

    @property
    def _shown(self) -> list[int]:
        """The seats whose hand some line gives."""

    def _seat(self, seat: SupportsIndex | str) -> int: ...
    def _replay(self, index: int) -> Replay: ...
    def _candidates(self, seat: SupportsIndex | str) -> tuple[Card, ...]:
        """The cards that the seat may hold now."""

    def _seen_by(self, seat: SupportsIndex | str) -> str:
        """The text without the other seats' hands."""

@final
class Replay:
    """One round of a record, played on some deal that fits it. A `moment` is a number of plays: by default, all."""

    @property
    def history(self) -> History:
        """Its hidden cards are made up, except where a method here says that they are known."""

    @property
    def scores(self) -> tuple[int, ...]: ...
    @property
    def knows_piles(self) -> bool: ...
    def knows_hand(self, seat: int, moment: int | None = None) -> bool: ...
    def knows_position(self, moment: int | None = None) -> bool: ...
    def view(self, seat: int, moment: int | None = None) -> View | None:
        """`None` if the seat's hand is not known then."""

def check_names(names: Sequence[str | None]) -> tuple[str, ...]:
    """Each seat's name as a record has it, or its number for `None`. Raises `NotationError` for one that cannot be."""

def is_record(text: str) -> bool:
    """Whether a text that starts like this is meant as a record."""

def outline(text: str) -> list[tuple[str | None, str, str]]:
    """For each line of a record, its kind (a keyword, "holds", "play" or `None`), its text and its comment."""

def transcript(
    histories: Sequence[History],
    *,
    seat: SupportsIndex | None = None,
    scores: _Scores | None = None,
    rules: Rules | None = None,
    names: Sequence[str | None] | None = None,
) -> str:
    """The text of the record that a seat, or else an onlooker, has of a game's rounds. `scores` precede the first."""

@final
class Solution:
    """What `solve` proved. It is always exact. Two are equal if they give the same answer, whatever work it took."""

    @property
    def value(self) -> int:
        """The final lead, in this round's points, that `side` can force over the best other side."""

    @property
    def outcome(self) -> int | None:
        """With `scores`: 1 if `side` wins the game with this round, -1 if another does, and 0 if the game goes on.

        `value` is then the best lead among the lines that force this outcome.
        """

    @property
    def side(self) -> int:
        """The side that the values are for."""

    @property
    def best_move(self) -> Move | None:
        """The first move of `line`, or `None` if the round is over."""

    @property
    def line(self) -> list[Move]:
        """Optimal play by every seat to the end of the round. It ends at exactly `value`."""

    @property
    def moves(self) -> dict[Move, int] | None:
        """With `all_moves`, each legal move and its value for `side`: the mover's best first, ties in `Move` order."""

    @property
    def outcomes(self) -> dict[Move, int] | None:
        """With `all_moves` and `scores`, each legal move and its outcome, in the order of `moves`."""

    @property
    def nodes(self) -> int:
        """How many positions the search looked at."""

    @property
    def seconds(self) -> float:
        """How long it took."""

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON, with moves as text. `moves`, if known, lists each `Move.to_dict()` with its `lead`.

        With `scores`, the solution and each of those moves also have an `outcome`.
        """

def solve(
    position: Position | str,
    *,
    all_moves: bool = False,
    side: int | None = None,
    scores: _Scores | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory_mb: int = 1024,
    progress: Callable[[int, int, int], object] | None = None,
) -> Solution:
    """The exact value of a position with every hand and the stock known, and play that reaches it.

    `side` is by default that of the seat to move; with three or four sides, the others play together against it.
    `threads` is from 1 to 256, and by default one a core; a small solve uses one whatever is asked. Only on one thread
    is the choice among equally good moves always the same. `memory_mb` is a ceiling: memory grows with the work.
    `progress(lower, upper, nodes)` is called about every 30 ms, and an exception from it ends the solve.

    `scores` has each side's points before this round, in a game that is not yet won. The side then plays first for the
    game's outcome and then for the lead, and the others play against it in the same order. `lower` and `upper` still
    bound the solution's `value`, so they narrow only once the outcome is proven.

    Raises `SolveTimeout` after `time_limit` seconds, and `TooManyMovesError` if `all_moves` would not fit in memory.

    Examples:
        >>> solution = casino.solve("hands: 4D 8C / 2S 9H; table: 3H 5S")
        >>> solution.value, solution.best_move
        (5, Move('8C takes 3H 5S'))
    """

@final
class Evaluation:
    """A `Solution` without its line."""

    @property
    def value(self) -> int: ...
    @property
    def outcome(self) -> int | None: ...
    @property
    def side(self) -> int: ...
    @property
    def best_move(self) -> Move | None: ...
    @property
    def nodes(self) -> int: ...

@final
class Solver:
    """Solves positions one at a time, and keeps what it has proven for as long as they are of one round, in any order.

    The values are those of `solve`. Among equally good moves, the choice may depend on the earlier calls.
    """

    def __new__(cls, *, threads: int | None = None, memory_mb: int = 1024) -> Self: ...
    def solve(
        self,
        position: Position | str,
        *,
        all_moves: bool = False,
        side: int | None = None,
        scores: _Scores | None = None,
        time_limit: float | None = None,
        progress: Callable[[int, int, int], object] | None = None,
    ) -> Solution:
        """As `casino.solve`. What a call has proven is kept even if it is stopped."""

    def evaluate(
        self,
        position: Position | str,
        move: Move | str | None = None,
        *,
        side: int | None = None,
        scores: _Scores | None = None,
        time_limit: float | None = None,
        progress: Callable[[int, int, int], object] | None = None,
    ) -> Evaluation:
        """The value of the position, or of playing `move` in it: by default, for the side of the seat to move there.

        After a `move`, the `best_move` is the next one.
        """

def solve_chunk(
    positions: Sequence[Position | str],
    seconds: float,
    *,
    all_moves: bool = False,
    side: int | None = None,
    scores: _Scores | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory_mb: int | None = None,
) -> list[Solution | None]:
    """What `solve` gives for each position, or `None` where it raises or the chunk has had its `seconds`."""

@final
class Batch:
    """Many positions with the same players and rules, kept as columns: `Batch(positions)`, from positions or texts.

    A set of cards is a `uint64` whose bit k is the card with index k, and the arrays are read-only. A method that takes
    `threads` uses every core by default, releases the GIL and stops on Ctrl-C; no result depends on the threads.
    An error names its row. A batch has at most 50,000,000 rows.

    Examples:
        >>> batch = casino.Batch.deal(range(3))
        >>> batch.count_moves()
        array([4, 7, 8])
        >>> batch.playout("greedy", seed=0).points().shape
        (3, 2)
    """

    def __new__(cls, positions: Iterable[Position | str]) -> Self: ...
    @classmethod
    def deal(
        cls,
        seeds: Iterable[SupportsIndex],
        *,
        players: SupportsIndex = 2,
        rules: _Rules = "standard",
        dealer: SupportsIndex | None = None,
    ) -> Batch:
        """A row for each seed, as `Position.deal` gives it."""

    @property
    def players(self) -> int:
        """The number of seats, which is the same in every row."""

    @property
    def rules(self) -> Rules:
        """The house rules, which are the same in every row."""

    @property
    def hands(self) -> NDArray[np.uint64]:
        """Each seat's hand: `(rows, players)`."""

    @property
    def piles(self) -> NDArray[np.uint64]:
        """Each seat's captured cards: `(rows, players)`."""

    @property
    def loose(self) -> NDArray[np.uint64]:
        """The table cards that are in no build."""

    @property
    def turn(self) -> NDArray[np.int64]:
        """The seat to move."""

    @property
    def is_over(self) -> NDArray[np.bool_]:
        """Whether every card has been played."""

    def points(self) -> NDArray[np.int64]:
        """Each side's points, as the piles stand: `(rows, sides)`."""

    def score(self) -> dict[str, NDArray[np.int64]]:
        """Those points by what they are for: a `(rows, sides)` array for each field of `Score`."""

    def count_moves(self, *, threads: SupportsIndex | None = None) -> NDArray[np.int64]:
        """How many legal moves each row has, on any table."""

    def legal_moves(self, *, threads: SupportsIndex | None = None) -> MoveBatch:
        """Every row's legal moves, row by row. Over 100,000,000 in all raise `TooManyMovesError`."""

    def play(
        self, moves: MoveBatch | Move | str | Iterable[Move | str], *, threads: SupportsIndex | None = None
    ) -> Batch:
        """A row for each move of a `MoveBatch`: the position of that move's row, after it.

        It also takes one move for every row, or a list with a move for each. Every move is checked, and those that were
        listed for another batch raise `IllegalMoveError`.
        """

    def choose(
        self, player: str, *, seed: SupportsIndex | None = None, threads: SupportsIndex | None = None
    ) -> MoveBatch:
        """A built-in player's move in each row that is not over, for `play`. It is the first move of `playout`.

        Examples:
            >>> casino.Batch(["hands: 8C / 2S; table: 3H 5S KD"]).choose("greedy")[0]
            Move('8C takes 3H 5S')
        """

    def playout(
        self,
        player: str,
        *,
        plays: SupportsIndex | None = None,
        seed: SupportsIndex | None = None,
        threads: SupportsIndex | None = None,
    ) -> Batch:
        """Each row as `Position.playout` gives it. Each further copy of a position gets chances of its own."""

    def solve(self, *, threads: SupportsIndex | None = None) -> BatchSolution:
        """Each row's exact value for the side to move, and a best move. A row is solved on one thread."""

    def observations(self) -> NDArray[np.int8]:
        """What the environments would show each mover: `(rows, 797)`."""

    def to_dict(self) -> dict[str, NDArray[Any]]:
        """Flat columns with an entry a row, as a data frame takes them."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Position]: ...
    @overload
    def __getitem__(self, key: _Picked, /) -> Batch: ...
    @overload
    def __getitem__(self, key: SupportsIndex, /) -> Position: ...

@final
class MoveBatch:
    """Moves kept as columns, each for one row of a `Batch`. A slice, a mask or numbers pick some of them."""

    @property
    def offsets(self) -> NDArray[np.int64]:
        """Row `i` has `moves[offsets[i]:offsets[i + 1]]`. Moves that are not in row order raise `ValueError`."""

    @property
    def row(self) -> NDArray[np.int64]:
        """The row of the batch that each move is for."""

    @property
    def kind(self) -> NDArray[np.int64]:
        """0 for a trail, 1 for a capture and 2 for a build."""

    @property
    def card(self) -> NDArray[np.int64]:
        """The index of the played card."""

    @property
    def cards(self) -> NDArray[np.uint64]:
        """The table cards that it takes or builds on."""

    @property
    def value(self) -> NDArray[np.int64]:
        """The value that it builds, or 0."""

    def to_dict(self) -> dict[str, NDArray[Any]]:
        """The columns `row`, `kind`, `card`, `cards` and `value`, with an entry a move."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Move]: ...
    @overload
    def __getitem__(self, key: _Picked, /) -> MoveBatch: ...
    @overload
    def __getitem__(self, key: SupportsIndex, /) -> Move: ...

@final
class BatchSolution:
    """What `Batch.solve` finds."""

    @property
    def values(self) -> NDArray[np.int64]:
        """By row, the final lead that the side to move can force."""

    @property
    def nodes(self) -> NDArray[np.int64]:
        """By row, how many positions were looked at."""

    @property
    def best_moves(self) -> MoveBatch:
        """A best move for each row that is not over."""

    def to_dict(self) -> dict[str, NDArray[Any]]:
        """Flat columns with an entry a row. Where a row is over, `best_kind` and `best_card` are -1."""

    def __len__(self) -> int: ...

@final
class Steps:
    """The move of a view's seat, made in the environments' steps. Another seat's view allows no action."""

    def __new__(cls, view: View | str, actions: Sequence[SupportsIndex] | None = None) -> Self: ...
    @staticmethod
    def of_mover(view: View | str) -> Steps:
        """As the constructor, but raises `IllegalMoveError` unless the seat has a move to make."""

    @property
    def forced(self) -> int | None:
        """The action, if exactly one is allowed."""

    def observation(self) -> NDArray[np.int8]: ...
    def mask(self) -> NDArray[np.int8]: ...
    def state(self, position: Position) -> NDArray[np.int8]: ...
    def take(self, action: SupportsIndex) -> Move | None:
        """Takes a step, and gives the move if that finishes it. One outside the mask raises, and does nothing."""

    def actions_of(self, move: Move | str) -> list[int]: ...

@final
class Episodes:
    """The rounds behind `gym_env` and `vector_env`. A step gives observations, rewards, terminations and infos."""

    def __new__(
        cls,
        num_envs: SupportsIndex,
        opponent: object,
        players: SupportsIndex,
        rules: _Rules,
        skip_forced: bool,
        threads: SupportsIndex | None,
    ) -> Self: ...
    @property
    def is_ready(self) -> bool:
        """False before the first reset, and after an error has left some episode part-way through a step."""

    def reset(
        self,
        seed: SupportsIndex | Iterable[SupportsIndex | None] | None,
        rows: Sequence[bool] | None = None,
        position: Position | str | None = None,
        seat: SupportsIndex | None = None,
    ) -> _Step: ...
    def step(self, actions: ArrayLike) -> _Step: ...
    def masks(self) -> NDArray[np.int8]: ...
    def positions(self) -> Batch: ...

def cores() -> int:
    """How many cores this process may use, within any quota of its container."""

def episode_start(position: Position | str, players: int, rules: Rules) -> Position:
    """The position, if an episode with those players and rules can start from it."""

def space_bounds(rules: _Rules) -> tuple[int, NDArray[np.int8], NDArray[np.int8]]:
    """The number of actions, and the upper bounds of an observation and of a state."""

@final
class BuiltInPlayer:
    """What `casino.player` returns. `draws` is how many moves a random player has drawn, for pickling."""

    def __new__(cls, name: str, seed: int | None = None, time_limit: float | None = None, draws: int = 0) -> Self: ...
    @property
    def name(self) -> str: ...
    @property
    def time_limit(self) -> float | None: ...
    def choose(self, view: View | str) -> Move:
        """A legal move for the view's seat, whose turn it is."""

def rank_moves(
    view: View | str, limit: int, include: Move | str | None, seed: int, time_limit: float | None
) -> list[tuple[Move, float, bool, str, float | None, float]]:
    """The fields of each `Advice` of `casino.advise`."""

def threats(view: View, move: Move) -> list[int]:
    """The rank of each unseen card that could capture after that move, those that could take most first."""

def hand_chances(view: View | str, seed: int) -> list[tuple[list[float], list[float]]]:
    """For each seat, the chances of `casino.beliefs` by card and by rank."""

def likely_deals(view: View, count: int, seed: int | None) -> Batch:
    """What `Beliefs.samples` gives."""

def play_rounds(
    tables: list[tuple[Position, list[BuiltInPlayer]]], keep_moves: bool
) -> list[tuple[list[int], list[float], list[Move]]]:
    """Plays each position to its end with one player a seat. Gives the `leads`, each seat's seconds, and any moves."""

def legal_moves(hand: _Cards, table: _Table = "", *, rules: _Rules = "standard") -> list[Move]:
    """The legal moves of a hand, which is seat 0's, on a table. Seats 1 to 3 may own builds there.

    Raises `TooManyMovesError` if there are more than 5,000,000.

    Examples:
        >>> sorted(casino.legal_moves(hand="8C", table="3H 5S"))
        [Move('8C trails'), Move('8C takes 3H 5S')]
    """

def iter_moves(hand: _Cards, table: _Table = "", *, rules: _Rules = "standard") -> Iterator[Move]:
    """The moves of `legal_moves`, one at a time."""

def count_moves(hand: _Cards, table: _Table = "", *, rules: _Rules = "standard") -> int:
    """How many moves `legal_moves` has, without making them."""

def choose_suits(hand: str, table: str, elsewhere: str | None = None) -> tuple[str, str, tuple[Card, ...]]:
    """The hand and the table with a suit given to each bare rank, and the cards chosen: none that is `elsewhere`."""

def fresh_seed() -> int:
    """A random seed, which is short enough to copy and loses no digit as a double."""

def perft(position: Position | str, depth: int) -> int:
    """How many sequences of exactly `depth` plays there are. `depth` is from 0 to 1000.

    The name comes from chess, where these counts are used to test and time a move generator.

    Examples:
        >>> casino.perft(casino.Position.deal(seed=7), 4)
        526
    """

def choices(
    view: View | Position | Record, card: Card | str, cards: _Cards
) -> tuple[list[Move], tuple[Card, ...] | None]:
    """Where a part-made choice of a hand card and table cards can lead.

    Returns the legal moves with exactly those cards, and the table cards that can be added so that a legal move can
    still be reached. The second is `None` if the choice can never become a legal move.
    """

def check_choice(view: View | Position | Record, kind: str, card: Card | str, cards: _Cards) -> None:
    """Unless a move of that kind plays `card` on just `cards`, raises the likeliest attempt's `IllegalMoveError`."""

def card_values(card: Card | str, rules: Rules) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """What a card can count on the table, and what it can capture as. A face card has neither."""

def build_values(rules: Rules) -> tuple[int, ...]:
    """The values that a build may have, lowest first, leaving `no-builds` aside."""

def rule_numbers(rules: Rules) -> dict[str, int | None]:
    """The number in force for each word that takes one, sorted by word; `None` for a `sweeps-until` that is unset."""

def check_scores(scores: _Scores, players: int, rules: _Rules) -> tuple[int, ...]:
    """Each side's points. Raises `ValueError` if one is negative, they are too few or many, or the game is won."""

def deal_size(players: int) -> int:
    """The cards that one deal gives to the hands."""

def end_round(position: Position, scores: _Scores) -> tuple[tuple[int, ...], int | None, tuple[int, int]]:
    """The game's scores after a finished round, the side that has then won if one has, and the next round's pot."""

def round_rules(rules: Rules, scores: Sequence[int]) -> Rules:
    """The rules of a round that is dealt at those scores, which `sweeps-until` can change."""

def leads(position: Position) -> tuple[int, ...]:
    """How much better each side stands than the best other side, as the piles stand."""
