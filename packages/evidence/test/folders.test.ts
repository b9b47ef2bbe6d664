import { mkdtempSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { makeFolders, SetupError } from '../src/index.js';

const scratch = () => mkdtempSync(join(dirname(process.env.PLANPROOF_HOME), 'folders-'));

it('makes each missing folder with the mode, once', () => {
  const path = join(scratch(), 'a/b');
  expect([makeFolders(path, 0o700), makeFolders(path, 0o700)]).toEqual([true, false]);
  expect([path, dirname(path)].map((it) => statSync(it).mode & 0o777)).toEqual([0o700, 0o700]);
});

it('names a file that is in the way', () => {
  const file = join(scratch(), 'a');
  writeFileSync(file, '');
  expect(() => makeFolders(join(file, 'b'))).toThrow(`cannot make the folder ${file} (a file has its name)`);
});

it.runIf(process.platform === 'linux')('gives up under /proc', () => {
  expect(() => makeFolders('/proc/a/b')).toThrow(SetupError);
});
