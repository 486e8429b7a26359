kind: custom
name: l-game
about: Lift your L and lay it down differently, any way round; then you may move one neutral piece. Whoever cannot move their L loses. It solves in seconds.

state:
  board:
    values: {empty: ., first: X, second: O, neutral: N}
    start:
      - [neutral, first, first, empty]
      - [empty, second, first, empty]
      - [empty, second, first, empty]
      - [empty, second, second, neutral]

define:
  ways: L for L in placements(board, "XXX/X..") if all(board[cell] in [empty, me] for cell in L) and empty in board[L]

moves:
  - for: L in ways
    say: "{L}"
    do: board[places(board, me)] = empty; board[L] = me
  - for: L in ways, from in places(board, neutral), to in places(board, [empty, me]) if to not in L
    say: "{L} {from}-{to}"
    do: board[places(board, me)] = empty; board[L] = me; board[from] = empty; board[to] = neutral

picture: |
  {labelled(board)}
  {symbol(board, me)} to move
