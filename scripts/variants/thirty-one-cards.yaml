kind: custom
about: There are four cards each of 1 to 6. Add one to a shared total, which may not pass 31. Whoever cannot play loses.
parameters: {limit: 31}

state:
  cards: {size: 6, start: 4}
  total: {start: 0, range: 0..limit}

moves:
  for: card in 1..6
  when: cards[card - 1] > 0 and total + card <= limit
  do: cards[card - 1] -= 1; total += card
