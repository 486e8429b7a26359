## The table of a single pile. $player is "both", "first" or "second".

# The moves and the ending follow it.
heading =
    { $counting ->
        [yes] One count of each size from 0 to { $to }, where the size is how many numbers are still to be said.
       *[no] One pile of each size from 0 to { $to }.
    }
lost =
    { $player ->
        [first] Lost for the first player, when it is their turn:
        [second] Lost for the second player, when it is their turn:
       *[both] Lost for the player to move:
    }
none-lost =
    { $player ->
        [first] No size up to { $to } is lost for the first player, when it is their turn.
        [second] No size up to { $to } is lost for the second player, when it is their turn.
       *[both] No size up to { $to } is lost for the player to move.
    }
sizes = { $sizes }
many-sizes = { $first }, … { $last } ({ $count } sizes up to { $to })
values = Grundy values:
size = size
beyond = Size { $to } is worth { $last }. The greatest value is { $greatest }, first at size { $at }.
json-has-all = --json lists them all.
period =
    The { $values ->
        [yes] values
       *[no] outcomes
    } repeat with period { $period } { $from ->
        [0] from the start
       *[other] from size { $from } on
    } (proved).
no-period = No period is proved.
