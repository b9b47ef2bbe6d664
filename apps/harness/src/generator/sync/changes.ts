/** What releases change, sound and slipped. Each change has a weight, and gives no edit where it does not apply. */
import {
  type Amount,
  budget,
  configMap,
  DEFAULTS,
  daemonSet,
  deployment,
  type Json,
  job,
  type Part,
  pending,
  quota,
  replicasOf,
  service,
  serviceAccount,
  statefulSet,
  type WorkloadPart,
} from '@planproof/testkit';
import { objectOf } from '../../oracle/forms.js';
import { initialState } from '../../oracle/state.js';
import { worldAtRest } from '../../oracle/world.js';
import { randomLimit } from '../clusters.js';
import type { Dice } from '../dice.js';
import type { Edit } from './edits.js';

export interface Release {
  dice: Dice;
  parts: Part[];
  /** The Deployments and StatefulSets. */
  apps: WorkloadPart[];
}

type Change = (release: Release, app: WorkloadPart) => Edit[];

const edit = (part: Part | undefined, set: Json): Edit[] => (part ? [{ edit: objectOf(part), set }] : []);
const remove = (part: Part | undefined): Edit[] => (part ? [{ delete: objectOf(part) }] : []);
const create = (part: Part): Edit[] => [{ create: part }];
const maybe = (dice: Dice, chance: number, edits: Edit[]): Edit[] => (dice.chance(chance) ? edits : []);

const find = <Kind extends Part['kind']>(
  { parts }: Release,
  kind: Kind,
  name?: string,
): Extract<Part, { kind: Kind }> | undefined =>
  parts.find((part): part is Extract<Part, { kind: Kind }> => part.kind === kind && (name ?? part.name) === part.name);

const newImage = ({ name }: Part): Json => ({ image: `registry.example/${name}:2` });
const anyCpu = (dice: Dice): number => dice.pick([50, 100, 200, 300, 400, 500, 700, 1200]);

function scheduling({ dice, apps }: Release, app: WorkloadPart): Json {
  const by = dice.pick(['node', 'node', 'zone']);
  const other = dice.pick(apps).name;
  const options: Json = {
    nodeSelector: { disk: dice.chance(90) ? 'ssd' : 'sdd' },
    tolerates: ['dedicated'],
    apart: [other === app.name ? { by, ...(dice.chance(40) && { perRevision: true }) } : { app: other, by }],
    near: [{ app: other, by: 'zone' }],
    spread: [{ by, ...(dice.chance(40) && { perRevision: true }), ...(dice.chance(25) && { maxSkew: 2 }) }],
    hostPort: 9090,
    priority: dice.pick([10, 100]),
  };
  const present = Object.keys(options).filter((key) => key in app);
  if (present.length > 0 && dice.chance(50)) return { [dice.pick(present)]: null };
  const key = dice.pick([...Object.keys(options), 'nodeSelector', 'apart', 'spread']);
  return { [key]: options[key] };
}

function strategy(dice: Dice, app: WorkloadPart): Json {
  if (app.kind === 'StatefulSet')
    return dice.pick([{ onDelete: null, partition: null }, { onDelete: null, partition: 1 }, { onDelete: true }]);
  const [maxSurge, maxUnavailable] = dice.pick<[Amount, Amount]>([
    [1, 0],
    [0, 1],
    [1, 1],
    ['100%', 0],
    ['50%', '50%'],
  ]);
  return dice.chance(12) ? { recreate: true } : { recreate: null, paused: null, maxSurge, maxUnavailable };
}

function quotaLimit({ dice, parts }: Release, kept?: 'pods' | 'cpu'): Json {
  const { pods } = initialState(worldAtRest(parts));
  if ((kept ?? dice.pick(['pods', 'cpu'])) === 'pods') return { pods: pods.length + dice.pick([-1, 0, 1, 1, 2, 4]) };
  const used = pods.reduce((sum, { template }) => sum + template.cpu, 0);
  return { cpu: Math.max(0, used + dice.pick([-100, 0, 100, 300, 600, 2000])) };
}

