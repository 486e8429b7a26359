//! Reports and failures for programs: their data, and beside it any sentences that are the result.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Say, Words};
use crate::catalogue::style;
use crate::failure::Failure;
use crate::report::{CheckFault, Defect, Report};

#[derive(Serialize)]
struct Json<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    /// A large report is written straight from itself.
    #[serde(flatten)]
    report: Option<&'a Report>,
    /// One that holds failures has their words added.
    #[serde(flatten)]
    worded: Option<Value>,
}

impl Words {
    /// A report as `--json` prints it.
    pub fn json<'a>(self, report: &'a Report) -> impl Serialize + 'a {
        let plain = |said: &dyn Say| Some(style::strip(&said.say(&Words { columns: None })));
        let mut json = Json { rules: None, text: None, report: Some(report), worded: None };
        match report {
            Report::OpenSolution(solution) => json.rules = Some(self.rules(&solution.rules)),
            Report::DeductionSolution(solution) => json.rules = Some(self.rules(&solution.rules)),
            Report::Notice(_)
            | Report::RulesReport(_)
            | Report::Explanation(_)
            | Report::Fact(_) => json.text = plain(report),
            Report::GameList(list) => {
                let mut worded = json!(list);
                for (index, game) in list.games.iter().enumerate() {
                    worded["games"][index]["error"] =
                        json!(game.error.as_ref().map(|error| self.reason(error)));
                }
                (json.report, json.worded) = (None, Some(worded));
            }
            Report::Checked(checked) => {
                if let Some(CheckFault { defect: Defect::Failed(failure), .. }) = &checked.fault {
                    let mut worded = json!(checked);
                    worded["fault"]["flaw"] =
                        json!({ "failed": self.reason(failure), "cause": failure.complaint() });
                    (json.report, json.worded) = (None, Some(worded));
                }
            }
            _ => {}
        }
        json
    }

    /// A failure as `--json` prints it.
    pub fn failure_json(&self, failure: &Failure) -> Value {
        let complaint = failure.complaint();
        let mut json = json!({});
        if let Failure::At(file, line, _) = failure {
            json = json!({ "file": file, "line": line });
        } else if let Some(place) = &complaint.place {
            let before = &place.text[..place.text.floor_char_boundary(place.bytes.start)];
            json = json!({ "file": place.name, "line": before.split('\n').count() });
        }
        json["error"] = self.reason(failure).into();
        json["status"] = (failure.status() as u8).into();
        json["cause"] = json!(complaint);
        json
    }
}
