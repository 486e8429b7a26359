//! The keys of a custom game.

use serde_json::{Value, json};

use crate::document::{Content, Diagnostic, Entry, FromNode, Named, Node, Text, keys, keywords};

keys! {
    /// Any finite game that hides nothing: its state, its moves and how it ends.
    pub struct CustomKeys {
        /// Named numbers or lists, which `NAME=VALUE` can override.
        parameters: Named<Node>,
        /// A condition that the parameters must meet, such as `rows >= 1`.
        require: Text,
        /// The variables that make up a position. A value alone is the start, and ranges from 0 up to it.
        state: Named<Declaration>,
        /// Named expressions, such as `free(r, c): board[r][c] == empty`. Each may use those before it.
        define: Named<Node>,
        /// One kind of move, or a list of kinds.
        moves: Several<Entry<MoveKeys>>,
        /// When this holds, the player who has just moved wins.
        win: Text,
        /// When this holds, the player who has just moved loses.
        lose: Text,
        /// When this holds, the game is drawn.
        draw: Text,
        /// A player's total at the end, such as `my.points`. The higher total wins.
        score: Text,
        /// When this holds, a game with a score is over.
        end: Text,
        /// What happens to a player who has no move. The default is lose, or with a score, that the game is over.
        no_move: NoMove,
        /// How to draw a position: text with expressions in braces.
        picture: Text,
    }
}

keys! {
    /// A number, or a row or grid of numbers.
    pub struct VariableKeys {
        /// The length of a row, or `[rows, columns]`. A list as `start` has its own size.
        size: Several<Text>,
        /// The value before the first move, or a list of them. The default is the least value.
        start: Node,
        /// The least and greatest value, such as `0..31`. The default is from 0 up to the start.
        range: Text,
        /// Names for the values 0, 1, 2, …: a list, or a map from each name to how it is drawn.
        values: Node,
        /// Whether each player has one, called `my.NAME` and `their.NAME`.
        each_player: bool,
        /// Whether the order of a row does not matter. It is then kept from least to greatest.
        sorted: bool,
        /// Which cells are next to each other: 4 (the default), 8, hex, or each place's neighbours.
        neighbours: Node,
        /// The same as lines that join places both ways, such as `[a-b, b-c-d]`.
        edges: Node,
        /// The board of which this variable holds a place, in place of `range` or `values`.
        place: Text,
    }
}

keys! {
    /// One kind of move.
    pub struct MoveKeys {
        /// The choices that the player makes, such as `take in 1..3`.
        r#for: Text,
        /// How the move is written: text with expressions in braces.
        say: Text,
        /// When the move is legal. The default is always.
        when: Text,
        /// What the move changes, in order.
        r#do: Several<Text>,
        /// A condition on the position after `do`. The move is legal only if it holds.
        ensure: Text,
    }
}

/// What happens to a player who has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoMove {
    Lose,
    Win,
    Draw,
    /// The game goes on if the opponent has a move.
    Pass,
}

keywords!(NoMove { Lose = "lose", Win = "win", Draw = "draw", Pass = "pass" });

/// A variable's keys, or its start alone.
pub struct Declaration(pub VariableKeys);

impl FromNode for Declaration {
    fn from_node(node: &Node) -> Result<Self, Diagnostic> {
        Ok(Declaration(match node.content {
            Content::Map(_) => VariableKeys::from_node(node)?,
            _ => VariableKeys { start: Some(FromNode::from_node(node)?), ..Default::default() },
        }))
    }

    fn schema() -> Value {
        json!({ "anyOf": [VariableKeys::schema(), { "type": ["string", "number", "array"] }] })
    }
}

/// One item, or a YAML list of them. Text is never split, since expressions hold commas and spaces.
pub struct Several<T>(pub Vec<T>);

impl<T: FromNode> FromNode for Several<T> {
    fn from_node(node: &Node) -> Result<Self, Diagnostic> {
        let items = match &node.content {
            Content::List(items) => items,
            _ => std::slice::from_ref(node),
        };
        items.iter().map(T::from_node).collect::<Result<_, _>>().map(Several)
    }

    fn schema() -> Value {
        json!({ "anyOf": [T::schema(), { "type": "array", "items": T::schema() }] })
    }
}
