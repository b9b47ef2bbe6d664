import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Case } from '../generator/cases.js';
import { fromRoot } from '../paths.js';

/** A shrunk case on which the kernel, or a mutant of it, was once wrong. */
export interface Fixture extends Case {
  /** What the oracle finds, so that a change to the oracle cannot empty the fixture unseen. */
  oracle: string;
}

const FOLDER = fromRoot('fixtures/oracle');

export const fixtureNames = (): string[] => readdirSync(FOLDER).map((file) => file.replace(/\.json$/, ''));
export const readFixture = (name: string): Fixture => JSON.parse(readFileSync(`${FOLDER}/${name}.json`, 'utf8'));

/** JSON with one line for each part, step or other item of a list. */
export function textOf(fixture: Case): string {
  const lines = (value: unknown): string =>
    Array.isArray(value)
      ? `[\n${value.map((item) => `    ${JSON.stringify(item)}`).join(',\n')}\n  ]`
      : JSON.stringify(value);
  const fields = Object.entries(fixture).map(([key, value]) => `  "${key}": ${lines(value)}`);
  return `{\n${fields.join(',\n')}\n}`;
}

export function writeFixture(name: string, fixture: Fixture): void {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${FOLDER}/${name}.json`, `${textOf(fixture)}\n`);
}
