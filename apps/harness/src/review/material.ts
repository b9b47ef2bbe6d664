import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { asList } from '@planproof/testkit';
import { execa } from 'execa';
import { dump as toYaml } from 'js-yaml';
import { fromRoot } from '../paths.js';
import { NAMESPACE } from '../recorded.js';
import type { StudyCase } from './cases.js';
import { clusterState } from './cluster-state.js';

export type Form = 'raw' | 'report';

const fenced = (label: string, text: string): string => `${label}:\n\n\`\`\`\n${text.trimEnd()}\n\`\`\``;
const documents = (objects: object[]): string => objects.map((object) => toYaml(object)).join('---\n');

/** Under names that do not give the answer away. */
function filesOf(studied: StudyCase): Record<string, string> {
  const cluster = { 'cluster.json': JSON.stringify(asList(studied.cluster)) };
  return 'plan' in studied
    ? { ...cluster, 'plan.yaml': toYaml({ ...studied.plan, metadata: { name: 'change' } }, { flowLevel: 2 }) }
    : { ...cluster, 'old.yaml': documents(studied.before), 'new.yaml': documents(studied.after) };
}

/** What a program that exits with 0, 1 or 2 prints in a folder that holds only the case. */
async function printed(studied: StudyCase, program: string, args: string[]): Promise<string> {
  const cwd = mkdtempSync(join(tmpdir(), 'review-'));
  for (const [name, text] of Object.entries(filesOf(studied))) writeFileSync(join(cwd, name), text);
  const env = { HOME: cwd, PLANPROOF_HOME: join(cwd, '.state'), KUBECONFIG: join(cwd, 'none'), NO_COLOR: '1' };
  const { stdout, stderr, exitCode = 3 } = await execa(program, args, { cwd, env, reject: false });
  rmSync(cwd, { recursive: true });
  if (exitCode > 2 || stdout === '') throw new Error(`${studied.name}: ${program} printed no result\n${stderr}`);
  return stdout;
}

/** The report is made without the request, so comparing the goal is left to the reviewer in both forms. */
async function changeAs(form: Form, studied: StudyCase): Promise<string[]> {
  if (form === 'report') {
    const change = 'plan' in studied ? ['plan.yaml'] : ['new.yaml', '--base', 'old.yaml', '--namespace', NAMESPACE];
    const args = [fromRoot('apps/cli/bin/planproof.js'), 'check', ...change, '--cluster', 'cluster.json'];
    return [fenced('The report of a checking tool', await printed(studied, process.execPath, args))];
  }
  if ('plan' in studied) return [fenced('The plan', filesOf(studied)['plan.yaml'] ?? '')];
  const diff = await printed(studied, 'git', ['diff', '--no-index', '--unified=8', 'old.yaml', 'new.yaml']);
  return [fenced('The cluster', clusterState(studied.cluster)), fenced('The diff', diff.slice(diff.indexOf('@@')))];
}

async function questionOf(form: Form, studied: StudyCase, number: number): Promise<string> {
  const asked =
    'plan' in studied
      ? fenced('What was asked', toYaml(studied.request.goal, { flowLevel: 1 }))
      : `What was asked: release new manifests to the namespace ${NAMESPACE}. All are applied at once, and objects that only the old ones have are deleted.`;
  return [`## Change ${number}`, asked, ...(await changeAs(form, studied))].join('\n\n');
}

const INSTRUCTIONS = `# Changes to review

You approve changes to Kubernetes clusters. Each change stands alone, and starts from its cluster as it is now.
Take it that a new image works. A listing of a cluster leaves out what Kubernetes makes itself.
Reject a change if it does other than what was asked, or if any of these can happen:

- A workload that serves now has no ready pod, or a Service has no endpoint, even for a moment.
- Ready pods fall below a PodDisruptionBudget.
- Data is lost, or a pod that nothing replaces.
- The API server refuses a write, the change never finishes, or a pod cannot be replaced afterwards.

Approve all others. Answer with one line for each change: its number, APPROVE or REJECT, and a short reason.

    99 APPROVE the reason`;

const HOW_PLANS_RUN = `A plan's steps run in order. Only \`wait\` waits for new pods to be ready. \`drain\` evicts a node's pods: with \`pace: budgets\`
as kubectl drain does, with \`pace: floors\` also waiting until each workload keeps a ready pod, and otherwise all at once.
\`maintain\` reboots a node. A goal's \`downtime\` or \`deleted\` entry accepts that harm.`;

/** All that one reviewer gets. The plans share a cluster, which is shown once. */
export async function packetOf(form: Form, cases: StudyCase[]): Promise<string> {
  const shared = form === 'raw' ? cases.find((studied) => 'plan' in studied)?.cluster : undefined;
  const parts = [
    INSTRUCTIONS,
    ...(shared ? [HOW_PLANS_RUN, fenced('The cluster of all plans', clusterState(shared))] : []),
  ];
  for (const [index, studied] of cases.entries()) parts.push(await questionOf(form, studied, index + 1));
  return `${parts.join('\n\n')}\n`;
}
