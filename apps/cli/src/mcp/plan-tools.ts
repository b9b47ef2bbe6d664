import type { McpServer } from '@modelcontextprotocol/server';
import { InputError } from '@planproof/input';
import { goalSchema } from '@planproof/kernel';
import { NODE_ACTIONS } from '@planproof/planner';
import * as z from 'zod';
import { checkFile, reportOf } from '../check/check-file.js';
import type { Io } from '../frame/io.js';
import { loadOrReuseCluster } from '../load/kept-snapshot.js';
import { proposePlan, repairPlan } from '../propose/planning.js';
import { OPTIONS } from '../table/options.js';
import { briefOf } from './brief.js';
import { addTool, withStdin } from './tool.js';

const optional = (about: string): z.ZodOptional<z.ZodString> => z.string().optional().describe(about);

const CLUSTER = { cluster: optional(`A path. ${OPTIONS.cluster.about}`), context: optional(OPTIONS.context.about) };
const RULES = {
  policy: optional(`A path. ${OPTIONS.policy.about}`),
  request: optional(`A path. ${OPTIONS.request.about}`),
};
const PLAN = {
  plan: z
    .union([z.string(), z.looseObject({})])
    .optional()
    .describe(
      'The plan, as an object or as YAML: {apiVersion: "planproof/v1", kind: "Plan", metadata: {name}, goal: [{node: "n1", field: "unschedulable", to: true}, …], steps: [{op: "cordon", node: "n1"}, …]}. Operations: cordon, uncordon, drain, maintain, scale, set-image, rollout-restart, wait',
    ),
  file: optional('The path of the plan, in place of `plan`'),
};

function pathOf({ plan, file }: { plan?: unknown; file?: string | undefined }): string {
  if ((plan === undefined) === (file === undefined)) throw new InputError({ cause: 'give one of `plan` and `file`' });
  return file ?? '-';
}

export function addPlanTools(server: McpServer, serverIo: Io): void {
  addTool(server, serverIo, {
    name: 'cluster',
    title: 'Cluster facts in brief',
    description:
      'Lists the nodes, the workloads with their ready pods and images, and the disruption budgets. If `leftOut` is not 0, narrow it with namespace or node.',
    input: z.strictObject({
      ...CLUSTER,
      namespace: optional('Only this namespace'),
      node: optional('Only what runs on this node'),
    }),
    effect: 'reads',
    answer: async (args, io) => ({ result: briefOf(await loadOrReuseCluster(args, io), args) }),
  });

  addTool(server, serverIo, {
    name: 'check',
    title: 'Check a plan or manifests',
    description:
      'Simulates a change plan, a kubectl script or rendered Kubernetes manifests (as `plan`, or a file or folder as `file`), and answers Proved, Refuted or Unknown with the step and the cause. It changes nothing in the cluster. Hand over only a Proved plan.',
    input: z.strictObject({
      ...PLAN,
      base: optional('The path of the manifests before the change. What only they hold is deleted'),
      namespace: optional('For manifests that name none'),
      args: z.array(z.string()).optional().describe("A script's arguments"),
      env: z.array(z.string()).optional().describe("NAME=VALUE for a script's variables"),
      accept: z
        .array(z.string())
        .optional()
        .describe('Objects whose deletion or downtime the person has agreed to, such as deployment/shop/old'),
      ...CLUSTER,
      ...RULES,
    }),
    effect: 'records',
    async answer(args, io) {
      const checked = await checkFile(pathOf(args), args, withStdin(io, args.plan));
      return { result: checked.result, report: reportOf(checked) };
    },
  });

  addTool(server, serverIo, {
    name: 'propose',
    title: 'Write a proved plan',
    description:
      'Writes a Proved plan for a goal, or lists each blocker with the change that would lift it. Give one of: action with nodes or selector; goal; manifests; request. It changes nothing in the cluster.',
    input: z.strictObject({
      action: z
        .enum(NODE_ACTIONS)
        .optional()
        .describe('drain and retire leave the nodes cordoned and empty. upgrade maintains each node and puts it back'),
      nodes: z.array(z.string()).optional(),
      selector: optional('The nodes with these labels, such as pool=general'),
      goal: goalSchema.min(1).optional().describe('What must be different at the end. Workloads are NAMESPACE/NAME'),
      manifests: optional('The path of rendered manifests, whose changed replicas and images are the goal'),
      base: optional('The path of the manifests before the change'),
      namespace: optional('For manifests that name none'),
      acceptDowntime: z
        .boolean()
        .optional()
        .describe('For workloads that cannot be moved live. Only if the person has agreed'),
      acceptDataLoss: z
        .boolean()
        .optional()
        .describe('For data in an emptyDir or on a node. Only if the person has agreed'),
      addNodes: optional('Plan as if these nodes existed: COUNT:NODE, for COUNT more like NODE'),
      ...CLUSTER,
      ...RULES,
    }),
    effect: 'records',
    async answer(args, io) {
      const { result, report } = await proposePlan(args, io);
      return { result, report: report() };
    },
  });

  addTool(server, serverIo, {
    name: 'repair',
    title: 'Repair a refuted plan',
    description:
      'Makes the smallest edit that gets a plan Proved and keeps its goal, or lists the blockers. It writes no file.',
    input: z.strictObject({ ...PLAN, ...CLUSTER, ...RULES }),
    effect: 'records',
    async answer(args, io) {
      const { result, report } = await repairPlan(pathOf(args), args, withStdin(io, args.plan));
      return { result, report: report() };
    },
  });
}
