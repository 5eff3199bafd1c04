"""What an invitation opens, and what it keeps from the host."""

import json
import re
from urllib.parse import urlsplit

import pytest
from casino import Game
from casino.web.address import Address
from casino.web.app import create_app
from web_harness import Server

PEOPLE = ["human", "human"]
NO_COOKIE = {"Cookie": None}
# Each is a request's every possible field. The version is that of the game.
ASKING = {"move": "5C trails", "round": 1, "play": 1, "name": "Zed", "card": "5C", "rules": "standard", "text": "x"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web")) as running:
        yield running


def routes(mount):
    """Each route of the guests' mount or the host's, as its path and whether it takes a POST."""
    app = create_app(token="", names=[], address=Address("127.0.0.1", 0), opponent=None)
    return [(route.path, "POST" in route.methods) for route in app.routes[mount].routes if hasattr(route, "methods")]


def invite(server, game, name):
    """The game's id, and the path under which its first guest asks."""
    id = server.add(game, name)
    address = server.ask(f"games/{id}/invite", {})["invitations"][0]["address"]
    return id, urlsplit(address).path.removesuffix("/play")


def as_guest(server, base, path, body=None):
    return json.loads(server.fetch(f"{base}/api/{path}", body, NO_COOKIE).text)


def walk(server, mount, base, id, headers=()):
    """Every route's answer, for each seat. An endless stream gives only its first event."""
    state = server.fetch(f"{base}/api/{'game' if base else f'games/{id}'}", headers=headers).text
    answers = []
    for (path, is_post), seat in [(route, seat) for route in routes(mount) for seat in (0, 1)]:
        if path.endswith("/revoke") or path == "/api/games":
            continue
        body = {**ASKING, "seat": seat, "id": id, "version": json.loads(state)["version"]} if is_post else None
        with server.open(base + path.replace("{id}", id), body, headers) as response:
            text = (response.readline() if path.endswith("/changes") else response.read()).decode()
        if not path.startswith("/api/puzzles"):  # They are drawn at random, from no game.
            answers.append((path, response.status, re.sub(rf"{id}|/join/\w+|\"nodes\": \d+", "", text)))
    return answers


def started(hands, stock, seed):
    game = Game(start=f"hands: {hands}; table: 4D QH; stock: {stock} 3C 3D 6C 6D 7C 7D", seed=seed, seats=PEOPLE)
    game.play("2H trails")
    game.play("2D trails")
    return game


def test_no_route_tells_the_host_or_a_guest_anything_of_the_others_cards(server):
    def learn(who, name, *game):
        id, base = invite(server, started(*game), f"{who}-{name}")
        if who == "guest":
            return walk(server, 0, base, id, NO_COOKIE)
        answers = walk(server, 1, "", id)
        server.ask(f"games/{id}/revoke", {"seat": 1})
        assert server.fetch(f"{base}/play", headers=NO_COOKIE).status == 403
        return answers + walk(server, 1, "", id)

    first = ("2H 5C 9H / 2D 8S KS", "JC JD", 123456789)
    host, guest = learn("host", "one", *first), learn("guest", "one", *first)
    shown = json.loads(next(text for path, _, text in host if path == "/api/games/{id}"))
    assert shown["board"]["seats"][0]["hand"] == ["5C", "9H"]
    assert host == learn("host", "other", "2H 5C 9H / 2D JC JD", "8S KS", 987654321)
    assert guest == learn("guest", "other", "2H JC JD / 2D 8S KS", "5C 9H", 987654321)


def test_a_guest_is_refused_at_every_address_that_is_not_its_own(server):
    id, base = invite(server, Game(seed=1, seats=PEOPLE), "refused")
    own, secret = dict(routes(0)), base.rpartition("/")[2]
    for path, is_post in routes(1):
        body, address = {"secret": secret} if is_post else None, path.replace("{id}", id)
        assert server.fetch(f"{address}?secret={secret}&token={secret}", body, NO_COOKIE).status == 403, path
        assert path in own or server.fetch(base + address, body, NO_COOKIE).status == 403, path
    assert server.fetch(f"{base[:-1]}/play", headers=NO_COOKIE).status == 403
    assert "Set-Cookie" not in server.fetch(f"{base}/play", headers=NO_COOKIE).headers
    assert secret not in (server.folder / f"{id}.json").read_text()


def test_each_plays_only_its_own_seat_and_nobody_has_help(server):
    game = Game(players=4, rules="partners", seed=1, seats=["greedy", "human", "human", "human"])
    game.play(min(game.position.legal_moves()))
    id, base = invite(server, game, "partners")
    asking = {"version": server.ask(f"games/{id}")["version"], "move": str(min(game.position.legal_moves()))}
    assert "not your turn" in as_guest(server, base, "game/move", asking)["error"]
    for action in "hint", "undo":
        assert "no hints and no undo" in server.ask(f"games/{id}/{action}", asking)["error"]
    assert server.ask(f"games/{id}/move", asking)["waits_for"] == "friend"
    assert "not yours" in as_guest(server, base, "game/name", {"seat": 1, "name": "Eve"})["error"]
    as_guest(server, base, "game/name", {"seat": 2, "name": "Bo"})
    assert server.ask(f"games/{id}")["prompt"] == "Bo is to play."
    assert Game.load(server.folder / f"{id}.json").seats == game.seats


def test_a_copy_of_a_game_cannot_have_guests(server):
    game = Game(start="hands: 4D / 2S; table: 4H", scores="20 0", seats=PEOPLE)
    game.play("4D takes 4H")
    game.play("2S trails")
    copy = server.ask(f"games/{server.add(game, 'over')}/branch", {"round": 1, "play": 1})["id"]
    assert "no secret" in server.ask(f"games/{copy}/invite", {})["error"]
