# A game of your own making. Every key is described in docs/custom-games.md.
kind: custom
about: Take 1 to 3 counters. Once in the game, each player may pass. Whoever takes the last counter wins.

# Numbers that can be changed when the game is loaded: counters=20
parameters:
  counters: 12
  most: 3

# What a position holds. A value alone is the start, and ranges from 0 up to it.
state:
  pile: counters
  passes: {start: 1, each_player: true}   # my.passes and their.passes

# Each kind of move: its choices, how it is written, when it is legal and what it changes.
moves:
  - for: n in 1..most
    say: take {n}
    when: n <= pile
    do: pile -= n
  - say: pass
    when: my.passes > 0
    do: my.passes -= 1

# Checked after each move, for the player who made it. There are also `lose` and `draw`.
win: pile == 0

# What happens to a player who has no move: lose, win, draw or pass.
no_move: lose

# Text with expressions in braces. Without it, the state is listed.
picture: |
  {repeat("●", pile)}  {pile}
  Passes: {my.passes} for the player to move, {their.passes} for the other.
