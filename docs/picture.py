"""Draws the README's pictures: web.png, of the browser, and game.svg, of the terminal. It needs tests/ on the path."""

import asyncio
import re
import tempfile
from pathlib import Path

import casino
from casino.app.controller import Controller
from casino.app.saves import SaveFile
from casino.tui.app import CasinoApp
from web_harness import Server, card_button, launch_browser


def game_worth_showing() -> casino.Game:
    """The first seeded game in which seat 0 has a full hand but one, a rival's build to steal, and a busy table."""
    player = casino.player("counter")
    for seed in range(1000):
        game = casino.Game(seed=seed, seats=["human", "counter"])
        while len(game.rounds) == 1:
            view = game.position.view(game.position.turn)
            move = player.choose(view)
            steals = any(build.owner == 1 and build.cards[0] in move.cards for build in view.builds)
            if view.seat == 0 and steals and len(view.hand) == 3 and len(view.loose) >= 4 and len(move.cards) >= 4:
                return game
            game.play(move)
    raise LookupError("no such game was found")


async def terminal(save: Path) -> str:
    game = game_worth_showing()
    app = CasinoApp(Controller(game, SaveFile.create(save)), pace=0, introduce=False)
    view = game.position.view(0)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.pause(0.2)
        await pilot.press(str(view.hand.index(casino.player("counter").choose(view).card) + 1), "a")
        await pilot.pause(0.2)
        return app.export_screenshot(title="casino play")


def browser(folder: Path) -> bytes:
    game = game_worth_showing()
    with launch_browser() as chromium, Server(folder) as server:
        page = chromium.new_page(viewport={"width": 1100, "height": 720}, reduced_motion="reduce")
        page.goto(f"{server.origin}/play?game={server.add(game, 'shown')}&token={server.token}")
        card_button(page, casino.player("counter").choose(game.view()).card).click()
        page.locator(".lit").first.wait_for()
        return page.screenshot()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        Path(__file__).with_name("web.png").write_bytes(browser(Path(folder) / "web"))
        picture = asyncio.run(terminal(Path(folder) / "game.json"))
    # The picture must load no font from the web, and keep its spaces in any viewer.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.S).replace("<svg ", '<svg xml:space="preserve" ', 1)
    Path(__file__).with_name("game.svg").write_text(picture, "utf-8")
