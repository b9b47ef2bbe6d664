import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { nodesOf, objectOf, type Step } from '@planproof/kernel';
import { findCondaPrograms, startLab } from '@planproof/testkit/lab';
import { execa } from 'execa';
import { fromRoot } from '../paths.js';
import { markdownTable } from '../publish.js';
import { verdictOf } from './judge.js';
import { GROUPS, TRIAL_PLANS, type TrialPlan } from './plans.js';
import { SHOP, SHOP_POLICY } from './shop.js';

const OPA = '1.17';

/** Neither gate keeps state, so each distinct step needs one answer. */
const STEPS = [
  ...new Map(TRIAL_PLANS.flatMap(({ plan }) => plan.steps.map((step) => [JSON.stringify(step), step]))).values(),
];

async function deniedByOpa(): Promise<Step[]> {
  const opa = join(findCondaPrograms(`opa-${OPA}`, ['opa'], [`opa=${OPA}`]), 'opa');
  const folder = mkdtempSync(join(tmpdir(), 'opa-'));
  try {
    writeFileSync(join(folder, 'data.json'), JSON.stringify({ cluster: SHOP, policy: SHOP_POLICY }));
    const sources = ['--data', 'data.json', '--data', fromRoot('apps/harness/src/trials/gate.rego')];
    const { stdout } = await execa(opa, ['eval', '--format=raw', '--stdin-input', ...sources, 'data.gate.deny'], {
      cwd: folder,
      input: JSON.stringify(STEPS),
    });
    const denials: [number, string][] = JSON.parse(stdout);
    return STEPS.filter((_, index) => denials.some(([denied]) => denied === index));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const RESTART_PATCH = '{"spec":{"template":{"metadata":{"annotations":{"kubectl.kubernetes.io/restartedAt":"now"}}}}}';

function kubectlFor(step: Step): string[] | undefined {
  if (step.op === 'wait' || step.op === 'maintain') return undefined;
  if (step.op === 'cordon' || step.op === 'uncordon') return [step.op, step.node];
  if (step.op === 'drain') {
    return [
      'drain',
      ...nodesOf(step),
      '--ignore-daemonsets',
      '--timeout=8s',
      `--delete-emptydir-data=${step.deleteEmptyDirData === true}`,
    ];
  }
  const [kind, namespace = '', name] = objectOf(step).split('/');
  const target = [`${kind}/${name}`, '-n', namespace];
  if (step.op === 'scale') return ['scale', ...target, `--replicas=${step.replicas}`];
  // `rollout restart` has no --dry-run; this is the patch that it sends.
  return step.op === 'set-image'
    ? ['set', 'image', ...target, `${step.container}=${step.image}`]
    : ['patch', ...target, '-p', RESTART_PATCH];
}

async function deniedByDryRun(): Promise<Step[]> {
  const lab = await startLab();
  try {
    await lab.load(SHOP);
    const denied = [];
    for (const step of STEPS) {
      const args = kubectlFor(step);
      if (args && !(await lab.kubectl([...args, '--dry-run=server'])).ok) denied.push(step);
    }
    return denied;
  } finally {
    await lab.stop();
  }
}

function stopsAnyOf(steps: Step[]): (trial: TrialPlan) => boolean {
  const denied = new Set(steps.map((step) => JSON.stringify(step)));
  return ({ plan }) => plan.steps.some((step) => denied.has(JSON.stringify(step)));
}

/** How many trial plans of each group are stopped by the kernel, by real OPA, and by a real API server's dry run. */
export async function otherGatesTable(): Promise<string> {
  const gates: Record<string, (trial: TrialPlan) => boolean> = {
    planproof: ({ plan }) => verdictOf(plan).result !== 'Proved',
    'planproof with a request': ({ plan, request }) => verdictOf(plan, request).result !== 'Proved',
    OPA: stopsAnyOf(await deniedByOpa()),
    '`--dry-run=server`': stopsAnyOf(await deniedByDryRun()),
  };
  const row = (label: string, groups: string[]): (string | number)[] => {
    const trials = TRIAL_PLANS.filter(({ group }) => groups.includes(group));
    return [label, trials.length, ...Object.values(gates).map((stops) => trials.filter(stops).length)];
  };
  const { good, ...bad } = GROUPS;
  return markdownTable(
    ['Plans', 'Count', ...Object.keys(gates)],
    [
      ...Object.entries(bad).map(([name, label]) => row(label, [name])),
      row('**All bad plans**', Object.keys(bad)),
      row(`${good} (0 is best)`, ['good']),
    ],
  );
}
