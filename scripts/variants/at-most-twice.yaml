about: Take at most twice the previous move, and not everything at first.
kind: heaps
piles: 100
when: if previous == 0 then take < pile else take <= 2 * previous
