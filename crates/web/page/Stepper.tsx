// Steps through a tour, or plays it.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

/** A tour plays at this many steps a second, or faster if it would take over `LONGEST` seconds. */
const PACE = 4;
const LONGEST = 25;

const ICONS = {
  First: "M6 6h2v12H6zM18 6v12l-9-6z",
  Back: "M15 5l-7 7 7 7 1.5-1.5L11 12l5.5-5.5z",
  Play: "M8 5v14l11-7z",
  Pause: "M7 5h4v14H7zM13 5h4v14h-4z",
  Forward: "M9 5l7 7-7 7-1.5-1.5L13 12 7.5 6.5z",
  Last: "M16 6h2v12h-2zM6 6v12l9-6z",
};

interface Props {
  tour: readonly unknown[];
  step: number;
  onStep: (step: number) => void;
}

export function Stepper({ tour, step, onStep }: Props): JSX.Element {
  const [playsFrom, setPlaysFrom] = useState<number>();
  useEffect(() => setPlaysFrom(undefined), [tour]);
  useEffect(() => {
    if (playsFrom === undefined) return;
    const [began, pace] = [performance.now(), Math.max(PACE, tour.length / LONGEST)];
    const advance = () => {
      const reached = Math.min(playsFrom + Math.round(((performance.now() - began) / 1000) * pace), tour.length);
      onStep(reached);
      if (reached === tour.length) setPlaysFrom(undefined);
    };
    const timer = setInterval(advance, Math.max(1000 / pace, 40));
    return () => clearInterval(timer);
  }, [playsFrom]);

  function go(to: number, plays = false): void {
    setPlaysFrom(plays ? to : undefined);
    onStep(Math.min(Math.max(to, 1), tour.length));
  }
  const button = (name: keyof typeof ICONS, act: () => void) => (
    <button class="icon" aria-label={name} title={name} onClick={act}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[name]} />
      </svg>
    </button>
  );
  return (
    <div class="stepper" role="group" aria-label="Steps">
      {button("First", () => go(1))}
      {button("Back", () => go(step - 1))}
      {playsFrom === undefined
        ? button("Play", () => go(step < tour.length ? step : 1, true))
        : button("Pause", () => go(step))}
      {button("Forward", () => go(step + 1))}
      {button("Last", () => go(tour.length))}
      <input
        type="range"
        aria-label="Step"
        min={1}
        max={tour.length}
        value={step}
        onInput={(event) => go(event.currentTarget.valueAsNumber)}
      />
      <span class="count">
        {step} / {tour.length}
      </span>
    </div>
  );
}
