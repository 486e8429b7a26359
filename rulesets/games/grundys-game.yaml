name: grundys-game
about: Split a pile into two of different sizes.
kind: heaps
piles: 12
split: only
parts: unequal
