name: misere-nim
about: Nim in which taking the last counter loses.
kind: heaps
piles: [1, 3, 5, 7]
play: misere
