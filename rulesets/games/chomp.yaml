kind: custom
name: chomp
about: Eat a square of chocolate with all that is below it and to its right. Whoever is left with the poisoned corner loses.
parameters: {rows: 4, columns: 7}
require: rows >= 1 and columns >= 1

state:
  bar:
    size: [rows, columns]
    values: {eaten: ., chocolate: o, poison: x}
    start: if row + column == 0 then poison else chocolate for row in 0..rows - 1, column in 0..columns - 1

moves:
  for: row in rows(bar), column in columns(bar)
  say: "{letter(column)}{row + 1}"
  when: bar[row][column] == chocolate
  do: bar[r][c] = eaten for r in row..rows - 1, c in column..columns - 1

picture: |
  {labelled(bar)}