function newWorkload(release: Release, app: WorkloadPart): WorkloadPart {
  const { dice } = release;
  const template = { cpu: anyCpu(dice), ...(dice.chance(35) && scheduling(release, { ...app, name: 'cache' })) };
  const options = Object.fromEntries(Object.entries(template).filter(([, value]) => value !== null));
  const on = Array.from({ length: dice.pick([1, 1, 2]) }, pending);
  const make = dice.pick([deployment, deployment, statefulSet, job]);
  return make('cache', { ...options, on });
}

export const CHANGES: Record<string, [number, Change]> = {
  image: [12, (_, app) => edit(app, newImage(app))],
  size: [
    16,
    ({ dice }, app) => edit(app, dice.chance(80) ? { cpu: anyCpu(dice) } : { memory: dice.pick([32, 512, 900]) }),
  ],
  count: [
    10,
    ({ dice }, app) => edit(app, { replicas: Math.max(0, replicasOf(app) + dice.pick([1, 1, 2, -1, -1, -2])) }),
  ],
  'count left out': [1, (_, app) => edit(app, { replicas: 1, raw: { spec: { replicas: undefined } } })],
  strategy: [6, ({ dice }, app) => edit(app, { ...strategy(dice, app), ...(dice.chance(75) && newImage(app)) })],
  scheduling: [14, (release, app) => edit(app, scheduling(release, app))],

  labels: [
    6,
    (release, app) => {
      const { dice } = release;
      if (dice.chance(35)) return edit(app, { labels: { ...app.labels, team: 'shop' } });
      const green = { track: 'green' };
      return [
        ...edit(app, { labels: green }),
        ...maybe(
          dice,
          40,
          edit(find(release, 'Service', app.name), { selector: { app: app.name, ...(dice.chance(50) && green) } }),
        ),
        ...maybe(dice, 30, edit(find(release, 'PodDisruptionBudget', app.name), { selects: dice.pick([green, null]) })),
      ];
    },
  ],
  ports: [
    5,
    (release, app) => {
      const { dice } = release;
      const ports = dice.pick<Json | null>([{ http: 8081 }, { web: 8080 }, { http: 8080, admin: 8081 }, null]);
      const targets = { 80: dice.pick(['web', 'http', 8080, 8081]) };
      return [...edit(app, { ports }), ...maybe(dice, 35, edit(find(release, 'Service', app.name), { targets }))];
    },
  ],
  Service: [
    6,
    (release, { name }) => {
      const { dice, apps } = release;
      const own = find(release, 'Service', name);
      if (!own) return create(service(name, { selector: { app: name }, targets: { 80: 8080 } }));
      return dice.pick([
        remove(own),
        edit(own, { selector: { app: dice.pick(apps).name } }),
        edit(own, { selector: { app: name, track: dice.pick(['blue', 'green']) } }),
        edit(own, { targets: { ...own.targets, 81: 8081 } }),
        edit(own, { targets: dice.pick([{ 81: 8080 }, { 80: 8080 }, { 80: 'http' }, { 80: 'htp' }]) }),
      ]);
    },
  ],
  ConfigMap: [
    7,
    (release, app) => {
      const { dice } = release;
      const [own, next] = [find(release, 'ConfigMap', app.name), `${app.name}-2`];
      const moved = [
        ...edit(app, { config: dice.pick([next, `${next}/level`]) }),
        ...maybe(dice, 85, create(configMap(next, { keys: [dice.chance(85) ? 'level' : 'mode'] }))),
        ...maybe(dice, 60, remove(own)),
      ];
      const dropped = [...remove(own), ...maybe(dice, 60, edit(own && app, { config: null }))];
      const rekeyed = edit(own, { keys: dice.pick([['level'], ['mode'], ['level', 'mode', 'more']]) });
      return dice.pick([moved, moved, dropped, rekeyed, remove(find(release, 'ConfigMap', 'unused'))]);
    },
  ],
  ServiceAccount: [
    3,
    (release, app) => {
      const { dice } = release;
      const [own, next] = [find(release, 'ServiceAccount', app.name), `${app.name}-2`];
      if (own && dice.chance(30)) return remove(own);
      const made = maybe(dice, 80, create(serviceAccount(next)));
      return [...edit(app, { serviceAccount: next }), ...made, ...maybe(dice, 60, remove(own))];
    },
  ],
  PodDisruptionBudget: [
    9,
    (release, app) => {
      const { dice } = release;
      const [own, limit] = [find(release, 'PodDisruptionBudget', app.name), randomLimit(dice, replicasOf(app))];
      const changed = edit(own, { minAvailable: null, maxUnavailable: null, ...limit });
      const renamed = [...remove(own), ...create(budget(`${app.name}-2`, { apps: [app.name], ...limit }))];
      const written = own ? dice.pick([changed, changed, remove(own), renamed]) : create(budget(app.name, limit));
      return [...written, ...maybe(dice, 60, edit(app, newImage(app)))];
    },
  ],
  ResourceQuota: [
    6,
    (release, app) => {
      const { dice } = release;
      const own = find(release, 'ResourceQuota');
      const limit = quotaLimit(release, own && (own.pods === undefined ? 'cpu' : 'pods'));
      const written = own
        ? dice.pick([edit(own, limit), edit(own, limit), remove(own)])
        : create(quota('limit', limit));
      return [...written, ...maybe(dice, 60, edit(app, { cpu: anyCpu(dice) }))];
    },
  ],

  'new workload': [7, (release, app) => create(newWorkload(release, app))],
  'workload deleted': [
    5,
    (release, app) => {
      const { dice } = release;
      const renamed = deployment(`${app.name}-2`, {
        on: [pending()],
        cpu: app.cpu ?? DEFAULTS.cpu,
        labels: { track: 'blue' },
      });
      return [
        ...remove(app),
        ...maybe(dice, 70, remove(find(release, 'Service', app.name))),
        ...maybe(dice, 50, remove(find(release, 'PodDisruptionBudget', app.name))),
        ...maybe(dice, 30, create(renamed)),
      ];
    },
  ],
  'claim deleted': [2, (release) => remove(find(release, 'PersistentVolumeClaim'))],
  DaemonSet: [
    14,
    (release) => {
      const { dice } = release;
      const own = find(release, 'DaemonSet');
      if (!own) return maybe(dice, 15, create(daemonSet('agent', { on: [pending()], cpu: anyCpu(dice) })));
      const template = dice.pick([
        newImage(own),
        { cpu: anyCpu(dice) },
        { nodeSelector: { disk: 'ssd' } },
        { hostPort: 9090 },
      ]);
      const pace = dice.pick([
        {},
        {},
        {},
        { maxUnavailable: 2 },
        { maxUnavailable: '50%' },
        { maxSurge: 1, maxUnavailable: 0 },
        { onDelete: true },
      ]);
      return dice.chance(10) ? remove(own) : edit(own, { ...template, ...pace });
    },
  ],
  'refused by the API server': [
    3,
    (release, app) =>
      release.dice.pick([
        edit(app, { selects: { track: 'blue' } }),
        create(deployment('cache', { on: [pending()], selects: { track: 'blue' } })),
        create(configMap('elsewhere/settings', { keys: ['level'] })),
        edit(app.kind === 'StatefulSet' ? app : undefined, { parallel: 'parallel' in app ? null : true }),
        edit(find(release, 'Job', 'report'), newImage(app)),
        edit(find(release, 'PodDisruptionBudget'), { raw: { apiVersion: 'policy/v1beta1' } }),
      ]),
  ],
};
