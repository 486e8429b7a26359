# Take any number from one pile, or the same number from both: this is Wythoff's game.
extends: wythoff
a: 6
b: 10
