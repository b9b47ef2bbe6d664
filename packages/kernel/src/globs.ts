import type { NodeFacts } from './formats/snapshot.js';
import { parseSelector, selects } from './selectors.js';

/** `*` stands for any run of characters and `?` for one. Only the last `*` is retried, so no pattern can hang it. */
export function matchesGlob(glob: string, text: string): boolean {
  let inGlob = 0;
  let inText = 0;
  let lastStar: { inGlob: number; inText: number } | undefined;
  while (inText < text.length) {
    if (glob[inGlob] === '*') {
      inGlob++;
      lastStar = { inGlob, inText };
    } else if (glob[inGlob] === '?' || glob[inGlob] === text[inText]) {
      inGlob++;
      inText++;
    } else if (lastStar) {
      lastStar.inText++;
      ({ inGlob, inText } = lastStar);
    } else {
      return false;
    }
  }
  while (glob[inGlob] === '*') inGlob++;
  return inGlob === glob.length;
}

export const matchesAny = (globs: readonly string[], text: string): boolean =>
  globs.some((glob) => matchesGlob(glob, text));

/** An entry with `=` is a label selector, such as `pool=general,zone!=a`; any other is a glob of names. */
export function matchesNode(entries: readonly string[], node: Pick<NodeFacts, 'name' | 'labels'>): boolean {
  return entries.some((entry) => {
    if (!entry.includes('=')) return matchesGlob(entry, node.name);
    const selector = parseSelector(entry);
    return selector !== undefined && selects(selector, node.labels);
  });
}
