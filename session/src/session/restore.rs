//! Bringing back a saved round or a logged game. Neither writes anything.

use hunsu_engine::Seat;

use super::{Current, Give, Session};
use crate::catalogue::{List, notice};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::report::matches::{LoggedGame, Reason};
use crate::report::{Detail, Notice, Report, Role, RulesReport};
use crate::request::{Act, Options, Request, Stored};
use crate::store::{changed_file, changed_keys, log, saved};

impl Session {
    fn quietly(&mut self, request: Request) -> Result {
        self.carry_out(request, Options::default(), drop)
    }

    /// Makes a restored round the current one, and shows it.
    fn adopt(&mut self, restored: Current, context: &Context) -> Result<Vec<Report>> {
        let Current { loaded, round } = self.current.insert(restored);
        round.mark_saved();
        let mut reports = vec![RulesReport::new(loaded, Detail::Brief).into()];
        reports.extend(round.act(Act::History, context)?);
        reports.extend(round.proceed(context)?);
        Ok(reports)
    }

    pub(super) fn resume(
        &mut self,
        stored: &Stored,
        context: &Context,
        give: &mut Give,
    ) -> Result<Vec<Report>> {
        let mut path = context.path(&stored.path);
        if !context.library.files.is_file(&path) {
            path = context.path_or(&stored.path, "hunsu");
        }
        let mut saved = saved::read(&context.read(&path)?, &path)?;
        let mut apart = Session::new(context.within_file(&path, stored.trust));
        let replayed =
            std::mem::take(&mut saved.requests).into_iter().try_for_each(|(line, request)| {
                apart.quietly(request).map_err(|failure| failure.at(&path, line))
            });
        // A change is said even if it has made a move illegal, since it is then the cause.
        if let Some(keys) = apart.game().and_then(|loaded| saved.changes(loaded)) {
            let changed = notice::SavedUnderOtherRules { count: keys.len(), keys: List::and(keys) };
            give(Notice::report(Role::Warning, changed));
        }
        if let Some(file) = changed_file(&saved.files, &apart.context) {
            give(Notice::report(Role::Warning, notice::PlayerChanged { file }));
        }
        replayed?;
        self.adopt(apart.current.ok_or(Failure::NoGame)?, context)
    }

    pub(super) fn replay(
        &mut self,
        stored: &Stored,
        number: u64,
        context: &Context,
    ) -> Result<Vec<Report>> {
        let path = context.path(&stored.path);
        let (header, played) = log::read_game(&path, number, context)?;
        let mut apart = Session::new(context.within_file(&path, stored.trust));
        apart.quietly(Request::Load(header.target()))?;
        let replayed =
            played.transcript.requests().into_iter().try_for_each(|request| apart.quietly(request));
        let restored = apart.current.ok_or(Failure::NoGame)?;

        let winner =
            played.winner.map(|seat| (header.players[played.seats[seat]].clone(), seat + 1));
        let mut logged =
            LoggedGame { game: number, winner, reason: played.reason, moves: Vec::new() };
        let (mut reports, is_changed) = (Vec::new(), header.rules != restored.loaded.identity);
        if is_changed {
            let keys = changed_keys(&header.rules, &restored.loaded.identity);
            let changed =
                notice::LoggedUnderOtherRules { count: keys.len(), keys: List::and(keys) };
            reports.push(Notice::report(Role::Warning, changed));
            let result = (played.reason == Reason::End).then_some(played.winner.map(Seat::after));
            if replayed.is_err() || restored.round.result() != result {
                logged.moves = played.transcript.turns();
                reports.push(logged.into());
                return Ok(reports);
            }
        }
        replayed?;
        reports.extend(self.adopt(restored, context)?);
        if is_changed || played.reason != Reason::End {
            reports.push(logged.into());
        }
        Ok(reports)
    }
}
