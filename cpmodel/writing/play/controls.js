// The keyboard, the pointer and the choice of puzzle. The page starts at the end of this file.

const ARROW_STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const ERASING_KEYS = ["Backspace", "Delete", "0"];
const MAX_PAUSE_IN_NUMBER = 1200; // Two figures within so many milliseconds may be one number, such as 12.

const data = JSON.parse(byId("data").textContent);
const games = []; // Each is made when its puzzle is first opened.

let game;
let view;
let chosenCell;
let hasPencil = false;
// While the last key may be the start of a number, this has the key, its time and the position before it.
let firstFigure = null;

function openPuzzle(index) {
  const puzzle = data.puzzles[index];
  game = games[index] ??= new Game(puzzle, data.variants[puzzle.variant]);
  view = new View(game);
  chosenCell = Math.max(0, game.position.digits.indexOf(0));
  storage.write(data.key, index);

  byId("label").textContent = puzzle.labelParts.filter((part) => part !== document.title).join(" · ");
  byId("chooser").selectedIndex = index;
  byId("previous").disabled = index === 0;
  byId("next").disabled = index === data.puzzles.length - 1;
  refresh();
}

/** Show the outcome of an action. Any action also ends a number that is being typed. */
function refresh() {
  firstFigure = null;
  view.update(chosenCell, hasPencil);
}

function chooseCell(cell) {
  chosenCell = cell;
  refresh();
  view.cells[cell].focus();
}

/** Choose the next cell in a direction. Beyond the edge comes the opposite edge. */
function moveBy([down, right]) {
  const { size } = game.variant;
  const row = (Math.floor(chosenCell / size) + down + size) % size;
  const column = ((chosenCell % size) + right + size) % size;
  chooseCell(row * size + column);
}

function write(digit) {
  if (hasPencil) game.toggleMark(chosenCell, digit);
  else game.enter(chosenCell, digit);
  refresh();
}

function erase() {
  game.erase(chosenCell);
  refresh();
}

function undo() {
  game.undo();
  refresh();
}

function restart() {
  game.restart();
  refresh();
}

function togglePencil() {
  hasPencil = !hasPencil;
  refresh();
}

/** Write the digit of a key, and say whether it has one. On a large board, 10 is typed as 1 0 or as A. */
function typeDigit({ key, timeStamp }) {
  const { size } = game.variant;
  const isSecondFigure = firstFigure && timeStamp - firstFigure.timeStamp < MAX_PAUSE_IN_NUMBER;
  const number = isSecondFigure ? Number(firstFigure.key + key) : NaN;
  if (number >= 10 && number <= size) {
    // The first figure was written as a digit. It is taken back, unless it changed nothing and was no move.
    if (game.position !== firstFigure.positionBefore) game.undo();
    write(number);
    return true;
  }
  const digit = key.length === 1 ? parseInt(key, 36) : NaN;
  if (!(digit >= 1 && digit <= size)) return false;
  const positionBefore = game.position;
  write(digit);
  firstFigure = { key, timeStamp, positionBefore };
  return true;
}

/** Act on a key, and say whether it was one of ours. */
function answerKey(event) {
  const { key, target } = event;
  if (event.altKey || target.matches("select")) return false;
  if (event.ctrlKey || event.metaKey) {
    if (key.toLowerCase() !== "z" || event.shiftKey) return false;
    undo();
  } else if (key in ARROW_STEPS) {
    moveBy(ARROW_STEPS[key]);
  } else if (key === " " && !target.matches("button")) {
    togglePencil();
  } else if (!typeDigit(event)) {
    if (!ERASING_KEYS.includes(key)) return false;
    erase();
  }
  return true;
}

function listen() {
  document.addEventListener("keydown", (event) => {
    if (answerKey(event)) event.preventDefault();
  });
  byId("grid").addEventListener("click", ({ target }) => {
    const element = target.closest("[data-cell]");
    if (element) chooseCell(Number(element.dataset.cell));
  });
  byId("keypad").addEventListener("click", ({ target }) => {
    const key = target.closest("[data-digit]");
    if (key) write(Number(key.dataset.digit));
  });
  // A clicked button doesn't take the focus, or Space would press it again.
  document.addEventListener("mousedown", (event) => {
    if (event.target.closest("button")) event.preventDefault();
  });
  byId("pencil").addEventListener("click", togglePencil);
  byId("erase").addEventListener("click", erase);
  byId("undo").addEventListener("click", undo);
  byId("restart").addEventListener("click", restart);

  const chooser = byId("chooser");
  chooser.addEventListener("change", () => openPuzzle(chooser.selectedIndex));
  byId("previous").addEventListener("click", () => openPuzzle(chooser.selectedIndex - 1));
  byId("next").addEventListener("click", () => openPuzzle(chooser.selectedIndex + 1));
}

function start() {
  const lastNumber = data.puzzles.at(-1).number;
  const options = data.puzzles.map(({ number }) => createElement("option", {}, `${number} of ${lastNumber}`));
  byId("chooser").append(...options);
  byId("puzzles").hidden = data.puzzles.length === 1;
  listen();
  const lastOpened = storage.read(data.key);
  openPuzzle(Number.isInteger(lastOpened) && lastOpened in data.puzzles ? lastOpened : 0);
}

start();
