# Reports that are one message.

paused = Paused: type the moves of both sides, then `continue`.
too-large-to-explain =
    This position is too large to solve in time. `hint` gives the best move that I can find, and
    `solve` takes as long as it needs.
nothing-to-explain =
    There is no feedback to explain yet. `why GUESS` shows what a guess would tell you, and `hint`
    suggests one.
wrote = Wrote { $path }.
created = Wrote { $path }. Edit it, then `check { $path }` and `play { $path }`.
saved-rules = Saved the rules. `play { $path }` plays them.
saved-round = { $trust ->
        [yes] Saved. `resume { $path } --trust` goes on from here.
       *[no] Saved. `resume { $path }` goes on from here.
    }

## Warnings

warning = { BAD("warning:") } { $text }
in-keys = { $count ->
        [0] {""}
       *[other] , in { $keys }
    }
saved-under-other-rules =
    the rules have changed since this was saved{ in-keys }. Its moves and guesses are replayed
    under the new ones.
player-changed = { $file } has changed since this was saved. The computer goes on by the new one.
logged-under-other-rules = the rules have changed since this game was played{ in-keys }. The logged result stands.
tree-of-other-rules = { $path } was made for rules that differ from these{ in-keys }.
log-of-other-version =
    the games in { $path } were played by another version of hunsu, whose players may choose
    differently. The log marks the first game that this version adds.
not-recorded = this round is not in your records. { $path }: { $cause }
