# How a failure is set out, and why the engine gave no answer.

error = { BAD("error:") } { $reason }
at-line = { $file }:{ $line }: { $reason }
refused = `{ $typed }`: { $reason }
not-a-tree = { $path } is not a tree for this game: { $reason }
near-command = If that was a command, did you mean `{ $command }`?
file = { $path }: { $cause }
output = The output cannot be written: { $cause }
unsuccessful = The command did not succeed.

## The engine

things = { $unit ->
        [positions] positions
        [moves] moves
        [piles] piles
        [amounts] amounts to try against `when` in one pile
        [secrets] secrets
        [guesses] guesses
        [replies] replies
       *[games] games
    }
interrupted = Stopped.
out-of-time = The time is up. Allow more with --max-time, or try a smaller game.
out-of-memory =
    This needs at least { $needed } of memory, and the limit is { $limit }. Try a smaller game,
    another --method, or a higher --max-memory.
memory-refused =
    The system has no more memory to give, though --max-memory allows it. Try a smaller game or
    another --method.
too-large = This has { $size } { things }, and the limit is { $limit }. Try a smaller game.
too-many = This has too many { things }: the limit is { $limit }. Try a smaller game.
contradiction = No secret fits all the feedback. Change some with `correct N FEEDBACK`, or `undo`.
cycles = minimax cannot solve this game, because a position can come back. Use --method backward.
not-a-sum = Grundy values do not apply: { $obstacle ->
        [misere] under misère play a pile's worth depends on the other piles
        [partisan] the two players have different moves
        [previous] the moves depend on the move before
        [total] the moves in one pile depend on the other piles
        [across] a move may touch several piles
        [not-normal-play] the game can end other than in a loss for the player to move
        [endless] a position can come back
       *[not-impartial] the rules do not show that both players have the same moves, with no score and no extra turns
    }. Use --method auto or backward.

## Long work

progress = { $done } { things } (Ctrl-C stops)
progress-of = { $done } of { $total } { things } (Ctrl-C stops)
progress-bounds = at least { $lower }, at most { $upper } (Ctrl-C stops)

## Text that a game does not read

not-a-move = That is not a legal move.
    .help = Legal moves include { $examples }; `moves` lists them.
not-listed = That is not { $list ->
        [guesses] a guess
        [secrets] a secret
       *[replies] feedback
    } in this game.
write-one-like = Write one like { $examples }.
no-reply = A guess needs its feedback after it, such as '123 1S 2B'.
ambiguous = That could be { $moves }. Type it exactly.
not-a-position = That is not a position. Write one like { $example }
plugin-position = That is not a position: { $reason }
    .help = Write one like { $example }
reads-no-position = This game cannot set up a position from text. Play the moves that lead to it.
