//! The README, the docs and the help say only what the program does.
//!
//! Each page's commands run in order, in one empty folder. A block tagged `sh` must not fail, a pipe
//! being judged by its last command. In a block tagged
//! `console`, a command follows `$ `, and must print the lines under it, where `...` stands for any text. A block
//! tagged `sh no-run` takes too long or needs outside files, so only its flags are checked.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::{Run, Sandbox};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn pages() -> Vec<PathBuf> {
    let folders = ["", "docs", "instances", "results"].map(|folder| fs::read_dir(root().join(folder)).unwrap());
    let files = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// Each fenced block, with its tag.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap_or((block, "")))
}

fn shell(sandbox: &Sandbox, script: &str) -> Run {
    let folder = Path::new(env!("CARGO_BIN_EXE_ktour")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let mut command = Command::new("bash");
    command.args(["-c", script]).current_dir(sandbox.path("")).env("PATH", path).env("HOME", sandbox.path(""));
    Run::of(command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
}

/// What is wrong with the flags of each `ktour` command in a line. The program reads them all before `--help`.
fn bad_flags(sandbox: &Sandbox, line: &str) -> Option<String> {
    let commands = line.split('|').map(str::trim).filter(|command| command.starts_with("ktour "));
    let bare = commands.map(|command| command.split(['#', '>', '&', '<']).next().unwrap().split("  ").next().unwrap());
    bare.map(|command| shell(sandbox, &format!("{command} --help"))).find(|run| run.code != Some(0)).map(|run| run.err)
}

fn matches(text: &str, pattern: &str) -> bool {
    let Some((head, later)) = pattern.split_once("...") else { return text == pattern };
    let Some(rest) = text.strip_prefix(head) else { return false };
    (0..=rest.len()).any(|at| rest.get(at..).is_some_and(|tail| matches(tail, later)))
}

/// The faults of one block, and how many commands it has.
fn try_block(sandbox: &Sandbox, tag: &str, body: &str) -> (Vec<String>, usize) {
    let lines = || body.split('\n').filter(|line| !line.is_empty());
    let faults: Vec<_> = match tag {
        "sh" => {
            let run = shell(sandbox, &format!("set -e\n{body}"));
            vec![(run.code != Some(0)).then(|| format!("{body}\n{run:?}"))]
        }
        "sh no-run" => lines().map(|line| bad_flags(sandbox, &line.replace(" \\", ""))).collect(),
        "console" => (format!("\n{body}").split("\n$ ").skip(1))
            .map(|entry| {
                let (command, wanted) = entry.split_once('\n').unwrap_or((entry, ""));
                let run = shell(sandbox, &format!("exec 2>&1\n{command}"));
                (!matches(run.out.trim_end(), wanted.trim_end())).then(|| format!("{command}\n{}", run.out))
            })
            .collect(),
        _ => {
            let is_command = |line: &&str| line.starts_with("$ ") || line.starts_with("ktour ") && tag != "toml";
            return (lines().filter(is_command).map(|line| format!("{line}: its block's tag hides it")).collect(), 0);
        }
    };
    let count = faults.len();
    (faults.into_iter().flatten().collect(), count)
}

#[test]
fn the_commands_in_the_readme_and_the_docs_work() {
    let (mut faults, mut commands) = (Vec::new(), 0);
    for path in pages() {
        let sandbox = Sandbox::new();
        std::os::unix::fs::symlink(root().join("instances"), sandbox.path("instances")).unwrap();
        for (tag, body) in blocks(&fs::read_to_string(&path).unwrap()) {
            let (found, count) = try_block(&sandbox, tag, body);
            faults.extend(found.into_iter().map(|fault| format!("{}: {fault}", path.display())));
            commands += count;
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert!(commands > 30, "only {commands} commands were found");
}

#[test]
fn the_links_between_pages_lead_somewhere() {
    let anchor = |heading: &str| -> String {
        let kept = heading.trim_start_matches('#').trim().chars().filter(|&c| c.is_alphanumeric() || " -".contains(c));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    let mut broken = Vec::new();
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        for link in page.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0)) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_section = |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == section);
            let leads = target.exists() && (section.is_empty() || has_section(fs::read_to_string(target).unwrap()));
            broken.extend((!leads && !link.starts_with("https://")).then(|| format!("{}: {link}", path.display())));
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn each_command_has_a_man_page_and_completions_and_its_help_leads_with_examples() {
    let sandbox = Sandbox::new();
    let help = sandbox.expect(0, "--help").out;
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).filter(|&c| c != "help").collect();
    assert!(commands.len() >= 14, "{commands:?}");
    sandbox.expect(0, "manual man");
    let completions = sandbox.expect(0, "completions fish").out;
    for command in commands {
        let help = sandbox.expect(0, &format!("{command} --help")).out;
        let examples = help.split("Usage:").next().unwrap().split("Examples:\n").nth(1).unwrap();
        assert!(examples.contains(&format!("ktour {command}")), "{help}");
        examples.lines().for_each(|line| assert_eq!(bad_flags(&sandbox, line), None, "{line}"));
        assert!(sandbox.read(&format!("man/ktour-{command}.1")).contains(".SH EXAMPLES"));
        assert!(completions.contains(&format!("-a \"{command}\"")), "{command}");
    }
}
