import type { Case } from '../generator/cases.js';
import { shrink } from '../generator/shrink.js';
import { type Comparison, compare } from './compare.js';
import { describeCase, describeComparison, inline } from './describe.js';
import { compareLoss, judgeLoss } from './loss.js';

/** What the comparison says of a case of any kind. */
export interface Examined extends Pick<Comparison, 'outcome' | 'cause'> {
  /** What the oracle finds: `safe`, `unsafe` or `too-large`. */
  found: string;
  /** The groups that count the case, as `GROUP/NAME`. */
  labels: string[];
  describe(): string;
}

export function examine(testCase: Case, maxStates?: number): Examined {
  if (testCase.failed) {
    const { claim, found } = compareLoss(testCase.parts, testCase.failed, maxStates);
    return {
      ...judgeLoss(claim, found),
      found: found === 'too-large' ? found : found.stranded.length > 0 || found.preempts ? 'unsafe' : 'safe',
      labels: [],
      describe: () => [...describeCase(testCase), `kernel: ${inline(claim)}`, `oracle: ${inline(found)}`].join('\n'),
    };
  }
  const comparison = compare(testCase, maxStates);
  const { outcome, cause, verdict, answer } = comparison;
  const labels = [
    `verdict/${verdict.result}`,
    ...(answer.found === 'safe' && answer.movesPods ? ['all/moving'] : []),
    ...(verdict.failures.some(({ certain }) => certain) ? ['all/certain'] : []),
  ];
  return { outcome, cause, found: answer.found, labels, describe: () => describeComparison(testCase, comparison) };
}

/** The smallest form of a case that has the same outcome for the same cause. */
export function shrunk(testCase: Case): Case {
  const { outcome, cause } = examine(testCase);
  return shrink(testCase, (smaller) => {
    const examined = examine(smaller);
    return examined.outcome === outcome && examined.cause === cause;
  });
}
