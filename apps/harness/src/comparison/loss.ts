import { isDeepStrictEqual } from 'node:util';
import { checkLoss } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';
import { cluster, type Part } from '@planproof/testkit';
import { exploreLoss, type Loss } from '../oracle/loss.js';
import type { Comparison } from './compare.js';

type Claim = Pick<Loss, 'down' | 'stranded'>;

export function compareLoss(
  parts: Part[],
  nodes: string[],
  maxStates?: number,
): { claim: Claim; found: Loss | 'too-large' } {
  return {
    claim: checkLoss({ snapshot: toSnapshot(cluster(parts)), nodes }),
    found: exploreLoss(parts, nodes, maxStates),
  };
}

/** `down` is exact. `stranded` may name more, which counts as a refusal where the oracle strands nothing. */
export function judgeLoss(claim: Claim, found: Loss | 'too-large'): Pick<Comparison, 'outcome' | 'cause'> {
  if (found === 'too-large') return { outcome: found, cause: '' };
  if (!isDeepStrictEqual(claim.down.toSorted(), found.down)) return { outcome: 'unsound', cause: 'down' };
  if (found.stranded.some((object) => !claim.stranded.includes(object)))
    return { outcome: 'unsound', cause: 'stranded' };
  if (found.preempts && claim.stranded.length === 0) return { outcome: 'unsound', cause: 'preempts' };
  if (found.preempts || found.stranded.length > 0) return { outcome: 'refused-unsafe', cause: 'stranded' };
  return claim.stranded.length > 0
    ? { outcome: 'refused-safe', cause: 'stranded' }
    : { outcome: 'proved-safe', cause: '' };
}
