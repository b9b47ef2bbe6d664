// The fixture was written by the first release, and must never be made again.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { check, parseSnapshot } from '../src/index.js';
import { empty, plan } from './support.js';

const stored = JSON.parse(readFileSync('fixtures/stored/snapshot.json', 'utf8'));
const resultOf = (steps) => check({ snapshot: parseSnapshot(stored), plan: plan([], steps) }).result;

it('opens a snapshot of the first release, whole', () => {
  expect(parseSnapshot(stored)).toEqual(stored);
});

it('judges plans on it', () => {
  expect([resultOf(empty('n1', 'budgets')), resultOf([...empty('n1'), ...empty('n3')])]).toEqual(['Proved', 'Refuted']);
});
