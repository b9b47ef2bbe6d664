// The cases in which the oracle finds a failing run. The harness checks that it still does.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { verdictOf } from './support.js';

// From the working folder, since a mutation run bundles this file into a copy of the repository.
for (const name of readdirSync('fixtures/oracle')) {
  const { oracle, parts, steps, goalSlip, edits, ...options } = JSON.parse(
    readFileSync(`fixtures/oracle/${name}`, 'utf8'),
  );
  // The harness replays those that are more than steps on a cluster.
  if (oracle !== 'unsafe' || goalSlip || edits) continue;
  it(`does not prove ${name}`, () => {
    for (const summariseAbove of [undefined, 0])
      expect(verdictOf(parts, steps, { ...options, summariseAbove }).result).not.toBe('Proved');
  });
}
