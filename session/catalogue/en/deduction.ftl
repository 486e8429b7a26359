# Games with a secret.

guess-count = { $guesses ->
        [one] 1 guess
       *[other] { $guesses } guesses
    }
secret-count = { $secrets ->
        [one] 1 secret
       *[other] { $secrets } secrets
    }
possible-count = { $secrets ->
        [one] 1 possible secret
       *[other] { $secrets } possible secrets
    }
place = { $place ->
        [1] first
        [2] second
        [3] third
        [4] fourth
        [5] fifth
        [6] sixth
        [7] seventh
        [8] eighth
        [9] ninth
       *[other] in place { $place }
    }
left = { $count } left
remaining = { secret-count } possible.
remaining-listed = { secret-count } possible:

## A round

introduction = { $mode ->
        [unseated] Nobody is seated: type guesses with their feedback, or `solve`, or `play`.
        [assist] Type each guess that you make, and the feedback that it gets.
        [you-guess] I have a secret. Type a guess, or `hint`, `memo`, `giveup` or `help`.
        [adversary] I have not settled on a secret, and will put that off as long as I honestly can. Type a guess.
        [two-people] Player 2 keeps the secret and player 1 guesses. I give the feedback.
        [computer-guesses] Think of a secret, and keep it to yourself.
        [answered-duel] A duel: think of a secret, and keep it to yourself. We take turns, and fewer guesses win.
        [refereed-duel] A duel: each side has a secret. They take turns, and fewer guesses win.
       *[watching] {""}
    }
conflict = { $count ->
        [one] No secret gives this feedback:
       *[other] No secret fits. At least one of these answers is wrong:
    }
conflict-help =
    Tell me the secret with `secret CODE` and I will show which. Fix it with `correct N FEEDBACK`,
    or `undo`.
unproven-guess = { FAINT("The game is too large to weigh every guess in time, so mine is not proven best.") }
taken-back = Taken back.
guesses-next = { $by ->
        [you] Your guess.
        [computer] I guess next.
        [first] Player 1 guesses next.
       *[second] Player 2 guesses next.
    }
waits = { $by ->
        [first] Player 1 guesses
        [second] Player 2 guesses
       *[computer] I guess
    } next; type `continue`.
to-draw = Find it now to draw.
guesses-left = { guess-count } left.
asks-feedback = { $by ->
        [you] What did { $guess } get?
        [computer] I guess { $guess }. Your feedback?
        [first] Player 1 guesses { $guess }. Your feedback?
       *[second] Player 2 guesses { $guess }. Your feedback?
    }
feedback-like = (like { $example })
found = { $by ->
        [you] You found it in { guess-count }!
        [computer] I found it in { guess-count }.
        [first] Player 1 found it in { guess-count }.
       *[second] Player 2 found it in { guess-count }.
    }
not-found = { $by ->
        [you] You
        [computer] I
        [first] Player 1
       *[second] Player 2
    } did not find it in { guess-count }.
secret-was = The secret was { $secret }.
after-the-end = { FAINT("(`review`, `why` or `restart`)") }
guesses-by = Guesses by { $seat }:
no-guesses = No guesses yet.
present-title = ○ present
absent-title = × absent
places-title = {"  "}places
barred = { $symbol } not { $places }
empty-memo = The memo is empty. Try `memo 4 absent`, `memo 7 present` or `memo 7 not 1`.
all-right = Every answer is right for that secret.
wrong-answer = Answer { $number } was wrong: { $guess } gets { BOLD($right) }, not { $given }.
type-correct = Type `correct { $number } { $right }` to go on.

## Hints

is-at = { $symbol } must be { place }.
is-present = { $symbol } must be in the secret.
is-absent = { $symbol } cannot be in the secret.
is-not-at = { $symbol } cannot be { place }.
is-between = The secret is from { $lowest } to { $highest }.
hint-again = { FAINT("(`hint` again gives a guess)") }
try-guess = Try { $guess }.
nothing-else-fits = Nothing else fits.
at-most-remain = Whatever the feedback, at most { $count } will remain.
unproven-advice = It is not proven best: the game is too large to weigh every guess in time.

## why, moves and review

would-part = How the feedback would part the { possible-count }:
parted = How { $guess } parted the { possible-count }:
got-part = It got { BOLD($feedback) }, which leaves { $count }. `hint` says what follows, and `why GUESS` rates a guess.
feedback-title = feedback
worst-title = at worst
average-title = on average
guess-leaves = { $guess } { $possible ->
        [yes] may be the secret
       *[no] cannot be the secret
    }, and at most { $count ->
        [one] 1 remains
       *[other] { $count } remain
    } after it.
no-better-guess = No guess leaves fewer at worst.
better-guess = After { $guess }, at most { $count } would.
best-possible-guess = After { $guess }, the best guess that could be the secret, at most { $count } would.
not-all-weighed = Not every other guess could be weighed in time.
secret-order = { $higher ->
        [yes] The secret, { $secret }, is higher than { $guess }.
       *[no] The secret, { $secret }, is lower than { $guess }.
    }
place-title = place
secret-title = secret
guess-title = guess
earns-title = earns
earns = { $earns ->
        [exact] exact
        [not-in-place] not in its place
        [misplaced] misplaced: the secret has { $symbol } elsewhere
        [all-matched] nothing: every { $symbol } of the secret is already matched
       *[absent] nothing: the secret has no { $symbol }
    }
got = { $guess } got { BOLD($feedback) }:
left-at-worst-title = left at worst
may-win-title = may win
may-win = { $possible ->
        [yes] yes
       *[no] no
    }
rated = These are the best guess and { $shown } of the { possible-count }. `why GUESS` rates any other.
got-title = got
gained-title = gained
expected-title = expected
best-expected-title = best expected
best-expected = { $own ->
        [yes] this one
       *[no] { $bits } with { $best }
    }{ $proven ->
        [yes] {""}
       *[no] {" "}(not proven)
    }
bits = Information is in bits: one bit halves the possible secrets. Gaining more than was expected is luck.

## solve and verify

totals = { guess-count } in all: { BOLD($average) } on average, and { BOLD($worst) } at worst.
unsolved = { secret-count } not found within the limit.
strategy = { $fixed ->
        [yes] strategy that starts with this guess
       *[no] strategy
    }
measure = { $worst ->
        [yes] worst case
       *[no] total
    }
proven = { GOOD("Proven:") } no { strategy } has a lower { measure }.
not-proven = { BAD("Not proven:") } this is the best found. No { strategy } has a { measure } below { $bound }.
one-step = The method { $method } looks at most one step ahead; --method optimal may do better.
no-strategy = { $fixed ->
        [yes] No strategy with that next guess
       *[no] No strategy
    } finds every secret within { guess-count }. That is proven.
no-strategy-yet = No strategy within { guess-count } has been found yet. It is not proven that there is none.
opening = { $fixed ->
        [yes] Next guess:
       *[no] Best guess:
    } { $guess }, which parts them so:
smaller-parts = and { $count } smaller parts
played-against = Played against every secret:
tree-is-sound = { GOOD("The tree is sound.") } It finds all { secret-count }.
tree-fails = { BAD("The tree fails") } when the secret is { $secret }:
missing-reply = The tree has no guess for that last feedback.
not-allowed = The next guess, { $guess }, is not allowed.
inconsistent = The next guess, { $guess }, cannot be the secret, as the rules want.
too-many-guesses = That uses up the guesses.
