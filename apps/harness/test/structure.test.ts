import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fromRoot } from '../src/paths.js';
import { backwardImportsOf, forbiddenImportsOf, IMPORT_TABLE } from '../src/structure/imports.js';
import { impuritiesOf } from '../src/structure/purity.js';
import { codeOf, sourcesIn } from '../src/structure/sources.js';
import { isCurrent, render } from '../src/tables/lines.js';

const homes = ['packages', 'apps'].flatMap((folder) =>
  readdirSync(fromRoot(folder)).map((name) => `${folder}/${name}`),
);

describe('the import table', () => {
  test.for(homes)('%s keeps to it', (home) => {
    expect(IMPORT_TABLE).toHaveProperty([home]);
    expect(sourcesIn(`${home}/src`).flatMap(forbiddenImportsOf)).toEqual([]);
  });

  test.for([
    ['packages/snapshot', "import { check } from '@planproof/kernel';", true],
    ['packages/kernel', "import {\n  toSnapshot,\n} from '@planproof/snapshot';", false],
    ['packages/kernel', "import { sha256 } from '@noble/hashes/sha2.js';", true],
    ['packages/kernel', "import 'node:fs';", false],
    ['packages/kernel', "export * from '../../snapshot/src/index.js';", false],
    ['packages/audit', "const { connect } = await import('@planproof/cluster');", false],
    ['packages/report', "import { nameOf, type Verdict } from '@planproof/kernel';", true],
    ['packages/report', "import { check, type Verdict } from '@planproof/kernel';", false],
    ['packages/report', "import type { Audit } from '@planproof/audit';", true],
  ])('%s: %s', ([home, code, allowed]) => {
    expect(forbiddenImportsOf({ path: `${home}/src/a.ts`, code })).toHaveLength(allowed ? 0 : 1);
  });
});

describe("the kernel's layers", () => {
  test('import one way', () => {
    expect(sourcesIn('packages/kernel/src').flatMap(backwardImportsOf)).toEqual([]);
  });

  test.for([
    ['rules/a.ts', '../steps/effects.js', true],
    ['steps/a.ts', '../rules/rule.js', false],
    ['rules/a.ts', '../explanation/certain.js', false],
    ['state/a.ts', '../check.js', false],
  ])('%s: %s', ([file, from, allowed]) => {
    const source = { path: `packages/kernel/src/${file}`, code: `import type { A } from '${from}';` };
    expect(backwardImportsOf(source)).toHaveLength(allowed ? 0 : 1);
  });
});

describe('purity', () => {
  test.for(['kernel', 'snapshot'])('the %s has no clock, randomness, locale or asynchrony', (name) => {
    expect(sourcesIn(`packages/${name}/src`).flatMap(impuritiesOf)).toEqual([]);
  });

  test.for(['Date.now()', 'Math.random()', 'a.localeCompare(b)', 'await x', "import('x')"])('%s is caught', (code) => {
    expect(impuritiesOf({ path: 'a.ts', code })).toHaveLength(1);
  });
});

describe('size', () => {
  test('the published count may lag a little, and no more', () => {
    expect(isCurrent(render())).toBe(true);
    expect(isCurrent('about 1,000 lines')).toBe(false);
  });

  test('only blank lines and comments go uncounted', () => {
    expect(codeOf('// a\n\n/**\n * b\n */\n/** c */\nconst d = 1; // e\n/* f */ g();')).toBe(
      'const d = 1; // e\n/* f */ g();',
    );
  });
});
