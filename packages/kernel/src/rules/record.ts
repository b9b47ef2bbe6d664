// Puts what the rules find on record.
import { compareText, getOrAdd, groupBy } from '../collections.js';
import {
  type Assumption,
  type Failure,
  HARMS,
  type Harm,
  RULE_OF,
  type Unknown,
  type Verdict,
} from '../formats/verdict.js';
import type { State } from '../state/state.js';
import type { Effect } from '../steps/effects.js';
import { RULES } from './all.js';
import type { EarlierFindings, Finding, Findings, Place } from './rule.js';

/** A failure, before the explanation has said whether every run has it. */
export type Breach = Omit<Failure, 'certain'>;

type Reader = (effect: Effect, state: State, earlier: EarlierFindings) => Findings;

/** The methods of all rules, by their name: the kind of effect that each reads. */
const READERS = groupBy(
  RULES.flatMap((rule) => Object.entries(rule) as [string, Reader][]),
  ([kind]) => kind,
);

/** What each rule finds in an effect. */
export function* judge(effect: Effect, state: State, earlier: EarlierFindings): Findings {
  for (const [, read] of READERS.get(effect.kind) ?? []) yield* read(effect, state, earlier);
}

/** Keeps the first finding for each rule and object, so that a long plan cannot bury the reader. */
export class FindingsRecord implements EarlierFindings {
  /** Where a finding belongs, unless it says so itself. */
  place: Place = {};
  private readonly breaches = new Map<string, Breach>();
  private readonly unknowns = new Map<string, Unknown>();
  private readonly assumptions = new Map<string, Assumption>();
  private readonly harms = new Map<string, Harm>();
  private readonly lackingNode = new Set<string>();

  get isRefuted(): boolean {
    return this.breaches.size > 0;
  }

  add(findings: Findings): void {
    for (const finding of findings) this.addOne(finding);
  }

  /** Whether it is a failure or an unknown, and the first of its kind. */
  isNews(finding: Finding): boolean {
    if (finding.kind === 'failure') return !this.breaches.has(this.keyOf(finding));
    return finding.kind === 'unknown' && !this.unknowns.has(this.keyOf(finding));
  }

  lacksNode(object: string): boolean {
    return this.lackingNode.has(object);
  }

  volumesLostBy(object: string): string[] {
    return this.harms.get(`data-lost ${object}`)?.related ?? [];
  }

  listHarms(): Harm[] {
    return inOrderOfGravity([...this.harms.values()]);
  }

  list(): { result: Verdict['result']; breaches: Breach[]; unknowns: Unknown[]; assumptions: Assumption[] } {
    const assumptions = [...this.assumptions].sort(([a], [b]) => compareText(a, b)).map(([, assumption]) => assumption);
    const result = this.isRefuted ? 'Refuted' : this.unknowns.size > 0 ? 'Unknown' : 'Proved';
    return { result, breaches: inOrder(this.breaches), unknowns: inOrder(this.unknowns), assumptions };
  }

  private addOne(finding: Finding): void {
    switch (finding.kind) {
      case 'failure': {
        const { reason, object, facts, place = this.place } = finding;
        const rule = place.inRollback ? 'rollback' : RULE_OF[reason];
        getOrAdd(this.breaches, this.keyOf(finding), () => ({ rule, reason, ...place, object, ...facts }));
        if (facts.refusals) this.lackingNode.add(object);
        return;
      }
      case 'unknown': {
        const { cause, object, place = this.place } = finding;
        getOrAdd(this.unknowns, this.keyOf(finding), () => ({ ...cause, ...place, object }));
        if (cause.trigger === 'moving-affinity') this.lackingNode.add(object);
        return;
      }
      case 'assumption':
        this.assumptions.set(`${finding.assumption.code} ${finding.assumption.subject}`, finding.assumption);
        return;
      case 'harm': {
        const key = `${finding.harm.kind} ${finding.harm.object}`;
        const earlier = this.harms.get(key);
        const related = [...new Set([...(earlier?.related ?? []), ...(finding.harm.related ?? [])])].sort(compareText);
        this.harms.set(key, { ...earlier, ...finding.harm, ...(related.length > 0 && { related }) });
        return;
      }
      default:
        finding satisfies never;
    }
  }

  private keyOf(finding: Extract<Finding, { kind: 'failure' | 'unknown' }>): string {
    if (finding.kind === 'unknown') return `${finding.cause.trigger} ${finding.object}`;
    const { reason, object, facts, place = this.place } = finding;
    const setting = facts.field === undefined ? '' : `${facts.field} ${facts.name}`;
    return `${place.inRollback ? 'rollback' : RULE_OF[reason]} ${RULE_OF[reason]} ${object} ${setting}`;
  }
}

export const inOrderOfGravity = (harms: readonly Harm[]): Harm[] =>
  harms.toSorted((a, b) => HARMS.indexOf(a.kind) - HARMS.indexOf(b.kind) || compareText(a.object, b.object));

/** In the order of the plan, with what is about the whole of it last, then of the rollback, then of rule and object. */
function inOrder<T extends Place>(findings: Map<string, T>): T[] {
  const position = ({ step, inRollback }: Place): number => (inRollback ? 2e9 : 0) + (step ?? 1e9);
  return [...findings]
    .sort(([keyA, a], [keyB, b]) => position(a) - position(b) || compareText(keyA, keyB))
    .map(([, finding]) => finding);
}
