"""Matches between players."""

from casino.matches.running import ArenaResult, arena

__all__ = ["ArenaResult", "arena"]
