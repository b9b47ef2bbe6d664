// A whole upgrade, on a likely placement of the pods. Only its first wave is about the real cluster.
import { acceptsHarm, type GoalEntry, type Snapshot, type Step, sum } from '@planproof/kernel';
import { isMendedByNodes, nodesToAdd } from '../advice/nodes-to-add.js';
import { adviceFor, withoutLifts } from '../advice/rank.js';
import { inventoryOf } from '../inventory.js';
import type { Blocker, NewNodes } from '../proposal.js';
import { harmKey } from '../propose/task.js';
import { afterWaves } from '../whatif/after-wave.js';
import { withNewNodes } from '../whatif/new-nodes.js';
import { costOf } from './cost.js';
import type { Forecast, Pace } from './format.js';
import { type BlockedNode, findWave, type UpgradeInput, type Wave, waveTask } from './wave.js';

export interface ForecastInput extends UpgradeInput {
  startSeconds?: number | undefined;
  maintainSeconds?: number | undefined;
  /** The most nodes in a wave. */
  parallel: number;
  /** Of a resume: whether a node is done already, and the nodes whose maintenance is run again. */
  resume?: { hasDoneNode: boolean; again: readonly string[] } | undefined;
  /** Nodes that do not exist yet. */
  newNodes?: NewNodes[] | undefined;
  onProgress?: ((nodesDone: number) => void) | undefined;
}

export const DEFAULT_PACE: Pace = { startSeconds: 30, maintainSeconds: 300 };

/** To place pods takes a pass over the cluster, so narrow waves share one: at most about this many in all. */
const MOST_PLACEMENTS = 50;

interface Run {
  waves: Forecast['waves'];
  accepted: Map<string, GoalEntry>;
  blocked: BlockedNode[];
  /** The cluster after the waves, but for the last few, whose steps are `unplaced`. */
  snapshot: Snapshot;
  unplaced: Step[];
}

export function forecast(input: ForecastInput): Forecast {
  const { newNodes = [], nodes, parallel } = input;
  const { startSeconds = DEFAULT_PACE.startSeconds, maintainSeconds = DEFAULT_PACE.maintainSeconds } = input;
  const pace = { startSeconds, maintainSeconds: input.maintain ? maintainSeconds : 0 };
  const start = { ...input, snapshot: withNewNodes(input.snapshot, newNodes) };
  const { waves, accepted, blocked, snapshot } = runWaves(start, pace);
  const end = { ...input, snapshot, onProgress: undefined };
  const addNodes = nodesToFinish(end, blocked, pace);
  return {
    nodes: nodes.length,
    parallel,
    waves,
    blocked: blocked.map(({ node, blockers }) => ({ node, blockers: withoutLifts(blockers) })),
    advice: adviceFor(blocked, (node) => waveTask(end, [node], [])),
    ...(addNodes && { addNodes }),
    ...(newNodes.length > 0 && { newNodes }),
    accepted: [...accepted.values()],
    pace,
    seconds: sum(waves, ({ seconds }) => seconds),
  };
}

interface Progress {
  left: string[];
  again: string[];
  hasDoneNode: boolean;
  parallel: number;
}

/** What the next wave is planned from. A command must work on one node before it gets many, and again after it has failed. */
export function nextTurn({ left, again, hasDoneNode, parallel }: Progress): { nodes: string[]; width: number } {
  return again.length > 0 ? { nodes: again, width: 1 } : { nodes: left, width: hasDoneNode ? parallel : 1 };
}

/** A node that is blocked waits until the others are done, and is then tried again. */
function runWaves(input: ForecastInput, pace: Pace): Run {
  const run: Run = { waves: [], accepted: new Map(), blocked: [], snapshot: input.snapshot, unplaced: [] };
  const wavesPerPlacement = Math.max(1, Math.floor(input.nodes.length / input.parallel / MOST_PLACEMENTS));
  const { nodes: known } = inventoryOf(input.snapshot);
  let left = input.nodes.filter((node) => known.has(node));
  for (let wavesAtLastTry = 0; left.length > 0; ) {
    const again = left.filter((node) => input.resume?.again.includes(node));
    const hasDoneNode = run.waves.length > 0 || !!input.resume?.hasDoneNode;
    const turn = nextTurn({ left, again, hasDoneNode, parallel: input.parallel });
    const { wave, blocked } = findWave({ ...input, snapshot: run.snapshot, ...turn });
    if (wave) record(run, wave, pace);
    run.blocked.push(...blocked);
    const gone = new Set([...(wave?.nodes ?? []), ...blocked.map(({ node }) => node)]);
    left = left.filter((node) => !gone.has(node));
    if (run.unplaced.length > 0 && (left.length === 0 || run.waves.length % wavesPerPlacement === 0))
      run.snapshot = afterWaves(run.snapshot, run.unplaced.splice(0));
    input.onProgress?.(sum(run.waves, ({ nodes }) => nodes.length));
    if (left.length > 0 || run.waves.length === wavesAtLastTry) continue;
    wavesAtLastTry = run.waves.length;
    left = run.blocked.splice(0).map(({ node }) => node);
  }
  return run;
}

function record(run: Run, { nodes, plan }: Wave, pace: Pace): void {
  run.waves.push({ nodes, ...costOf(run.snapshot, plan, pace) });
  for (const entry of plan.goal.filter(acceptsHarm)) run.accepted.set(harmKey(entry), entry);
  run.unplaced = run.unplaced.concat(plan.steps);
}

/** The nodes to add so that no node is left for lack of room. */
function nodesToFinish(input: ForecastInput, blocked: BlockedNode[], pace: Pace): NewNodes[] | undefined {
  const lacksRoom = (blocker: Blocker): boolean => isMendedByNodes(input.snapshot, blocker);
  const crowded = blocked.filter(({ blockers }) => blockers.every(lacksRoom));
  const nodes = crowded.map(({ node }) => node);
  const blockers = crowded.flatMap((one) => one.blockers);
  return nodesToAdd(
    waveTask(input, nodes, []),
    blockers,
    (snapshot) => runWaves({ ...input, snapshot, nodes }, pace).blocked.length === 0,
  );
}
