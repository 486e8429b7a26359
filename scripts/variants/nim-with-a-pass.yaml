kind: custom
about: Nim on two piles, with one pass for the players to share. It cannot be used when both piles are empty.
parameters: {a: 3, b: 4}

state:
  piles: [a, b]
  passes: 1

moves:
  - for: i in indices(piles), n in 1..piles[i]
    say: "{letter(i)} {n}"
    do: piles[i] -= n
  - say: pass
    when: passes > 0 and sum(piles) > 0
    do: passes -= 1
