name: baskin-robbins-31
about: The Korean party game of counting up in turns and avoiding the last number.
kind: heaps
piles: 31
count: up
take: 1-3
play: misere
