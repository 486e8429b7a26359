kind: custom
name: connect-four
about: Take turns dropping a disc into a column. A full line across, down or diagonally wins.
parameters: {width: 5, height: 4, line: 4}
require: min(width, height, line) >= 1

state:
  board:
    size: [height, width]
    values: {empty: ., first: X, second: O}

define:
  supported(row, column): row == height - 1 or board[row + 1][column] != empty

moves:
  for: column in columns(board), row in rows(board)
  say: "{column + 1}"
  when: board[row][column] == empty and supported(row, column)
  do: board[row][column] = me

win: in_a_row(board, me, line)
no_move: draw

picture: |
  {board}
  {(column + 1) % 10 for column in columns(board)}
