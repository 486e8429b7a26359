about: Take one to three counters from a pile, and try to take the last.
kind: heaps                # players take counters from piles
piles: [7, 10]             # or one number
take: 1-3                  # any | 1-3 | [1, 3, 4] | {first: [2, 4], second: [1, 3]}
play: normal               # normal: who cannot move loses | misere: who cannot move wins
# when: take != previous   # a condition on each move, over take, pile, total and previous
# across: 2                # how many piles one move may take from
# split: may               # a take may or must leave two piles; a split comes instead; or only splits
# parts: unequal           # the two piles of a split: any | unequal | equal
# count: up                # with one pile: say the numbers from 1 to its size
# counters: stones         # what sentences call them
