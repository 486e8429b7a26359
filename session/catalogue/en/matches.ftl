# Matches.

game-count = { $games ->
        [one] 1 game
       *[other] { $games } games
    }
cause = { $reason ->
        [end] the rules
        [repetition] repetition
        [move-cap] the move cap
        [timeout] a timeout
        [crash] a crash
        [illegal-move] an illegal move
        [flood] a flood of output
       *[out-of-moves] running out of listed moves
    }
heading = { $resumed ->
        [0] { game-count }, with --seed { $seed }.
       *[other] { game-count }, { $resumed } of them from the log, with --seed { $seed }.
    }
stopped = The match was stopped early.
found-alone = { BOLD($name) } found { $found } of { $games ->
        [one] 1 secret
       *[other] { $games } secrets
    }.
player-title = player
wins-title = wins
losses-title = losses
draws-title = draws
score-title = score
interval-title = 95% interval
first-title = as first
second-title = as second
against-title = against
average-guesses = { BOLD($name) } took { $average } guesses on average:
lengths = Games lasted { $shortest } to { $longest } turns, { $average } on average.
ended-by = { game-count } ended by { cause }.
forfeit = Game { $game }: { $player } forfeited by { cause }
forfeit-saying = Game { $game }: { $player } forfeited by { cause }: { $said }
logged-moves = Moves: { $moves }
logged-win = In the log, game { $game } ended by { cause }, and { BOLD($name) } won it as player { $seat }.
logged-draw = In the log, game { $game } ended by { cause }, as a draw.
