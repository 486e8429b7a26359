//! Positions from text.

use hunsu_connect_four::ConnectFour;
use hunsu_plugin::engine::Game;
use hunsu_plugin::engine::open::{Open, Reference};
use hunsu_plugin::{OpenPlugin, Plugin};

#[test]
fn every_picture_is_read_back() {
    let read = ConnectFour::READ_POSITION.unwrap();
    for size in [[2, 5], [4, 3], [8, 1], [1, 7]] {
        let game = ConnectFour::new(&size).unwrap();
        for position in Reference::new(&game, &game.start()).unwrap().positions() {
            assert_eq!(read(&game, &game.draw(position).replace('\n', " / ")), Ok(*position));
        }
    }
}

#[test]
fn impossible_boards_are_refused() {
    let (game, read) = (ConnectFour::new(&[4, 2]).unwrap(), ConnectFour::READ_POSITION.unwrap());
    assert!(read(&game, "o.../xx..").is_ok());
    for (text, reason) in [
        ("", "2 rows of 4"),
        ("..../...", "2 rows of 4"),
        ("..../é..", "a cell"),
        ("..../xx..", "as many"),
        ("x.../....", "empty cell"),
        ("oooo/xxxx", "has a line"),
    ] {
        assert!(read(&game, text).is_err_and(|error| error.contains(reason)), "{text}");
    }
}
