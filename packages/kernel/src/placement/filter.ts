// The scheduler's filters, for one given placement of the loose pods.
import { at, smallest, sum } from '../collections.js';
import { NO_DOMAIN } from '../formats/snapshot.js';
import type { Refusal } from '../formats/verdict.js';
import type { Node, Occupant } from '../model/state.js';
import { domainOf, hasMark } from '../model/whereabouts.js';
import { type Census, isOwnPartner, type Scene, type SpreadCensus } from './scene.js';

export type Placed = { occupant: Occupant; node: Node };

export type Objection = Omit<Refusal, 'nodes'>;

export const roomLeft = (node: Node, placed: readonly Placed[], size: 'requests' | 'leastRequests'): number[] =>
  node.free.map((free, r) => free - sum(placed, (one) => (one.node === node ? at(one.occupant.shape[size], r) : 0)));

/** Why a node of the subject's pool refuses it, cordons aside. */
export function filterFor(scene: Scene, placed: readonly Placed[]): (node: Node) => Objection | undefined {
  const { world, subject, moment, conflicts, spreads, partners } = scene;
  const count = (census: Census | SpreadCensus, domain: number, among = placed): number => {
    const counts = ({ occupant, node }: Placed): boolean =>
      domainOf(world, census.topology, node) === domain &&
      hasMark(occupant, census.marks) &&
      (!('counted' in census) || census.counted.has(node));
    return domain === NO_DOMAIN ? 0 : (census.pinnedByDomain.get(domain) ?? 0) + among.filter(counts).length;
  };
  const near = (census: Census, node: Node): number => count(census, domainOf(world, census.topology, node));
  // A terminating pod holds its room, but spread does not count it.
  const staying = moment === 'in the end' ? placed : [];
  const lowestOf = (census: SpreadCensus): number => smallest(census.domains, (one) => count(census, one, staying));
  const lowest = spreads.map((census) => (census.hasMinimum ? lowestOf(census) : 0));
  const isEmpty = ({ pinnedByDomain, marks }: Census): boolean =>
    pinnedByDomain.size === 0 && !placed.some(({ occupant }) => hasMark(occupant, marks));
  const needsNoPartner = isOwnPartner(subject.shape) && partners.every(isEmpty);

  return (node) => {
    const conflict = conflicts.find((census) => near(census, node) > 0);
    if (conflict) return { cause: conflict.cause };
    const room = roomLeft(node, placed, 'requests');
    const short = subject.shape.requests.findIndex((amount, r) => amount > 0 && amount > at(room, r));
    if (short >= 0) return { cause: 'resource', name: at(world.snapshot.resources, short) };
    if (!needsNoPartner && partners.some((census) => near(census, node) === 0)) return { cause: 'affinity' };
    const skewed = spreads.some((census, index) => near(census, node) - at(lowest, index) >= census.limit);
    return skewed ? { cause: 'spread' } : undefined;
  };
}
