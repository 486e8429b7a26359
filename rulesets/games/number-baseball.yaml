name: number-baseball
about: Find the secret digits from strikes and balls.
kind: code
length: 3
symbols: 1-9
repeats: false
