import { at } from '../collections.js';
import type { NodeFacts } from '../formats/snapshot.js';
import { WORK_LIMIT } from './effort.js';
import type { Givens } from './givens.js';
import { workloadAt } from './lookup.js';
import type { NodeContents } from './snapshot-index.js';
import type { Node, State } from './state.js';

/** The cluster as the snapshot shows it. */
export function createState(givens: Givens): State {
  const { snapshot, index } = givens;
  const state: State = {
    ...givens,
    clock: { now: 0, startedAt: 0, restedAt: 0 },
    nodes: snapshot.nodes.map((facts, position) => createNode(facts, position, at(index.contents, position))),
    quotas: snapshot.quotas.map((facts) => ({ facts, hard: facts.absent ? Infinity : facts.hard, used: facts.used })),
    absentBudgets: new Set(snapshot.budgets.flatMap(({ absent }, position) => (absent ? position : []))),
    loaded: { workloads: new Map(), budgets: new Map(), pools: new Map(), marks: new Map() },
    loose: { all: new Set(), followed: new Set(), cohortWeightByPool: new Map() },
    roomTaken: { byNewPods: 0, byCordons: 0, stillCordoned: 0 },
    motion: {
      workloads: new Set(),
      returning: new Set(),
      emptyNodes: new Set(),
      unevenMarks: new Set(),
      hasOverdrawnQuota: false,
    },
    classes: new Map(),
    effort: { spent: 0, limit: WORK_LIMIT, mostToCount: Infinity, proofs: new Map() },
  };
  // Their loose pods count in each proof.
  for (const workload of index.unsettled) workloadAt(state, workload);
  return state;
}

function createNode(facts: NodeFacts, index: number, contents: NodeContents): Node {
  return {
    facts,
    object: `node/${facts.name}`,
    index,
    openSince: facts.unschedulable ? Infinity : 0,
    closedAt: facts.unschedulable ? 0 : Infinity,
    drainedAt: 0,
    free: [...contents.free],
    looseWeight: 0,
    pods: { unloaded: contents.workloads, loaded: [] },
    fixedPods: { unloaded: contents.fixedWorkloads, loaded: [] },
    awayPods: [],
  };
}
