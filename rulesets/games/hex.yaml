kind: custom
name: hex
about: Take turns claiming a hexagon. X wins by joining top and bottom, O by joining left and right. size=4 solves in seconds.
parameters: {size: 11}

state:
  board: {size: [size, size], neighbours: hex, values: {empty: ., first: X, second: O}}

define:
  across: if me == first then down else right

moves:
  for: cell in places(board, empty)
  do: board[cell] = me

win: connected(places(board, me), side(board, across), side(board, -across))
picture: "{labelled(board)}"
