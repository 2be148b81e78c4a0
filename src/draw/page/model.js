// What is true after each recorded step. It decides nothing: the steps come from the real code.

// In the order of Action in src/textbook/trace.hpp.
const ACTIONS = "call outside blocked seen mark arrive succeed fail blob check leaf split merge level".split(" ");

// What a cell's mark means. A finished blob or route has FINISHED plus its number.
const ACTIVE = 1;
const DEAD_END = 2;
const FINISHED = 3;

// The actions with which a call returns.
const RETURNS = ["outside", "blocked", "seen", "arrive", "succeed", "fail"];
const METHODS = {
  before: { call: "search", returns: ["arrive", "succeed", "fail"] },
  entry: { call: "search", returns: RETURNS },
  one: { call: "count", returns: RETURNS },
  all: { call: "count", returns: RETURNS },
  topDown: { call: "cut", returns: ["leaf", "succeed"] },
  bottomUp: { call: "colour", returns: ["check", "merge", "split"] },
  loop: { returns: [] },
  greedy: { call: "lay", returns: RETURNS },
};

function unpack(number) {
  const high = Math.floor(number / 2 ** 22);
  const low = number % 2 ** 22;
  return {
    action: ACTIONS[low & 15],
    col: ((low >> 4) & 511) - 1,
    row: (low >> 13) - 1,
    size: 1 << (high & 15),
    value: high >> 4,
  };
}

class Run {
  constructor(data, method) {
    this.data = data;
    this.method = method;
    this.steps = data.methods[method];
    this.end = this.steps.length + 1; // One more step gives the answer.
    this.reset();
  }

  reset() {
    this.position = 0;
    this.step = null;
    this.stack = [];
    this.marks = new Int32Array(this.data.rows * this.data.cols);
    this.lines = []; // The paths and routes that are complete.
    this.leaves = [];
    this.counts = {
      calls: 0, deepest: 0, marked: 0, deadEnds: 0, blobs: 0, largest: 0,
      read: 0, white: 0, dark: 0, routes: 0,
    };
  }

  seek(position) {
    const wanted = Math.max(0, Math.min(this.end, position));
    if (wanted < this.position) this.reset();
    while (this.position < wanted) {
      // A call stays on the stack for the step in which it returns.
      if (this.step && METHODS[this.method].returns.includes(this.step.action)) this.stack.pop();
      this.step = this.position < this.steps.length ? unpack(this.steps[this.position]) : null;
      if (this.step) this.apply(this.step);
      this.position += 1;
    }
    return this;
  }

  apply(step) {
    const { counts, marks } = this;
    const cell = step.row * this.data.cols + step.col;
    switch (step.action) {
      case "call":
        counts.calls += 1;
        counts.deepest = Math.max(counts.deepest, this.stack.push(step));
        break;
      case "mark":
        counts.marked += 1;
        marks[cell] = this.data.job === "blobs" ? FINISHED + counts.blobs : ACTIVE;
        break;
      case "fail":
        counts.deadEnds += 1;
        marks[cell] = DEAD_END;
        break;
      case "arrive":
        counts.routes += 1;
        this.lines.push([...this.stack]);
        break;
      case "blob":
        counts.blobs += 1;
        counts.largest = Math.max(counts.largest, step.value);
        break;
      case "check":
        counts.read += step.value;
        break;
      case "leaf":
        counts[step.value ? "dark" : "white"] += 1;
        this.leaves.push(step);
        break;
    }
  }
}
