"""Fills in what people leave out when they describe a table with options: suits, owners, and the unseen cards.

Each function adds what it assumes to `notes`, as sentences.
"""

from __future__ import annotations

import re

from casino._core import HAND_SIZE, PACK_SIZE, ROUND_PLAYS, Rules, View, choose_suits, deal_size
from casino.errors import UsageError
from casino.text import count_of

_CARD = re.compile(r"\b(?:10|[2-9AJQK])[CDHS]\b")


def with_suits(hand: str, table: str, notes: list[str], *, elsewhere: str = "") -> tuple[str, str]:
    """The hand and the table with a suit for each bare rank. The cards named `elsewhere` are not chosen."""
    hand, table, chosen = choose_suits(hand, table, elsewhere)
    if chosen:
        notes.append(f"Suits chosen for the bare ranks: hand {hand}" + (f"; table {table}" if table else ""))
    return hand, table


def with_owners(table: str, previous: int, notes: list[str]) -> str:
    """The table with the seat `previous` as the owner of each build that has none."""
    filled, start, depth = "", 0, 0
    for character in table:
        if character == "[" and depth == 0:
            start = len(filled)
        depth += (character == "[") - (character == "]")
        if character == "]" and depth == 0 and "@" not in filled[start:]:
            notes.append(f"The build {filled[start:]}] has no owner, so it is the previous player's.")
            filled += f" @{previous}"
        filled += character
    return filled


def with_stock_count(fields: dict[str, str]) -> dict[str, str]:
    """A view's fields, in which a stock that is only a number is that many hidden cards."""
    return fields | ({"stock": f"{fields['stock']} hidden"} if fields.get("stock", "").strip().isdecimal() else {})


def view_of_hands(fields: dict[str, str], deal: int | None, notes: list[str]) -> View:
    """The view whose `fields` give every hand."""
    hands, table = with_suits(fields["hands"], fields.get("table", ""), notes, elsewhere=fields.get("piles", ""))
    seats = hands.count("/") + 1
    fields = fields | {"hands": hands} | _stock(fields, deal, seats, notes)
    turn = View(None, **fields | {"table": " ".join(_CARD.findall(table))}).turn
    return View(None, **fields | {"table": with_owners(table, (turn - 1) % seats, notes)})


def view_of_hand(hand: str, fields: dict[str, str], players: int | None, deal: int | None, notes: list[str]) -> View:
    """Seat 0's view, when it is to move and holds `hand`."""
    if deal is None and "stock" not in fields:
        raise UsageError("with --hand, say how far the round has come: --deal 3, or --stock 24 for the undealt cards")
    rules = Rules(fields.get("rules", "standard"))
    if players is None:
        players = fields["piles"].count("/") + 1 if "piles" in fields else 4 if "partners" in rules.words else 2
    hand, table = with_suits(hand, fields.get("table", ""), notes, elsewhere=fields.get("piles", ""))
    if "/" in hand:
        raise UsageError("--hand is one hand: for all of them, use --hands")
    if not (size := len(hand.replace("-", "").split())):
        raise UsageError("--hand needs a card")
    table = with_owners(table, players - 1, notes)
    fields = fields | {"table": table, "turn": "0"} | _stock(fields, deal, players, notes)
    played = 0 if "draw" in rules.words else _fewest_who_played(size, table, fields["stock"], players)
    others = [size - (seat >= players - played) for seat in range(1, players)]
    fields["hands"] = " / ".join([hand, *(f"{count} hidden" for count in others)])
    holding = f"the other {'hands hold' if players > 2 else 'hand holds'} {' and '.join(map(str, others))}"
    notes.append(f"You are seat 0 of {players}, and {holding}.")

    last = {"last": str(players - 1)}
    if not re.search("hidden|rest", fields.get("piles", ""), re.I):
        fields |= _shared_piles(View(None, **last | fields), notes)
    view = View(None, **last | fields)
    if "last" in fields or sum(map(bool, view.pile_sizes)) < 2:
        return View(None, **fields)
    notes.append("The previous player captured last.")
    return view


def _stock(fields: dict[str, str], deal: int | None, players: int, notes: list[str]) -> dict[str, str]:
    """The field `stock` that `--deal` stands for."""
    if deal is None:
        return {}
    if "draw" in Rules(fields.get("rules", "standard")).words:
        raise UsageError("under draw there is only one deal: give --stock, the number of cards left to draw")
    count = ROUND_PLAYS - deal * deal_size(players)
    if count < 0:
        raise UsageError(f"--deal must be from 1 to {ROUND_PLAYS // deal_size(players)} with {players} players")
    if fields.get("stock", str(count)).split()[:1] != [str(count)]:
        raise UsageError(f"--deal and --stock disagree: deal {deal} leaves {count} cards in the stock")
    notes.append(f"In deal {deal}, the stock has {count} cards.")
    return {"stock": f"{count} hidden"}


def _fewest_who_played(size: int, table: str, stock: str, players: int) -> int:
    """How many seats must have played before seat 0, because the pack has too few cards or they own a build."""
    counted = re.match(r"\s*(\d+) hidden", stock)
    on_table = len(_CARD.findall(table))
    lacking = size * players + on_table + int(counted[1] if counted else 0) - PACK_SIZE
    # No build outlasts a deal, so its owner no longer has a full hand.
    owners = [int(seat) for seat in re.findall("@([1-3])", table)] if size == HAND_SIZE else []
    return min(max(0, lacking, *(players - seat for seat in owners)), players - 1)


def _shared_piles(view: View, notes: list[str]) -> dict[str, str]:
    """The field `piles` that shares out the cards that the view does not account for."""
    spare = len(view.unseen) - sum(view.hand_sizes[1:]) - view.stock_size
    if not spare:
        return {}
    shares = [(spare + seat) // view.players for seat in range(view.players)]
    notes.append(
        f"The piles share {count_of(spare, 'card')} that nothing else accounts for: {' / '.join(map(str, shares))}."
    )
    piles = (" ".join([*map(str, pile), f"{share} hidden"]) for pile, share in zip(view.piles, shares, strict=True))
    return {"piles": " / ".join(piles)}
