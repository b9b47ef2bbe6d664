/** A small cluster with Services and settings, and a sync of one to three changes to its manifests. */
import type { PolicyInput } from '@planproof/kernel';
import {
  configMap,
  isWorkload,
  type Part,
  qualified,
  service,
  serviceAccount,
  volume,
  type WorkloadPart,
} from '@planproof/testkit';
import { objectOf } from '../../oracle/forms.js';
import type { Case } from '../cases.js';
import { APPS, randomCluster } from '../clusters.js';
import type { Dice } from '../dice.js';
import { CHANGES, type Release } from './changes.js';
import { type Edit, targetOf } from './edits.js';

export function syncCase(dice: Dice): Case {
  const parts = clusterWithServices(dice);
  const apps = parts.filter(isWorkload).filter(({ name, kind }) => APPS.includes(name) && kind !== 'ReplicaSet');
  if (apps.length === 0) return syncCase(dice);
  const release: Release = { dice, parts, apps };
  const [themes, edits]: [string[], Edit[]] = [[], []];
  for (const wanted = dice.pick([1, 1, 1, 2, 2, 3]); themes.length < wanted; ) {
    const [theme, change] = dice.weighted(
      Object.entries(CHANGES).map(([name, [weight, make]]) => [weight, [name, make] as const]),
    );
    const more = change(release, dice.pick(apps));
    if (more.length === 0 || more.some((edit) => edits.some((other) => clash(edit, other)))) continue;
    themes.push(theme);
    edits.push(...more);
  }
  const deleted = edits.flatMap((edit) => ('delete' in edit ? edit.delete : []));
  const acceptDeleted = dice.chance(65) ? deleted.filter((object) => NEEDS_ACCEPTING.test(object)) : [];
  return { shape: 'sync', themes, parts, steps: [], edits, acceptDeleted, policy: randomPolicy(dice, apps) };
}

const NEEDS_ACCEPTING = /^(deployment|statefulset|daemonset|service|persistentvolumeclaim)\//;

const clash = (a: Edit, b: Edit): boolean =>
  targetOf(a) === targetOf(b) && !('set' in a && 'set' in b && Object.keys(a.set).every((key) => !(key in b.set)));

function clusterWithServices(dice: Dice): Part[] {
  const parts = randomCluster(dice);
  const extras: Part[] = [];
  for (const part of parts.filter(isWorkload)) {
    // A DaemonSet has a pod on each node, so it is one that tolerates their taints.
    if (part.kind === 'DaemonSet') part.tolerates = ['dedicated'];
    if (!APPS.includes(part.name)) continue;
    const { name } = part;
    part.labels = { track: 'blue' };
    if (dice.chance(70)) part.ports = { http: 8080 };
    if (dice.chance(55)) {
      const selector = dice.pick<Record<string, string>>([
        { app: name },
        { app: name },
        { app: name, track: 'blue' },
        { track: 'blue' },
      ]);
      extras.push(service(name, { selector, targets: { 80: part.ports && dice.chance(60) ? 'http' : 8080 } }));
    }
    if (dice.chance(35)) {
      part.config = dice.pick([name, `${name}/level`]);
      extras.push(configMap(name, { keys: ['level', 'mode'] }));
    }
    if (dice.chance(15)) {
      part.serviceAccount = name;
      extras.push(serviceAccount(name));
    }
    const own = parts.find((other) => objectOf(other) === `poddisruptionbudget/${qualified(name)}`);
    if (own && dice.chance(15)) Object.assign(own, { selects: { track: 'blue' } });
  }
  if (dice.chance(15)) extras.push(configMap('unused', { keys: ['level'] }));
  if (dice.chance(5)) extras.push(volume('archive'));
  return [...parts, ...extras];
}

function randomPolicy(dice: Dice, apps: WorkloadPart[]): PolicyInput {
  const some = (chance: number): string[] => apps.filter(() => dice.chance(chance)).map(({ name }) => qualified(name));
  return {
    allowDowntime: some(15),
    allowScaleToZero: some(10),
    criticalWorkloads: some(3),
    protectedWorkloads: some(1),
    ...(dice.chance(2) && { limits: { maxReplicas: 3 } }),
  };
}
