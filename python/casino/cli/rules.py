"""Explain the game in plain words, and list the house rules and named games on offer.

examples:
  casino rules --rules "royal sweeps"
  casino rules --rules finnish
"""

import shutil
import textwrap
from argparse import Namespace

from casino._core import Rules
from casino.app import rulebook
from casino.app.house_rules import HOUSE_RULES, NAMED_GAMES
from casino.app.words import rules_name
from casino.cli import arguments, output

_WIDEST = 100


def add_arguments(parser: arguments.Parser) -> None:
    arguments.add_rules(parser)
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    rules = Rules(args.rules)
    sections = rulebook.sections(rules)
    if args.json:
        explained = [section._asdict() for section in sections]
        output.emit(
            {"rules": str(rules), "sections": explained, "house_rules": HOUSE_RULES, "named_games": NAMED_GAMES}
        )
        return
    name = rules_name(rules)
    output.say("Rules in force: ", (name, "bold"), "" if name == str(rules) else f" ({rules})")
    for title, paragraphs in sections:
        output.say()
        output.say((title, "bold"))
        for paragraph in paragraphs:
            _say_wrapped("  - ", paragraph)
    _list("House rules", "choose any with --rules", HOUSE_RULES)
    _list("Named games", "choose one with --rules, and add any house rules", NAMED_GAMES)


def _list(title: str, how: str, meanings: dict[str, str]) -> None:
    output.say()
    output.say((title, "bold"), f" ({how})")
    width = max(map(len, meanings))
    for word, meaning in meanings.items():
        _say_wrapped(f"  {word:{width}}  ", meaning)


def _say_wrapped(label: str, text: str) -> None:
    width = max(min(shutil.get_terminal_size().columns, _WIDEST), 2 * len(label))
    output.say_lines(textwrap.wrap(text, width, initial_indent=label, subsequent_indent=" " * len(label)))
