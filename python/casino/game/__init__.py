"""A game, its file and its review."""

from casino.game.game import Game, Round, decode, encode, round_seed

__all__ = ["Game", "Round", "decode", "encode", "round_seed"]
