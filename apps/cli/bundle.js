import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { rolldown } from 'rolldown';
import { noticesFor } from './notices.js';
import { withSteadySpreads } from './steady-spreads.js';

const here = fileURLToPath(new URL('.', import.meta.url));

const bundle = await rolldown({
  cwd: here,
  input: 'src/index.ts',
  platform: 'node',
  tsconfig: '../../tsconfig.json',
  transform: { target: 'node20.19' },
  preserveEntrySignatures: 'allow-extension',
  experimental: { chunkOptimization: { avoidRedundantChunkLoads: false } },
});

const { output: drafts } = await bundle.generate({ format: 'cjs' });

/** The modules that load with a source file. */
function loadedWith(file) {
  const chunks = new Set(drafts.filter(({ moduleIds }) => moduleIds.includes(join(here, 'src', file))));
  for (const { imports } of chunks) for (const one of drafts) if (imports.includes(one.fileName)) chunks.add(one);
  return new Set([...chunks].flatMap(({ moduleIds }) => moduleIds));
}

// Each chunk takes time to load. For the paths that run most often, all that the same ones need is one chunk.
const frequent = Object.entries({
  frame: loadedWith('index.ts'),
  parse: loadedWith('frame/parse.ts'),
  hook: loadedWith('commands/hook.ts'),
  stop: loadedWith('hooks/stop.ts'),
  check: loadedWith('commands/check.ts'),
});
const usersOf = (id) => frequent.flatMap(([name, modules]) => (modules.has(id) ? name : [])).join('-') || null;

// Chunks part at each `import()`, so that a command starts without the code of the others.
const { output } = await bundle.write({
  dir: 'dist',
  cleanDir: true,
  format: 'cjs',
  strict: true,
  dynamicImportInCjs: false,
  entryFileNames: '[name].cjs',
  chunkFileNames: '[name]-[hash].cjs',
  codeSplitting: { groups: [{ name: usersOf, debugName: 'frequent' }], includeDependenciesRecursively: false },
  plugins: [{ name: 'steady-spreads', renderChunk: withSteadySpreads }],
  comments: false,
  minify: { compress: false, mangle: false, codegen: { asciiOnly: true } },
});

const inputs = output.flatMap((chunk) => chunk.moduleIds);
mkdirSync(join(here, 'dist/types'), { recursive: true });
writeFileSync(join(here, 'dist/types/package.json'), '{ "type": "commonjs" }\n');
writeFileSync(join(here, 'dist/THIRD-PARTY-NOTICES.txt'), noticesFor(inputs, here));
