//! The C compiler checks `hunsu.h` against the sizes, offsets and constants of the Rust side.

use std::mem::offset_of;
use std::process::Command;

use hunsu_plugin::abi;

fn size_of_field<Struct, Field>(_: fn(Struct) -> Field) -> usize {
    size_of::<Field>()
}

/// Equations in C for a struct and all its fields. The pattern fails to compile if one is left out.
macro_rules! layout {
    ($c:literal, $rust:ident { $($field:ident),* }) => {{
        let _ = |abi::$rust { $($field: _),* }| ();
        [
            format!("sizeof({}) == {}", $c, size_of::<abi::$rust>()),
            format!("_Alignof({}) == {}", $c, align_of::<abi::$rust>()),
            $(format!(
                "offsetof({c}, {field}) == {} && sizeof((({c} *)0)->{field}) == {}",
                offset_of!(abi::$rust, $field),
                size_of_field(|all: abi::$rust| all.$field),
                c = $c,
                field = stringify!($field),
            )),*
        ].to_vec()
    }};
}

macro_rules! constants {
    ($($name:ident),*) => { vec![$(format!("HUNSU_{} == {}", stringify!($name), abi::$name)),*] };
}

#[test]
fn the_header_matches_the_rust_layout() {
    let equations = [
        constants!(INTERFACE, OK, FAILED, ACYCLIC, SCORED, LAYERED, DENSE),
        layout!("hunsu_text", Text { context, write }),
        layout!("hunsu_outlook", Outlook { moves, value, score }),
        layout!("hunsu_estimate", Estimate { least, most, promise }),
        layout!(
            "hunsu_open",
            Open {
                state,
                destroy,
                words,
                most_moves,
                shape,
                start,
                expand,
                move_text,
                draw,
                expand_for_search,
                canonize,
                count_images,
                estimate,
                expand_turns,
                expand_turns_for_search,
                read_position
            }
        ),
        layout!(
            "hunsu_deduction",
            Deduction {
                state,
                destroy,
                length,
                secrets,
                other_guesses,
                replies,
                max_guesses,
                consistent_guesses,
                list,
                reply,
                code_text,
                reply_text
            }
        ),
        layout!("hunsu_parameter", Parameter { name, initial, least, most, choices }),
        layout!(
            "hunsu_plugin",
            Plugin {
                version,
                name,
                about,
                parameters,
                parameter_count,
                create_open,
                create_deduction
            }
        ),
    ];
    let mut program =
        format!("#include \"hunsu.h\"\nconst hunsu_plugin *(*entry)(void) = {};\n", abi::ENTRY);
    for equation in equations.concat() {
        program += &format!("_Static_assert({equation}, \"{equation}\");\n");
    }
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("layout.c");
    std::fs::write(&source, program).unwrap();
    let compiled = Command::new("cc")
        .args([
            "-std=c11",
            "-Wall",
            "-Wextra",
            "-Werror",
            "-pedantic",
            "-fsyntax-only",
            "-Iinclude",
        ])
        .arg(source)
        .output()
        .expect("these tests need a C compiler named cc");
    assert!(compiled.status.success(), "{}", String::from_utf8_lossy(&compiled.stderr));
}
