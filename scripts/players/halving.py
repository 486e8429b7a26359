"""An external player for up-down. It guesses the middle of what the clues leave."""

import json
import sys

for line in sys.stdin:
    low, high = 1, 100
    for clue in json.loads(line)["clues"]:
        if clue["feedback"] == "UP":
            low = int(clue["guess"]) + 1
        else:
            high = int(clue["guess"]) - 1
    print((low + high) // 2, flush=True)
