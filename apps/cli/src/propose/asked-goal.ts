// The goal that a call of `propose` asks for, in any of its forms.
import { parse } from 'node:path';
import { InputError, nearest, readDocument, validate } from '@planproof/input';
import {
  API_VERSION,
  type GoalEntry,
  goalSchema,
  type NodeFacts,
  type RequestedGoal,
  type Snapshot,
} from '@planproof/kernel';
import { goalForNodes, type NodeAction, selectNodes } from '@planproof/planner';
import * as z from 'zod';
import type { ManifestGoal, ManifestOptions } from '../check/manifests.js';
import type { Io } from '../frame/io.js';
import { kindOfFile, refuseOtherKind, wholeFileError } from '../load/file-kinds.js';
import { loadOrReuseCluster } from '../load/kept-snapshot.js';
import { planFrom } from '../load/plan-file.js';

export interface GoalOptions extends ManifestOptions {
  action?: NodeAction | undefined;
  nodes?: string[] | undefined;
  selector?: string | undefined;
  /** A file, or the entries themselves. */
  goal?: string | GoalEntry[] | undefined;
  manifests?: string | undefined;
}

export interface AskedGoal {
  /** For the plan. */
  name: string;
  goal: GoalEntry[];
  snapshot: Snapshot;
  manifests?: ManifestGoal;
}

const FORMS = 'Give drain, upgrade or retire with nodes or --selector; or give --goal, --request or --manifests.';

const goalFileSchema = z.strictObject({
  apiVersion: z.literal(API_VERSION).optional(),
  kind: z.literal('Goal').optional(),
  goal: goalSchema,
});

/** A list of entries, alone or under `goal`. Of a whole plan, only the goal counts. */
async function loadGoal(path: string, io: Io): Promise<GoalEntry[]> {
  const document = await readDocument(path, io);
  const goal = Array.isArray(document.value)
    ? await validate(goalSchema, document)
    : kindOfFile(document.value) === 'a change plan'
      ? (await planFrom(document)).goal
      : (await validate(goalFileSchema, await refuseOtherKind(document, 'a goal'))).goal;
  if (goal.length > 0) return goal;
  const fix = 'Add an entry, such as {node: n1, field: drained, to: true}.';
  throw wholeFileError(path, 'the goal is empty', fix);
}

export function namedNodes({ nodes }: Snapshot, names: string[]): NodeFacts[] {
  const byName = new Map(nodes.map((node) => [node.name, node]));
  // `kubectl get nodes -o name` prints node/NAME.
  return [...new Set(names.map((name) => name.replace(/^(no|nodes?)\//, '')))].map((name) => {
    const node = byName.get(name);
    if (node) return node;
    const near = nearest(name, [...byName.keys()]);
    const fix = near === undefined ? 'See the names with `kubectl get nodes`.' : `Did you mean "${near}"?`;
    throw new InputError({ cause: `the cluster has no node "${name}"`, fix });
  });
}

export function selectedNodes(snapshot: Snapshot, selector: string): NodeFacts[] {
  const nodes = selectNodes(snapshot, selector);
  if (!nodes) {
    const fix = 'Write it as for kubectl -l, such as pool=general or "zone in (a,b)".';
    throw new InputError({ cause: `"${selector}" is not a label selector`, fix });
  }
  if (nodes.length > 0) return nodes;
  const fix = 'See the labels with `kubectl get nodes --show-labels`.';
  throw new InputError({ cause: `no node matches "${selector}"`, fix });
}

function checkForm({ action, nodes = [], selector, goal, manifests, base, namespace }: GoalOptions): void {
  const refuse = (cause: string): never => {
    throw new InputError({ cause, fix: FORMS });
  };
  const waysToNodes = Number(nodes.length > 0) + Number(selector !== undefined);
  if ([action, goal, manifests].filter((form) => form !== undefined).length > 1) refuse('the call names two goals');
  if (action === undefined && waysToNodes > 0) refuse('the call does not say what to do with the nodes');
  if (action !== undefined && waysToNodes === 0) refuse(`the call names no node to ${action}`);
  if (waysToNodes > 1) refuse('the call has both node names and --selector');
  if (manifests === undefined && (base ?? namespace) !== undefined)
    refuse('--base and --namespace go with --manifests');
}

export async function loadAskedGoal(
  options: GoalOptions,
  request: RequestedGoal | undefined,
  io: Io,
): Promise<AskedGoal> {
  checkForm(options);
  const { action, nodes: names = [], selector, manifests: path } = options;
  if (path !== undefined) {
    const manifests = await (await import('../check/manifests.js')).loadManifestGoal(path, options, io);
    return { name: 'manifests', goal: manifests.goal, snapshot: manifests.snapshot, manifests };
  }
  if (action !== undefined) {
    const snapshot = await loadOrReuseCluster(options, io);
    const nodes = selector === undefined ? namedNodes(snapshot, names) : selectedNodes(snapshot, selector);
    const name = `${action}-${nodes.length === 1 ? nodes[0]?.name : `${nodes.length}-nodes`}`.slice(0, 253);
    return { name, goal: goalForNodes(action, nodes), snapshot };
  }
  const goal = typeof options.goal === 'string' ? await loadGoal(options.goal, io) : (options.goal ?? request?.goal);
  if (goal === undefined) throw new InputError({ cause: 'the call names no goal', fix: FORMS });
  const fileName =
    typeof options.goal === 'string' && options.goal !== '-' ? parse(options.goal).name.slice(0, 253) : 'goal';
  return {
    name: options.goal === undefined ? 'request' : fileName,
    goal,
    snapshot: await loadOrReuseCluster(options, io),
  };
}
