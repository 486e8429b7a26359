kind: custom
name: mu-torere
about: Slide a piece to the empty point, along the ring or to or from the centre. A piece enters the centre only from beside an opponent's. Whoever cannot move loses.

state:
  ring:
    values: {empty: ., first: X, second: O}
    start: [first, first, first, first, second, second, second, second]
  centre:
    values: {empty: ., first: X, second: O}

define:
  beside(point): "[(point - 1) % 8, (point + 1) % 8]"

# There is one empty point, so a move is named by the piece that slides into it.
moves:
  - for: point in indices(ring), next in beside(point)
    say: "{point + 1}"
    when: ring[point] == me and ring[next] == empty
    do: ring[point] = empty; ring[next] = me
  - for: point in indices(ring)
    say: "{point + 1}"
    when: ring[point] == me and centre == empty and opponent in ring[beside(point)]
    do: ring[point] = empty; centre = me
  - for: next in indices(ring)
    say: centre
    when: centre == me and ring[next] == empty
    do: centre = empty; ring[next] = me

picture: |2
     {ring[0]}   {ring[1]}            1   2
  {ring[7]}         {ring[2]}      8         3
       {centre}              centre
  {ring[6]}         {ring[3]}      7         4
     {ring[5]}   {ring[4]}            6   5
  {symbol(ring, me)} to move
