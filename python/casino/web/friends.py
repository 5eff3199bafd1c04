"""The people of a game: their names, and inviting them to play from other devices."""

from __future__ import annotations

import io

import segno
from msgspec import Struct
from starlette.responses import Response

from casino.web import games, invitations
from casino.web.address import Address
from casino.web.invitations import Invitation
from casino.web.protocol import Json


class SeatRequest(games.GameRequest):
    seat: int


class InviteRequest(games.GameRequest):
    seat: int | None = None


class NameRequest(SeatRequest):
    name: str


class CodeRequest(Struct):
    text: str


def rename(request: NameRequest) -> Json:
    with games.controlling(request) as controller:
        controller.rename(request.seat, request.name)
    return {}


def invite(request: InviteRequest, *, listening: Address) -> Json:
    """Makes the other people guests, and gives an address for each, or for the one in that `seat`."""
    address, invited = listening.for_guests(), []
    with games.controlling(request) as controller:
        controller.invite()
        names = games.narrator(controller).names
        for seat in (each for each in controller.game.guests if request.seat in (None, each)):
            secret = invitations.issue(Invitation(controller.file.path.stem, seat, *listening))
            invited.append({"seat": seat, "name": names[seat], "address": f"{address.origin}/join/{secret}/play"})
    return {"invitations": invited, "is_local": address.is_loopback, "port": listening.port}


def revoke(request: SeatRequest) -> Json:
    """Ends a seat's invitation. The seat stays a guest's, so its cards stay hidden."""
    with games.controlling(request) as controller:
        invitations.revoke(controller.file.path.stem, request.seat)
    return {}


def qr_code(request: CodeRequest) -> Response:
    picture = io.BytesIO()
    segno.make_qr(request.text).save(picture, kind="svg", scale=4, light="white")
    return Response(picture.getvalue(), media_type="image/svg+xml")
