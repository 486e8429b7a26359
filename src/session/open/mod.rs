//! Playing an open game.

mod advice;
mod graph;
mod solve;

use std::sync::Arc;

use hunsu_engine::open::Method;
use hunsu_engine::players::{Adviser, Mover, Style};
use hunsu_engine::{Chance, Ending, Seat, Value};
use hunsu_rulesets::OpenRules;

use super::history::History;
use super::{Question, Session, is_yes, two_players, who};
use crate::desk::Desk;
use crate::failure::{Failure, Mistake, Outcome};
use crate::player::{Named, Player};
use crate::prompt::quote;
use crate::report::open::{Finish, MoveList, Moved, Scene};
use crate::report::{Notice, RulesReport, Who};
use crate::request::{Act, Play, Solve};
use crate::view::Say;

/// The most moves that programs make against each other before the prompt comes back.
const UNATTENDED_MOVES: usize = 200;

pub struct OpenSession<G: OpenRules> {
    game: Arc<G>,
    root: G::Position,
    /// Each move's text, and the position that it led to.
    history: History<(String, G::Position)>,
    seating: Option<Play>,
    /// How each seat's program plays; `None` is a person.
    styles: [Option<Style>; 2],
    adviser: Adviser<G>,
    asking: bool,
    /// The player to move has given up.
    resigned: bool,
}

fn style(named: &Named) -> Result<Option<Style>, Mistake> {
    Ok(Some(match named.player {
        Player::Person => return Ok(None),
        Player::Computer { error } => Style::Timely { error },
        Player::Perfect => Style::Timely { error: 0.0 },
        Player::Method(method) => method.open().map(|_| Style::Timely { error: 0.0 })?,
        Player::Random => Style::Timely { error: 1.0 },
        Player::Depth(depth) => Style::Depth(depth),
        _ => return Err(Mistake::UnsuitedPlayer(named.name.clone())),
    }))
}

impl<G: OpenRules> OpenSession<G> {
    pub fn new(game: Arc<G>) -> Self {
        OpenSession {
            root: game.start(),
            history: History::default(),
            seating: None,
            styles: [None; 2],
            adviser: Adviser::new(game.clone(), Method::Auto),
            asking: false,
            resigned: false,
            game,
        }
    }

    /// Every position of the game so far, from the first.
    fn positions(&self) -> impl DoubleEndedIterator<Item = &G::Position> {
        std::iter::once(&self.root).chain(self.history.steps().map(|(_, position)| position))
    }

    fn position(&self) -> &G::Position {
        self.history.steps().next_back().map_or(&self.root, |(_, position)| position)
    }

    fn seat_to_move(&self) -> Seat {
        Seat::after(self.history.len())
    }

    fn who(&self, seat: Seat) -> Who {
        who(self.seating.as_ref(), seat)
    }

    fn ending(&self) -> Outcome<Option<Ending>> {
        Ok(if self.resigned {
            Some(Value::Loss.into())
        } else {
            self.game.ending(self.position())?
        })
    }

    fn in_play(&self) -> Outcome {
        self.ending()?.map_or(Ok(()), |_| Err(Mistake::GameOver.into()))
    }

    /// The moves from this one on.
    fn moves_from(&self, first: usize) -> Vec<Moved> {
        let manner = self.game.outline().into();
        let moved = |(index, (text, _)): (usize, &(String, _))| Moved {
            number: index + 1,
            by: self.who(Seat::after(index)),
            text: text.clone(),
            unproven: false,
            manner,
            picture: None,
        };
        self.history.steps().enumerate().skip(first).map(moved).collect()
    }

    /// The adviser, with a solver that does not cover the current position dropped.
    fn adviser(&mut self) -> &mut Adviser<G> {
        self.adviser
            .follow(self.history.steps().rev().map(|(_, position)| position).chain([&self.root]));
        &mut self.adviser
    }

    fn advance(&mut self, chosen: &G::Move) -> Outcome {
        let step = (
            self.game.move_text(self.position(), chosen),
            self.game.play(self.position(), chosen, &())?,
        );
        self.history.push(
            step,
            self.styles[self.seat_to_move().index()].is_none()
                || self.styles.iter().all(Option::is_some),
        );
        Ok(())
    }

    fn restart(&mut self) {
        self.history = History::default();
        self.resigned = false;
    }

    /// Makes the computer's moves, until a person is to move or the game is over.
    fn reply(&mut self, moves: &mut Vec<Moved>, desk: &mut Desk) -> Outcome {
        while let Some(style) = self.styles[self.seat_to_move().index()]
            .filter(|_| !desk.paused && moves.len() < UNATTENDED_MOVES)
        {
            let position = self.position().clone();
            if self.ending()?.is_some() {
                break;
            }
            let watcher = desk.hurried();
            let Some(pick) =
                Mover::new(style).choose(self.adviser(), &position, &mut desk.chance, &watcher)?
            else {
                break;
            };
            self.advance(&pick.chosen)?;
            let picture =
                (moves.is_empty() && self.history.len() == 1).then(|| self.game.draw(&position));
            moves.extend(self.moves_from(self.history.len() - 1).pop().map(|moved| Moved {
                unproven: pick.unproven,
                picture,
                ..moved
            }));
        }
        Ok(())
    }

    /// Lets the computer reply, and shows what happened and how things stand, even if it was stopped.
    fn proceed(&mut self, mut scene: Scene, desk: &mut Desk) -> Outcome {
        let replied = self.reply(&mut scene.moves, desk);
        self.show(scene, desk).and(replied)
    }

