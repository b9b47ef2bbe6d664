import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { noticesFor } from './notices.js';

const here = fileURLToPath(new URL('.', import.meta.url));

const leanZod = {
  name: 'lean-zod',
  load(path) {
    // Libraries that import all of zod keep its translations alive, which are half of its size.
    if (/zod.v4.locales.index\.js$/.test(path)) return "export { default as en } from './en.js';";
    // To compile each schema costs a short run more than it saves a long one. This must be set before any schema exists.
    if (/zod.v4.core.core\.js$/.test(path)) return `${readFileSync(path, 'utf8')}\nconfig({ jitless: true });`;
    return null;
  },
};

// Chunks part at each `import()`, so that a command starts without the code of the others. They are CommonJS, which
// Node loads much faster, and which src/start can load with compiled code.
const { output } = await build({
  cwd: here,
  input: ['src/index.ts', 'src/frame/process.ts'],
  platform: 'node',
  tsconfig: '../../tsconfig.json',
  transform: { target: 'node20.19' },
  plugins: [leanZod],
  experimental: { chunkOptimization: { avoidRedundantChunkLoads: false } },
  output: {
    dir: 'dist',
    cleanDir: true,
    format: 'cjs',
    strict: true,
    dynamicImportInCjs: false,
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
    comments: false,
    minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
  },
});

const inputs = output.flatMap((chunk) => chunk.moduleIds);
mkdirSync(join(here, 'dist/types'), { recursive: true });
writeFileSync(join(here, 'dist/types/package.json'), '{ "type": "commonjs" }\n');
writeFileSync(join(here, 'dist/THIRD-PARTY-NOTICES.txt'), noticesFor(inputs, here));
