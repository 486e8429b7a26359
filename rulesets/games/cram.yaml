kind: custom
name: cram
about: Take turns laying a domino on two empty squares, either way round. Whoever cannot loses. rows=4 columns=5 solves in seconds.
parameters: {rows: 6, columns: 6}

state:
  board: {size: [rows, columns], values: {empty: ., covered: o}}

moves:
  for: domino in placements(board, "XX")
  when: covered not in board[domino]
  do: board[domino] = covered

picture: "{labelled(board)}"
