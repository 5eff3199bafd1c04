"""What `casino web` promises about who can use it, what it gives away, and how much it will do."""

import json
import queue
import re
import signal
import socket
import sys
import webbrowser
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import casino
import pytest
from casino.web import limits
from casino.web import server as serving
from casino.web.app import PLACES, STATIC
from web_harness import Server

NO_COOKIE = {"Cookie": None}
PEOPLE = ["human", "greedy"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web") / "data") as running:
        yield running


def finished_game(seed):
    game = casino.Game(seed=seed, seats=PEOPLE, rules="target=1")
    while not game.is_over:
        game.play(casino.player("greedy").choose(game.view()))
    return game


def test_it_prints_its_whole_address_first(server):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[\w-]{32}", server.url)


@pytest.mark.parametrize(
    ("options", "host", "warns"),
    [([], "127.0.0.1", False), (["--host", "localhost"], "127.0.0.1", False), (["--host", "0.0.0.0"], "0.0.0.0", True)],
)
def test_it_listens_on_loopback_or_else_warns(cli, monkeypatch, options, host, warns):
    with socket.socket() as listener:  # It is bound, but never listens.
        monkeypatch.setattr(socket, "create_server", lambda address, family: listener.bind(address) or listener)
        monkeypatch.setattr(serving.Server, "run", lambda self: None)
        outcome = cli("web", *options, "--port", 0, "--no-open", "--json")
        assert (outcome.status, listener.getsockname()[0]) == (0, host)
    assert outcome.objects[0]["url"].startswith("http://127.0.0.1:")
    assert ("warning: other machines can reach" in outcome.err) == warns


@pytest.mark.parametrize(
    ("path", "body"),
    [("/", None), ("/static/js/main.js", None), ("/api/games", None), ("/api/rules", {"rules": "royal"}), ("/x", None)],
)
def test_every_request_needs_the_token_or_its_cookie(server, path, body):
    wrong = server.token[:-1]
    assert server.fetch(path, body, NO_COOKIE).status == 403
    assert server.fetch(f"{path}?token={wrong}", body, NO_COOKIE).status == 403
    assert server.fetch(f"{path}?token=%C3%A9%FF", body, NO_COOKIE).status == 403
    assert server.fetch(path, body, {"Cookie": f"casino-{server.port}={wrong}"}).status == 403
    assert server.fetch(f"{path}?token={server.token}", body, NO_COOKIE).status in (200, 404)
    assert server.fetch(path, body).status in (200, 404)


def test_the_first_visit_sets_the_cookie(server):
    cookie, *attributes = server.fetch(f"/?token={server.token}", headers=NO_COOKIE).headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "SameSite=Strict"} <= set(attributes)
    assert server.fetch("/api/options", headers={"Cookie": cookie}).status == 200


