about: Take at most half; who faces the last match wins.
kind: heaps
piles: 40
counters: matches
when: 2 * take <= pile
play: misere               # one match allows no move
