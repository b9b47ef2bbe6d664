import { InputError, printable } from '@planproof/input';
import type { NodeAction } from '@planproof/planner';
import type { Io } from '../frame/io.js';
import { namesScript, printPlanned, writePlan } from '../propose/plan-output.js';
import { proposePlan } from '../propose/planning.js';
import type { Call } from '../table/index.js';

function checkApply({ apply, maintain, cluster, output, format = 'text', ...rest }: Call<'propose'>['options']): void {
  const refuse = (cause: string, fix: string): never => {
    throw new InputError({ cause, fix });
  };
  if (!apply && maintain !== undefined) refuse('--maintain goes with --apply', 'Give it to `planproof apply` instead.');
  if (!apply) return;
  if (maintain?.trim() === '') refuse('--maintain is empty', 'Give a command, or leave it out.');
  if (cluster !== undefined)
    refuse('--apply changes the live cluster, but --cluster names a file', 'Keep one of them.');
  if ([rest['add-nodes'] ?? []].flat().length > 0)
    refuse('--apply needs nodes that exist', 'Add the nodes, and run it again without --add-nodes.');
  if (output === '-' || namesScript(output)) refuse('--apply saves the plan for --resume', 'Give -o a .yaml file.');
  if (format !== 'text' && format !== 'json') refuse(`--apply has no ${format} report`, 'Use text or json.');
}

export async function run({ args: [action, ...nodes], options }: Call<'propose'>, io: Io): Promise<number> {
  checkApply(options);
  const wishes = {
    acceptDowntime: options['accept-downtime'],
    acceptDataLoss: options['accept-data-loss'],
    addNodes: options['add-nodes'],
    forKubectl: namesScript(options.output),
  };
  const planned = await proposePlan({ ...options, ...wishes, action: action as NodeAction | undefined, nodes }, io);
  const { plan, verdict } = planned.result;
  if (!options.apply || !plan || !verdict) return printPlanned(planned, options, io);

  // The digest keeps a new plan from replacing that of a run which has yet to be resumed.
  const planFile = options.output ?? `${action ?? plan.metadata.name}-${verdict.digests.plan.slice(-8)}.plan.yaml`;
  await writePlan(planned, planFile, io);
  io.stderr.write(`The plan is in ${printable(planFile)}.\n`);
  const { policy, request } = planned;
  const { applyPlan } = await import('../apply/apply.js');
  const flags = { ...options, format: options.format === 'json' ? 'json' : 'text', planFile } as const;
  return applyPlan({ plan, policy, request, maintain: options.maintain }, flags, io);
}
