# Why a plugin gave no game.

not-a-library = { $path } cannot be loaded as a library: { $cause }
    .help = a plugin is a shared library built for this system, with a name that ends in { $suffix }

no-copy = { $path } is run from a private copy, which cannot be made: { $cause }
    .help = allow writing in the plugin's folder or in the temporary folder

no-entry = { $path } is a library, but not a hunsu plugin: it has no `{ $entry }`
    .help = in Rust, add a `hunsu_plugin::export!` line; in C, define that function

version =
    { $path } was built for plugin interface { $found }, and this hunsu has interface { $expected }
    .help = build it again with the kit or header of this version

faulty = the plugin { $path } is faulty: { $flaw }
    .help = hunsu.h says what a plugin must provide

refused = { $silent ->
        [yes] `{ $name }` could not be set up: it gave no reason
       *[no] `{ $name }` could not be set up: { $reason }
    }

no-parameters = unknown key `{ $key }`
    .help = `{ $name }` has no parameters
