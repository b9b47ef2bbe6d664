import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { mayHaveDowntime, type NodeFacts, nameOf, type Plan, policySchema, type Snapshot } from '@planproof/kernel';
import { goalForNodes, type NodeAction, propose, selectNodes } from '@planproof/planner';
import { toSnapshot } from '@planproof/snapshot';
import { cordon, drain, type KubeObject, uncordon, wait } from '@planproof/testkit';
import { carryOut, startLab } from '@planproof/testkit/lab';
import { markdownTable, writeTable } from '../publish.js';

export const usage =
  'propose-dump DUMP --selector L [--lab] [--publish]    propose a drain of each node and an upgrade of all; run the upgrade in the lab';

interface Job {
  action: NodeAction;
  nodes: NodeFacts[];
  label: string;
}

const listOf = (objects: string[]): string => objects.map(nameOf).sort().join(', ') || 'none';

const proposeFor = (snapshot: Snapshot, { action, nodes }: Job): ReturnType<typeof propose> =>
  propose({ snapshot, goal: goalForNodes(action, nodes), acceptDowntime: true, acceptDataLoss: true });

/** Read from the objects themselves, so that it does not rest on the planner's own judgement. */
function asksForOnePod(objects: KubeObject[], object: string): boolean {
  const idOf = ({ kind, metadata }: KubeObject): string =>
    `${kind.toLowerCase()}/${metadata.namespace}/${metadata.name}`;
  const { kind, spec }: Partial<KubeObject> = objects.find((one) => idOf(one) === object) ?? {};
  const mountsClaim = spec?.template.spec.volumes?.some((volume: object) => 'persistentVolumeClaim' in volume);
  return spec?.replicas === 1 && (kind === 'StatefulSet' || spec.strategy?.type === 'Recreate' || mountsClaim === true);
}

/** It must be Proved, and only workloads that cannot move live may go down. */
function holdsOnPaper(objects: KubeObject[], snapshot: Snapshot, job: Job): boolean {
  const { result, verdict } = proposeFor(snapshot, job);
  const down = (verdict?.workloads ?? [])
    .filter((one) => one.readyBefore > 0 && one.lowestReady === 0)
    .map(({ object }) => object);
  console.log(`${job.label}: ${result}, and can take down ${listOf(down)}`);
  return result === 'Proved' && down.every((object) => asksForOnePod(objects, object));
}

/** Runs steps in a new lab. Returns the workloads that had a ready pod, and for a time had none. */
async function wentDown(
  objects: KubeObject[],
  planFor: (snapshot: Snapshot) => Pick<Plan, 'goal' | 'steps'> | undefined,
): Promise<string[]> {
  const lab = await startLab();
  try {
    await lab.load(objects);
    const snapshot = toSnapshot(await lab.dump());
    const plan = planFor(snapshot);
    if (!plan) throw new Error('there is no plan for the cluster in the lab');
    const policy = policySchema.parse({});
    const seen = await carryOut(lab, plan, { mayHaveDowntime: (object) => mayHaveDowntime(policy, plan.goal, object) });
    if (!seen.finished) throw new Error(`the run stopped at step ${seen.stoppedAtStep}: ${seen.error}`);
    return snapshot.workloads
      .filter(({ groups }) => groups.some(({ pods }) => pods.some(({ state }) => state === 'ready')))
      .map(({ object }) => object)
      .filter((object) => seen.lowestReady[object] === 0);
  } finally {
    await lab.stop();
  }
}

async function holdsInLab(objects: KubeObject[], upgrade: Job, publishes = false): Promise<boolean> {
  const steps = upgrade.nodes.flatMap(({ name }) => [cordon(name), drain(name, 'budgets'), wait(), uncordon(name)]);
  const plain = await wentDown(objects, () => ({ goal: [], steps }));
  const proposed = await wentDown(objects, (snapshot) => proposeFor(snapshot, upgrade).plan);
  const table = markdownTable(
    ['Upgrade by', 'Workloads that went down', 'Which'],
    [
      ['`kubectl drain`', plain.length, listOf(plain)],
      ['The proposed plan', proposed.length, listOf(proposed)],
    ],
  );
  console.log(table);
  if (publishes) writeTable('propose-lab', table);
  return proposed.every((object) => asksForOnePod(objects, object));
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { selector: { type: 'string' }, lab: { type: 'boolean' }, publish: { type: 'boolean' } },
  });
  const [path] = positionals;
  if (!path || !values.selector) throw new Error(`usage: ${usage}`);
  const objects: KubeObject[] = JSON.parse(readFileSync(path, 'utf8')).items;
  const snapshot = toSnapshot(objects);
  const nodes = selectNodes(snapshot, values.selector) ?? [];
  if (nodes.length === 0) throw new Error(`no node matches ${values.selector}`);
  const drains = nodes.map((node): Job => ({ action: 'drain', nodes: [node], label: `drain ${node.name}` }));
  const upgrade: Job = { action: 'upgrade', nodes, label: `upgrade ${values.selector}` };

  const results = [...drains, upgrade].map((job) => holdsOnPaper(objects, snapshot, job));
  if (values.lab) results.push(await holdsInLab(objects, upgrade, values.publish));
  const holds = results.every(Boolean);
  if (!holds) console.log('A plan is not Proved, or takes down a workload that can move live.');
  return holds ? 0 : 1;
}
