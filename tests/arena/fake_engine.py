"""A GTP engine with one fault, for tests: `fake_engine.py FAULT FOLDER`.

It leaves a file in the folder for each process that it starts, and `thinking` once it is asked for a move.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

fault, folder = sys.argv[1], Path(sys.argv[2])
(folder / f"{os.getpid()}.pid").touch()


def start_child(**options):
    child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(60)"], **options)
    (folder / f"{child.pid}.pid").touch()


start_child()
if fault in ("hang", "resign") and sys.platform == "linux":
    start_child(start_new_session=True)
if fault == "mute":
    time.sleep(60)

last_point = "A1"
for line in sys.stdin:
    command, *arguments = line.split()
    reply = "= "
    if command == "play":
        last_point = arguments[1]
        if fault == "refuse":
            reply = "? illegal move"
    elif command == "genmove":
        (folder / "thinking").touch()
        if fault == "hang":
            time.sleep(60)
        if fault == "die":
            sys.exit("out of \x1b[31mcheese")
        reply = {
            "occupied": f"= {last_point}",
            "pass": "= pass",
            "resign": "= Resign",
            "chatter": "thinking...",
            "long line": "= " + "x" * 100_000,
            "long reply": "= A1" + "\nmore" * 5000,
        }[fault]
    print(reply, end="\r\n\r\n", flush=True)
