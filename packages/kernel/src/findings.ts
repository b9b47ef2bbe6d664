import { compareText } from './collections.js';
import type { Cause } from './formats/snapshot.js';
import { type Assumption, type Facts, type Failure, type Reason, RULE_OF, type Unknown } from './formats/verdict.js';

type Place = Pick<Failure, 'step' | 'inRollback'>;

/** Keeps the first finding for each rule and object, so that a long plan cannot bury the reader. */
export class Findings {
  /** Where the next finding belongs. */
  place: Place = {};
  readonly failures: Map<string, Failure> = new Map();
  readonly unknowns: Map<string, Unknown> = new Map();

  constructor(readonly assumptions: Map<string, Assumption> = new Map()) {}

  /** Every run of the plan fails, or with `certain: false`, some run may. Within one step, a certain failure wins. */
  fail(reason: Reason, object: string, facts: Facts & { certain?: boolean } = {}): void {
    const rule = this.place.inRollback ? 'rollback' : RULE_OF[reason];
    const key = `${rule} ${RULE_OF[reason]} ${object} ${facts.field === undefined ? '' : `${facts.field} ${facts.name}`}`;
    const [first, next] = [this.failures.get(key), { rule, reason, ...this.place, object, certain: true, ...facts }];
    if (!first || (first.step === next.step && next.certain && !first.certain)) this.failures.set(key, next);
  }

  unknown(object: string, cause: Cause): void {
    const key = `${cause.trigger} ${object}`;
    if (!this.unknowns.has(key)) this.unknowns.set(key, { ...cause, ...this.place, object });
  }

  assume(code: Assumption['code'], subject?: string): void {
    this.assumptions.set(`${code} ${subject}`, subject === undefined ? { code } : { code, subject });
  }

  /** Whether `other` holds no failure or unknown that this one lacks. */
  covers(other: Findings): boolean {
    const keys = [...other.failures.keys(), ...other.unknowns.keys()];
    return keys.every((key) => this.failures.has(key) || this.unknowns.has(key));
  }
}

/** In the order of the plan, then of rule and object. */
export function inOrder<T extends Place>(findings: Map<string, T>): T[] {
  const position = ({ step, inRollback }: Place): number => (inRollback ? 2e9 : 0) + (step ?? 1e9);
  return [...findings]
    .sort(([keyA, a], [keyB, b]) => position(a) - position(b) || compareText(keyA, keyB))
    .map(([, finding]) => finding);
}
