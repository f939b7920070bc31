//! Boxes and twisted boards, through the commands that take them.

use serde_json::json;

use crate::Sandbox;

#[test]
fn a_tour_of_a_box_reads_back_from_every_format_that_can_hold_it() {
    let sandbox = Sandbox::new();
    for format in ["grid", "list", "json", "moves", "tsplib"] {
        sandbox.expect(0, &format!("solve 2x3x4 --closed --start 2,3,4 --format {format} -o tour"));
        for board in ["", "--board 2x3x4"] {
            let verdict =
                sandbox.expect(0, &format!("verify tour --closed --start 2,3,4 --format json {board}")).json();
            assert_eq!((&verdict["squares"], &verdict["board"]["layers"]), (&json!(24), &json!(2)), "{format}");
        }
        sandbox.expect(0, "draw tour -o tour.svg");
    }
    for format in ["algebraic", "asp"] {
        sandbox.expect(2, &format!("solve 2x3x4 --format {format}"));
    }
}

#[test]
fn a_map_is_read_layer_by_layer() {
    let sandbox = Sandbox::new();
    sandbox.write("box", "% top\n.#\n..\n\n% bottom\n..\n#.\n");
    let answer = sandbox.expect(0, "solve box --layers 2 --piece wazir --format json").json();
    assert_eq!(answer["problem"]["holes"], json!([[1, 1, 2], [2, 2, 1]]));
    assert_eq!(answer["tour"].as_array().unwrap().len(), 6);
    assert!(sandbox.expect(2, "solve box").err.contains("--layers"));
    sandbox.expect(2, "solve box --layers 3");
    sandbox.expect(2, "solve box --layers 4");
}

#[test]
fn the_cube_has_its_six_hamiltonian_cycles() {
    assert_eq!(Sandbox::new().expect(0, "count 2x2x2 --piece wazir --closed --format json").json()["count"], "6");
}

#[test]
fn a_proof_about_a_box_is_not_about_its_stacked_layers() {
    let sandbox = Sandbox::new();
    sandbox.expect(1, "solve 2x2x8 --closed --proof none");
    sandbox.expect(0, "check none --strict --board 2x2x8 --closed");
    sandbox.expect(1, "check none --strict --board 4x8 --closed");
}

#[test]
fn what_needs_a_rectangle_is_refused() {
    let sandbox = Sandbox::new();
    for flags in ["--wrap cols", "--invariant rot180", "--magic", "--uncrossed", "--optimize turns"] {
        assert!(sandbox.expect(2, &format!("solve 4x4x4 {flags}")).err.contains("box"), "{flags}");
    }
    assert!(sandbox.expect(2, "generate 4x4x4 --holes 5").err.contains("box"));
}

#[test]
fn a_twisted_seam_turns_the_rows_over() {
    let sandbox = Sandbox::new();
    let moves = |to: &str, wrap: &str| {
        let line = format!("reach 1,8 {to} --piece wazir --wrap {wrap} --format json");
        sandbox.expect(0, &line).json()["moves"].as_u64().unwrap()
    };
    assert_eq!([moves("8,1", "moebius"), moves("1,1", "moebius"), moves("1,1", "klein")], [1, 7, 2]);
}
