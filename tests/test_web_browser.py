"""The page, in a real browser. Every test also fails on an error in the console, or on a request to anywhere else."""

import re
from urllib.parse import parse_qs, urlencode, urlsplit

import casino
import pytest
from casino import Card, Game, Position, Record
from casino.web import lessons
from web_harness import RANKS, Server, card_button, launch_browser

Axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe
expect = pytest.importorskip("playwright.sync_api").expect

PEOPLE = ["human", "greedy"]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {**PHONE, "viewport": {"width": 750, "height": 342}}
ENDGAME = "hands: 4D 8C / 2S 9H; table: 8D [3H 5S =8 @0]; turn: 0"
MY_TURN = '.near .card[aria-disabled="false"]'

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with launch_browser() as launched:
        yield launched


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory, browser):
    with Server(tmp_path_factory.mktemp("web")) as running:
        yield running


@pytest.fixture
def server(shared_server):
    for path in shared_server.folder.glob("*-*.*"):
        path.unlink()
    return shared_server


@pytest.fixture
def problems():
    found = []
    yield found
    assert found == []


@pytest.fixture
def visit(browser, server, problems):
    """Opens an address in a browser of its own. Unless a `pace` is given, moves take no time."""
    contexts = []

    def open_page(path="/", *, on=server, pace=0, device=(), address=None, **query):
        settings = {"origins": [{"origin": on.origin, "localStorage": [{"name": "casino.pace", "value": str(pace)}]}]}
        contexts.append(context := browser.new_context(storage_state=settings, **dict(device)))
        context.on("console", lambda message: message.type == "error" and problems.append(message.text))
        context.on("weberror", lambda error: problems.append(error.error.stack))
        context.on("request", lambda request: request.url.startswith(on.origin) or problems.append(request.url))
        page = context.new_page()
        page.goto(address or f"{on.origin}{path}?{urlencode({**query, 'token': on.token})}")
        return page

    yield open_page
    for context in contexts:
        context.close()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def in_address(page, name):
    return parse_qs(urlsplit(page.evaluate("location.href")).query)[name][0]


def saved(page, server):
    return Game.load(server.folder / f"{in_address(page, 'game')}.json")


def pressed_for(position, move):
    """The cards that make a move: its own, the loose ones, and one of each build."""
    of_builds = [build.cards[0] for build in position.builds if build.cards[0] in move.cards]
    return [move.card, *(card for card in move.cards if card in position.loose), *of_builds]


def click_move(page, position, move):
    move = position.parse_move(move)
    for card in pressed_for(position, move):
        card_button(page, card).click()
    button(page, {"capture": "Capture", "trail": "Trail", "build": f"Build {move.value}"}[move.kind]).click()


def await_turn(page):
    page.locator(f"{MY_TURN}, dialog").first.wait_for()


def check_accessibility(page):
    violations = Axe().run(page).response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert [(each["id"], [node["html"] for node in each["nodes"]]) for each in serious] == []


def cards_shown(page, selector=".felt .card"):
    return sorted(page.locator(selector).evaluate_all("cards => cards.map(card => card.dataset.card)"))


def cards_seen(game):
    position = game.position
    built = [card for build in position.builds for card in build.cards]
    return sorted(map(str, [*position.hands[0], *position.loose, *built]))


def test_a_whole_game_by_clicks(visit, server):
    page = visit()
    page.get_by_label("Plays second").select_option("beginner")
    page.get_by_text("House rules").click()
    page.get_by_role("spinbutton", name="target").fill("12")  # More than a round holds.
    page.get_by_role("checkbox", name="partners").check()
    expect(page.get_by_role("status")).to_contain_text("four")
    page.get_by_role("checkbox", name="partners").uncheck()
    check_accessibility(page)
    button(page, "Start game").click()

    heard = ""
    while True:
        await_turn(page)
        game = saved(page, server)
        if game.is_over:
            break
        if page.get_by_role("dialog").is_visible():
            expect(page.get_by_role("dialog")).to_contain_text("Most cards")
            button(page, "Next round").click()
            continue
        heard += page.get_by_role("list", name="This round").inner_text()
        click_move(page, game.position, casino.player("counter").choose(game.view()))

    assert (game.seats, game.rules.target) == (("human", "beginner"), 12)
    assert 'The dealer says "last"' in heard
    expect(page.get_by_role("dialog")).to_contain_text(f"the game, {max(game.scores)} to {min(game.scores)}")
    expect(page.get_by_role("dialog")).to_contain_text(str(game.seed))
    check_accessibility(page)


