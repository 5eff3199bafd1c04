"""Small helpers for messages. It imports nothing, so that a command which needs no game starts quickly."""


def count_of(number: int, noun: str) -> str:
    """Such as "1 move" and "1,200 moves"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
