name: marbles
about: Nim with bowls of marbles, a puzzle for binary numbers.
kind: heaps
piles: [5, 8, 7, 9, 6]
counters: marbles
