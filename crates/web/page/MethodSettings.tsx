// The engine and the encoding, and the statistics of the last search.

import type { JSX } from "preact";
import type { Choices, Statistics } from "./protocol";
import type { State, ViewProps } from "./state";
import { Menu, Section, capitalised } from "./widgets";

/** A browser's clock is coarse, so a short time is given only roughly. */
export function duration(seconds: number): string {
  if (seconds < 0.001) return "under 1 ms";
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
}

export function MethodSettings({
  state,
  update,
  choices,
  statistics,
}: ViewProps & { choices: Choices; statistics?: Statistics }): JSX.Element {
  const choose = (method: Pick<State, "engine" | "encoding">) =>
    update(() => ({ ...method, tour: undefined, step: undefined }), Boolean(state.tour));
  const counts = [...Object.entries(statistics?.formula ?? {}), ...(statistics?.counters ?? [])];
  const figures = [
    ...(statistics?.phases ?? []).map(([name, seconds]) => [name, duration(seconds)] as const),
    ...counts.map(([name, count]) => [name, count.toLocaleString("en")] as const),
  ];
  return (
    <Section title="Method">
      <div class="fields">
        <Menu
          label="Engine"
          value={state.engine ?? "auto"}
          options={choices.engines}
          onChange={(engine) => choose({ engine: engine === "auto" ? undefined : engine, encoding: undefined })}
        />
        <Menu
          label="SAT encoding"
          value={state.encoding ?? ""}
          options={[["", state.engine === "sat" ? "default" : "not used"], ...choices.encodings]}
          onChange={(encoding) => choose(encoding ? { engine: "sat", encoding } : { encoding: undefined })}
        />
      </div>
      <dl class="figures" aria-label="Statistics">
        {figures.map(([name, value]) => (
          <div key={name}>
            <dt>{capitalised(name)}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
