// The bodies of `propose` and `repair`, which the MCP server shares.

import { readText } from '@planproof/input';
import type { Plan, Policy, RequestedGoal, Snapshot } from '@planproof/kernel';
import type { Proposal } from '@planproof/planner';
import { propose, repair, withNewNodes } from '@planproof/planner';
import { manifestsReport, plannerReport, type Report } from '@planproof/report';
import type { CheckOptions } from '../check/check-file.js';
import type { ManifestGoal } from '../check/manifests.js';
import { scratchOf } from '../check/scratch.js';
import { warnOfPolicySlips, withSuggestions } from '../check/suggestions.js';
import type { Io } from '../frame/io.js';
import { clusterNameOf } from '../load/cluster-name.js';
import { loadOrReuseCluster } from '../load/kept-snapshot.js';
import { planIn } from '../load/plan-file.js';
import { loadPolicy, originsOf } from '../load/policy-file.js';
import { requestInForce } from '../load/request-in-force.js';
import { type GoalOptions, loadAskedGoal } from './asked-goal.js';
import { newNodesOf } from './new-nodes.js';

export interface ProposeOptions extends GoalOptions, CheckOptions {
  acceptDowntime?: boolean | undefined;
  acceptDataLoss?: boolean | undefined;
  addNodes?: string | string[] | undefined;
  forKubectl?: boolean | undefined;
}

export interface Planned {
  /** The JSON form of the report. `otherChanges` are those of manifests that no plan can make. */
  result: Proposal & Partial<Pick<ManifestGoal, 'otherChanges'>>;
  report: () => Report;
  snapshot: Snapshot;
  policy: Policy;
  request: RequestedGoal | undefined;
  /** What `repair` was given. */
  source?: { text: string; plan: Plan };
}

export async function proposePlan(options: ProposeOptions, io: Io): Promise<Planned> {
  const policy = await loadPolicy(options.policy, io);
  const { request, requestName, record } = await requestInForce(options.request, io);
  const { name, goal, snapshot, manifests } = await loadAskedGoal(options, request, io);
  warnOfPolicySlips(policy, snapshot, io);
  const setting = { snapshot, policy, request };
  if (manifests && manifests.otherChanges.length > 0) {
    const { otherChanges } = manifests;
    const result: Planned['result'] = { result: 'Unknown', blockers: [], downtime: [], dataLoss: [], otherChanges };
    return { ...setting, result, report: () => manifestsReport(manifests) };
  }
  const { acceptDowntime, acceptDataLoss, forKubectl } = options;
  const newNodes = newNodesOf(options.addNodes, snapshot);
  const found = propose({ ...setting, goal, acceptDowntime, acceptDataLoss, newNodes, forKubectl, metadata: { name } });
  const proposal = { ...found, blockers: withSuggestions(found.blockers, snapshot) };
  // A proof about nodes that do not exist is no evidence.
  if (proposal.plan && proposal.verdict && newNodes.length === 0) record(proposal.plan, proposal.verdict);
  const cluster = await clusterNameOf(options, io);
  const subject = { proposal, name, goal, requestName, cluster, ...originsOf(options, io) };
  return {
    ...setting,
    snapshot: withNewNodes(snapshot, newNodes),
    result: proposal,
    report: () => plannerReport({ ...subject, scratch: scratchOf(setting, proposal.verdict) }),
  };
}

export async function repairPlan(
  path: string,
  options: CheckOptions & Pick<ProposeOptions, 'acceptDataLoss'>,
  io: Io,
): Promise<Planned> {
  const text = await readText(path, io);
  const plan = await planIn(text, path);
  const policy = await loadPolicy(options.policy, io);
  const { request, requestName, record } = await requestInForce(options.request, io);
  const setting = { snapshot: await loadOrReuseCluster(options, io), policy, request };
  warnOfPolicySlips(policy, setting.snapshot, io);
  const found = repair({ ...setting, plan, acceptDataLoss: options.acceptDataLoss });
  const proposal = { ...found, blockers: withSuggestions(found.blockers, setting.snapshot) };
  if (proposal.plan && proposal.verdict) record(proposal.plan, proposal.verdict);
  const asked = { name: plan.metadata.name, goal: plan.goal };
  const cluster = await clusterNameOf(options, io);
  const subject = { proposal, ...asked, requestName, cluster, ...originsOf(options, io) };
  return {
    ...setting,
    source: { text, plan },
    result: proposal,
    report: () => plannerReport({ ...subject, scratch: scratchOf(setting, proposal.verdict) }),
  };
}
