"""Matches between players."""

from casino.matches.results import ArenaRecord, ArenaResult
from casino.matches.running import arena

__all__ = ["ArenaRecord", "ArenaResult", "arena"]
