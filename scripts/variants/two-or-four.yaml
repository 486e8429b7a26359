kind: custom
about: Even takes 2 or 4 coins, and passes when one is left. Odd takes 1 or 3. The last coin wins.
parameters:
  coins: 2013
  even: 1        # 1 if Even moves first, 2 if Odd does

state:
  pile: coins

moves:
  - for: n in (if me == even then [2, 4] else [1, 3])
    say: "{n}"
    when: n <= pile
    do: pile -= n
  - say: pass
    when: me == even and pile == 1

picture: |
  {pile} left; {if me == even then "Even" else "Odd"} to move
