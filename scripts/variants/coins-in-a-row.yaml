# Take a coin from either end; the larger sum wins.
extends: coin-row
coins: [18, 20, 15, 30, 10, 14]
