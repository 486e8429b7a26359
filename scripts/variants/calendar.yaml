kind: custom
about: From 1 January, advance the day or the month by any amount, to a real date. Whoever says 31 December wins.

state:
  day: {start: 1, range: 1..31}
  month:
    values: [January, February, March, April, May, June, July, August, September, October, November, December]

define:
  days: [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]

moves:
  - for: later in day + 1..days[month]
    say: "{later} {month}"
    do: day = later
  - for: later in month + 1..December
    say: "{day} {symbol(month, later)}"
    when: day <= days[later]
    do: month = later

win: day == 31 and month == December

picture: "{day} {month}"
