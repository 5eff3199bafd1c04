"""The addresses that the server answers."""

from __future__ import annotations

import mimetypes
from collections.abc import Collection
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Mount, Route, Router
from starlette.staticfiles import StaticFiles

from casino.web import analysis, boards, evaluation, follow, friends, games, lessons, play, puzzles, review, rules
from casino.web.address import Address
from casino.web.guard import Guard, GuestOnly, HostOnly, forbidden
from casino.web.jobs import Jobs
from casino.web.protocol import Endpoint, quick

STATIC = Path(__file__).with_name("static")
PLACES = ("/", "/play", "/analyse", "/review", "/puzzles", "/follow")
# Windows' registry may say otherwise, and the browser would then refuse the file.
_CONTENT_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def create_app(*, token: str, names: Collection[str], address: Address, opponent: str | None) -> Starlette:
    """The whole app, for a server that listens at `address`, answers to those host `names`, and offers an `opponent`.

    Everything needs the `token`, except what `_guest_routes` lists.
    """
    for suffix, content_type in _CONTENT_TYPES.items():
        mimetypes.add_type(content_type, suffix)
    guests = Router(
        _guest_routes(), redirect_slashes=False, default=forbidden("An invitation opens only its own seat.")
    )
    routes = [
        Mount("/join/{secret}", guests, middleware=[Middleware(GuestOnly)]),
        Mount("", routes=_host_routes(address, opponent), middleware=[Middleware(HostOnly, token=token)]),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard, names=names)])


def _guest_routes() -> list[BaseRoute]:
    reading = {"/game": quick(play.state), "/game/changes": quick(games.watch), "/game/record": quick(games.record)}
    asking = {
        "/rules": quick(rules.book),
        "/choice": quick(boards.choice),
        "/game/move": quick(play.move),
        "/game/advance": quick(play.advance),
        "/game/name": quick(friends.rename),
    }
    return _routes(["/play"], reading, asking)


def _host_routes(address: Address, opponent: str | None) -> list[BaseRoute]:
    slow = Jobs().slow
    reading = {
        "/options": quick(rules.options, opponent=opponent),
        "/lessons": quick(lessons.course),
        "/games": quick(games.listing),
        "/games/{id}": quick(play.state),
        "/games/{id}/changes": quick(games.watch),
        "/games/{id}/record": quick(games.record),
        "/records/{id}": quick(follow.state),
        "/qr-code": quick(friends.qr_code),
    }
    asking = {
        "/rules": quick(rules.book),
        "/choice": quick(boards.choice),
        "/games": quick(games.create),
        "/uploads": quick(games.upload),
        "/games/{id}/branch": quick(games.branch),
        "/games/{id}/move": quick(play.move),
        "/games/{id}/advance": quick(play.advance),
        "/games/{id}/undo": quick(play.undo),
        "/games/{id}/hint": quick(play.hint),
        "/games/{id}/reveal": quick(play.reveal),
        "/games/{id}/name": quick(friends.rename),
        "/games/{id}/invite": quick(friends.invite, listening=address),
        "/games/{id}/revoke": quick(friends.revoke),
        "/games/{id}/review": slow(review.moves),
        "/games/{id}/retry": quick(review.retry),
        "/records": quick(follow.create),
        "/records/{id}/enter": quick(follow.enter),
        "/records/{id}/undo": quick(follow.undo),
        "/records/{id}/hint": quick(follow.hint),
        "/positions": quick(analysis.read_file),
        "/analysis": quick(analysis.show),
        "/solve": slow(evaluation.solve),
        "/advise": slow(evaluation.advise),
        "/puzzles": slow(puzzles.pose),
        "/puzzles/answer": slow(puzzles.answer),
    }
    return _routes(PLACES, reading, asking)


def _routes(places: Collection[str], reading: dict[str, Endpoint], asking: dict[str, Endpoint]) -> list[BaseRoute]:
    return [
        *(Route(place, _page) for place in places),
        *(Route(f"/api{path}", endpoint) for path, endpoint in reading.items()),
        *(Route(f"/api{path}", endpoint, methods=["POST"]) for path, endpoint in asking.items()),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]


async def _page(request: Request) -> FileResponse:
    return FileResponse(STATIC / "index.html")
