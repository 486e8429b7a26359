name: moores-nim
about: Nim in which one move may take from more than one pile.
kind: heaps
piles: [3, 4, 5, 6]
across: 2
