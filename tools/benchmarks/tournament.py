"""The time for `gridlib tournament` on two cores, beside the quarter of an hour that it has.

    python start.py -m tools.benchmarks.tournament [ENTRANTS] [--slow]

There are 60 entrants by default, who take the bots below in turn. With --slow, every bot uses
all the time that it is given, and every notebook has an endless cell.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tools import classes

MINUTES = 15
BOTS = {
    "tree": "def my_bot(game):\n    return tree_search_bot(game)",
    "greedy": "def my_bot(game):\n    return greedy_bot(game)",
    "noisy": "def my_bot(game):\n    print('hm' * 10**6)\n    return random_bot(game)",
    "monte-carlo": "def my_bot(game):\n    return monte_carlo_bot(game)",
    "endless": "def my_bot(game):\n    while True:\n        pass",
    "slow": (
        "import time\n"
        "while True:\n"
        "    pass\n"
        "def my_bot(game):\n"
        "    end = time.monotonic() + 2.5\n"
        "    while time.monotonic() < end:\n"
        "        pass\n"
        "    return random_bot(game)"
    ),
    "illegal": "def my_bot(game):\n    return (2, 2)",
    "dies": "import os\ndef my_bot(game):\n    os._exit(1)",
    "black-only": "def my_bot(game):\n    assert game.to_play == 1\n    return greedy_bot(game)",
}


def main(entrants: int, kinds: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for number in range(entrants):
            kind = kinds[number % len(kinds)]
            classes.hand_in(
                Path(folder, "class", f"{kind}-{number}"), "14", {"14-my-bot": BOTS[kind]}
            )
        started = time.perf_counter()
        command = [sys.executable, "-m", "gridlib", "tournament", "class", "--jobs", "2"]
        subprocess.run(command, cwd=folder, check=True)
        seconds = time.perf_counter() - started
    print("\n| Entrants | Seconds | Share of 15 minutes |\n|--:|--:|--:|")
    print(f"| {entrants} | {seconds:.0f} | {seconds / (60 * MINUTES):.2f} |")


if __name__ == "__main__":
    numbers = [int(word) for word in sys.argv[1:] if word != "--slow"]
    main(numbers[0] if numbers else 60, ["slow"] if "--slow" in sys.argv else list(BOTS))
