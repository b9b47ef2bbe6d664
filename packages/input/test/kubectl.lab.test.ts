import { execFileSync } from 'node:child_process';
import { findPrograms } from '@planproof/testkit/lab';
import { expect, test } from 'vitest';
import { readKubectlArguments } from '../src/kubectl.js';

const kubectl = `${findPrograms()}/kubectl`;
const helpOf = (command) => execFileSync(kubectl, [...command, '--help'], { encoding: 'utf8' });

/** Help shows these with a text, but they stand alone unless an equals sign follows. */
const OPTIONAL_VALUE = ['cascade', 'dry-run', 'validate'];

function* commandsUnder(command) {
  const help = helpOf(command);
  yield [command, help];
  if (command[0] === 'create') return;
  for (const [, section] of help.matchAll(/^.*Commands.*:\n((?: {2}.*\n)+)/gm)) {
    if (section.includes('is a plugin')) continue;
    for (const [, name] of section.matchAll(/^ {2}(\S+)/gm)) yield* commandsUnder([...command, name]);
  }
}

test('each flag in the help of kubectl is read with its name, and with a value exactly if it takes one', () => {
  const globals = [['get'], execFileSync(kubectl, ['options'], { encoding: 'utf8' })];
  const expected = [];
  const found = [];
  for (const [command, help] of [globals, ...commandsUnder([])]) {
    for (const [, letter, name, fallback] of help.matchAll(/^ {4}(?:(-\w), )?--([\w-]+)=(.*):$/gm)) {
      const isSwitch = ['true', 'false'].includes(fallback) || OPTIONAL_VALUE.includes(name);
      for (const written of letter ? [letter, `--${name}`] : [`--${name}`]) {
        expected.push([command.join(' '), { name, value: isSwitch ? 'true' : 'x', written }]);
        found.push([command.join(' '), ...readKubectlArguments([...command, written, 'x']).flags]);
      }
    }
  }
  expect(expected.length).toBeGreaterThan(500);
  expect(found).toEqual(expected);
});
