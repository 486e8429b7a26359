about: Take counters from one pile a turn.
kind: heaps                # a take-away game
piles: [4, 6]              # or one number
take: 1-2                  # any | 1-3 | [1, 3, 4] | {first: [2, 4], second: [1, 3]}
play: normal               # normal: who cannot move loses | misere: who cannot move wins
# when: take != previous   # a condition on take, pile, total and previous
# across: 2                # how many piles one move may touch
