import { asList, isWorkload, type Json, type KubeObject, type Part, placesOf } from '@planproof/testkit';
import { type Lab, startLab } from '@planproof/testkit/lab';
import { type Change, checkManifests } from '@planproof/translate';
import { build, caseNumber, FIRST_CASE } from '../generator/cases.js';
import { releasesOf } from '../generator/sync/manifests.js';

export const usage =
  'syncs COUNT [SKIP]    carry out in the lab the first generated syncs that are Proved and move pods';

/** The lab has no metrics, injects no sidecar, attaches no volume, and starts each new pod whatever it reads. */
const suitsLab = (part: Part): boolean =>
  isWorkload(part)
    ? !part.sidecarCpu &&
      !part.claim &&
      !('volumes' in part) &&
      placesOf(part).every(({ state, old }) => !state && !old)
    : part.kind !== 'HorizontalPodAutoscaler' && !(part.kind === 'Node' && (part.dead || part.deleting));
const isOnlyRead = ({ kind }: KubeObject): boolean => kind === 'ConfigMap' || kind === 'ServiceAccount';

const KIND_IDS: Record<string, string> = { PodDisruptionBudget: 'budget', ResourceQuota: 'quota' };
const idOf = ({ kind, metadata }: KubeObject): string =>
  `${KIND_IDS[kind] ?? kind.toLowerCase()}/${metadata.namespace}/${metadata.name}`;

function isRolledOut({ kind, metadata, spec, status = {} }: Json): boolean {
  const [wanted, ...counts] =
    kind === 'DaemonSet'
      ? [status.desiredNumberScheduled, status.updatedNumberScheduled, status.numberReady]
      : [spec.replicas, status.updatedReplicas, status.readyReplicas, status.replicas];
  if (spec.updateStrategy?.type === 'OnDelete') counts.shift();
  return status.observedGeneration === metadata.generation && counts.every((count = 0) => count === wanted);
}

/** The three kinds of write race each other. Returns what the server refused. */
async function write(
  lab: Lab,
  changes: Change[],
  objects: { base: KubeObject[]; manifests: KubeObject[] },
): Promise<string[]> {
  const verbs = [
    ['create', 'create', objects.manifests],
    ['update', 'replace', objects.manifests],
    ['delete', 'delete --wait=false', objects.base],
  ] as const;
  const results = verbs.map(async ([action, verb, from]) => {
    const own = from.filter(
      (object) => !isOnlyRead(object) && changes.some((one) => one.action === action && one.object === idOf(object)),
    );
    const send = () =>
      lab.kubectl(
        [...verb.split(' '), '--validate=false', '-f', '-'].filter(
          (word) => action !== 'delete' || !word.startsWith('--validate'),
        ),
        { input: JSON.stringify(asList(own)) },
      );
    if (own.length === 0) return [];
    let answer = await send();
    // A controller has written a status between kubectl's read and its write.
    while (/has been modified/.test(answer.stderr)) answer = await send();
    return answer.ok ? [] : [`refused: ${answer.stderr.trim()}`];
  });
  return (await Promise.all(results)).flat();
}

/** Nothing if the case is not one to carry out. Otherwise, how the run was worse than predicted. */
async function faultsOf(lab: Lab, seed: number): Promise<string[] | undefined> {
  const { parts, objects, policy, sync } = build(caseNumber(seed));
  if (!sync || ![...parts, ...sync.after].every(suitsLab)) return undefined;
  const release = releasesOf(parts, sync.after, objects);
  const checkOn = (live: KubeObject[]) => checkManifests({ live, ...release, policy, accept: sync.accept });
  const first = checkOn(objects).verdict;
  if (first.result !== 'Proved' || first.workloads.length === 0) return undefined;

  await lab.load(
    objects.filter((object) => !isOnlyRead(object)),
    seed % 2 ? { startMs: 300, stopMs: 100 } : { startMs: 100, stopMs: 400 },
  );
  const { verdict, changes } = checkOn([...(await lab.dump()), ...objects.filter(isOnlyRead)]);
  if (verdict.result !== 'Proved') return undefined;
  const recorder = lab.record();
  const faults = await write(lab, changes, release);
  await lab.catchUp();
  const moved = new Set(verdict.workloads.map(({ object }) => object));
  const isDone = (): boolean =>
    lab.mirror
      .all()
      .every((object) => !moved.has(idOf(object as KubeObject)) || object.kind === 'Job' || isRolledOut(object));
  await lab.until(isDone).catch(() => faults.push('a rollout did not end'));
  recorder.stop();
  for (const { object, lowestReady } of verdict.workloads) {
    const lowest = recorder.events.reduce(
      (least, event) => (event.workload === object ? Math.min(least, event.ready) : least),
      Infinity,
    );
    if (lowest < lowestReady) faults.push(`${object} had ${lowest} ready pods, and not ${lowestReady}`);
  }
  const mayPreempt = verdict.harms?.some(({ kind }) => kind === 'preempted');
  if (!mayPreempt && recorder.events.some(({ disruption }) => disruption === 'PreemptionByScheduler'))
    faults.push('a pod was preempted');
  return faults;
}

export async function run([count, skip = '0']: string[]): Promise<number> {
  if (!count) throw new Error(`usage: ${usage}`);
  const lab = await startLab();
  let [done, worse] = [0, 0];
  try {
    for (let seed = FIRST_CASE.sync + Number(skip); done < Number(count); seed++) {
      const faults = await faultsOf(lab, seed);
      if (!faults) continue;
      done++;
      worse += Number(faults.length > 0);
      console.log(`${seed}: ${faults.join('; ') || 'as predicted'}`);
    }
  } finally {
    await lab.stop();
  }
  console.log(`syncs: ${done} carried out, ${worse} worse than predicted`);
  return worse > 0 ? 1 : 0;
}
