// The checks of the primitives. `digits` has a digit for each cell of the board, and 0 for a blank.
// A constraint counts as broken as soon as no digits in its blanks could satisfy it.

/** Return the cells that break a rule, and the indices of the sentences that state those rules. */
function findFaults(variant, digits) {
  const faults = { cells: new Set(), sentences: new Set() };
  for (const constraint of variant.constraints) {
    const culprits = culpritsOf(constraint, variant, digits);
    if (culprits !== null) {
      culprits.forEach((cell) => faults.cells.add(cell));
      faults.sentences.add(constraint.sentence);
    }
  }
  return faults;
}

/** Return the filled cells that break a constraint, or null if it can still hold. */
function culpritsOf(constraint, variant, digits) {
  const filledCells = constraint.cells.filter((cell) => digits[cell]);
  switch (constraint.kind) {
    case "different": {
      const hasTwin = (cell) => filledCells.some((other) => other !== cell && digits[other] === digits[cell]);
      const repeated = filledCells.filter(hasTwin);
      return repeated.length ? repeated : null;
    }
    case "linear":
      return canSumFit(constraint, variant.size, digits) ? null : filledCells;
    case "diagram":
      return hasPath(variant.diagrams[constraint.diagram], constraint.cells, digits) ? null : filledCells;
    case "allowed":
      return filledCells.every((cell) => constraint.digits.includes(digits[cell])) ? null : filledCells;
    default:
      throw new Error(`unknown kind of constraint: ${constraint.kind}`);
  }
}

/** Say whether the range of a linear constraint's sum, with any digits in its blanks, meets its limits. */
function canSumFit({ cells, coefficients, least, most }, size, digits) {
  let lowestSum = 0n;
  let highestSum = 0n;
  cells.forEach((cell, place) => {
    const coefficient = BigInt(coefficients[place]);
    const withLowDigit = coefficient * BigInt(digits[cell] || 1);
    const withHighDigit = coefficient * BigInt(digits[cell] || size);
    lowestSum += coefficient > 0n ? withLowDigit : withHighDigit;
    highestSum += coefficient > 0n ? withHighDigit : withLowDigit;
  });
  return (least === null || highestSum >= BigInt(least)) && (most === null || lowestSum <= BigInt(most));
}

/** Say whether a decision diagram has a path that agrees with the filled cells. A blank takes any arc. */
function hasPath(layers, cells, digits) {
  let reached = new Set([0]);
  layers.forEach((arcs, place) => {
    const digit = digits[cells[place]];
    const reachedBelow = new Set();
    for (const [source, digitMask, target] of arcs) {
      if (reached.has(source) && (!digit || maskHas(digitMask, digit))) {
        reachedBelow.add(target);
      }
    }
    reached = reachedBelow;
  });
  return reached.size > 0;
}

/** Say whether a set of digits has a digit. Bit d - 1 of the mask stands for the digit d. */
function maskHas(mask, digit) {
  return (mask & (1 << (digit - 1))) !== 0;
}
