name: fibonacci-nim
about: Take at most twice what was just taken, and not everything at first. Whoever takes the last one wins.
kind: heaps
piles: 20
when: if previous == 0 then take < total else take <= 2 * previous
