kind: custom
about: Add one stone to a pile, or double it. Whoever brings the sum to 77 or more wins.
parameters: {a: 7, s: 31, goal: 77}

state:
  piles: {start: [a, s], range: 0..2 * goal}

moves:
  - for: i in indices(piles)
    say: add {letter(i)}
    do: piles[i] += 1
  - for: i in indices(piles)
    say: double {letter(i)}
    do: piles[i] *= 2

win: sum(piles) >= goal
