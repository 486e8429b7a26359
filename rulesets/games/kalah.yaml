kind: custom
name: kalah
about: >-
  Sow the seeds of one of your pits round the board, into your store but not the opponent's. Ending in your store earns another
  turn. Ending in an empty pit of yours captures that seed and those opposite, if there are any. When a side is empty, each keeps
  what is on theirs. Most seeds wins. pits=4 seeds=3 solves in seconds.
parameters: {pits: 6, seeds: 4}
require: pits >= 1 and seeds >= 1

state:
  row: {size: pits, start: seeds, range: 0..2 * pits * seeds, each_player: true}
  store: {range: 0..2 * pits * seeds, each_player: true}

# Sowing counts the holes from 0: my row, my store, then their row.
define:
  lap: 2 * pits + 1
  share(from, hand, hole): (hand + (from - hole) % lap) / lap
  south(i): if me == first then my.row[i] else their.row[i]
  north(i): if me == first then their.row[i] else my.row[i]

moves:
  for: pit in indices(my.row)
  say: "{pit + 1}"
  when: my.row[pit] > 0
  do:
    - let hand = my.row[pit]; let last = (pit + hand) % lap; let opposite = pits - 1 - last
    - my.row[pit] = 0
    - my.row[i] += share(pit, hand, i) for i in indices(my.row)
    - my.store += share(pit, hand, pits)
    - their.row[i] += share(pit, hand, pits + 1 + i) for i in indices(my.row)
    - if last == pits then again
    - if last < pits and my.row[last] == 1 and their.row[opposite] > 0 then
      (my.store += 1 + their.row[opposite]; my.row[last] = 0; their.row[opposite] = 0)

end: sum(my.row) == 0 or sum(their.row) == 0
score: my.store + sum(my.row)

picture: |2
       {join(pad(pits - i, 3), " ") for i in 0..pits - 1}
       {join("(", pad(north(pits - 1 - i), 2), ")") for i in 0..pits - 1}       North{if me == second then " to move" else ""}
  [{pad(if me == first then their.store else my.store, 2)}] {repeat("     ", pits)}[{pad(if me == first then my.store else their.store, 2)}]
       {join("(", pad(south(i), 2), ")") for i in 0..pits - 1}       South{if me == first then " to move" else ""}
       {join(pad(i + 1, 3), " ") for i in 0..pits - 1}
