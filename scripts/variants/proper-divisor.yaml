about: Subtract a proper divisor; 1 counts.
kind: heaps
piles: 30
when: pile % take == 0 and take < pile
