// The cases in which the oracle finds a failing run. The harness checks that it still does.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { build } from '../../../apps/harness/src/generator/cases.js';
import { check } from '../src/index.js';
import { read } from './support.js';

// From the working folder, since a mutation run bundles this file into a copy of the repository.
for (const name of readdirSync('fixtures/oracle')) {
  const { oracle, ...testCase } = JSON.parse(readFileSync(`fixtures/oracle/${name}`, 'utf8'));
  // A sync has no plan. The harness compares those.
  if (oracle !== 'unsafe' || testCase.edits) continue;
  const { plan, policy } = build(testCase);
  it(`does not prove ${name}`, () => {
    const input = { snapshot: read(testCase.parts).snapshot, plan, policy };
    expect([check(input).result, check(input, { summariseAbove: 0 }).result]).not.toContain('Proved');
  });
}
