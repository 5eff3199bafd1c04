"""Invitations. Each opens one seat of one game, and is a file in the data folder that is named by its secret."""

from __future__ import annotations

import re
import secrets
from contextlib import suppress
from pathlib import Path

import msgspec

from casino.app.saves import data_folder
from casino.files.atomic import write_atomically

NOT_VALID = "This invitation is not valid any more. Ask the host for a new one."


class Invitation(msgspec.Struct):
    game: str
    seat: int
    host: str
    port: int
    """With `host`, where the server was listening. The guest's address works only while it listens there."""


def find(secret: str) -> Invitation | None:
    """The invitation with that secret, unless there is none or it was revoked."""
    with suppress(OSError, ValueError, msgspec.DecodeError):
        if re.fullmatch("[0-9a-f]{32}", secret):
            return msgspec.json.decode((_folder() / secret).read_bytes(), type=Invitation)
    return None


def issue(invitation: Invitation) -> str:
    """Keeps an invitation, and gives its secret. A seat that has one already keeps its secret."""
    secret = next(iter(_secrets_of(invitation.game, invitation.seat)), None) or secrets.token_hex(16)
    _folder().mkdir(mode=0o700, exist_ok=True)
    write_atomically(_folder() / secret, msgspec.json.encode(invitation).decode())
    return secret


def revoke(game: str, seat: int) -> None:
    for secret in _secrets_of(game, seat):
        (_folder() / secret).unlink(missing_ok=True)


def latest() -> Invitation | None:
    """The invitation that was issued last."""
    found = _all()
    return found[max(found, key=lambda secret: (_folder() / secret).stat().st_mtime_ns)] if found else None


def _secrets_of(game: str, seat: int) -> list[str]:
    return [secret for secret, each in _all().items() if (each.game, each.seat) == (game, seat)]


def _all() -> dict[str, Invitation]:
    return {path.name: invitation for path in _folder().glob("*") if (invitation := find(path.name))}


def _folder() -> Path:
    return data_folder() / "invitations"
