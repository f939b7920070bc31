//! `count` and `list`.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::process::Command;

use crate::{Run, Sandbox};

#[test]
fn a_count_shows_both_figures() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.expect(0, "count 5").out, "864 tours (1728 directed)\n");
    assert_eq!(sandbox.expect(0, "count 5 --up-to-symmetry").out, "112 tours up to symmetry (216 directed)\n");
    let json = sandbox.expect(0, "count 5 --start 1,1 --format json").json();
    assert_eq!([&json["status"], &json["count"], &json["directed"]], ["found", "304", "304"]);
    assert_eq!(json["schema"], 1);
}

#[test]
fn shards_add_up_and_name_themselves() {
    let (sandbox, mut tours) = (Sandbox::new(), BTreeSet::new());
    for shard in ["1/3", "2/3", "3/3"] {
        let json = sandbox.expect(0, &format!("count 5 --shard {shard} --format json")).json();
        let listed = sandbox.expect(0, &format!("list 5 --shard {shard}"));
        assert_eq!([&json["shard"], &json["count"]], [shard, &listed.out.lines().count().to_string()]);
        assert_eq!(listed.err, format!("shard {shard}\n"));
        assert!(listed.out.lines().all(|tour| tours.insert(tour.to_owned())));
    }
    assert_eq!(tours.len(), 864);
    assert!(sandbox.expect(0, "count 5 --shard 2/3").out.ends_with(" directed) in shard 2/3\n"));
    assert_eq!(sandbox.expect(0, "list 5 --shard 2/3 --limit 1 --format json").json()["shard"], "2/3");
    sandbox.expect(0, "list 5 --shard 2/3 --limit 1 -o tour.json");
    sandbox.expect(0, "verify tour.json");
    let empty = sandbox.expect(1, "list 1 --shard 2/2 --format json").json();
    assert_eq!([&empty["shard"], &empty["reason"]], ["2/2", "a complete search found no tour in shard 2/2"]);
    for refused in ["list 5 --shard 1/2 --sample 1", "count 5 --shard 0/2", "count 5 --shard 3/2", "list 5 --shard 2"] {
        sandbox.expect(2, refused);
    }
}

#[test]
fn the_job_array_gives_a_total_only_of_all_its_shards() {
    let sandbox = Sandbox::new();
    let script = |shard: &str, args: &str| {
        let mut bash = Command::new("bash");
        bash.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/slurm-array.sh")).args(args.split(' '));
        bash.envs([("KTOUR", env!("CARGO_BIN_EXE_ktour")), ("SHARDS", "2"), ("SLURM_ARRAY_TASK_ID", shard)]);
        let output = bash.current_dir(sandbox.path(".")).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
    };
    assert_eq!(script("1", "out count 3x100 --closed").0, 0);
    assert_eq!(script("", "--total out"), (3, String::new()));
    assert_eq!(script("2", "out count 3x100 --closed --memory 1K").0, 3);
    assert_eq!(script("", "--total out"), (3, String::new()));
    assert_eq!(script("2", "out count 3x98 --closed").0, 0);
    assert_eq!(script("", "--total out"), (2, String::new()));
    assert_eq!(script("2", "out count 3x100 --closed --memory 1G").0, 0);
    let whole = sandbox.expect(0, "count 3x100 --closed").out;
    assert_eq!(script("", "--total out"), (0, format!("{} in 2 shards\n", whole.trim_end())));
    assert_eq!(["1", "2"].map(|shard| script(shard, "tours list 5").0), [0, 0]);
    assert_eq!(script("", "--total tours").1, "864 tours in 2 shards\n");
}

#[test]
fn zero_comes_with_its_reason_on_a_board_of_any_size() {
    let sandbox = Sandbox::new();
    let json = sandbox.expect(1, "count 999999999 --closed --format json").json();
    assert_eq!([&json["status"], &json["count"], &json["code"]], ["none", "0", "colour-count"]);
    assert_eq!(sandbox.expect(1, "count 999999999x4 --closed --format json").json()["count"], "0");
    assert!(sandbox.expect(1, "count 4").out.starts_with("0 tours (0 directed): "));
    assert!(sandbox.expect(1, "list 5 --closed").out.starts_with("no solution: "));
    assert_eq!(sandbox.expect(1, "list 4 --sample 2 --format json").json()["status"], "none");
}

