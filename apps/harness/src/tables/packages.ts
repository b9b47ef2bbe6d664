import { markdownTable } from '../publish.js';
import { IMPORT_TABLE } from '../structure/imports.js';

export const render = (): string =>
  markdownTable(
    ['Path', 'Its one job', 'May import'],
    Object.entries(IMPORT_TABLE).map(([path, { job, mayImport }]) => [
      `\`${path}\``,
      job,
      path === 'packages/report'
        ? "types, and the kernel's names for objects and rules"
        : mayImport.join(', ').replace('*', 'any package'),
    ]),
  );
