about: Open a lock with three digits, each from 0 to 9.
kind: code
length: 3
symbols: 0-9
