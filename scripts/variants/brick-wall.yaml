about: Remove one brick or two adjacent bricks from a wall, which may split it.
kind: heaps
piles: [6, 2, 1]
counters: bricks
take: 1-2
split: may
