"""An external player for open games. It plays a legal move chosen by the seed it is sent."""

import json
import random
import sys

for line in sys.stdin:
    request = json.loads(line)
    print(random.Random(request["seed"]).choice(request["moves"]), flush=True)
