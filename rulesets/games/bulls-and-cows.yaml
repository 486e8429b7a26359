name: bulls-and-cows
about: Find the secret digits from bulls and cows.
kind: code
length: 4
symbols: 0-9
repeats: false
notation: bulls-cows
