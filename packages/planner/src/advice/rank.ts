// The few changes that would mend the most nodes.
import { addTo, at, compareText } from '@planproof/kernel';
import type { Advice, Blocker, Lift } from '../proposal.js';
import { solve } from '../propose/solve.js';
import { type ProposeInput, type Task, taskOf } from '../propose/task.js';
import { withLifts } from '../whatif/lifts.js';
import { isLifted } from './check-lifts.js';
import { isMendedByNodes, nodesToAdd } from './nodes-to-add.js';

const MOST_ADVICE = 5;
const MOST_ABOUT_DATA = 2;

/** Each change is tried on so many of its nodes, and so many changes are tried. */
const NODES_TRIED = 3;
const CHANGES_TRIED = 20;

interface Blocked {
  node: string;
  blockers: Blocker[];
}

interface Candidate {
  lift: Lift;
  /** The nodes with a blocker that it lifts, those where it lifts all of them first. */
  nodes: (Blocked & { lifted: Blocker[] })[];
}

/** Only the owner knows what a volume holds, so that advice is a question, and not a way to accept harm. */
const asksAboutData = (lift: Lift): boolean => lift.change === 'policy' && lift.line.startsWith('scratchVolumes');
const doesNoHarm = (lift: Lift): boolean => !('harms' in lift && lift.harms) || asksAboutData(lift);

const isFreed = ({ blockers, lifted }: Candidate['nodes'][number]): boolean => lifted.length === blockers.length;

/** For blockers that get their advice together, and whose own lifts are not checked. */
export const withoutLifts = (blockers: Blocker[]): Blocker[] => blockers.map((one) => ({ ...one, lifts: [] }));

function candidatesOf(blocked: Blocked[], covers: (object: string) => boolean): Candidate[] {
  const candidates = new Map<string, Candidate>();
  for (const one of blocked) {
    const lifted = new Map<string, Blocker[]>();
    for (const blocker of one.blockers.filter(({ object }) => covers(object))) {
      for (const lift of blocker.lifts.filter(doesNoHarm)) {
        const key = JSON.stringify(lift);
        if (!candidates.has(key)) candidates.set(key, { lift, nodes: [] });
        addTo(lifted, key, blocker);
      }
    }
    for (const [key, own] of lifted) candidates.get(key)?.nodes.push({ ...one, lifted: own });
  }
  return [...candidates]
    .map(([key, { lift, nodes }]) => ({ key, lift, nodes, frees: nodes.filter(isFreed).length }))
    .sort((a, b) => b.frees + b.nodes.length - (a.frees + a.nodes.length) || compareText(a.key, b.key))
    .map(({ lift, nodes }) => ({ lift, nodes: nodes.sort((a, b) => Number(isFreed(b)) - Number(isFreed(a))) }));
}

/** The lift as the kernel has confirmed it, if it has. */
function confirmed({ lift, nodes }: Candidate, taskFor: (node: string) => Task): Lift | undefined {
  const samples = nodes.slice(0, NODES_TRIED).map((one) => ({ ...one, task: taskFor(one.node) }));
  const { task: first, lifted } = at(samples, 0);
  const works = ({ snapshot, policy }: ProposeInput): boolean =>
    samples.every(({ task, blockers, lifted: own }) => {
      const after = solve(taskOf({ ...task, snapshot, policy })).blockers;
      return own.every((blocker) => isLifted(blocker, blockers, after));
    });
  if (lift.change !== 'node') return works(withLifts(first, [lift])) ? lift : undefined;
  const crowded = lifted.filter((blocker) => isMendedByNodes(first.snapshot, blocker));
  const add = nodesToAdd(first, crowded, (snapshot) => works({ ...first, snapshot }));
  return add && { ...lift, add };
}

/** `taskFor` is the work that one node is blocked from. No two pieces of advice are for the same blockers. */
export function adviceFor(
  blocked: Blocked[],
  taskFor: (node: string) => Task,
  covers = (_object: string): boolean => true,
): Advice[] {
  const advice: Advice[] = [];
  const covered = new Set<Blocker>();
  let tries = 0;
  for (const candidate of candidatesOf(blocked, covers)) {
    const lifted = candidate.nodes.flatMap((one) => one.lifted);
    const hasEnoughOfIt = advice.filter(({ lift }) => asksAboutData(lift)).length === MOST_ABOUT_DATA;
    if (lifted.every((blocker) => covered.has(blocker)) || (hasEnoughOfIt && asksAboutData(candidate.lift))) continue;
    if (advice.length === MOST_ADVICE || ++tries > CHANGES_TRIED) break;
    const lift = confirmed(candidate, taskFor);
    if (!lift) continue;
    for (const blocker of lifted) covered.add(blocker);
    const names = (nodes: Blocked[]): string[] => nodes.map(({ node }) => node).sort(compareText);
    advice.push({ lift, helps: names(candidate.nodes), frees: names(candidate.nodes.filter(isFreed)) });
  }
  return advice;
}
