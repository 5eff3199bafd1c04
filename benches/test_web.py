"""How soon the page answers the choice of a card. Read `median_ms` and `worst_ms` in the extra information.

The page times itself, from the click to the end of the first frame in which the cards that fit are lit. That takes in
the request to the server. pytest-benchmark's own times add what it costs to drive the browser.
"""

import statistics

import casino
import pytest
from web_harness import Server, card_button, launch_browser

TABLES = {"4 cards": "AC 2D 5H 7S", "30 cards": [casino.Card.from_index(index) for index in range(30)]}
TIME_A_CLICK = """async (card) => {
    const lit = new Promise((resolve) => {
        const observer = new MutationObserver(() => document.querySelector(".lit") && resolve(observer.disconnect()));
        observer.observe(document.body, { subtree: true, attributes: true });
    });
    const start = performance.now();
    card.click();
    await lit;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
}"""


@pytest.mark.parametrize("table", TABLES)
def test_choosing_a_card(benchmark, tmp_path, table):
    benchmark.group = "the browser: choosing a card"
    start = casino.Position(hands="9C 10C / KC KD", table=TABLES[table])
    with launch_browser() as browser, Server(tmp_path) as server:
        page = browser.new_page()
        page.goto(f"{server.origin}/play?game={server.add(casino.Game(start=start), 'timed')}&token={server.token}")
        card, times = card_button(page, casino.Card("10C")), []
        card.click()

        def put_back():
            page.keyboard.press("Escape")
            page.wait_for_timeout(200)

        benchmark.pedantic(lambda: times.append(card.evaluate(TIME_A_CLICK)), setup=put_back, rounds=30)
        assert page.locator(".lit").count() > 0
    benchmark.extra_info |= {"median_ms": statistics.median(times), "worst_ms": max(times)}
    print(f"\nchoosing a card, {table}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")
