import {
  barePod,
  cluster,
  deployment,
  type Json,
  type KubeObject,
  type NodePart,
  node,
  pending,
  type Template,
  volume,
} from '@planproof/testkit';
import { type Dice, rolled, sampleOf } from '../generator/dice.js';

const LABELS = { disk: ['ssd', 'hdd'], cores: ['4', '16', 'many'], gpu: ['', 'a100'] };
const TAINTS = ['gpu', 'gpu=a100', 'team=shop:NoExecute', 'team=data', 'spot:PreferNoSchedule'];
const NODES = 8;

/**
 * Nodes with random labels and taints, and Deployments with no pods yet and random selectors, node affinity,
 * tolerations, volumes and runtime classes. Each has a host port of its own, so that with a replica for each node
 * it gets one pod on exactly the nodes that accept it.
 */
export function acceptanceCluster(seed: number, templates: number): KubeObject[] {
  const arbitrary = rolled((dice) => {
    const nodes = Array.from({ length: NODES }, (_, index) => randomNode(dice, `n${index + 1}`));
    const deployments = Array.from({ length: templates }, (_, index) =>
      deployment(`app-${index}`, { on: [], cpu: 10, memory: 8, hostPort: 8000 + index, ...randomTemplate(dice) }),
    );
    // The reader refuses a dump with no pod at all.
    const bystander = barePod('bystander', { on: [pending()], nodeSelector: { disk: 'none' } });
    return cluster(nodes, deployments, bystander, volume('files', { zone: 'a', accessMode: 'ReadWriteMany' }), SANDBOX);
  });
  return sampleOf(arbitrary, seed);
}

const SANDBOX: KubeObject = {
  apiVersion: 'node.k8s.io/v1',
  kind: 'RuntimeClass',
  metadata: { name: 'sandbox' },
  handler: 'runsc',
  scheduling: { nodeSelector: { 'kubernetes.io/arch': 'arm64' }, tolerations: [{ key: 'gpu', operator: 'Exists' }] },
};

const some = <T>(dice: Dice, most: number, make: () => T): T[] => Array.from({ length: dice.between(1, most) }, make);

function randomNode(dice: Dice, name: string): NodePart {
  const labels = Object.entries(LABELS).flatMap(([key, values]) => (dice.chance(70) ? [[key, dice.pick(values)]] : []));
  return node(name, {
    zone: dice.pick(['a', 'b']),
    labels: { ...Object.fromEntries(labels), 'kubernetes.io/arch': dice.pick(['amd64', 'arm64']) },
    taints: dice.chance(50) ? [dice.pick(TAINTS)] : [],
    cordoned: dice.chance(10),
  });
}

function randomTemplate(dice: Dice): Template {
  const podSpec: Json = {};
  if (dice.chance(25)) podSpec.nodeSelector = dice.pick([{ disk: 'ssd' }, { gpu: '' }, { disk: 'hdd', cores: '16' }]);
  if (dice.chance(65)) podSpec.tolerations = some(dice, 2, () => randomToleration(dice));
  if (dice.chance(10)) podSpec.runtimeClassName = 'sandbox';
  if (dice.chance(65)) {
    const nodeSelectorTerms = some(dice, 2, () => randomTerm(dice));
    podSpec.affinity = { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } };
  }
  return { podSpec, ...(dice.chance(10) && { claim: 'files' }) };
}

function randomToleration(dice: Dice): Json {
  const key = dice.pick(['gpu', 'team', 'node.kubernetes.io/unschedulable']);
  const match = dice.pick([
    { operator: 'Exists' },
    { key, operator: 'Exists' },
    { key },
    { key, value: dice.pick(['a100', 'shop']) },
  ]);
  return { ...match, effect: dice.pick([undefined, undefined, 'NoSchedule', 'NoExecute']) };
}

function randomTerm(dice: Dice): Json {
  if (dice.chance(5)) return {};
  const byName = {
    key: 'metadata.name',
    operator: dice.pick(['In', 'NotIn', 'NotIn']),
    values: [`n${dice.between(1, NODES)}`],
  };
  return {
    matchExpressions: some(dice, 2, () => randomRequirement(dice)),
    ...(dice.chance(20) && { matchFields: [byName] }),
  };
}

function randomRequirement(dice: Dice): Json {
  const [key, values] = dice.pick(Object.entries(LABELS));
  const operator = dice.pick(['In', 'NotIn', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt']);
  if (operator === 'Gt' || operator === 'Lt') return { key: 'cores', operator, values: [dice.pick(['4', '8', '16'])] };
  return operator.endsWith('In') ? { key, operator, values: [dice.pick(values)] } : { key, operator };
}
