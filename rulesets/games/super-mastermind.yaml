name: super-mastermind
about: Mastermind with more pegs and more colours.
extends: mastermind
length: 5
symbols: [red, green, blue, yellow, orange, purple, white, cyan]
