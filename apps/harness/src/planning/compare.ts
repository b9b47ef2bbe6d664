import type { Plan } from '@planproof/kernel';
import { propose } from '@planproof/planner';
import { markdownTable, percent } from '../publish.js';
import { bruteForce, type Found } from './brute-force.js';
import { PUZZLE_KINDS, type Puzzle, puzzleNumber } from './puzzles.js';

interface Compared {
  puzzle: Puzzle;
  byForce: Found;
  proposed: Plan | undefined;
}

export function compare(seed: number, mostChecks: number): Compared {
  const puzzle = puzzleNumber(seed);
  return {
    puzzle,
    byForce: bruteForce(puzzle, mostChecks),
    proposed: propose({ ...puzzle, acceptDataLoss: true }).plan,
  };
}

export function comparisonTable(all: Compared[]): string {
  const row = (label: string, some: Compared[]): (string | number)[] => {
    const solvable = some.filter(({ byForce }) => typeof byForce === 'object');
    const found = solvable.filter(({ proposed }) => proposed).length;
    const gaveUp = some.filter(({ byForce }) => byForce === 'gave up').length;
    const alone = some.filter(({ byForce, proposed }) => proposed && typeof byForce !== 'object').length;
    return [label, some.length, solvable.length, found, percent(found, solvable.length), gaveUp, alone];
  };
  return markdownTable(
    [
      'Goal',
      'Cases',
      'Brute force finds a plan',
      'Of those, `propose` does',
      'Rate',
      'Brute force gave up',
      'Only `propose` finds one',
    ],
    [
      ...PUZZLE_KINDS.map((kind) =>
        row(
          kind,
          all.filter(({ puzzle }) => puzzle.kind === kind),
        ),
      ),
      row('**all**', all),
    ],
  );
}
