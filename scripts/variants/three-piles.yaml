kind: custom
about: Take the same number from one, two or all three piles. Whoever takes the last counter wins.
parameters: {a: 1, b: 3, c: 3}
state: {x: a, y: b, z: c}
define:
  most(used, pile): if used == 1 then pile else a + b + c
moves:
  for: i in 0..1, j in 0..1, k in 0..1, n in 1..min(most(i, x), most(j, y), most(k, z))
  say: "{n} from {if i == 1 then \"x\" else \"\"}{if j == 1 then \"y\" else \"\"}{if k == 1 then \"z\" else \"\"}"
  when: i + j + k > 0
  do: x -= i * n; y -= j * n; z -= k * n
