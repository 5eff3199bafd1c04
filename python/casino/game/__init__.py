"""A game, its file and its review."""

from casino.game.game import HUMAN, Game, decode, encode, round_seed
from casino.game.round import Played, Round

__all__ = ["HUMAN", "Game", "Played", "Round", "decode", "encode", "round_seed"]
