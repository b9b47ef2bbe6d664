import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { rolldown } from 'rolldown';
import { noticesFor } from './notices.js';
import { withSteadySpreads } from './steady-spreads.js';

const here = fileURLToPath(new URL('.', import.meta.url));

// To compile each schema costs a short run more than it saves a long one, and no input that reaches zod has a cycle.
const ZOD_CONFIG = '{ jitless: true, memoizer: { alloc: (schema, payload, empty) => empty, attach() {}, guard() {} } }';

const leanZod = {
  name: 'lean-zod',
  load(path) {
    // Libraries that import all of zod keep its translations alive, which are half of its size.
    if (/zod.v4.locales.index\.js$/.test(path)) return "export { default as en } from './en.js';";
    // This must be set before any schema exists.
    if (/zod.v4.core.core\.js$/.test(path)) return `${readFileSync(path, 'utf8')}\nconfig(${ZOD_CONFIG});`;
    return null;
  },
};

const bundle = await rolldown({
  cwd: here,
  input: ['src/index.ts', 'src/start/run-process.ts', 'src/frame/process.ts'],
  platform: 'node',
  tsconfig: '../../tsconfig.json',
  transform: { target: 'node20.19' },
  plugins: [leanZod],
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
  start: loadedWith('start/run-process.ts'),
  frame: loadedWith('frame/process.ts'),
  hook: loadedWith('commands/hook.ts'),
  stop: loadedWith('hooks/stop.ts'),
  status: loadedWith('commands/status.ts'),
  check: loadedWith('commands/check.ts'),
});
const usersOf = (id) => frequent.flatMap(([name, modules]) => (modules.has(id) ? name : [])).join('-') || null;

// Chunks part at each `import()`, so that a command starts without the code of the others. They are CommonJS, which
// Node loads much faster, and which src/start can load with compiled code.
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
  minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
});

const inputs = output.flatMap((chunk) => chunk.moduleIds);
mkdirSync(join(here, 'dist/types'), { recursive: true });
writeFileSync(join(here, 'dist/types/package.json'), '{ "type": "commonjs" }\n');
writeFileSync(join(here, 'dist/THIRD-PARTY-NOTICES.txt'), noticesFor(inputs, here));
