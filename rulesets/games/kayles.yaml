name: kayles
about: Bowl down one pin or two neighbours, which may split the row.
kind: heaps
piles: 12
octal: "0.77"
counters: pins
