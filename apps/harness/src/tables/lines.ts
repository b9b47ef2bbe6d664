import { countLines, sourcesIn } from '../structure/sources.js';

const TRUSTED = ['kernel/src', 'snapshot/src', 'translate/src'].map((folder) => `packages/${folder}`);
const TOLERANCE = 0.2;

const count = (): number => countLines(TRUSTED.flatMap(sourcesIn));

export const render = (): string =>
  `Together they are about ${(Math.round(count() / 500) * 500).toLocaleString('en-US')} lines of code.`;

/** Nearly every commit moves the count, so the page may lag a little. */
export const isCurrent = (shown: string): boolean =>
  Math.abs(Number(shown.replace(/\D/g, '')) / count() - 1) <= TOLERANCE;
