//! Pictures, and the player in a real browser.

use std::fs;

use crate::Sandbox;

/// The colour of a fault or an obstruction.
const ALERT: &str = "#d55e00";

/// A graph whose names would be markup, if they were not escaped.
const NAMES: &str = r#"<script>document.title='run'</script> a&b
a&b '"/><i>
'"/><i> <script>document.title='run'</script>"#;

/// The labels of an SVG, each with its position.
fn labels(svg: &str) -> Vec<([f64; 2], &str)> {
    let number = |tag: &str, key: &str| tag.split(key).nth(1).unwrap().split('"').next().unwrap().parse().unwrap();
    let labels = svg.split("<text").skip(1).map(|rest| rest.split("</text>").next().unwrap().split_once('>').unwrap());
    let inked = labels.filter(|(tag, _)| !tag.contains("#595959"));
    inked.map(|(tag, text)| ([number(tag, " x=\""), number(tag, " y=\"")], text)).collect()
}

#[test]
fn the_numbers_of_a_picture_are_those_of_the_grid() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "solve 5x6 --closed --threads 1 -o tour.txt");
    sandbox.expect(0, "solve 5x6 --closed --threads 1 -o solved.svg");
    sandbox.expect(0, "solve 5x6 --closed --threads 1 -o tour.moves");
    let svg = sandbox.expect(0, "draw tour.txt --closed").out;
    assert_eq!(svg, sandbox.read("solved.svg"));
    assert_eq!(svg, sandbox.expect(0, "draw tour.moves").out);
    let mut numbers = labels(&svg);
    numbers.retain(|label| label.1.parse::<u32>().is_ok());
    numbers.sort_by(|a, b| (a.0[1], a.0[0]).partial_cmp(&(b.0[1], b.0[0])).unwrap());
    let grid = sandbox.read("tour.txt");
    assert!(numbers.iter().map(|label| label.1).eq(grid.split_whitespace()), "{numbers:?}");
    assert!(!svg.contains(ALERT));
}

#[test]
fn faults_and_obstructions_are_marked() {
    let sandbox = Sandbox::new();
    sandbox.write("leap.txt", "a1 b3 c4 a5");
    sandbox.write("twice.txt", "1 4 7 10\n12 9 2 5\n3 6 7 8\n");
    for (command, words) in [
        ("draw leap.txt --board 5 --partial", "is not a knight move"),
        ("draw twice.txt", "7 appears twice"),
        ("solve 3", "no solution: "),
        ("solve 4x9 --closed", "no solution: "),
    ] {
        let run = sandbox.expect(1, &format!("{command} -o out.svg"));
        let svg = sandbox.read("out.svg");
        assert!(run.err.contains(words) && svg.contains(words) && svg.contains(ALERT), "{command}: {svg}");
    }
}

#[test]
fn a_picture_shows_no_more_and_no_less_than_is_so() {
    let sandbox = Sandbox::new();
    sandbox.write("twice.txt", "0 3 6 9\n11 8 1 4\n2 5 6 7\n");
    let svg = sandbox.expect(1, "draw twice.txt").out;
    assert!(svg.contains(">step 0<") && !svg.contains("dasharray"), "two like numbers are no move: {svg}");
    assert!(sandbox.expect(1, "solve 4 --format svg").out.contains("in one part"));
    sandbox.write("swap.txt", "W.W\n...\nB.B\n\nB.B\n...\nW.W\n");
    let svg = sandbox.expect(0, "slide swap.txt --piece knight --format svg").out;
    let letters: String = labels(&svg).iter().map(|label| label.1).filter(|text| text.len() == 1).collect();
    assert_eq!(letters, "BBWWWWBB", "the goal is drawn, and then the start");
    sandbox.write("odds.txt", "1 . . .\n. . . .\n. . . 3\n");
    let svg = sandbox.expect(1, "solve odds.txt --format svg").out;
    assert!(labels(&svg).iter().map(|label| label.1).take(2).eq(["1", "3"]), "both clues are shown: {svg}");
    sandbox.write("ring.txt", "a b\nb c\nc a\n");
    let strokes = |flag: &str| {
        let svg = sandbox.expect(0, &format!("solve ring.txt --closed --format svg {flag}")).out;
        svg.split(" d=\"").skip(1).map(|rest| rest.split('"').next().unwrap().len()).sum::<usize>()
    };
    assert!(strokes("--directed") > strokes("") + 100, "each arc has two barbs");
}

