name: dawsons-chess
about: Claim a square of a row, which also uses up its neighbours.
kind: heaps
piles: 12
octal: "0.137"
counters: squares
