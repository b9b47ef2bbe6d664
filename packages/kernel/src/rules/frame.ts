// The plan changes exactly its goal. On the way it may cordon, add replicas, and take some from a workload that it
// is to roll out, if it undoes that.
import { type GoalEntry, settingKey, settingOf } from '../formats/goal.js';
import { objectOf } from '../formats/names.js';
import { nodesOf, type Plan } from '../formats/plan.js';
import { nodeNamed } from '../state/lookup.js';
import { isStaying, type SnapshotIndex } from '../state/snapshot-index.js';
import { isCordoned, isDrained, isEmpty } from '../state/whereabouts.js';
import { type Findings, fail, type Rule } from './rule.js';
import { type Change, changesOf, factsOf, firstValue, type Value, valuesAfter } from './settings.js';

export const frame: Rule = {
  *plan(plan, { index }, request) {
    yield* checkFroms(index, [...plan.goal, ...(request?.goal ?? [])]);
    const lastValue = valuesAfter(index, plan.steps);
    const wanted = new Map(plan.goal.map((entry) => [settingKey(settingOf(entry)), entry.to]));
    const rolled = new Set(plan.goal.filter((entry) => asksForRollout(index, entry)).map(objectOf));

    for (const [position, step] of plan.steps.entries()) {
      for (const change of changesOf(step)) {
        const first = firstValue(index, change);
        if (first === undefined) continue;
        if (step.op === 'maintain' && wanted.has(settingKey({ ...change, field: 'maintained' }))) continue;
        const target = wanted.get(settingKey(change));
        const isLeftChanged = target === undefined && change.to !== first && change.to === lastValue(change);
        const makesRoom = change.field === 'replicas' && rolled.has(change.object);
        if (!isLeftChanged && (makesRoom || isOnTheWay(change, first, target ?? first))) continue;
        yield fail(
          'change-not-in-goal',
          change.object,
          { ...factsOf(change), found: change.to },
          { step: position + 1 },
        );
      }
    }

    const evicted = plan.goal.some(({ field }) => field === 'deleted') ? podsOnDrainedNodes(index, plan) : undefined;
    for (const entry of plan.goal) {
      // Downtime and the loss of data are permissions, and whether a node ends empty takes the simulation.
      if (entry.field === 'downtime' || entry.field === 'dataLoss' || entry.field === 'drained') continue;
      const found = entry.field === 'deleted' ? evicted?.has(objectOf(entry)) : lastValue(settingOf(entry));
      if (found !== undefined && found !== entry.to) yield* notReached(entry, found);
    }
  },

  *completes({ plan }, state) {
    const drained = new Set(
      plan.steps.flatMap((step) => (step.op === 'drain' || step.op === 'maintain' ? nodesOf(step) : [])),
    );
    for (const entry of plan.goal) {
      const node = entry.field === 'drained' ? nodeNamed(state, objectOf(entry)) : undefined;
      if (!node) continue;
      // A node that is open again may have pods, and has still been drained.
      const isReached = drained.has(node.facts.name)
        ? !isCordoned(node) || isDrained(state, node)
        : isCordoned(node) && isEmpty(state, node);
      if (!isReached) yield* notReached(entry, false);
    }
  },
};

function* checkFroms(index: SnapshotIndex, entries: readonly GoalEntry[]): Findings {
  for (const entry of entries) {
    if (entry.from === undefined) continue;
    const setting = settingOf(entry);
    const found = firstValue(index, setting);
    if (found !== undefined && found !== entry.from)
      yield fail('from-differs', setting.object, { ...factsOf(setting), needed: entry.from, found });
  }
}

const asksForRollout = (index: SnapshotIndex, entry: GoalEntry): boolean =>
  (entry.field === 'restarted' || entry.field === 'image') && entry.to !== firstValue(index, settingOf(entry));

function isOnTheWay({ field, to }: Change, first: Value, target: Value): boolean {
  if (field === 'replicas') return to >= first || to >= target;
  return to === first || to === target || (field === 'unschedulable' && to === true);
}

function* notReached(entry: GoalEntry, found: Value): Findings {
  const setting = settingOf(entry);
  yield fail('goal-not-reached', setting.object, { ...factsOf(setting), needed: entry.to, found }, {});
}

function podsOnDrainedNodes({ snapshot, nodes }: SnapshotIndex, { steps }: Plan): Set<string> {
  const drains = steps.filter(({ op }) => op === 'drain');
  const drained = new Set(drains.flatMap(nodesOf).map((node) => nodes.get(objectOf({ node }))));
  const evicted = new Set<string>();
  for (const { object, kind, groups } of snapshot.workloads) {
    if (kind === 'fixed') continue;
    for (const { node, name, state } of groups.flatMap(({ pods }) => pods))
      if (drained.has(node) && isStaying(state)) evicted.add(`pod/${object.split('/')[1]}/${name}`);
  }
  return evicted;
}
