// A player's work on one puzzle. Nothing here touches the page.

/** The browser's storage. Where that is blocked or full, play goes on without it. */
const storage = {
  hasFailed: false,

  read(key) {
    try {
      return JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  },

  write(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {
      this.hasFailed = true;
    }
  },
};

class Game {
  constructor(puzzle, variant) {
    this.puzzle = puzzle;
    this.variant = variant;
    this.history = [];
    // A position has each cell's digit, or 0, and each cell's list of pencil marks.
    const stored = storage.read(puzzle.key);
    this.position = this.isPosition(stored) ? stored : this.startingPosition();
  }

  startingPosition() {
    return { digits: [...this.puzzle.clues], marks: this.puzzle.clues.map(() => []) };
  }

  /** Say whether something from the storage is a position of this puzzle. */
  isPosition(stored) {
    const isDigitOrBlank = (digit) => Number.isInteger(digit) && digit >= 0 && digit <= this.variant.size;
    const fits = (clue, cell) => (clue ? stored.digits[cell] === clue : isDigitOrBlank(stored.digits[cell]));
    const hasEveryCell = (list) => Array.isArray(list) && list.length === this.puzzle.clues.length;
    return (
      hasEveryCell(stored?.digits) &&
      hasEveryCell(stored.marks) &&
      this.puzzle.clues.every(fits) &&
      stored.marks.every(Array.isArray)
    );
  }

  /** Put a digit in a cell. Its pencil marks stay hidden beneath it. */
  enter(cell, digit) {
    this.changeCell(cell, digit, this.position.marks[cell]);
  }

  /** Add a pencil mark to a blank cell, or take it away if it is there. */
  toggleMark(cell, digit) {
    if (this.position.digits[cell]) return;
    const marks = this.position.marks[cell];
    const toggled = marks.includes(digit) ? marks.filter((mark) => mark !== digit) : [...marks, digit];
    this.changeCell(cell, 0, toggled.sort((first, second) => first - second));
  }

  /** Erase a cell's digit or, if it has none, its pencil marks. */
  erase(cell) {
    this.changeCell(cell, 0, this.position.digits[cell] ? this.position.marks[cell] : []);
  }

  restart() {
    this.moveTo(this.startingPosition());
  }

  undo() {
    this.position = this.history.pop() ?? this.position;
    storage.write(this.puzzle.key, this.position);
  }

  changeCell(cell, digit, marks) {
    if (this.puzzle.clues[cell]) return;
    const position = { digits: [...this.position.digits], marks: [...this.position.marks] };
    position.digits[cell] = digit;
    position.marks[cell] = marks;
    this.moveTo(position);
  }

  /** Make a move that can be undone, unless it changes nothing. */
  moveTo(position) {
    if (JSON.stringify(position) === JSON.stringify(this.position)) return;
    this.history.push(this.position);
    this.position = position;
    storage.write(this.puzzle.key, position);
  }

  /**
   * Return how the game stands: its faults, its number of blanks, its state and, if the score matters, its
   * total and by how much that falls short of the best. Either of those is null where there is none.
   *
   * The state is "playing" until the grid is full and valid. It is then "solved" if no grid can be better,
   * and otherwise "complete".
   */
  assess() {
    const { digits } = this.position;
    const { scoring } = this.variant;
    const { best } = this.puzzle;
    const faults = findFaults(this.variant, digits);
    const blankCount = digits.filter((digit) => !digit).length;
    const valueOf = (digit, cell) => (digit ? scoring.values[cell][digit - 1] : 0);
    const total = scoring && digits.map(valueOf).reduce((sum, value) => sum + value);
    const shortfall = best && scoring.sign * (best.total - total);

    let state = "playing";
    if (blankCount === 0 && faults.sentences.size === 0) {
      const isProvedBest = best?.isProved && shortfall === 0;
      state = !scoring || isProvedBest ? "solved" : "complete";
    }
    return { faults, blankCount, state, total, shortfall };
  }

  /** Write a whole total as a score. Dividing could round it, so the decimal point is put in as text. */
  scoreText(total) {
    const decimalPlaces = String(this.variant.scoring.denominator).length - 1;
    const figures = String(Math.abs(total)).padStart(decimalPlaces + 1, "0");
    const point = figures.length - decimalPlaces;
    const decimals = figures.slice(point).replace(/0+$/, "");
    return (total < 0 ? "-" : "") + figures.slice(0, point) + (decimals ? `.${decimals}` : "");
  }
}
