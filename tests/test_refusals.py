"""An illegal move under each house rule is refused with that rule's name and cause."""

import re

import pytest
from casino import IllegalMoveError, Position


@pytest.mark.parametrize(
    ("rules", "hand", "table", "move", "reason", "cause"),
    [
        ("standard", "3C 7D", "[2H 4S @1]", "3C builds 7 with 4S 2H", "wrong-raise", "makes 9, not 7"),
        ("standard", "3C 7D", "[2H 4S @1]", "3 builds 7", "wrong-raise", "makes 9, not 7"),
        ("standard", "3C 10C", "AC [2H 4S @1]", "3 builds 10 with 4 A", "loose-raise", "never loose cards"),
        ("standard", "3C 7D", "KC", "3 builds 7", None, "no legal move fits '3 builds 7'"),
        ("hand-values", "AS 3C", "AC", "A takes A", "hand-value", "AS captures as 14 only"),
        ("hand-values", "10D 3C", "[4C 6H @1]", "10 takes build", "hand-value", "10D captures as 16 only"),
        ("hand-values", "10D 4C", "6H", "4 on 6", "value-not-held", "a 10 other than 10D"),
        ("hand-values", "7D 2S", "9C", "7 on 9", "value-not-held", "to build 16 you must still hold the 10D"),
        ("hand-values", "AD AS", "AH", "AD builds 1 with AH", "value-out-of-range", "from 2 to 16"),
        ("hand-values owner-trails", "2S 3C", "[7C 8H @0]", "2 trails", "uncovered", "must still hold the 2S"),
        ("low-aces", "AS 6D", "8C", "6 on 8", "value-out-of-range", "from 1 to 13, so it cannot be 14"),
        ("finnish", "3S 8C", "5C", "3 on 5", "no-builds", "under no-builds"),
        ("finnish", "3S 8C", "KC", "3 builds 8", "no-builds", "under no-builds"),
        ("one-build", "3S 6D", "3C [2C 4H @1]", "3 on 3", "second-build", "must take in [2C 4H =6 @1]"),
        ("loose-raise", "3S 10C", "[2C 4H @1] 5H", "3 builds 10 with 4 5", "no-split", "add up to 10"),
        ("must-pair", "8S 3C", "8H 2C 6H", "8 trails", "must-pair", "8S matches 8H"),
        ("must-pair", "8S 3C", "8H 2C 6H", "8 takes 2 6", "leaves-match", "must take 8H too"),
        ("take-all", "8S 3C", "8H 2C 6H", "8 takes 8", "leaves-group", "leaves 2C 6H"),
        ("laisto", "8S 3C", "8H", "8 trails", "must-capture", "8S can capture"),
    ],
)
def test_a_refusal_names_its_rule(rules, hand, table, move, reason, cause):
    with pytest.raises(IllegalMoveError, match=re.escape(cause)) as refusal:
        Position(hands=[hand, "6C 10H"], table=table, rules=rules).play(move)
    assert refusal.value.reason == reason
