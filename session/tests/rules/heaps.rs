//! Each mistake in the keys of a heaps game is placed, and its message says what to write.

use crate::{bundled, refusal};

#[test]
fn bad_rules_are_refused_with_what_to_write() {
    let cases = [
        ("nim; take=3", "write 1-3 or [3]"),
        ("nim; take={first: 2, second: any}", "write 1-2 or [2]"),
        ("nim; take=0-3", "at least 1"),
        ("nim; take=3-1", "write 1-3"),
        ("nim; take=[]", "nobody could move"),
        ("nim; take=some", "`some` is not an amount"),
        ("nim; take={first: 1-2}", "both players"),
        ("nim; take={frist: 1-2}", "did you mean `first`"),
        ("nim; piles=[]", "no piles"),
        ("nim; piles=none", "`piles` is missing"),
        ("nim; piles=1,000", "one number or a list"),
        ("nim; piles=1e19", "too large"),
        ("nim; piles=1e250", "too large"),
        ("nim; piles=3,9^99999999999", "too large"),
        ("nim; piles=10000000000000000000000000000000000000000000", "too large"),
        ("nim; take=1e250", "out of range"),
        ("nim; across=1e250", "out of range"),
        ("nim; piles=1e-3", "not a whole number"),
        ("nim; octal=0.78", "not an octal code"),
        ("nim; octal=77", "not an octal code"),
        ("nim; octal=0.00", "allows no move"),
        ("nim; octal=0.77; take=1-2", "cannot be used together"),
        ("kayles; take=1-3", "replace every move"),
        ("kayles; split=never", "replace every move"),
        ("kayles; across=2", "cannot also split"),
        ("grundys-game; take=1-2", "split=instead"),
        ("nim; take={end: 1-2}; split=may", "already says"),
        ("nim; parts=unequal", "no move splits"),
        ("nim; across=0", "at least one pile"),
        ("nim; count=up", "one pile"),
        ("nim; counters=[a, b, c]", "short name"),
        ("nim; when=tak < 3", "take"),
    ];
    for (line, advice) in cases {
        let (_, said) = refusal(bundled(line));
        assert!(said.contains(advice), "{line}: {said}");
    }
}
