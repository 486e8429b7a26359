name: matches
about: The tavern game of taking a few matches and avoiding the last.
kind: heaps
piles: 13
take: 1-3
play: misere
counters: matches
