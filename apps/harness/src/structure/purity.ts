import type { Source } from './sources.js';

// Its tsconfig has no Node or DOM types, so their globals do not compile. These are the language's own.
const IMPURE =
  /\b(Date|Math\.random|Intl|Temporal|localeCompare|toLocale\w+|globalThis|eval|Function|async|await|Promise|WeakRef|import\.meta)\b|\bimport\(/g;

/** Each use of a clock, randomness, a locale, the host or asynchrony. */
export const impuritiesOf = ({ path, code }: Source): string[] =>
  [...code.replaceAll(/'[^'\n]*'/g, "''").matchAll(IMPURE)].map(([word]) => `${path} uses ${word}`);
