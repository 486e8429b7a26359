name: fibonacci-nim
about: Take at most twice what was just taken, and not everything at first.
kind: heaps
piles: 20
when: if previous == 0 then take < total else take <= 2 * previous
