"""A game, its saved file, its review, and what each seat may see of them."""

from casino.game.game import HUMAN, Game, decode, encode, round_seed
from casino.game.round import Round

__all__ = ["HUMAN", "Game", "Round", "decode", "encode", "round_seed"]
