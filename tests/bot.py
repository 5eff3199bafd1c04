"""A bot that plays the last move that it is offered, unless its first argument names a mistake to make.

It logs its process, any that it starts, and what it is sent, to a file of its own in the folder that is its second.
"""

import json
import os
import subprocess
import sys
import time

mistake, folder = sys.argv[1:]
log = open(os.path.join(folder, f"{os.getpid()}.jsonl"), "w", buffering=1)  # noqa: SIM115
if mistake.endswith("a child"):
    child = subprocess.Popen([sys.executable, "-I", "-S", "-c", "import time; time.sleep(100)"])
    open(os.path.join(folder, f"{child.pid}.child"), "w").close()
print("a line of the log \x1b[2J", file=sys.stderr, flush=True)

for line in sys.stdin:
    log.write(line)
    event = json.loads(line)
    if event["event"] != "turn":
        if mistake == "answers the end":
            print("thanks", flush=True)
        if mistake == "quits after a round":
            break
        continue
    answer = event["moves"][-1]["text"]
    if mistake.startswith("crashes"):
        sys.exit(7)
    if mistake.startswith("sleeps"):
        time.sleep(100)
    if mistake == "logs a lot":
        sys.stderr.write("x" * 1_000_000)
    while mistake == "floods":
        print("x" * 1000, end="")
    answer = {
        "cheats": f"{''.join(event['view']['unseen'][:1])} trails",
        "is hasty": event["moves"][0]["text"],
        "chats": "thinking...",
        "is blank": "",
        "writes as Windows does": f"\ufeff{answer}\r",
    }.get(mistake, answer)
    sys.stdout.buffer.write(answer.encode() + b"\n" * (mistake != "forgets the line break"))
    if mistake != "forgets to flush":
        sys.stdout.flush()

log.write('{"event": "quit"}\n')
if mistake.startswith("stays"):
    time.sleep(100)
