// An install from a git URL has no workspace packages, so the installer is one file that needs only the command.
import { writeFileSync } from 'node:fs';
import { build } from 'rolldown';
import { noticesFor } from '../cli/notices.js';

const { output } = await build({
  input: 'src/main.ts',
  platform: 'node',
  tsconfig: '../../tsconfig.json',
  transform: { target: 'node20.19' },
  // The CommonJS form of jsonc-parser loads its parts in a way that no bundler follows.
  resolve: { mainFields: ['module', 'main'] },
  output: { dir: 'dist', cleanDir: true, comments: false },
});
const inputs = output.flatMap((chunk) => chunk.moduleIds);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesFor(inputs, '.'));
