// The size, the piece, the wrapping and the rules of the problem that Solve and Play share.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import {
  FURTHER_RULES,
  MAX_CELLS,
  MAX_SIDE,
  endOf,
  nameOf,
  rectangle,
  resized,
  sidesOf,
  withEnd,
  type Problem,
} from "./problem";
import { editProblem, type ViewProps } from "./state";
import { Menu, NumberField, Section, Segments, TextField, capitalised, counted } from "./widgets";

const PIECES: [string, string][] = [
  ["knight", "Knight (1,2)"],
  ["camel", "Camel (1,3)"],
  ["giraffe", "Giraffe (1,4)"],
  ["zebra", "Zebra (2,3)"],
  ["antelope", "Antelope (3,4)"],
  ["fiveleaper", "Fiveleaper"],
  ["gnu", "Gnu"],
  ["emperor", "Emperor"],
  ["king", "King"],
  ["wazir", "Wazir (0,1)"],
];

export const WRAPS: [string, string][] = [
  ["none", "Flat"],
  ["cols", "Cylinder, sideways"],
  ["rows", "Cylinder, upright"],
  ["both", "Torus"],
  ["moebius", "Möbius strip"],
  ["klein", "Klein bottle"],
];

interface Props {
  problem: Problem;
  edit: (problem: Problem, keepsOld?: boolean) => void;
}

function BoardFields({ problem, edit }: Props): JSX.Element {
  const { layers, rows, cols } = sidesOf(problem);
  const [wantsOther, setWantsOther] = useState(false);
  const piece = problem.piece ?? "knight";
  const isOther = wantsOther || !PIECES.some(([name]) => name === piece);
  const upTo = (other: number): [number, number] => [1, Math.min(MAX_SIDE, Math.floor(MAX_CELLS / layers / other))];
  function choose(name: string): void {
    setWantsOther(name === "");
    if (name) edit({ ...problem, piece: name });
  }
  return (
    <div class="fields">
      <NumberField
        label="Rows"
        value={rows}
        range={upTo(cols)}
        onChange={(rows) => edit(resized(problem, rows, cols), true)}
      />
      <NumberField
        label="Columns"
        value={cols}
        range={upTo(rows)}
        onChange={(cols) => edit(resized(problem, rows, cols), true)}
      />
      <Menu label="Piece" value={isOther ? "" : piece} options={[...PIECES, ["", "Other leaps…"]]} onChange={choose} />
      {!problem.layers && (
        <Menu
          label="Wrapping"
          value={problem.wrap ?? "none"}
          options={WRAPS}
          onChange={(wrap) => edit({ ...problem, wrap })}
        />
      )}
      {isOther && (
        <TextField label="Leaps, such as 2,5+0,1" value={piece} accept={(piece) => edit({ ...problem, piece })} />
      )}
    </div>
  );
}

function GraphFields({ problem, edit }: Props): JSX.Element {
  function accept(end: "start" | "end", name: string): string | void {
    const cell = [...Array(sidesOf(problem).cols).keys()].find((cell) => nameOf(problem, cell) === name);
    if (name && cell === undefined) return "No vertex has this name.";
    edit(withEnd(problem, end, cell));
  }
  const field = (end: "start" | "end") => {
    const cell = endOf(problem, end);
    const name = cell === undefined ? "" : nameOf(problem, cell);
    return (
      <TextField
        key={end}
        label={capitalised(end)}
        value={name}
        placeholder="any"
        accept={(text) => accept(end, text)}
      />
    );
  };
  return <div class="fields">{[field("start"), field("end")]}</div>;
}

export function ProblemSettings({ state, update }: ViewProps): JSX.Element {
  const { problem } = state;
  const edit: Props["edit"] = (problem, keepsOld) => editProblem({ state, update }, () => problem, keepsOld);
  const rules = Object.entries(FURTHER_RULES).filter(([key]) => problem[key]);
  return (
    <Section title={problem.graph ? "Graph" : problem.layers ? `Box of ${counted(problem.layers, "layer")}` : "Board"}>
      {problem.graph ? <GraphFields problem={problem} edit={edit} /> : <BoardFields problem={problem} edit={edit} />}
      <Segments
        label="Kind of tour"
        value={problem.closed ? "closed" : "open"}
        options={[
          ["open", "Open tour"],
          ["closed", "Closed tour"],
        ]}
        onChange={(kind) => edit({ ...problem, closed: kind === "closed" })}
      />
      {rules.map(([key, words]) => (
        <p key={key} class="rule">
          {words}
          <button
            class="quiet"
            aria-label={`Remove: ${words}`}
            onClick={() => edit({ ...problem, [key]: undefined }, true)}
          >
            Remove
          </button>
        </p>
      ))}
      {problem.graph?.fixed !== undefined && <p class="rule">The tour must use the file's fixed edges.</p>}
      {(problem.graph ?? problem.layers) && (
        <button onClick={() => edit(rectangle(8, 8), true)}>Back to a chessboard</button>
      )}
    </Section>
  );
}
