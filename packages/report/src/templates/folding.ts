import type { WordList } from '../language/words.js';

export const words: WordList = { nouns: 'html', verbs: 'fold', others: 'full long' };

/** What stands in place of that which a page has no room for. */
export const FOLDING = {
  names: '{names} and {count} more',
  items: 'And {count} more.',
  lines: '({count} more {count|line|lines})',
  named: ': {names}',
  inNamespace: ', in namespace {namespace}: {names}',
  inNamespaces: ', in {count} namespaces: {names}',
  counted: '{name} ({count})',
  footer: 'This page folds long lists. `--format json` and the HTML report have them in full.',
  whole: 'Show all',
} as const;
