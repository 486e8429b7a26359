about: Find the secret digits from strikes and balls.
kind: code                 # one side holds a secret and answers guesses
length: 3
symbols: 1-9               # a range (0-9, A-H), a list of names, or a count
repeats: false             # may a symbol occur twice?
# leading_zero: false      # no code starts with 0
# guesses: any             # same (as the secrets) | any | consistent (a secret still possible)
# feedback: exact          # counts | exact | shared | per-slot | positions | higher-lower
# notation: bulls-cows     # strikes-balls | bulls-cows | black-white | ab
# max_guesses: 9
# where: sum(code) == 10   # a condition on the secrets
