import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const fromRoot = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const UNIT = { include: ['{packages,apps}/*/test/**/*.test.ts'], exclude: ['**/*.lab.test.ts'] };
/** The packages' tests, with their modules loaded once. Left out are the slowest, and those that mock a module. */
const QUICK = {
  include: ['packages/*/test/**/*.test.ts'],
  exclude: [...UNIT.exclude, '**/{crash,busy-server,credentials}.test.ts'],
  isolate: false,
};

export default defineConfig(({ mode }) => ({
  resolve: {
    alias: [
      { find: '@planproof/testkit/lab', replacement: fromRoot('packages/testkit/src/lab/index.ts') },
      { find: /^@planproof\/([a-z]+)$/, replacement: fromRoot('packages/$1/src/index.ts') },
      { find: /^@planproof\/([a-z]+)\/([a-z]+)$/, replacement: fromRoot('packages/$1/src/$2.ts') },
    ],
  },
  test: {
    setupFiles: [fromRoot('vitest.setup.ts')],
    testTimeout: 120_000,
    hookTimeout: 180_000,
    projects: [
      {
        extends: true,
        test: { name: 'unit', ...(mode === 'quick' ? QUICK : UNIT) },
      },
      {
        extends: true,
        test: { name: 'lab', include: ['{packages,apps}/*/test/**/*.lab.test.ts'], fileParallelism: false },
      },
    ],
  },
}));
