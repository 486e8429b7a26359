name: mastermind
about: Find the secret row of colours from black and white pegs.
kind: code
length: 4
symbols: [red, green, blue, yellow, orange, purple]
repeats: true
notation: black-white
