//! Input as people write it: an unusual reading is told, and a doubtful one is refused.

use crate::Sandbox;

#[test]
fn an_unusual_reading_is_told_on_stderr() {
    let sandbox = Sandbox::new();
    for (text, args, note) in [
        ("S...\n....\n....", "solve in", "start mark"),
        ("0 0 0\n0   0\n0 0 0", "solve in", "blank cells are read as holes"),
        ("  a b c\n3 1 4 7\n2 6 # 2\n1 3 8 5", "verify in", "labels"),
        ("1. Na1-b3 2. Nb3-c1", "verify in --partial", "from and to"),
    ] {
        sandbox.write("in", text);
        let run = sandbox.expect(0, args);
        assert!(run.err.contains(note) && !run.out.contains(note), "{text}: {run:?}");
    }
}

#[test]
fn two_readings_are_refused_until_a_flag_settles_them() {
    let sandbox = Sandbox::new();
    for (text, args, flag, value) in [
        ("111\n101\n111", "solve in", "--hole", "0"),
        ("1 2 7\n2 3 7", "solve in", "--input", "graph"),
        ("0 5 6", "verify in --partial", "--board", "3"),
    ] {
        sandbox.write("in", text);
        assert!(sandbox.expect(2, args).err.contains(flag), "{text}");
        sandbox.expect(0, &format!("{args} {flag} {value}"));
    }
}
