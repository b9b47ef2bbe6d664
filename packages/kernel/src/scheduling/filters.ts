// The scheduler's filters, for one given placement of the loose pods.
import { at, smallest, sum } from '../collections.js';
import { NO_DOMAIN } from '../formats/snapshot.js';
import type { Refusal } from '../formats/verdict.js';
import type { Node, Pods } from '../state/state.js';
import { domainOf, hasMark } from '../state/whereabouts.js';
import { type Attempt, matchesOwnAffinity, type SpreadTerm, type Term } from './attempt.js';

/** One pod of `pods` is on `node`. */
export interface Binding {
  readonly pods: Pods;
  readonly node: Node;
}

export type Objection = Omit<Refusal, 'nodes'>;

export function roomLeft(node: Node, bindings: readonly Binding[], size: 'requests' | 'leastRequests'): number[] {
  const here = bindings.filter((binding) => binding.node === node);
  return node.free.map((free, resource) => free - sum(here, ({ pods }) => at(pods.shape[size], resource)));
}

/** Why an open node of the subject's pool refuses it. */
export function filtersFor(attempt: Attempt, bindings: readonly Binding[]): (node: Node) => Objection | undefined {
  const { state, subject, moment, conflicts, spreads, affinities } = attempt;
  const countIn = (term: Term | SpreadTerm, domain: number, among: readonly Binding[]): number => {
    if (domain === NO_DOMAIN) return 0;
    const counts = ({ pods, node }: Binding): boolean =>
      domainOf(state, term.topology, node) === domain &&
      hasMark(pods, term.marks) &&
      (!('counted' in term) || term.counted.has(node));
    return (term.pinnedByDomain.get(domain) ?? 0) + among.filter(counts).length;
  };
  const countNear = (term: Term, node: Node): number => countIn(term, domainOf(state, term.topology, node), bindings);

  // Until the end, a loose pod may be terminating: it holds its room, but spread does not count it.
  const staying = moment === 'in the end' ? bindings : [];
  const lowestOf = (term: SpreadTerm): number => smallest(term.domains, (domain) => countIn(term, domain, staying));
  const lowest = spreads.map((term) => (term.hasMinimum ? lowestOf(term) : 0));
  // The first pod of a kind that attracts itself may go anywhere: plugins/interpodaffinity/filtering.go.
  const selectsNone = ({ pinnedByDomain, marks }: Term): boolean =>
    pinnedByDomain.size === 0 && !bindings.some(({ pods }) => hasMark(pods, marks));
  const isFirst = matchesOwnAffinity(subject.shape) && affinities.every(selectsNone);

  return (node) => {
    const conflict = conflicts.find((term) => countNear(term, node) > 0);
    if (conflict) return { cause: conflict.cause };
    const room = roomLeft(node, bindings, 'requests');
    const short = subject.shape.requests.findIndex((amount, resource) => amount > 0 && amount > at(room, resource));
    if (short >= 0) return { cause: 'resource', name: at(state.snapshot.resources, short) };
    if (!isFirst && affinities.some((term) => countNear(term, node) === 0)) return { cause: 'affinity' };
    const isSkewed = spreads.some((term, index) => countNear(term, node) - at(lowest, index) >= term.limit);
    return isSkewed ? { cause: 'spread' } : undefined;
  };
}
