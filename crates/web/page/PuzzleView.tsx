// Make a clue puzzle, fill it in, check it, get a hint, and print it.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Downloads } from "./Downloads";
import { WRAPS } from "./ProblemSettings";
import { PuzzleGrid } from "./PuzzleGrid";
import { useJob, useLiveQuery } from "./jobs";
import { nameOf, rectangle, type Cell, type Problem } from "./problem";
import type { Choices, Entry } from "./protocol";
import { Queue, quick, searches } from "./queue";
import { MAX_PUZZLE_CELLS, isPuzzleGrid, type State, type ViewProps } from "./state";
import {
  Menu,
  NumberField,
  Section,
  Switch,
  Verdict,
  capitalised,
  counted,
  failureMessage,
  sentence,
  type Message,
} from "./widgets";

const KINDS: [string, string][] = [
  ["knight", "Knight"],
  ["king", "Hidato"],
  ["wazir", "Numbrix"],
];

const STEPS: Record<string, string> = {
  knight: "is a knight's move from the next",
  king: "touches the next, at a side or a corner",
  wazir: "is beside, above or below the next",
};

/** Filling in the old puzzle does not hold up or end the making of a new one. */
const making = new Queue();

function rulesOf({ piece = "knight", closed, wrap, invariant }: Problem, squares: number): string {
  const rules = [
    `Fill in 1 to ${squares} so that each number ${STEPS[piece] ?? `is one move of the ${piece} from the next`}.`,
    closed && `1 follows ${squares} in the same way.`,
    wrap !== "none" && `The edges are joined: ${WRAPS.find(([name]) => name === wrap)?.[1]}.`,
    typeof invariant === "string" && `The path has the symmetry ${invariant}.`,
  ];
  return rules.filter(Boolean).join(" ");
}

/** What a check or a hint has to say, with the squares that it marks. */
type Finding = Message & { wrong?: Cell[]; hinted?: Cell };