def test_a_round_by_keyboard_alone(visit, server):
    page = visit("/play", game=server.add(Game(seed=2, seats=PEOPLE), "keys"))
    await_turn(page)
    kinds = set()
    while len((game := saved(page, server)).rounds) == 1:
        position, move = game.position, casino.player("counter").choose(game.view())
        page.keyboard.press(str(1 + position.hands[0].index(move.card)))
        for card in pressed_for(position, move)[1:]:
            assert any(
                page.keyboard.press(key) or page.evaluate("document.activeElement.dataset.card") == str(card)
                for key in ["ArrowUp", *["ArrowLeft"] * 3, *["ArrowRight"] * 8, *["Shift+Tab"] * 20]
            )
            page.keyboard.press("Enter")
        page.keyboard.press(move.kind[0])
        page.locator(f'.near [data-card="{move.card}"]').wait_for(state="detached")
        await_turn(page)
        kinds.add(move.kind)
    assert kinds == {"capture", "build", "trail"}
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Round 2")).to_be_visible()


def test_lights_refusals_a_hint_the_tutor_and_undo(visit, server):
    start = Position("hands: 3C 10S KD / 4H 10H QS; table: 7C 10D 9H [2D 2H =4 @1]")
    rest = [card for card in start.view(0).unseen if card not in start.hands[1]]
    start = start.replace(piles=[rest[::2], rest[1::2]], last=0)  # With no card unknown, the advice is exact.
    page = visit("/play", game=server.add(Game(start=start, seats=PEOPLE), "help"), device={"color_scheme": "dark"})
    caption = page.locator(".caption")
    expect(page.get_by_role("group", name="A single build of 4, owned by Greedy")).to_contain_text("4Greedy")

    card_button(page, Card("3C")).click()
    expect(page.locator(".lit")).to_have_count(2)
    assert cards_shown(page, ".lit") == ["10D", "7C"]
    card_button(page, Card("7C")).click()
    expect(button(page, "Build 10")).to_be_enabled()
    button(page, "Capture").click(force=True)
    expect(caption).to_contain_text(re.compile("7♣.*3"))
    check_accessibility(page)

    button(page, "Hint").click()
    expect(caption).to_contain_text("Hint:")
    expect(card_button(page, Card("10S"))).to_have_attribute("aria-pressed", "true")
    expect(card_button(page, Card("10D"))).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")

    page.get_by_label("Tutor").check()
    click_move(page, start, "10S trails")
    button(page, "Think again").click()
    await_turn(page)
    assert saved(page, server).position == start
    click_move(page, start, "10S trails")
    button(page, "Go ahead").click()
    expect(page.get_by_role("listitem")).to_have_count(2)
    button(page, "Undo").click()
    expect(caption).to_contain_text("taken back")
    assert saved(page, server).position == start


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_each_move_is_shown_happening_unless_motion_is_reduced(visit, server, motion, moves):
    start = Position("hands: 5C KD / 9C QS; table: 5H 9H")
    page = visit(
        "/play", game=server.add(Game(start=start, seats=PEOPLE), "shown"), pace=0.2, device={"reduced_motion": motion}
    )
    await_turn(page)
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...given) { window.moved = true; return animate.apply(this, given) };
        const note = () => window.shown ||= Boolean(document.querySelector('.rivals .marked[data-card="9C"]'));
        new MutationObserver(note).observe(document.body, { subtree: true, attributes: true });
    }""")
    click_move(page, start, "5C takes 5H")
    await_turn(page)
    assert page.evaluate("[window.shown, Boolean(window.moved)]") == [True, moves]
    assert cards_shown(page) == ["KD"]


def test_a_reload_and_a_killed_server_lose_nothing(visit, tmp_path, problems):
    with Server(tmp_path) as first:
        first.add(Game(seed=5, seats=PEOPLE), "kept")
        page = visit(on=first)
        await_turn(page)
        click_move(page, saved(page, first).position, "8S takes AC 7H")
        await_turn(page)
        game = saved(page, first)
        page.reload()
        await_turn(page)
        assert (len(game.rounds[0].moves), cards_shown(page)) == (2, cards_seen(game))
        assert problems == []
    expect(page.get_by_role("alert")).to_contain_text("not answering")

    with Server(tmp_path, port=first.port) as second:
        again = page.context.new_page()
        again.goto(second.url)
        await_turn(again)
        assert cards_shown(again) == cards_seen(game)
        expect(page.get_by_role("alert")).to_be_hidden()  # The old tab goes on too, with the new cookie.
        click_move(page, game.position, min(game.position.legal_moves()))
        await_turn(page)
        assert len(saved(page, second).rounds[0].moves) == 4
        page.context.close()
    problems[:] = [text for text in problems if not text.startswith("Failed to load resource")]


def test_people_who_share_the_screen_take_turns_to_look(visit, server):
    game = Game(seed=5, seats=["human", "human"])
    page = visit("/play", game=server.add(game, "shared"))
    for seat in (0, 1):
        expect(button(page, "Show my cards")).to_be_visible()
        assert cards_shown(page, ".hand .card") == []
        button(page, "Show my cards").click()
        await_turn(page)
        assert cards_shown(page, ".hand .card") == sorted(map(str, game.position.hands[seat]))
        move = min(game.position.legal_moves())
        click_move(page, game.position, move)
        game.play(move)


def test_a_damaged_game_is_reported_and_left_alone(visit, server):
    (path := server.folder / "game-damaged.json").write_text("{")
    page = visit()
    expect(page.get_by_role("alert")).to_contain_text("truncated")
    button(page, "Start game").click()
    await_turn(page)
    assert path.read_text() == "{"


def test_two_tabs_on_one_game(visit, server):
    game = Game(seed=5, seats=PEOPLE)
    name = server.add(game, "tabs")
    first, second = visit("/play", game=name), visit("/play", game=name)
    await_turn(second)
    second.route("**/api/games/*", lambda route: None)  # It hears of nothing until it makes a move of its own.
    click_move(first, game.position, "8S takes AC 7H")
    await_turn(first)

    click_move(second, game.position, "6C trails")
    expect(second.get_by_role("alert")).to_contain_text("another window")
    await_turn(second)
    game = saved(second, server)
    assert (str(game.rounds[0].moves[0]), cards_shown(second)) == ("8S takes AC 7H", cards_seen(game))

    click_move(second, game.position, min(game.position.legal_moves()))
    expect(first.get_by_role("listitem")).to_have_count(4)
    await_turn(first)
    assert cards_shown(first) == cards_seen(saved(first, server))
    assert len(list(server.folder.glob("*.json"))) == 1


@pytest.mark.parametrize("rivals", ["KC KD", "KC KD / KH KS / QC QD"])
def test_thirty_loose_cards_on_a_phone(visit, server, rivals):
    loose = [card for card in map(Card.from_index, range(40)) if card.rank < 9][:30]
    start = Position(hands=f"9C 10C / {rivals}", table=loose)
    page = visit("/play", game=server.add(Game(start=start), "crowded"), device=PHONE)
    await_turn(page)
    boxes = page.locator(".felt button").evaluate_all("buttons => buttons.map(each => each.getBoundingClientRect())")
    assert len(boxes) == 32 + 5
    for index, box in enumerate(boxes):
        assert 0 <= box["left"] <= box["right"] - 32 <= 360 - 32
        assert 0 <= box["top"] <= box["bottom"] - 32 <= 640 - 32
        for other in boxes[:index]:
            is_beside = box["left"] >= other["right"] or other["left"] >= box["right"]
            assert is_beside or box["top"] >= other["bottom"] or other["top"] >= box["bottom"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    check_accessibility(page)

    for card in ("10C", "8D", "2H"):
        card_button(page, Card(card)).tap()
    button(page, "Capture").tap()
    await_turn(page)
    assert str(saved(page, server).rounds[0].moves[0]) == "10C takes 2H 8D"


def values_shown(page):
    expect(page.locator(".evaluation")).to_have_attribute("aria-busy", "false")
    return [int(text.replace("\N{MINUS SIGN}", "-")) for text in page.locator(".moves .value").all_inner_texts()]


def test_a_position_built_in_the_editor_is_solved(visit):
    page = visit()
    page.get_by_role("link", name="Analyse").click()
    button(page, "Place cards").click()
    button(page, "Clear").click()
    for place, cards in [("Seat 0", "4D 8C"), ("Seat 1", "2S 9H"), ("Table", "8D"), ("Add a build", "3H 5S")]:
        page.get_by_role("button", name=place).first.click()
        for card in cards.split():
            card_button(page, Card(card)).click()
    page.get_by_label("Owner").select_option("1")
    expect(page.get_by_role("status")).to_contain_text("8")
    expect(button(page, "Solve")).to_be_disabled()
    page.get_by_label("Owner").select_option("0")
    expect(button(page, "Solve")).to_be_enabled()
    check_accessibility(page)
    button(page, "Solve").click()

    expect(page.get_by_role("textbox", name="Position")).to_have_value(ENDGAME)
    assert values_shown(page) == list(casino.solve(ENDGAME, all_moves=True).moves.values())
    assert in_address(page, "position") == ENDGAME
    check_accessibility(page)


def test_stepping_through_a_line_and_taking_a_seats_view(visit):
    page = visit("/analyse", position=ENDGAME, device={"color_scheme": "dark"})
    text = page.get_by_role("textbox", name="Position")
    after = Position(ENDGAME).play("8C takes 3H 5S")
    click_move(page, Position(ENDGAME), "8C takes 3H 5S")
    expect(text).to_have_value(str(after))
    page.reload()
    expect(text).to_have_value(str(after))
    assert values_shown(page) == list(casino.solve(after, all_moves=True).moves.values())

    page.locator(".evaluation .line button").last.click()
    expect(page.locator(".caption")).to_contain_text("The round is over")
    button(page, "Start").click()
    expect(text).to_have_value(ENDGAME)
    page.keyboard.press("ArrowRight")
    expect(text).to_have_value(str(after))
    button(page, "Back").click()
    expect(text).to_have_value(ENDGAME)

    page.get_by_label("Show").select_option("0")
    expect(page.locator(".evaluation")).to_contain_text("By what this seat can see")
    assert cards_shown(page) == ["3H", "4D", "5S", "8C", "8D"]
    check_accessibility(page)


def test_a_long_solve_shows_its_bounds_and_stops_when_the_position_changes(visit, too_hard, tmp_path):
    page = visit("/analyse")
    text, path = page.get_by_role("textbox", name="Position"), tmp_path / "endgame.txt"
    path.write_text(f"# From a book\r\n{ENDGAME.lower()}\r\n", "utf-16")
    for _ in range(3):  # More than may run at once.
        text.fill(too_hard)
        text.press("Enter")
        expect(page.get_by_label("Value")).to_contain_text(" to ")
        page.locator("[type=file]").set_input_files(path)
        expect(text).to_have_value(ENDGAME)
        assert len(values_shown(page)) == 2


def test_a_review_and_a_second_try(visit, server, tmp_path):
    start = Position.deal(seed=4).playout("greedy", plays=32, seed=0)
    game = Game(start=start, scores=(20, 20), seed=1, seats=PEOPLE)
    while not game.is_over:
        game.play(min(game.position.legal_moves()))
    game.save(tmp_path / "mine.json")
    mistakes = casino.review(game, time_limit=0)
    page = visit("/review")
    page.locator("[type=file]").set_input_files(tmp_path / "mine.json")
    expect(page.locator(".chart")).to_have_attribute("aria-busy", "false")
    expect(page.locator(".graph .mistake")).to_have_count(len(mistakes))

    first = mistakes[0]
    position = game.before(first.round, first.play).position
    button(page, f"Mistake in round {first.round}, play {first.play}").click()
    expect(page.locator(".side")).to_contain_text(first.reason.split()[0])
    check_accessibility(page)
    button(page, "Try it again").click()
    click_move(page, position, first.move)
    expect(page.locator(".caption")).to_contain_text("Try another")
    click_move(page, position, first.best_move)
    expect(page.locator(".caption")).to_contain_text("the best move")

    button(page, "Analyse it").click()
    expect(page.get_by_role("textbox", name="Position")).to_have_value(str(position))
    page.go_back()
    expect(page.get_by_role("heading", name=f"Round {first.round}, play {first.play}", exact=True)).to_be_visible()
    button(page, "Play on").click()
    page.wait_for_url("**/play?*")
    assert saved(page, server).position == position


def test_a_puzzle_is_refuted_solved_and_followed_by_another(visit, server):
    position = Position(server.ask("puzzles", {"seed": "1"})["position"])
    best, *_, worst = casino.solve(position, all_moves=True).moves
    page = visit("/puzzles", seed=1)
    click_move(page, position, worst)
    expect(page.get_by_role("heading", name="Not that one")).to_be_visible()
    expect(page.get_by_role("heading", name="The score")).to_be_visible()
    expect(page.get_by_role("listitem")).to_have_count(sum(map(len, position.hands)))
    check_accessibility(page)

    button(page, "Try again").click()
    click_move(page, position, best)
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()
    button(page, "Next puzzle").click()
    expect(page.get_by_role("heading", name="Your move")).to_be_visible()
    assert in_address(page, "seed") != "1"


def test_users_text_stays_text(visit, server):
    markup = "<img src=x><b>"
    name = server.add(Game(seed=1, seats=["human", markup]), "markup")
    page = visit("/review")
    expect(page.locator(".game")).to_contain_text(markup)
    page.goto(f"{server.origin}/review?game={name}")
    expect(page.get_by_label("The moves of")).to_contain_text(markup)
    page.goto(f"{server.origin}/analyse?{urlencode({'position': 'hands: <b> / 2S'})}")
    expect(page.locator(".verdict")).to_contain_text("<b>")


def test_an_inline_script_does_not_run(visit, problems):
    page = visit()
    with page.expect_console_message():
        page.evaluate("document.body.append(Object.assign(document.createElement('script'), { text: 'ran = 1' }))")
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in problems.pop()


def test_a_typed_score_outlasts_the_editor_and_a_course_saves_own(visit):
    page = visit("/analyse", position=ENDGAME)
    text, score = page.get_by_role("textbox", name="Position"), page.get_by_label("Game score")
    score.fill("19 18")
    button(page, "Place cards").click()
    button(page, "Solve").click()
    expect(score).to_have_value("19 18")
    text.fill(
        "Computer:\nScore: 7\nHand: H5\nPile:\nHuman:\nScore: 4\nHand: SX\nPile:\nTable: C5\nDeck:\nNext Player: Human"
    )
    text.press("Enter")
    expect(text).to_have_value(re.compile("^hands: 5H / 10S"))
    expect(score).to_have_value("19 18")


def test_only_a_certainty_is_shown_as_one(visit):
    shown = visit().evaluate("import('/static/js/words.js').then((words) => [0, 0.003, 0.997, 1].map(words.percent))")
    assert shown == ["0%", "1%", "99%", "100%"]


def test_a_whole_game_by_invitation_through_a_restart(visit, browser, tmp_path, problems):
    with Server(tmp_path) as first:
        id = first.add(Game(seed=5, seats=["human", "human"], rules="target=5"), "friends")
        host = visit("/play", on=first, game=id)
        button(host, "Invite").click()
        expect(host.get_by_role("dialog")).to_contain_text("Other devices cannot reach this computer")
        address = host.get_by_role("textbox", name="Invitation").input_value()
        assert host.get_by_role("img", name="QR code").evaluate("picture => picture.decode().then(() => true)")
        check_accessibility(host)
        button(host, "Close").click()
        guest = visit(on=first, device=PHONE, address=address)
        guest.get_by_label("Your name").fill("Bo")
        guest.get_by_label("Your name").blur()
        expect(host.locator(".rivals .name")).to_have_text("Bo")
        check_accessibility(guest)

        def play(plays):
            for _ in range(plays):
                game = Game.load(tmp_path / f"{id}.json")
                page, move = (host, guest)[game.position.turn], casino.player("greedy").choose(game.view())
                await_turn(page)
                assert cards_shown(page, ".hand .card") == sorted(map(str, game.view().hand))
                click_move(page, game.position, move)
                page.locator(f'.near [data-card="{move.card}"]').wait_for(state="detached")

        play(11)
        assert [button(page, name).count() for page in (host, guest) for name in ("Hint", "Undo")] == [0] * 4
        guest.reload()
        await_turn(guest)
        assert problems == []
    with Server(tmp_path, port=first.port) as second:
        host.goto(second.url)
        play(37)
        for page in host, guest:
            expect(page.get_by_role("dialog")).to_contain_text("the game")
            page.context.close()
    problems[:] = [text for text in problems if not text.startswith("Failed to load resource")]


def tap_from_the_pack(page, card):
    page.locator(".ranks").get_by_role("button", name=str(RANKS.get(card.rank, card.rank)), exact=True).tap()
    card_button(page, card).tap()


def test_a_round_with_real_cards_is_followed_by_taps_alone(visit, server):
    game, page = Game(seed=5, names=["Ann", "Bo"]), visit("/follow", device=PHONE)
    caption = page.locator(".caption")
    page.get_by_label("Plays first").fill("Ann")
    page.get_by_label("Plays second").fill("Bo")
    check_accessibility(page)
    button(page, "Start following").tap()
    for card in game.position.loose:
        tap_from_the_pack(page, card)
    button(page, "Ann").tap()
    for play in range(48):
        position, move = game.position, casino.player("counter").choose(game.view())
        for card in position.hands[0] if play % 8 == 0 else ():
            expect(caption).to_contain_text("Ann holds")
            tap_from_the_pack(page, card)
        expect(caption).to_contain_text(f"{game.names[position.turn]} plays")
        if play == 2:
            button(page, "Hint").tap()
            expect(page.get_by_role("dialog")).to_contain_text(re.compile("should end the round.*Bo may hold"))
            button(page, "Close").tap()
            page.locator('.near [aria-pressed="true"]').tap()
        if play == 3:
            check_accessibility(page)
            tap_from_the_pack(page, Card("KS"))
            button(page, "Trail").tap()
            expect(caption).to_contain_text("Ann plays")
            button(page, "Undo").tap()
            expect(caption).to_contain_text("Taken back")
        hand_card, *on_table = pressed_for(position, move)
        if page.locator(".ranks").count():
            tap_from_the_pack(page, hand_card)
        else:
            card_button(page, hand_card).tap()
        for card in on_table:
            card_button(page, card).tap()
        button(page, {"capture": "Capture", "trail": "Trail", "build": f"Build {move.value}"}[move.kind]).tap()
        game.play(move)
        assert page.evaluate("[scrollX, scrollY]") == [0, 0]

    expect(page.get_by_role("dialog")).to_contain_text("Round 1 is over")
    kept = Record((server.folder / f"{in_address(page, 'game')}.txt").read_text())
    assert str(game.record(seat=0)).startswith(str(kept))
    assert kept.scores == game.scores
    button(page, "Review this game").tap()
    expect(page.get_by_role("heading", name="Round 1, play")).to_be_visible()


def test_the_guided_game_is_offered_at_first_and_taught_by_doing(visit, server):
    page, position = visit(device=PHONE), Position(lessons.START)
    button(page, "Learn by playing").click()
    for lesson in lessons.LESSONS:
        expect(page.get_by_role("heading", name=lesson.title, exact=True)).to_be_visible()
        if lesson.title == "Pair":
            check_accessibility(page)
            click_move(page, position, "QH trails")
            expect(page.locator(".caption")).to_contain_text("try this")
        click_move(page, position, lesson.move)
        position = position.play(lesson.move).play(lesson.reply)
    expect(page.get_by_role("dialog")).to_contain_text("You have won")
    assert position.is_over
    assert position.score()[0].total > position.score()[1].total
    assert not list(server.folder.glob("*.json"))


def test_a_record_is_copied_downloaded_and_pasted(visit, server):
    game = Game(seed=5, seats=PEOPLE, names=["Ann", None])
    for move in ("8S takes AC 7H", "AD trails"):
        game.play(move)
    text = f"{game.record(seat=0)}\n"
    page = visit(
        "/play", game=server.add(game, "copied"), device={"permissions": ["clipboard-read", "clipboard-write"]}
    )
    with page.expect_download() as download:
        button(page, "Download record").click()
    assert download.value.path().read_text() == text

    page.get_by_role("link", name="Review").click()
    page.get_by_role("textbox", name="Record").fill(text)
    button(page, "Review it").click()
    expect(page.locator(".caption")).to_contain_text("Ann: 8")
    button(page, "Copy record").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == text

    page.get_by_role("link", name="Analyse").click()
    page.get_by_role("textbox", name="Position").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator(".evaluation")).to_contain_text(re.compile("±.*Ann should end the round about"))


def test_moves_are_played_on_a_view(visit):
    view = Position.deal(seed=5).view(0)
    page = visit("/analyse", position=str(view), device=PHONE)
    click_move(page, view, "8S takes AC 7H")
    tap_from_the_pack(page, Card("8D"))
    card_button(page, Card("8C")).click()
    button(page, "Capture").click()
    expect(page.locator(".evaluation")).to_contain_text("You should end the round")
    assert cards_shown(page) == ["10S", "6C", "7D", "QD"]
    expect(button(page, "Take a seat")).to_be_hidden()
    assert not re.search(r"[Ss]eat \d", page.inner_text("main"))


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_the_table_the_hand_the_buttons_and_the_names_fit_a_phone(visit, server, device):
    game = Game(players=4, seed=5, seats=["human", "human", "intermediate", "human"])
    page = visit("/play", game=server.add(game, "small"), device=device)
    button(page, "Show my cards").click()
    await_turn(page)
    for part in page.locator(".felt button, .felt .name").all():
        expect(part).to_be_in_viewport(ratio=0.99)
        assert part.evaluate("part => part.scrollWidth <= part.clientWidth + 1"), part.inner_text()