@pytest.mark.parametrize(
    ("name", "value", "status"),
    [
        ("Host", "localhost:PORT", 200),
        ("Host", "casino.example:PORT", 403),
        ("Host", "127.0.0.1.casino.example", 403),
        ("Host", "127.0.0.1:PORT.casino.example", 403),
        ("Host", "", 403),
        ("Origin", "http://127.0.0.1:PORT", 200),
        ("Origin", "http://127.0.0.1:1", 403),
        ("Origin", "http://casino.example:PORT", 403),
        ("Origin", "null", 403),
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_token(server, name, value, status):
    answer = server.fetch(f"/?token={server.token}", headers={name: value.replace("PORT", str(server.port))})
    assert (answer.status, "Set-Cookie" in answer.headers) == (status, status == 200)


def test_the_whole_page_is_served_under_a_policy_that_allows_only_its_own_files(server):
    files = [f"/static/{path.relative_to(STATIC).as_posix()}" for path in STATIC.rglob("*.*")]
    assert "/static/js/main.js" in files
    for path in [*PLACES, *files]:
        answer = server.fetch(path)
        policy = dict(part.split(" ", 1) for part in answer.headers["Content-Security-Policy"].split("; "))
        assert answer.status == 200
        assert (policy["default-src"], policy["script-src"]) == ("'none'", "'self'")
        assert set(policy.values()) == {"'none'", "'self'"}


def test_a_files_type_does_not_depend_on_the_system(tmp_path):
    types = {"/": "text/html", "/static/css/page.css": "text/css", "/static/js/main.js": "text/javascript"}
    types |= {"/static/icon.svg": "image/svg+xml", "/static/font/inter.woff2": "font/woff2"}
    spoil = "import mimetypes; mimetypes.init(); mimetypes.types_map.update(dict.fromkeys(mimetypes.types_map, 'a/b'))"
    with Server(tmp_path, setup=spoil) as server:
        assert {path: server.fetch(path).headers.get_content_type() for path in types} == types


def test_the_token_reaches_the_browser_in_a_private_file(cli, monkeypatch):
    opened, seen = queue.Queue(), {}

    def run(self):
        seen["given"] = given = opened.get(timeout=60)
        seen["file"] = file = Path(url2pathname(urlsplit(given).path))
        seen["text"], seen["mode"] = file.read_text(), file.parent.stat().st_mode

    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr(serving.Server, "run", run)
    url = cli("web", "--port", 0).out.strip()
    assert (url.partition("token=")[2] in seen["given"], url in seen["text"]) == (False, True)
    assert sys.platform == "win32" or seen["mode"] & 0o077 == 0
    assert not seen["file"].exists()


def all_that_a_page_can_learn(server, name, game):
    """Every answer about a game in which seat 0 plays 5C, and is then to wait for the rival."""
    path = f"games/{server.add(game, name)}"
    answers = [server.ask(path)]
    version = {"version": answers[0]["version"]}
    answers += [server.ask(f"{path}/{action}", version) for action in ("hint", "reveal", "advance", "undo")]
    answers += [
        server.ask(f"{path}/move", {**version, "move": move}) for move in ("KS trails", "5C takes 4D", "5C trails")
    ]
    version = {"version": answers[-1]["version"]}
    answers += [server.ask(f"{path}/{action}", version) for action in ("hint", "reveal")]
    answers += [server.ask(f"{path}/move", {**version, "move": "KS trails"})]
    answers += [*server.lines(f"{path}/review", {}), *server.lines(f"{path}/review", {"seat": 1})]
    answers += [server.ask(f"{path}/retry", {"round": 1, "play": 1, "move": "9H trails"})]
    listed = next(each for each in server.ask("games")["games"] if each["id"] == f"game-{name}")
    return [*answers, {**listed, "id": None, "saved": None}]


def test_no_answer_depends_on_a_hidden_card_or_the_seed(server):
    def learn(name, rival, stock, seed):
        start = f"hands: 5C 9H / {rival}; table: 4D QH; stock: {stock} 3C 3D 6C 6D 7C 7D"
        return all_that_a_page_can_learn(server, name, casino.Game(start=start, seed=seed, seats=PEOPLE))

    first = learn("one", "KS 8S", "JC JD", seed=123456789)
    assert first[0]["board"]["seats"][0]["hand"] == ["5C", "9H"]
    assert first == learn("other", "JC JD", "KS 8S", seed=987654321)


def test_a_review_leaves_out_a_rivals_hand_until_it_has_been_played(server):
    game = casino.Game(seed=3, seats=PEOPLE)
    for _ in range(12):
        game.play(min(game.position.legal_moves()))
    path = f"games/{server.add(game, 'unfinished')}"
    _, *moves = server.lines(f"{path}/review", {"seat": 1})
    assert sorted(each["play"] for each in moves) == [2, 4, 6, 8]
    hidden = {str(card) for card in (*game.position.hands[1], *game.position.stock)}
    assert not hidden & set(re.findall(r"\w+", json.dumps([(each["board"], each["analysis"]) for each in moves])))
    assert "hidden" in server.ask(f"{path}/retry", {"round": 1, "play": 12, "move": "A trails"})["error"]


def test_people_who_share_the_screen_see_a_hand_only_when_they_ask(server):
    game = casino.Game(seed=3, seats=["human", "human"])
    path = f"games/{server.add(game, 'shared')}"
    state = server.ask(path)
    assert ([seat["hand"] for seat in state["board"]["seats"]], state["board"]["view"]) == ([None, None], None)
    shown = server.ask(f"{path}/reveal", {"version": state["version"]})["board"]["seats"]
    assert [seat["hand"] for seat in shown] == [[str(card) for card in game.position.hands[0]], None]


def test_the_seed_is_told_when_the_game_is_over(server):
    assert "24680" in server.ask(f"games/{server.add(finished_game(24680), 'over')}")["seed"]


def test_only_games_in_the_data_folder_can_be_opened(server):
    outside = server.folder.parent / "game-outside.json"
    casino.Game(seats=PEOPLE).save(outside)
    (server.folder / "game-link.json").symlink_to(outside)
    for name in ("game-link", "../game-outside", "..%2Fgame-outside", str(outside.with_suffix("")), "game-%00"):
        assert server.fetch(f"/api/games/{name}").status == 404
        assert server.fetch(f"/api/games/{name}/review", {"id": "game-outside"}).status == 404
    assert server.fetch("/static/../app.py").status == 404
    assert server.fetch("/static/%2e%2e/app.py").status == 404

    position = server.folder / "position.txt"
    position.write_text("hands: 4D / 2S")
    assert "error" in server.ask("analysis", {"position": str(position)})
    assert server.ask(f"games/{server.ask('uploads', outside.read_bytes())['id']}")["waits_for"] == "person"


def test_the_page_has_no_way_to_read_text_as_markup():
    for script in STATIC.rglob("*.js"):
        assert not re.search(
            r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|DOMParser", script.read_text("utf-8")
        )


def test_a_large_body_is_refused_before_it_is_read(server):
    announced = server.fetch("/api/uploads", b"", {"Content-Length": str(10**12)})
    unannounced = server.fetch("/api/uploads", iter([b" " * limits.BODY_BYTES, b" "]))
    for answer in announced, unannounced:
        assert (answer.status, answer.text) == (413, "That is too large: the limit is 1,000,000 bytes.")
    assert "empty" in server.ask("uploads", b" " * limits.BODY_BYTES)["error"]


@pytest.mark.parametrize("path", ["analysis", "solve"])
@pytest.mark.parametrize("body", [b"{", b"[]", b"\xff", b"[" * 100_000, b'{"position": 3}', b'{"line": [[]]}'], ids=len)
def test_a_malformed_request_is_told_so(server, path, body):
    answer = server.fetch(f"/api/{path}", body)
    assert (answer.status, answer.text[:11]) == (400, "The request")


def test_solves_at_once_are_limited_never_block_a_game_and_stop_when_abandoned(server, too_hard):
    path = f"games/{server.add(casino.Game(seed=5, seats=PEOPLE), 'beside-solves')}"
    with ExitStack() as solves:
        for _ in range(limits.SOLVES_AT_ONCE):
            response = solves.enter_context(server.open("/api/solve", {"position": too_hard}))
            assert "moves" in json.loads(response.readline())
            assert "bounds" in json.loads(response.readline())
        refused = server.fetch("/api/solve", {})
        assert (refused.status, "2 solves are running" in refused.text) == (429, True)
        state = server.ask(f"{path}/move", {"version": server.ask(path)["version"], "move": "8S takes AC 7H"})
        assert server.ask(f"{path}/advance", {"version": state["version"]})["waits_for"] == "person"
    # Each try waits half a second, so these end long before the solves would have by themselves.
    assert any(server.fetch("/api/solve", {}).status == 200 for _ in range(20))


def test_a_solve_and_a_review_end_at_their_time_limits(tmp_path, too_hard):
    setup = "from casino.web import limits; limits.SOLVE_SECONDS = 0.1; limits.REVIEW_SECONDS = 0"
    with Server(tmp_path, setup=setup) as server:
        assert "limit of 0.1 s" in server.lines("solve", {"position": too_hard})[-1]["error"]
        game = server.add(finished_game(1), "over")
        assert "limit of 0 s" in server.lines(f"games/{game}/review", {})[-1]["error"]


def test_the_manual_states_each_limit():
    manual = (Path(__file__).parent.parent / "docs" / "web.md").read_text("utf-8").partition("## Limits")[2]
    for name, value in vars(limits).items():
        assert not name.isupper() or re.search(rf"\| {value:,}\b", manual), name


def test_a_port_in_use_gets_one_line(cli, server):
    message = f"error: port {server.port} is in use: choose another with --port, or any free one with --port 0\n"
    assert cli("web", "--port", server.port, "--no-open") == (2, "", message)


def test_a_missing_extra_gets_one_line(cli, monkeypatch):
    monkeypatch.delitem(sys.modules, "casino.web.server")
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    status, out, err = cli("web")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "pip install '.[web]'" in err


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_ends_it_without_waiting_for_a_solve(tmp_path, too_hard):
    with Server(tmp_path) as server, server.open("/api/solve", {"position": too_hard}) as response:
        response.readline()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(limits.SOLVE_SECONDS / 3) == 130
        assert server.kill() == ""
