kind: custom
about: >-
  Step your pawn, jumping the other, or build a wall two squares long that leaves both a way through. X wins on the top row and O
  on the bottom one. A wall is named by the square above and to the left of its middle.
parameters: {size: 3, supply: 1}
require: size >= 3 and size % 2 == 1

state:
  board:
    size: [size, size]
    values: {empty: ., first: X, second: O}
    start: if c != size / 2 then empty else if r == 0 then second else if r == size - 1 then first else empty for r in 0..size - 1, c in 0..size - 1
  walls: {size: [size - 1, size - 1], values: {open: ., flat: "-", upright: "|"}}
  spare: {start: supply, each_player: true}

define:
  wall(r, c, kind): r in rows(walls) and c in columns(walls) and walls[r][c] == kind
  parted(p, q): >-
    if row(p) == row(q) then any(wall(row(p) - i, min(column(p), column(q)), upright) for i in 0..1)
    else any(wall(min(row(p), row(q)), column(p) - i, flat) for i in 0..1)
  steps(p): q for q in neighbours(p) if not parted(p, q)
  goal(player): side(board, if player == first then up else down)
  has_a_way(player): any(p in goal(player) for p in reachable(places(board, player), steps))
  jumps(over, way): if any(q in steps(over) for q in neighbours(over, way)) then neighbours(over, way) else steps(over)

moves:
  - for: >-
      from in places(board, me), way in directions(board), next in neighbours(from, way) if next in steps(from),
      to in (if board[next] == empty then [next] else jumps(next, way))
    say: "{to}"
    when: to != from
    do: board[from] = empty; board[to] = me
  - for: middle in places(walls, open), kind in [flat, upright]
    say: "{middle}{symbol(walls, kind)}"
    when: my.spare > 0 and kind not in walls[neighbours(middle, if kind == flat then [left, right] else [up, down])]
    do: walls[middle] = kind; my.spare -= 1
    ensure: has_a_way(first) and has_a_way(second)

win: me in board[goal(me)]

picture: |2
    {join(letter(c), "  ") for c in columns(board)}
  {lines(lines(
    join(r + 1, " ", join(board[r][c], if any(wall(r - i, c, upright) for i in 0..1) then " | " else "   ") for c in columns(board)),
    join("  ", if any(wall(r, c - i, flat) for i in 0..1) then "-   " else "    " for c in columns(board))
  ) for r in rows(board))}
  {symbol(board, me)} to move, with {my.spare} of {supply} walls left.
