# Maps of won and lost starts.

axes = { $across } runs across and { $down } down.
ranges = { $count ->
        [one] { $axes } runs from 0 to { $to }.
       *[other] { $axes } each run from 0 to { $to }.
    }
held = { $name } stays { $value }.
marks = For the player to move, L is lost, · is won and = is drawn.
corner = It is drawn up to { $to }; --json has it all.
lost = Lost for the player to move:
drawn = Drawn:
unplayable = Refused by the rules:
no-cells = none
more = … and { $count } more; --json lists them all.
grundy = Grundy values:
grundy-in-order = Grundy values, from 0 on:
grundy-in-json = --json gives the Grundy values too.