#[test]
fn every_kind_of_picture_is_a_png_too() {
    let sandbox = Sandbox::new();
    sandbox.write("names.txt", NAMES);
    sandbox.write("tray.txt", "A..\n.B.\n\n...\n..A\n");
    let commands = [
        "solve 1",
        "solve 6 --wrap both --closed",
        "solve 3x9000",
        "solve names.txt --input graph --closed",
        "solve 4 --longest",
        "reach a1 --board 3",
        "reach a&b --board names.txt --input graph",
        "puzzle 5 --seed 1 --level easy",
        "slide tray.txt",
    ];
    for command in commands {
        sandbox.expect(0, &format!("{command} -o out.png"));
        let png = fs::read(sandbox.path("out.png")).unwrap();
        assert!(png.starts_with(b"\x89PNG\r\n\x1a\n") && png.ends_with(b"IEND\xae\x42\x60\x82"), "{command}");
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_and_leaves_no_file() {
    let sandbox = Sandbox::new();
    sandbox.write("tour.txt", "a1 b3");
    for (command, words) in [
        ("solve 400 -o out.html", "at most 100000 steps"),
        ("solve 100000 -o out.png", "at most 1000000000 squares"),
        ("draw tour.txt -o out.txt", "must end in .svg"),
        ("count 5 -o out.svg", "text or json"),
        ("reach a1 b2 -o out.svg", "leave out TO"),
    ] {
        let run = sandbox.expect(2, command);
        assert!(run.err.contains(words), "{command}: {run:?}");
        assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1, "{command}");
    }
}

/// Opens a page in Chromium with `steps` added, and gives the lines that they `note`.
#[cfg(target_os = "linux")]
fn browse(sandbox: &Sandbox, page: &str, steps: &str) -> Vec<String> {
    use std::os::unix::fs::MetadataExt;
    let driver = format!(
        "<pre id=notes></pre><script>(async () => {{
            const note = (text) => part('notes').append(text + '\\n');
            const state = () => note(`${{marks.filter((g) => !g.style.display).length}} ${{play.textContent}} ${{say.textContent}}`);
            const press = (key) => document.body.dispatchEvent(new KeyboardEvent('keydown', {{ key, bubbles: true }}));
            const wait = (time) => new Promise((done) => setTimeout(done, time));
            {steps}
        }})()</script>"
    );
    sandbox.write("driven.html", sandbox.read(page) + &driver);
    // Chromium will not start its own sandbox as root.
    let is_root = fs::metadata(sandbox.path("driven.html")).unwrap().uid() == 0;
    let run = sandbox.tool(&format!(
        "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
         --disable-component-update --disable-sync --user-data-dir=profile {} --virtual-time-budget=60000 --dump-dom {}",
        if is_root { "--no-sandbox" } else { "" },
        sandbox.path("driven.html").display()
    ));
    let notes = run.out.split("<pre id=\"notes\">").nth(1).unwrap_or_else(|| panic!("{run:?}"));
    notes.split("</pre>").next().unwrap().lines().map(String::from).collect()
}

#[cfg(target_os = "linux")]
#[test]
fn the_page_plays_pauses_steps_and_scrubs_a_tour() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "solve 5 --start a5 --end e1 -o tour.html");
    let steps = "state(); press('Home'); state(); part('next').click(); press('ArrowRight'); state();
        part('back').click(); press('PageDown'); state();
        scrub.value = 19; scrub.dispatchEvent(new Event('input')); state();
        press(' '); await wait(1000); state(); play.click(); await wait(2000); state();
        play.click(); await wait(5000); state();";
    let wanted = [
        "25 Play step 25 of 25: e1 (5,5)",
        "1 Play step 1 of 25: a5 (1,1)",
        "3 Play step 3 ",
        "12 Play step 12 ",
        "20 Play step 20 ",
        "22 Pause step 22 ",
        "22 Play step 22 ",
        "25 Play step 25 ",
    ];
    let notes = browse(&sandbox, "tour.html", steps);
    assert!(notes.len() == wanted.len() && notes.iter().zip(wanted).all(|(a, b)| a.starts_with(b)), "{notes:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn the_page_slides_pieces_there_and_back() {
    let sandbox = Sandbox::new();
    sandbox.write("tray.txt", "A..\n.B.\n\n...\n..A\n");
    sandbox.expect(0, "slide tray.txt -o answer.json");
    sandbox.expect(0, "draw answer.json -o tray.html");
    let steps = "const place = () => note(actors[0].style.transform); place(); press('End'); state(); place();
        press('ArrowLeft'); place();";
    let (home, goal) = ("translate(0px, 0px)", "translate(176px, 88px)");
    assert_eq!(browse(&sandbox, "tray.html", steps), [home, "2 Play move 1 of 1: A right 2 then down 1", goal, home]);
}

#[cfg(target_os = "linux")]
#[test]
fn names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("names.txt", NAMES);
    sandbox.expect(0, "solve names.txt --input graph --start a&b -o names.html");
    let steps = "press('Home'); state(); note(document.title); note(document.querySelectorAll('script, i').length);";
    let title = "Hamiltonian path from a&amp;b in the graph of 3 vertices and 3 edges";
    assert_eq!(browse(&sandbox, "names.html", steps), ["1 Play step 1 of 3: a&amp;b", title, "2"]);
    let svg = sandbox.expect(0, "solve names.txt --input graph --format svg").out;
    assert!(!svg.contains("<script") && !svg.contains("<i>") && svg.contains("a&#38;b"), "{svg}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_colour_unless_no_color_is_set() {
    let sandbox = Sandbox::new();
    let on_terminal = |no_color: &str| {
        let mut command = std::process::Command::new(crate::installed("script"));
        command.args(["-qec", "\"$KTOUR\" solve 5 --threads 1", "/dev/null"]).env_clear();
        command.envs([("KTOUR", env!("CARGO_BIN_EXE_ktour")), ("TERM", "xterm"), ("NO_COLOR", no_color)]);
        String::from_utf8(command.env("PATH", std::env::var_os("PATH").unwrap()).output().unwrap().stdout).unwrap()
    };
    let (plain, coloured) = (sandbox.expect(0, "solve 5 --threads 1").out, on_terminal(""));
    assert_eq!(on_terminal("1").replace('\r', ""), plain);
    let cells: Vec<_> = coloured.split("\x1b[").filter_map(|part| part.split_once('m')).collect();
    assert!(cells.iter().map(|cell| cell.1).collect::<String>().split_whitespace().eq(plain.split_whitespace()));
    assert_eq!(cells.iter().filter(|cell| cell.0.ends_with(";230")).count(), 12, "5x5 has 12 light squares");
}
