kind: custom
name: wythoff
about: Take any number from one pile, or the same number from both. Whoever takes the last counter wins.
parameters: {a: 9, b: 14}
require: a >= 0 and b >= 0

state:
  A: a
  B: b

moves:
  - for: n in 1..A
    say: A {n}
    do: A -= n
  - for: n in 1..B
    say: B {n}
    do: B -= n
  - for: n in 1..min(A, B)
    say: both {n}
    do: A -= n; B -= n

picture: |
  A  {repeat("●", min(A, 50))}{if A > 50 then "…" else ""}  {A}
  B  {repeat("●", min(B, 50))}{if B > 50 then "…" else ""}  {B}
