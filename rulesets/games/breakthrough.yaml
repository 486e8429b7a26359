kind: custom
name: breakthrough
about: Step a pawn forward, straight or aslant, and capture only aslant. Reaching the far row wins. rows=5 columns=3 solves in seconds.
parameters: {rows: 8, columns: 8}
require: rows >= 4 and columns >= 1

state:
  board:
    size: [rows, columns]
    values: {empty: ., first: X, second: O}
    start: if r < 2 then second else if r >= rows - 2 then first else empty for r in 0..rows - 1, c in 1..columns

define:
  ahead: if me == first then up else down

moves:
  for: from in places(board, me), to in neighbours(from, [ahead + left, ahead, ahead + right])
  when: if column(to) == column(from) then board[to] == empty else board[to] != me
  do: board[from] = empty; board[to] = me

win: me in board[side(board, ahead)]

picture: |
  {labelled(board)}
  {symbol(board, me)} to move
