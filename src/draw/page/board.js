// Draws a run's grid on the canvas.

const COLOURS = {
  paper: "#ffffff", slate: "#485060", grid: "#969aa2", path: "#d55e00", onPath: "#f7dfcc",
  deadEnd: "#abdaf4", current: "#e69f00", line: "#0072b2", start: "#009e73", leaf: "#56b4e9",
  ink: "#141820",
};
const BLOB_COLOURS = ["#0072b2", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442"];

const LEGENDS = {
  path: { wall: COLOURS.slate, onPath: COLOURS.path, deadEnd: COLOURS.deadEnd },
  blobs: { uncounted: COLOURS.slate, counted: BLOB_COLOURS[0], waiting: COLOURS.path },
  quadtree: { finished: COLOURS.leaf },
  routes: { wall: COLOURS.slate, tried: COLOURS.path, laid: COLOURS.line, deadEnd: COLOURS.deadEnd },
};

function cellColour(run, index) {
  const mark = run.marks[index];
  if (mark >= FINISHED) return BLOB_COLOURS[(mark - FINISHED) % BLOB_COLOURS.length];
  if (mark) return mark === ACTIVE ? COLOURS.onPath : COLOURS.deadEnd;
  const selectedIsOpen = run.data.job === "path" || run.data.job === "routes";
  return (run.data.cells[index] === "1") === selectedIsOpen ? COLOURS.paper : COLOURS.slate;
}

class Board {
  constructor(canvas, data) {
    this.canvas = canvas;
    this.data = data;
    this.pen = canvas.getContext("2d");
  }

  // A cell is a whole number of the screen's pixels. There is room round the grid for a step
  // outside, and above it and on its left for the numbers.
  fit() {
    const { canvas, data, pen } = this;
    const room = canvas.parentElement.getBoundingClientRect();
    const ratio = window.devicePixelRatio;
    this.letters = 0.85 * parseFloat(getComputedStyle(canvas).fontSize) * ratio;
    const left = Math.ceil(this.widthOfNumbers(data.rows));
    const top = Math.ceil(1.2 * this.letters);
    const size = Math.min((room.width * ratio - 1.5 * left) / (data.cols + 1), (room.height * ratio - top) / (data.rows + 1));
    this.size = Math.max(1, Math.floor(size));
    canvas.width = (data.cols + 1) * this.size + 1.5 * left;
    canvas.height = (data.rows + 1) * this.size + top;
    canvas.style.width = `${canvas.width / ratio}px`;
    pen.translate(left + (this.size >> 1), top + (this.size >> 1));
    pen.lineJoin = pen.lineCap = "round";
  }

  // Of the widest below `count`, with a gap.
  widthOfNumbers(count) {
    return (0.7 * String(count - 1).length + 0.5) * this.letters;
  }

  // Each row or column that has room for its number, and always the current one, in bold.
  numbers(count, room, current, place) {
    const { pen, size } = this;
    const every = [1, 2, 5, 10, 20, 50, 100].find((step) => step * size >= room) ?? count;
    const marked = current >= 0 && current < count ? current : Infinity;
    for (let index = 0; index < count; index += 1) {
      if (index !== marked && (index % every || Math.abs(index - marked) * size < room)) continue;
      pen.font = `${index === marked ? "bold " : ""}${this.letters}px sans-serif`;
      pen.fillStyle = index === marked ? COLOURS.ink : COLOURS.slate;
      pen.fillText(index, ...place((index + 0.5) * size));
    }
  }

  axes(step) {
    const { pen, data, letters } = this;
    const gap = -0.35 * letters;
    Object.assign(pen, { textAlign: "right", textBaseline: "middle" });
    this.numbers(data.rows, letters, step?.row, (at) => [gap, at]);
    Object.assign(pen, { textAlign: "center", textBaseline: "alphabetic" });
    this.numbers(data.cols, this.widthOfNumbers(data.cols) - 0.3 * letters, step?.col, (at) => [at, gap]);
  }

  box({ row, col, size }) {
    const clipped = (start, limit) => Math.max(1, Math.min(size, limit - start)) * this.size;
    return [col * this.size, row * this.size, clipped(col, this.data.cols), clipped(row, this.data.rows)];
  }

  outline(block, colour, width) {
    this.pen.strokeStyle = colour;
    this.pen.lineWidth = width;
    this.pen.strokeRect(...this.box(block));
  }

  line(cells, colour, share) {
    const { pen, size } = this;
    pen.strokeStyle = colour;
    pen.lineWidth = Math.max(1, size * share);
    pen.beginPath();
    for (const { row, col } of cells) pen.lineTo((col + 0.5) * size, (row + 0.5) * size);
    pen.stroke();
  }

  ends(cells, letter, colour) {
    const { pen, size } = this;
    const radius = Math.max(size * 0.36, 5);
    pen.font = `bold ${radius * 1.3}px sans-serif`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    for (const [row, col] of cells) {
      if (cells.length > 1 && this.data.cells[row * this.data.cols + col] === "0") continue;
      pen.fillStyle = colour;
      pen.beginPath();
      pen.arc((col + 0.5) * size, (row + 0.5) * size, radius, 0, 2 * Math.PI);
      pen.fill();
      pen.fillStyle = COLOURS.paper;
      pen.fillText(letter, (col + 0.5) * size, (row + 0.52) * size);
    }
  }

  cells(run) {
    const { pen, size, data } = this;
    const gap = size >= 12 ? 1 : 0;
    pen.fillStyle = COLOURS.grid;
    pen.fillRect(-1, -1, data.cols * size + 2 - gap, data.rows * size + 2 - gap);
    for (let index = 0; index < run.marks.length; index += 1) {
      pen.fillStyle = cellColour(run, index);
      pen.fillRect((index % data.cols) * size, Math.floor(index / data.cols) * size, size - gap, size - gap);
    }
  }

  draw(run) {
    const { data } = this;
    this.fit();
    this.cells(run);
    for (const leaf of run.leaves) this.outline(leaf, COLOURS.leaf, Math.max(1, this.size / 12));
    if (data.job !== "quadtree") this.line(run.stack, COLOURS.path, data.job === "blobs" ? 0.1 : 0.25);
    for (const line of run.lines) this.line(line, data.job === "path" ? COLOURS.path : COLOURS.line, 0.27);
    if (data.job === "path") {
      this.ends(data.starts, "S", COLOURS.start);
      this.ends(data.goals, "E", COLOURS.line);
    }
    if (run.step) this.outline(run.step, COLOURS.current, Math.max(3, this.size / 8));
    this.axes(run.step);
  }
}
