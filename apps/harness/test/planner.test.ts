// The planner on the generator's cases.
import { check } from '@planproof/kernel';
import { propose, repair, survey } from '@planproof/planner';
import { toSnapshot } from '@planproof/snapshot';
import { expect, test } from 'vitest';
import { vetted } from '../../../packages/planner/test/support.js';
import { build, caseNumber } from '../src/generator/cases.js';
import { drainAlone } from '../src/planning/drain-alone.js';

test('each answer of a survey is that of `check` and `propose drain`', () => {
  const seen = new Set();
  for (let seed = 0; seed < 40; seed++) {
    const { objects, policy } = build(caseNumber(seed));
    const snapshot = toSnapshot(objects);
    const result = survey({ snapshot, policy });
    const expected = snapshot.nodes.map((one) => drainAlone(snapshot, one, policy));
    expect(
      result.nodes.map(({ drain }) => drain),
      `seed ${seed}`,
    ).toEqual(expected);
    for (const answer of expected) seen.add(answer);
  }
  expect([...seen]).toEqual(expect.arrayContaining(['plain', 'planned', 'blocked']));
});

test('a generated plan is repaired whenever its goal has a plan', () => {
  let repairs = 0;
  for (let seed = 0; seed < 150; seed++) {
    const { objects, plan: given, policy } = build(caseNumber(seed));
    const { rollback: _, ...bare } = { ...given, steps: given.steps.map(({ pre, post, ...step }) => step) };
    const input = { snapshot: toSnapshot(objects), plan: bare, policy };
    if (check(input).result === 'Proved' || !propose({ ...input, goal: given.goal, keepsGoal: true }).plan) continue;
    const { plan: mended, edits } = vetted(repair(input), input);
    expect(mended?.goal, `seed ${seed}`).toEqual(given.goal);
    expect(edits).not.toEqual([]);
    repairs++;
  }
  expect(repairs).toBeGreaterThan(10);
});
