"use strict";
const part = (id) => document.getElementById(id);
const [lines, marks, actors] = ["lines", "marks", "actors"].map((id) => Array.from(part(id).children));
const [play, scrub, speed, say] = ["play", "scrub", "speed", "say"].map(part);
const last = lines.length - 1;
const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
const shift = (point) => `translate(${point.split(",").join("px,")}px)`;

// Each frame moves one actor, from where its previous frame left it.
const places = actors.map(() => shift("0,0"));
const moves = lines.map(({ dataset }) => {
  const route = [places[dataset.actor], ...dataset.route.split(" ").filter(Boolean).map(shift)];
  places[dataset.actor] = route.at(-1);
  return { actor: dataset.actor, route };
});

// A long film runs faster, so that it lasts about a minute.
const period = () => Math.min(450, 60000 / (last + 1)) / speed.value;
let shown = last;
let timer = null;

function show(wanted) {
  const target = Math.max(0, Math.min(last, wanted));
  const glides = target === shown + 1 && !calm && period() > 50;
  while (shown !== target) {
    const forward = shown < target;
    const frame = forward ? ++shown : shown--;
    lines[frame].style.display = marks[frame].style.display = forward ? "" : "none";
    places[moves[frame].actor] = moves[frame].route.at(forward ? -1 : 0);
  }
  actors.forEach((actor, index) => {
    actor.getAnimations().forEach((animation) => animation.cancel());
    actor.style.transform = places[index];
  });
  if (glides) {
    const { actor, route } = moves[shown];
    actors[actor]?.animate(route.map((transform) => ({ transform })), 0.7 * period());
  }
  scrub.value = shown;
  say.textContent = lines[shown].dataset.say;
  scrub.setAttribute("aria-valuetext", say.textContent);
}

function pause() {
  clearTimeout(timer);
  timer = null;
  play.textContent = "Play";
  say.setAttribute("aria-live", "polite");
}

function advanceLater() {
  const stride = Math.ceil(30 / period());
  timer = setTimeout(() => {
    show(shown + stride);
    if (shown === last) pause();
    else advanceLater();
  }, stride * period());
}

function toggle() {
  if (timer !== null) return pause();
  if (shown === last) show(0);
  play.textContent = "Pause";
  say.setAttribute("aria-live", "off");
  advanceLater();
}

function jump(frame) {
  pause();
  show(frame);
}

play.onclick = toggle;
part("back").onclick = () => jump(shown - 1);
part("next").onclick = () => jump(shown + 1);
scrub.oninput = () => jump(Number(scrub.value));
addEventListener("keydown", (event) => {
  const strides = { ArrowLeft: -1, ArrowRight: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity };
  const isTheControls = event.target === speed || (event.key === " " && event.target instanceof HTMLButtonElement);
  if (isTheControls || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === " ") toggle();
  else if (event.key in strides) jump(shown + strides[event.key]);
  else return;
  event.preventDefault();
});
show(Number(scrub.value));
