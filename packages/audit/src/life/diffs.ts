import type { Overlay } from '@planproof/runner';
import { textOf, type Work, workVersion } from '../base/base.js';

export interface FileDiff {
  path: string;
  /** In the unified format, from the first hunk on. Empty for a file that is not text, or that changed too much. */
  lines: string[];
}

const MAX_EDITS = 2000;

/** How the work changed these sealed files. */
export async function diffsOf(paths: Iterable<string>, sealed: Overlay, work: Work): Promise<FileDiff[]> {
  const { structuredPatch } = await import('diff');
  return [...new Set(paths)]
    .filter((path) => sealed.has(path))
    .sort()
    .map((path) => {
      const [before, after] = [textOf(sealed.get(path)), textOf(workVersion(work, path))];
      const options = { context: 2, maxEditLength: MAX_EDITS, stripTrailingCr: true };
      const patch = (before + after).includes('\0')
        ? undefined
        : structuredPatch('', '', before, after, '', '', options);
      const lines = patch?.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
        `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
        ...lines.filter((line) => !line.startsWith('\\')),
      ]);
      return { path, lines: lines ?? [] };
    });
}
