kind: custom
about: Take 1 to 4 of 27 counters. Whoever ends up holding an even number wins.
parameters: {counters: 27, most: 4}

state:
  pile: counters
  held: {each_player: true, start: 0, range: 0..counters}

moves:
  for: n in 1..min(most, pile)
  do: pile -= n; my.held += n

win: pile == 0 and my.held % 2 == 0
lose: pile == 0
