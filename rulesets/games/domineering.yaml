kind: custom
name: domineering
about: Take turns laying a domino on two empty squares, the first player upright and the second flat. Whoever cannot loses. rows=5 columns=5 solves in seconds.
parameters: {rows: 8, columns: 8}

state:
  board: {size: [rows, columns], values: {empty: ., covered: o}}

moves:
  for: one in places(board, empty), other in neighbours(one, if me == first then down else right)
  when: board[other] == empty
  do: board[[one, other]] = covered

picture: |
  {labelled(board)}
  {if me == first then "Upright" else "Flat"} to move
