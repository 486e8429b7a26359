kind: custom
name: coin-row
about: Take turns taking a coin from either end of the row. The larger sum wins.
parameters:
  coins: [18, 20, 15, 30, 10, 14]

state:
  left: {start: 0, range: 0..len(coins)}                 # the first coin still there
  right: {start: len(coins) - 1, range: -1..len(coins)}  # the last
  total:
    each_player: true
    start: 0
    range: sum(c for c in coins if c < 0)..sum(c for c in coins if c > 0)

moves:
  - say: left
    when: left <= right
    do: my.total += coins[left]; left += 1
  - say: right
    when: left <= right
    do: my.total += coins[right]; right -= 1

score: my.total

picture: |
  {coins[left..right]}
  The player to move has {my.total}, the other {their.total}.
