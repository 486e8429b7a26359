about: Take 1 to 5 sticks, but never the amount just taken.
kind: heaps
piles: 22
counters: sticks
take: 1-5
when: take != previous
