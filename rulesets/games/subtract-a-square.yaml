name: subtract-a-square
about: Take a square number of counters (1, 4, 9, 16 and so on). Whoever takes the last one wins.
kind: heaps
piles: 50
when: is_square(take)
