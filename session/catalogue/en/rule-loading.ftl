# What can go wrong in finding a game and stacking its layers.

unknown-game = there is no game called `{ $name }`
    .help = `games` lists the names; a rule file is given by its path

not-an-override = `{ $word }` is not KEY=VALUE
    .help = write it with no spaces, like piles=5,8,7, or in quotes, like 'when=take != previous'

fixed-key = `{ $key }` cannot be overridden
    .help = start from a game of the kind that you want

no-kind = the file does not say what kind of game it is
    .help = add `kind: code`, `kind: heaps` or `kind: custom`, or `extends:` and a game's name

other-kind = this is not the kind of the game that the file extends
    .help = remove `kind`, or remove `extends`

cycle = these games extend each other in a circle: { $games }
    .help = give one of them a `kind` in place of `extends`

chain-too-long = more than { $limit } files extend one another

plugin-path = a rule file cannot name a plugin library by its path, since that would run its code
    .help = copy the library to your plugin folder and extend it by name

untrusted = { $path } is a plugin library, which runs as native code
    .help = if you trust it and this script, add --trust

no-plugins = { $path } is a plugin library, and this program does not load plugins
    .help = use a rule file or a bundled game
