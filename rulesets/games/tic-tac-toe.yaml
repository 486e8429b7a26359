kind: custom
name: tic-tac-toe
about: Take turns marking an empty square. A full line across, down or diagonally wins.
parameters: {width: 3, height: 3, line: 3}
require: min(width, height, line) >= 1

state:
  board:
    size: [height, width]
    values: {empty: ., first: X, second: O}

moves:
  for: row in rows(board), column in columns(board)
  say: "{letter(column)}{row + 1}"
  when: board[row][column] == empty
  do: board[row][column] = me

win: in_a_row(board, me, line)
no_move: draw

picture: |
  {labelled(board)}
