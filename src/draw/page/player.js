// The panels, the buttons and the keys.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const methodNames = Object.keys(data.methods);
const board = new Board(byId("board"), data);

const COUNTERS = {
  path: ["calls", "deepest", "marked", "deadEnds"],
  blobs: ["calls", "deepest", "marked", "blobs", "largest"],
  quadtree: ["calls", "deepest", "read", "white", "dark"],
  routes: ["calls", "deepest", "marked", "deadEnds", "routes"],
};
// The count of one blob finds no others, and its area is the cells that it has marked.
const ONE_BLOB_COUNTERS = ["calls", "deepest", "marked"];
const COMPARED = { path: ["steps", "calls"], quadtree: ["steps", "calls", "read"] }[data.job] ?? [];
const totals = COMPARED.length === 0 ? [] : methodNames.map((name) => {
  const whole = new Run(data, name).seek(Infinity);
  return { ...whole.counts, steps: whole.end };
});

let language = navigator.language.startsWith("ko") ? 1 : 0;
let run = new Run(data, data.first);
let timer = null;

function say(key, values = {}) {
  const texts = JOB_WORDS[data.job][key] ?? SENTENCES[key] ?? WORDS[key];
  return texts[language].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

// All text goes in as text, never as markup.
function make(tag, content, properties = {}) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...[content].flat());
  return element;
}

function tableRow(name, values) {
  return make("tr", [make("th", name), ...values.map((value) => make("td", String(value)))]);
}

function sentence() {
  const { step, counts } = run;
  if (run.position === 0) return say("start", data);
  if (step) {
    const places = { cell: `(${step.row}, ${step.col})`, block: `${step.size}×${step.size}` };
    return say(step.action, { ...counts, ...step, ...places });
  }
  if (data.job !== "path") return say(run.method === "one" ? "doneOne" : "done", counts);
  const cells = run.lines[0]?.length;
  return cells ? say("done", { cells, length: cells - 1, shortest: data.shortest }) : say("none");
}

function showCode() {
  const isRoot = run.step?.action === "leaf" && run.method !== "topDown" && run.position === run.end - 1;
  const action = isRoot ? "root" : run.step?.action;
  byId("code").replaceChildren(...CODE[run.method].map(([actions, ...texts]) =>
    make("li", texts[language], { className: actions.split(" ").includes(action) ? "lit" : "" })));
}

function showStack() {
  const shown = 6;
  const calls = run.stack.slice(-shown).reverse().map(({ row, col, size }, depth) => {
    const place = data.job === "quadtree" ? [row, col, size] : [row, col];
    return make("li", `${METHODS[run.method].call}(${place.join(", ")})`, { className: depth ? "" : "lit" });
  });
  const hidden = run.stack.length - shown;
  if (hidden > 0) calls.push(make("li", say("more", { value: hidden }), { className: "more" }));
  byId("stack").replaceChildren(...(calls.length ? calls : [make("li", say("empty"))]));
}

const stepsPerSecond = () => 2 ** byId("speed").valueAsNumber;

function showStep() {
  byId("sentence").textContent = sentence();
  byId("sentence").setAttribute("aria-live", timer ? "off" : "polite");
  byId("play").textContent = say(timer ? "pause" : "play");
  byId("rate").textContent = say("rate", { value: stepsPerSecond() });
  byId("position").textContent = `${run.position} / ${run.end}`;
  Object.assign(byId("slider"), { max: run.end, value: run.position });
  const counters = run.method === "one" ? ONE_BLOB_COUNTERS : COUNTERS[data.job];
  byId("counters").replaceChildren(...counters.map((key) => tableRow(say(key), [run.counts[key]])));
  showCode();
  showStack();
  board.draw(run);
}

function showAll() {
  document.documentElement.lang = language ? "ko" : "en";
  document.title = [say("heading"), data.title].filter(Boolean).join(" · ");
  byId("file").textContent = data.title;
  for (const id of ["heading", "language", "aside", "lesson"]) byId(id).textContent = say(id);
  for (const id of ["first", "back", "next", "last"]) byId(id).title = byId(id).ariaLabel = say(id);
  byId("slider").ariaLabel = say("steps");
  for (const element of document.querySelectorAll("[data-word]")) element.textContent = say(element.dataset.word);
  byId("methods").replaceChildren(...methodNames.map((name) =>
    make("button", say(name), { ariaPressed: String(name === run.method), onclick: () => choose(name) })));
  byId("legend").replaceChildren(...Object.entries({ ...LEGENDS[data.job], current: COLOURS.current }).map(([key, colour]) =>
    make("span", [make("i", [], { style: `background: ${colour}` }), say(key)])));
  const rows = COMPARED.map((key) => tableRow(say(key), totals.map((total) => total[key])));
  if (rows.length) byId("totals").replaceChildren(tableRow("", methodNames.map((name) => say(name))), ...rows);
  showStep();
}

function pause() {
  clearTimeout(timer);
  timer = null;
}

function go(position) {
  pause();
  run.seek(position);
  showStep();
}

function tick() {
  const rate = stepsPerSecond();
  run.seek(run.position + Math.ceil(rate / 32));
  timer = run.position < run.end ? setTimeout(tick, 1000 / Math.min(rate, 32)) : null;
  showStep();
}

function choose(method) {
  pause();
  run = new Run(data, method);
  showAll();
}

function changeSpeed(by) {
  byId("speed").valueAsNumber += by;
  showStep();
}

const COMMANDS = {
  first: () => go(0),
  back: () => go(run.position - 1),
  next: () => go(run.position + 1),
  last: () => go(run.end),
  play() {
    if (timer) return go(run.position);
    if (run.position === run.end) run.reset();
    return tick();
  },
  language() {
    language = 1 - language;
    showAll();
  },
};

// By the key's place, so that they also work while a Korean keyboard layout is on.
const KEYS = {
  Home: COMMANDS.first,
  ArrowLeft: COMMANDS.back,
  ArrowRight: COMMANDS.next,
  End: COMMANDS.last,
  " ": COMMANDS.play,
  PageUp: () => go(run.position - Math.ceil(run.end / 20)),
  PageDown: () => go(run.position + Math.ceil(run.end / 20)),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
  KeyL: COMMANDS.language,
  KeyM: () => choose(methodNames[(methodNames.indexOf(run.method) + 1) % methodNames.length]),
};

for (const [id, command] of Object.entries(COMMANDS)) byId(id).onclick = command;
byId("slider").oninput = () => go(byId("slider").valueAsNumber);
byId("speed").oninput = showStep;
window.onresize = showStep;
document.onkeydown = (event) => {
  const command = KEYS[event.key] ?? KEYS[event.code];
  if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  command();
};
showAll();
