import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, it } from 'vitest';

// The life of a task is tested through the command line, in apps/cli/test.

it('the gate loads no library but for canonical JSON and ignore rules, and no code that runs a check', async () => {
  const { metafile } = await build({
    entryPoints: [join(import.meta.dirname, '../src/gate.ts')],
    tsconfig: join(import.meta.dirname, '../../../tsconfig.json'),
    bundle: true,
    platform: 'node',
    metafile: true,
    write: false,
  });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  const libraries = inputs.flatMap((path) => /.*node_modules\/([^/]+)/.exec(path)?.[1] ?? []);
  expect([...new Set(libraries)].sort()).toEqual(['canonicalize', 'ignore']);
  expect(inputs.filter((path) => /runner\/src\/(checks|process)/.test(path))).toEqual([]);
});
