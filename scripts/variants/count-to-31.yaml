about: Count up by 1 to 3; who says 31 loses.
kind: heaps
piles: 31
count: up
take: 1-3
play: misere
