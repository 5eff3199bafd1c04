"""The addresses that the server answers."""

from __future__ import annotations

import mimetypes
from collections.abc import Collection
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from casino.web import analysis, boards, evaluation, games, play, puzzles, review, rules
from casino.web.guard import Guard
from casino.web.jobs import Jobs
from casino.web.protocol import quick

STATIC = Path(__file__).with_name("static")
PLACES = ("/", "/play", "/analyse", "/review", "/puzzles")
# Windows' registry may say otherwise, and the browser would then refuse the file.
_CONTENT_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def create_app(*, token: str, names: Collection[str]) -> Starlette:
    """The whole app, behind a `Guard` that has that token and those host names."""
    for suffix, content_type in _CONTENT_TYPES.items():
        mimetypes.add_type(content_type, suffix)
    slow = Jobs().slow
    reading = {
        "/options": quick(rules.options),
        "/games": quick(games.listing),
        "/games/{id}": quick(play.state),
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
        "/games/{id}/review": slow(review.moves),
        "/games/{id}/retry": quick(review.retry),
        "/positions": quick(analysis.read_file),
        "/analysis": quick(analysis.show),
        "/solve": slow(evaluation.solve),
        "/advise": slow(evaluation.advise),
        "/puzzles": slow(puzzles.pose),
        "/puzzles/answer": slow(puzzles.answer),
    }
    routes = [
        *(Route(place, _page) for place in PLACES),
        *(Route(f"/api{path}", endpoint) for path, endpoint in reading.items()),
        *(Route(f"/api{path}", endpoint, methods=["POST"]) for path, endpoint in asking.items()),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard, token=token, names=names)])


async def _page(request: Request) -> FileResponse:
    return FileResponse(STATIC / "index.html")
