// What the page shows of a game. A user's text is only ever set as `textContent`, so it stays text.

const MAX_KEYS_IN_ROW = 9; // More would be too narrow for a finger.

const byId = (id) => document.getElementById(id);

function createElement(tag, attributes = {}, text = "") {
  const element = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.textContent = text;
  return element;
}

/** Return the size of type, as a share of a cell's width, in which some pencil marks fit in their cell. */
function heightOfMarks(markText) {
  const fitsOneLine = markText.length <= "1 2 3".length;
  return fitsOneLine ? 0.27 : Math.min(0.22, 0.85 / Math.sqrt(markText.length));
}

/** The elements of one game. Making a view replaces that of the game before. */
class View {
  constructor(game) {
    this.game = game;
    const { size, picture, rim, sentences, scoring, forbidden } = game.variant;
    const numbers = Array.from({ length: size }, (_, index) => index + 1);

    this.cells = game.puzzle.clues.map((clue, cell) =>
      createElement("div", { role: "gridcell", "aria-readonly": clue !== 0, "data-cell": cell }),
    );
    const rows = numbers.map((number) => {
      const row = createElement("div", { role: "row" });
      row.append(...this.cells.slice((number - 1) * size, number * size));
      return row;
    });
    this.keys = numbers.map((digit) => createElement("button", { "aria-label": digit, "data-digit": digit }));
    this.sentences = sentences.map((sentence) => createElement("li", {}, sentence));

    byId("picture").innerHTML = picture;
    byId("grid").replaceChildren(...rows);
    byId("keypad").replaceChildren(...this.keys);
    byId("rules").replaceChildren(...this.sentences);
    byId("scores").hidden = byId("points-help").hidden = !scoring;
    byId("forbidden-help").hidden = forbidden.length === 0;
    byId("large-digits-help").hidden = size <= 9;
    byId("grid").classList.toggle("large", size > 9);

    const { style } = document.body;
    style.setProperty("--size", size);
    style.setProperty("--rim", rim);
    style.setProperty("--keys-in-wide-row", Math.ceil(size / Math.ceil(size / MAX_KEYS_IN_ROW)));
    style.setProperty("--keys-in-square-row", Math.ceil(Math.sqrt(size)));
  }

  /** Bring everything up to date with the game, the chosen cell and the pencil. */
  update(chosenCell, hasPencil) {
    const assessment = this.game.assess();
    const { faults } = assessment;
    this.cells.forEach((_, cell) => this.updateCell(cell, chosenCell, faults.cells.has(cell)));
    this.keys.forEach((_, index) => this.updateKey(index + 1, chosenCell));
    this.sentences.forEach((item, index) => item.classList.toggle("broken", faults.sentences.has(index)));
    this.updateStatus(assessment);
    byId("keypad").classList.toggle("pencil", hasPencil);
    byId("pencil").setAttribute("aria-pressed", hasPencil);
    byId("undo").disabled = this.game.history.length === 0;
    byId("storage-warning").hidden = !storage.hasFailed;
  }

  updateCell(cell, chosenCell, breaksRule) {
    const { size } = this.game.variant;
    const { digits, marks } = this.game.position;
    const element = this.cells[cell];
    const content = element.firstChild ?? element.appendChild(createElement("span"));
    const digit = digits[cell];
    const markText = marks[cell].join(" ");
    setText(content, String(digit || markText));
    content.className = digit ? "digit" : "marks";
    content.style.fontSize = digit ? "" : `${heightOfMarks(markText)}em`;

    const name = `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`;
    const description = digit || (markText ? `pencil marks ${markText}` : "blank");
    element.setAttribute("aria-label", `${name}, ${description}`);
    element.setAttribute("aria-invalid", breaksRule);
    element.setAttribute("aria-selected", cell === chosenCell);
    element.tabIndex = cell === chosenCell ? 0 : -1;
    element.classList.toggle("same-digit", digit !== 0 && digit === digits[chosenCell]);
  }

  updateKey(digit, chosenCell) {
    const { size, scoring, forbidden } = this.game.variant;
    const key = this.keys[digit - 1];
    const isForbidden = forbidden.some(([cell, other]) => cell === chosenCell && other === digit);
    const uses = this.game.position.digits.filter((other) => other === digit).length;
    key.textContent = digit;
    key.classList.toggle("forbidden", isForbidden);
    key.classList.toggle("used-up", uses >= size);
    if (scoring && !isForbidden) {
      const value = scoring.values[chosenCell][digit - 1];
      key.append(createElement("small", {}, (value > 0 ? "+" : "") + this.game.scoreText(value)));
    }
  }

  updateStatus(assessment) {
    const { best } = this.game.puzzle;
    byId("status").dataset.state = assessment.state;
    byId("status").classList.toggle("broken", assessment.faults.sentences.size > 0);
    byId("best").hidden = !best;
    setText(byId("score"), this.game.variant.scoring ? this.game.scoreText(assessment.total) : "");
    setText(byId("best-name"), best?.isProved ? "Best" : "Best known");
    setText(byId("best-score"), best ? this.game.scoreText(best.total) : "");
    setText(byId("message"), this.message(assessment));
  }

  message({ faults, blankCount, state, shortfall }) {
    if (state === "solved") {
      return this.game.variant.scoring ? "Solved! No grid has a better score." : "Solved! Well done.";
    }
    if (state === "complete") {
      if (shortfall > 0) return `A valid grid, but ${this.game.scoreText(shortfall)} away from the best.`;
      return "A valid grid, and no better one is known.";
    }
    if (faults.cells.size) return "The red digits break a rule.";
    if (faults.sentences.size) return "The rule in red can't be kept.";
    return blankCount === 1 ? "1 cell to fill" : `${blankCount} cells to fill`;
  }
}

/** Change a text only if it differs. That spares the browser a layout, and a screen reader a repetition. */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
