about: Split a pile into two unequal piles.
kind: heaps
piles: 8
split: only
parts: unequal
