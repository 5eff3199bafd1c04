"""A game, its saved file, its record, its review, and what each seat may see of them."""

from casino.game.game import HUMAN, Game, decode, encode, is_outsider, round_seed
from casino.game.recorded import RecordedGame
from casino.game.round import Round

AnyGame = Game | RecordedGame

__all__ = ["HUMAN", "AnyGame", "Game", "RecordedGame", "Round", "decode", "encode", "is_outsider", "round_seed"]
