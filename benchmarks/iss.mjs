// Runs a checkout of Interactive Sudoku Solver (ISS) for iss.py: node iss.mjs CHECKOUT
//
// It first prints one line of JSON, with the string of each of ISS's named puzzles. Then it answers each line
// {"text": …, "limit": …} with the puzzle's count of solutions and the seconds that ISS took, or with an error.
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

// ISS is written for a browser, whose page would have set these.
Object.assign(globalThis, { self: globalThis, VERSION_PARAM: "" });

const load = (path) => import(pathToFileURL(join(process.argv[2], path)));
const { SimpleSolver } = await load("js/sandbox/simple_solver.js");
const { PUZZLE_INDEX, resolvePuzzleConfig } = await load("data/example_puzzles.js");
await load("data/collections.js"); // This adds its own puzzles to the index.

function answer({ text, limit }) {
  const start = performance.now();
  try {
    const count = new SimpleSolver().countSolutions(text, limit);
    return { count, seconds: (performance.now() - start) / 1000 };
  } catch (error) {
    return { error: String(error) };
  }
}

const namedPuzzles = [...PUZZLE_INDEX.keys()].map((name) => [name, resolvePuzzleConfig(name).input]);
console.log(JSON.stringify(Object.fromEntries(namedPuzzles)));
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(answer(JSON.parse(line))));
}
