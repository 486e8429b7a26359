name: up-down
about: Find the secret number, told only whether it is higher or lower.
kind: code
length: 1
symbols: 1-100
feedback: higher-lower
