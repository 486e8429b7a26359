kind: custom
about: Go without captures. Place a stone so that every group keeps a liberty. Whoever cannot loses.
parameters: {rows: 3, columns: 3}

state:
  board: {size: [rows, columns], values: {empty: ., first: X, second: O}}

define:
  breathes(stone): empty in board[neighbours(group(stone))]

moves:
  for: point in places(board, empty)
  do: board[point] = me
  ensure: breathes(point) and all(breathes(stone) for stone in neighbours(point) if board[stone] == opponent)

picture: "{labelled(board)}"
