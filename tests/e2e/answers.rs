//! Known answers. A line of `tests/answers/*.txt` is `ARGUMENTS => JSON`, and each field given must match.

use rayon::prelude::*;
use serde_json::Value;

use crate::sandbox::{Sandbox, files};

#[test]
fn known_answers_hold() {
    let sandbox = Sandbox::new();
    let text: String = files("tests/answers", "txt")
        .iter()
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect();
    text.par_lines().filter(|line| !line.is_empty() && !line.starts_with('#')).for_each(|line| {
        let (arguments, wanted) = line.split_once(" => ").unwrap();
        let answer = sandbox.json(arguments);
        for (field, value) in serde_json::from_str::<Value>(wanted).unwrap().as_object().unwrap() {
            assert_eq!(answer.get(field), Some(value), "{field} of hunsu {arguments}");
        }
    });
}
