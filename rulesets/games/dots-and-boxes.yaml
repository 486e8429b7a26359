kind: custom
name: dots-and-boxes
about: >-
  Take turns joining two dots: hb1 draws across from the dot b1, and vb1 down from it. Closing a box takes it and earns another
  turn. Most boxes wins. rows=2 columns=3 solves in seconds.
parameters: {rows: 5, columns: 5}
require: rows >= 1 and columns >= 1

state:
  flat: {size: [rows + 1, columns], range: 0..1}
  upright: {size: [rows, columns + 1], range: 0..1}
  boxes: {range: 0..rows * columns, each_player: true}

define:
  closed(r, c): 0 <= r < rows and 0 <= c < columns and flat[r][c] + flat[r + 1][c] + upright[r][c] + upright[r][c + 1] == 4

moves:
  - for: line in places(flat, 0)
    say: h{line}
    do:
      - flat[line] = 1
      - let taken = count(closed(row(line) - i, column(line)) for i in 0..1)
      - if taken > 0 then (my.boxes += taken; again)
  - for: line in places(upright, 0)
    say: v{line}
    do:
      - upright[line] = 1
      - let taken = count(closed(row(line), column(line) - i) for i in 0..1)
      - if taken > 0 then (my.boxes += taken; again)

score: my.boxes

picture: |2
     {join(letter(c), "  ") for c in 0..columns}
  {lines(lines(
    join(pad(r + 1, 2), " •", join(pick(flat[r][c], "   ", "───"), "•") for c in 0..columns - 1),
    join("   ", join(pick(upright[r][c], " ", "│"), if closed(r, c) then " ■ " else "   ") for c in 0..columns if r < rows)
  ) for r in 0..rows)}
  The player to move has {my.boxes}, the other {their.boxes}.
