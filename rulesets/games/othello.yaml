kind: custom
name: othello
about: Place a disc so that it traps a line of the opponent's against one of yours, and turn those over. Whoever cannot must pass. Most discs wins. size=4 solves in seconds.
parameters: {size: 8}
require: size >= 2 and size % 2 == 0

state:
  board:
    size: [size, size]
    neighbours: 8
    values: {empty: ., first: X, second: O}
    start: >-
      if max(abs(2 * r + 1 - size), abs(2 * c + 1 - size)) > 1 then empty else if r == c then second else first
      for r in 0..size - 1, c in 0..size - 1

define:
  line(cell, way): disc for disc in ray(cell, way) while board[disc] == opponent
  traps(cell, way): me in board[neighbours(line(cell, way), way)]

moves:
  for: cell in places(board, empty)
  when: any(traps(cell, way) for way in directions(board))
  do:
    - board[line(cell, way)] = me for way in directions(board) if traps(cell, way)
    - board[cell] = me

no_move: pass
score: count(board, me)

picture: |
  {labelled(board)}
  X {count(board, first)}, O {count(board, second)}; {symbol(board, me)} to move
