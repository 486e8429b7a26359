//! What is said of a plugin that cannot be run, or breaks a promise.

use hunsu_engine::{BrokenPromise, FaultCause, RuleFault};
use hunsu_rulesets::load::{Library, Reference};
use hunsu_rulesets::problem::{Fault, Flaw};
use hunsu_session::words::rules::{diagnostic, fault};

use crate::said;

#[test]
fn a_library_with_no_way_to_open_plugins_says_so() {
    let reference = Reference { game: "go.so".into(), trusted: true, ..Reference::default() };
    let text = said(&diagnostic(&Library::default().load(&reference).err().unwrap()));
    assert!(text.starts_with("go.so is a plugin library, and this program does not"), "{text}");
}

#[test]
fn a_fault_names_its_cause_and_position() {
    let name = || "go".to_string();
    let failed = |reason: &str| Flaw::Failed { function: "expand", reason: reason.into() };
    let range = Flaw::OutOfRange { field: "reply", found: 2, least: 0, most: 1 };
    for (cause, expected) in [
        (FaultCause::from("out of ink"), "out of ink, in the position 5"),
        (
            BrokenPromise::DenseIndexFalls.into(),
            "a move does not lower the dense index, in the position 5",
        ),
        (
            FaultCause::data(Fault::Plugin { name: name(), flaw: failed("ko") }),
            "in the plugin `go`, `expand` failed: ko, in the position 5",
        ),
        (
            FaultCause::data(Fault::Plugin { name: name(), flaw: failed("") }),
            "in the plugin `go`, `expand` failed: it gave no reason, in the position 5",
        ),
        (
            FaultCause::data(Fault::PluginReply {
                name: name(),
                flaw: range,
                secret: Some("3".into()),
            }),
            "in the plugin `go`, `reply` is 2, outside 0 to 1, in the position guess 5, secret 3",
        ),
    ] {
        assert_eq!(said(&fault(&RuleFault::new(cause, "5"))), expected);
    }
}
