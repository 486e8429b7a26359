kind: custom
about: Remove one stone, or merge two piles. Whoever cannot move loses.
parameters:
  piles: [2, 3]

state:
  stones: {start: piles, range: 0..sum(piles)}

moves:
  - for: i in indices(stones)
    say: remove {letter(i)}
    when: stones[i] > 0
    do: stones[i] -= 1
  - for: i in indices(stones), j in indices(stones)
    say: merge {letter(i)} {letter(j)}
    when: i < j and stones[i] > 0 and stones[j] > 0
    do: stones[i] += stones[j]; stones[j] = 0

picture: "{labelled(stones)}"