export function PuzzleView({ state, update, choices }: ViewProps & { choices: Choices }): JSX.Element {
  const { recipe, puzzle } = state;
  const problem = puzzle?.problem;
  const described = useLiveQuery(
    quick,
    "describe",
    useMemo(() => problem && { problem }, [problem]),
  );
  const description = described.reply;
  const [job, maker] = [useJob(searches), useJob(making)];
  const [finding, setFinding] = useState<Finding>();

  const clues = description?.numbers ?? [];
  const entries = puzzle?.entries.filter(([cell]) => !clues.some(([clue]) => clue === cell)) ?? [];
  const left = (description?.squares ?? Infinity) - clues.length - entries.length;
  const setEntries = (change: (entries: Entry[]) => Entry[], keepsOld = false) =>
    update(({ puzzle }) => ({ puzzle: puzzle && { ...puzzle, entries: change(puzzle.entries) } }), keepsOld);
  const enter = (cell: Cell, step?: number) =>
    setEntries((old) => [...old.filter(([other]) => other !== cell), ...(step ? [[cell, step] satisfies Entry] : [])]);

  function make(): void {
    const board = recipe.usesBoard ? state.problem : rectangle(recipe.side, recipe.side, recipe.piece);
    if (!isPuzzleGrid(board)) {
      return setFinding({
        tone: "open",
        title: "Not on this board",
        words: `A puzzle needs a rectangle of at most ${MAX_PUZZLE_CELLS} squares.`,
      });
    }
    setFinding(undefined);
    const request = { problem: board, level: recipe.level, seed: Math.floor(Math.random() * 1e9) };
    maker.run("puzzle", request, (made) => update(() => ({ puzzle: { ...made, entries: [] } }), Boolean(puzzle)));
  }

  /** Hands on to `ifRight` unless there is a mistake. */
  function check(ifRight: () => void): void {
    if (!problem) return;
    job.run("check", { problem, entries }, ({ wrong, reason }) => {
      if (reason === undefined) return ifRight();
      const names = wrong.map((cell) => nameOf(problem, cell)).join(", ");
      const title =
        wrong.length > 0
          ? `${counted(wrong.length, "number")} ${wrong.length === 1 ? "is" : "are"} wrong`
          : "These numbers clash";
      setFinding({ tone: "no", title, words: wrong.length > 0 ? `Look again at ${names}.` : sentence(reason), wrong });
    });
  }

  function praise(): void {
    if (left === 0) setFinding({ tone: "yes", title: "Solved", words: "Every number is one move from the next." });
    else setFinding({ tone: "yes", title: "No mistakes so far", words: `${counted(left, "square")} to go.` });
  }

  function hint(): void {
    if (!problem) return;
    job.run("hint", { problem, entries }, ({ words, entry }) => {
      if (!entry) return praise();
      setFinding({
        tone: "plain",
        title: "Hint",
        words: sentence(words),
        hinted: entry[0],
        action: ["Fill it in", () => enter(...entry)],
      });
    });
  }

  // What was said or asked is about the grid as it was. A full grid is checked without being asked.
  useLayoutEffect(() => {
    setFinding(undefined);
    job.reset();
    if (maker.error ?? maker.phase === "cancelled") maker.reset();
    if (left === 0) check(praise);
  }, [puzzle, description]);
  useEffect(() => void (puzzle ?? make()), [puzzle]);

  const choose = (change: Partial<State["recipe"]>) => update(({ recipe }) => ({ recipe: { ...recipe, ...change } }));
  const title = puzzle?.level ? `${capitalised(puzzle.level)} puzzle` : "Puzzle";
  const rules = problem && description && rulesOf(problem, description.squares);
  return (
    <>
      <div class="stage">
        <Verdict
          job={maker.phase === "slow" ? maker : job}
          isCurrent={
            job.phase !== "running" &&
            maker.phase !== "running" &&
            Boolean(description ?? failureMessage(maker) ?? failureMessage(described))
          }
          message={
            failureMessage(job) ??
            failureMessage(described) ??
            finding ??
            failureMessage(maker) ??
            (description && { tone: "plain", title, words: rules })
          }
        />
        <div class="printed">
          <h2>{title}</h2>
          <p>{rules}</p>
        </div>
        {problem && (
          <PuzzleGrid
            problem={problem}
            clues={clues}
            entries={entries}
            wrong={finding?.wrong ?? []}
            hinted={finding?.hinted}
            onEnter={enter}
          />
        )}
        {problem && (
          <div class="below buttons">
            <button onClick={() => check(praise)}>Check</button>
            <button onClick={() => check(hint)}>Hint</button>
            <button disabled={entries.length === 0} onClick={() => setEntries(() => [], true)}>
              Start over
            </button>
            <button onClick={() => print()}>Print</button>
          </div>
        )}
      </div>
      <aside>
        <Section title="Another puzzle">
          <div class="fields">
            {!recipe.usesBoard && (
              <NumberField label="Size" value={recipe.side} range={[3, 20]} onChange={(side) => choose({ side })} />
            )}
            {!recipe.usesBoard && (
              <Menu label="Kind" value={recipe.piece} options={KINDS} onChange={(piece) => choose({ piece })} />
            )}
            <Menu
              label="Level"
              value={recipe.level}
              options={choices.levels.map((level) => [level, capitalised(level)])}
              onChange={(level) => choose({ level })}
            />
          </div>
          <Switch
            label="Use the board from Solve"
            value={recipe.usesBoard}
            onChange={(usesBoard) => choose({ usesBoard })}
          />
          <button class="primary" onClick={make}>
            Make a puzzle
          </button>
          <p class="note">
            A puzzle made here has exactly one solution. A small board may have none of the level that you ask for, and
            then gives an easier one.
          </p>
        </Section>
        {problem && (
          <Section title="Download">
            <Downloads
              about={{ problem }}
              offers={[{ kind: "clues", label: "The grid as text", name: "puzzle.txt" }]}
            />
          </Section>
        )}
      </aside>
    </>
  );
}
