"""Explain the game in plain words, and list the house rules on offer.

example:
  casino rules --rules "royal sweeps"
"""

import shutil
import textwrap
from argparse import Namespace

from casino import Rules
from casino.cli import arguments, output
from casino.play import rulebook

_WIDEST = 100


def add_arguments(parser: arguments.Parser) -> None:
    arguments.add_rules(parser)
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    rules = Rules(args.rules)
    sections = rulebook.sections(rules)
    if args.json:
        explained = [section._asdict() for section in sections]
        output.emit({"rules": str(rules), "sections": explained, "house_rules": rulebook.HOUSE_RULES})
        return
    output.say("Rules in force: ", (str(rules), "bold"))
    for title, paragraphs in sections:
        output.say("\n", (title, "bold"))
        for paragraph in paragraphs:
            _say_wrapped("  - ", paragraph)
    output.say("\n", ("House rules", "bold"), " (choose any with --rules)")
    width = max(map(len, rulebook.HOUSE_RULES))
    for word, meaning in rulebook.HOUSE_RULES.items():
        _say_wrapped(f"  {word:{width}}  ", meaning)


def _say_wrapped(label: str, text: str) -> None:
    width = max(min(shutil.get_terminal_size().columns, _WIDEST), 2 * len(label))
    output.say(textwrap.fill(text, width, initial_indent=label, subsequent_indent=" " * len(label)))
