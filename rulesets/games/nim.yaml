name: nim
about: Take any number from one pile, and try to take the last counter.
kind: heaps
piles: [3, 4, 5]