    fn show(&self, scene: Scene, desk: &mut Desk) -> Outcome {
        let seat = self.seat_to_move();
        let finish = self.ending()?.map(|Ending { value, score }| Finish {
            winner: [(Value::Win, seat), (Value::Loss, !seat)]
                .iter()
                .find(|(case, _)| *case == value)
                .map(|&(_, seat)| self.who(seat)),
            score: score.map(|[mover, other]| [(self.who(seat), mover), (self.who(!seat), other)]),
            resigned: self.resigned,
        });
        desk.console.show(&Scene {
            position: self.game.position_text(self.position()),
            picture: self.game.draw(self.position()),
            to_move: finish.is_none().then(|| self.who(seat)),
            computer_waits: finish.is_none() && self.styles[seat.index()].is_some() && !desk.paused,
            over: finish.is_some(),
            finish,
            ..scene
        })
    }

    fn play(&mut self, text: &str, desk: &mut Desk) -> Outcome {
        self.in_play()?;
        if self.styles[self.seat_to_move().index()].is_some() && !desk.paused {
            return Err(Mistake::ComputersTurn.into());
        }
        self.advance(&self.game.read_move(self.position(), text).map_err(Failure::refused(text))?)?;
        self.proceed(Scene::default(), desk)
    }
}

impl<G: OpenRules> Session for OpenSession<G> {
    fn seat(&mut self, play: &Play, rules: Option<RulesReport>, desk: &mut Desk) -> Outcome {
        if let Some((flag, _)) = [("--duel", play.duel), ("--secret", play.secret.is_some())]
            .into_iter()
            .find(|(_, given)| *given)
        {
            return Err(Mistake::DeductionOnly(flag).into());
        }
        let [first, second] = two_players(play)?;
        self.styles = if play.assist { [None; 2] } else { [style(first)?, style(second)?] };
        // Moves typed with nobody seated were a way of setting up a position.
        if self.seating.is_none() && self.ending()?.is_none() {
            self.root = self.position().clone();
        }
        self.seating = Some(play.clone());
        self.restart();
        desk.console.aside(&rules.map(|rules| rules.say()).unwrap_or_default())?;
        self.proceed(Scene { opening: true, ..Scene::default() }, desk)
    }

    fn seating(&self) -> Option<Play> {
        self.seating.clone()
    }

    fn act(&mut self, act: Act, desk: &mut Desk) -> Outcome {
        let assisting = self.seating.as_ref().is_some_and(|play| play.assist);
        match act {
            Act::Move(text) => {
                self.play(&text, desk)?;
                if assisting && self.ending()?.is_none() { self.hint(desk) } else { Ok(()) }
            }
            Act::Wake => {
                self.proceed(Scene { opening: self.history.len() == 0, ..Scene::default() }, desk)
            }
            Act::Board => {
                let text = self.game.position_text(self.position());
                let written = self.game.read_position(&text).is_ok();
                self.show(Scene { written, ..Scene::default() }, desk)
            }
            Act::Position(text) => {
                self.root = self.game.read_position(&text).map_err(Failure::refused(&text))?;
                self.restart();
                self.proceed(Scene { opening: true, ..Scene::default() }, desk)
            }
            Act::Restart => {
                self.restart();
                self.proceed(Scene { opening: true, ..Scene::default() }, desk)
            }
            Act::Undo => {
                let taken_back =
                    if std::mem::take(&mut self.resigned) { 0 } else { self.history.undo()? };
                self.show(Scene { taken_back, ..Scene::default() }, desk)
            }
            Act::Redo => {
                self.in_play()?;
                let count = self.history.redo()?;
                self.proceed(
                    Scene {
                        moves: self.moves_from(self.history.len() - count),
                        ..Scene::default()
                    },
                    desk,
                )
            }
            Act::History => desk.console.show(&MoveList { moves: self.moves_from(0) }),
            Act::GiveUp => self.in_play().map(|()| self.asking = true),
            Act::Moves => self.rate_moves(desk),
            Act::Hint { .. } => self.hint(desk),
            Act::Why(about) => self.why(about.as_deref(), desk),
            Act::Review => self.review(desk),
            Act::Remaining(_) => Err(Mistake::DeductionOnly("remaining").into()),
            Act::Candidates => Err(Mistake::DeductionOnly("candidates").into()),
            Act::Memo(_) => Err(Mistake::DeductionOnly("memo").into()),
            Act::Secret(_) | Act::Sealed(_) => Err(Mistake::DeductionOnly("secret").into()),
            Act::Correct(..) => Err(Mistake::DeductionOnly("correct").into()),
        }
    }

    fn solve(&mut self, request: &Solve, rules: String, desk: &mut Desk) -> Outcome {
        solve::solve(&self.game, self.position().clone(), request, rules, desk)
    }

    fn question(&self) -> Option<Question> {
        self.asking.then_some(Question::GiveUp)
    }

    fn answer(&mut self, line: &str, desk: &mut Desk) -> Outcome {
        (self.asking, self.resigned) = (false, is_yes(line));
        if self.resigned {
            self.show(Scene::default(), desk)
        } else {
            desk.console.tell(&Notice::PlayOn)
        }
    }

    fn script(&self, _: &mut Chance) -> Vec<String> {
        let setup = (self.root != self.game.start())
            .then(|| format!("position {}", quote(&self.game.position_text(&self.root))));
        let moves = self.history.steps().map(|(text, _)| format!("move {}", quote(text)));
        let resignation = ["giveup", "yes"].map(String::from).into_iter().filter(|_| self.resigned);
        setup.into_iter().chain(moves).chain(resignation).collect()
    }

    fn completions(&self) -> Box<dyn Fn() -> Vec<String>> {
        let (game, position) = (self.game.clone(), self.position().clone());
        Box::new(move || {
            let mut moves = Vec::new();
            let listed = game.moves(&position, &mut moves).map_or(0, |()| 1000);
            moves.iter().take(listed).map(|legal| game.move_text(&position, legal)).collect()
        })
    }
}