#[test]
fn limits_end_in_a_verdict() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.expect(3, "count 10 --closed --memory 16M --format json").json()["code"], "memory");
    assert_eq!(sandbox.expect(3, "count 10 --closed --timeout 0.1 --format json").json()["code"], "timeout");
    sandbox.expect(3, "list 8 --timeout 0.2 -o some.txt");
    let text = sandbox.read("some.txt");
    let (tours, verdict) = text.split_at(text.find("unknown: ").unwrap());
    assert!(tours.lines().all(|line| line.matches('(').count() == 64));
    assert_eq!(verdict, "unknown: time limit of 0.2 s reached\n");
}

#[test]
fn an_error_leaves_an_old_file() {
    let sandbox = Sandbox::new();
    sandbox.write("old.txt", "old");
    assert!(sandbox.expect(2, "list 5 --start z9 -o old.txt").err.contains("off the board"));
    assert!(sandbox.expect(2, "count 100000 -o old.txt").err.contains("the limit is 10000000 squares;"));
    assert_eq!(sandbox.read("old.txt"), "old");
}

#[test]
fn a_list_is_not_written_under_the_name_of_a_format_for_one_tour() {
    let sandbox = Sandbox::new();
    for name in ["a.svg", "a.moves.gz", "a.tour"] {
        assert!(sandbox.expect(2, &format!("list 3x4 -o {name}")).err.contains("holds one tour"));
        assert!(!sandbox.path(name).exists());
    }
    sandbox.expect(0, "list 3x4 -o a.tour --format list");
}

#[test]
fn a_list_with_clues_begins_with_the_tour_that_solve_finds() {
    let sandbox = Sandbox::new();
    let free = ". . . . . . . . . . . .\n";
    sandbox.write(
        "clues.txt",
        format!("1 {}{}. . . . . 40 {}{}", &free[2..], free.repeat(3), &free[12..], free.repeat(7)),
    );
    let solved = sandbox.expect(0, "solve clues.txt --threads 1 --format list").out;
    let listed = sandbox.expect(0, "list clues.txt --threads 1 --limit 20").out;
    assert!(listed.starts_with(&solved));
    assert_eq!(listed.lines().collect::<BTreeSet<_>>().len(), 20);
}

#[test]
fn each_listed_line_is_a_tour_of_its_own() {
    let sandbox = Sandbox::new();
    let out = sandbox.expect(0, "list 6 --closed --up-to-symmetry").out;
    assert_eq!((out.lines().count(), out.lines().collect::<BTreeSet<_>>().len()), (1245, 1245));
    sandbox.expect(0, "list 6 --piece king --origin 0 --limit 2 -o two.jsonl");
    assert_eq!(sandbox.read("two.jsonl").lines().count(), 2);
    sandbox.write("one.json", sandbox.read("two.jsonl").lines().last().unwrap());
    sandbox.expect(0, "verify one.json");
    assert_eq!(sandbox.expect(0, "list 3x4 --format grid").out.split("\n\n").count(), 8);
}

#[test]
fn a_list_streams_and_ends_quietly_with_its_reader() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("list 20 --up-to-symmetry");
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let run = Run::of(child);
    assert_eq!((first.matches('(').count(), run.code, run.err.as_str()), (400, Some(0), ""));
}

#[test]
fn a_sample_reports_the_seed_that_repeats_it() {
    let sandbox = Sandbox::new();
    let drawn = sandbox.expect(0, "list 5 --sample 7");
    assert_eq!(drawn.out.lines().count(), 7);
    assert_eq!(sandbox.expect(0, &format!("list 5 --sample 7 --{}", drawn.err)).out, drawn.out);
    assert_eq!(sandbox.expect(0, "list 5 --sample 1 --seed 9 --format json").json()["seed"], 9);
}

#[test]
fn graphs_and_clue_grids_are_counted_and_listed() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.txt", "a b\nb c\nc d\nd a\na c\n");
    assert_eq!(sandbox.expect(0, "count ring.txt --closed --directed").out, "1 tour (1 directed)\n");
    let json = sandbox.expect(0, "list ring.txt --closed --format json").json();
    assert_eq!(json["tour"], serde_json::json!(["a", "b", "c", "d"]));
    sandbox.write("clues.txt", "1 . .\n. 5 .\n. . .\n");
    assert_eq!(sandbox.expect(0, "count clues.txt --piece wazir").out, "2 tours (2 directed)\n");
    assert_eq!(sandbox.expect(0, "list clues.txt --piece wazir --up-to-symmetry").out.lines().count(), 1);
}
