"""Makes text that came from outside, such as a file's name, safe to show on a terminal."""

from __future__ import annotations

import re

# Control characters, the marks that turn the direction of text, and the surrogates that stand for a file name's
# undecodable bytes.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def escaped(text: str) -> str:
    """The text on one line, with nothing in it that a terminal would act on."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
