import { CallFinder } from './calls.js';
import { type ClusterChange, clusterChange, personOnlyCommand, switchesContext } from './changes.js';
import { checkLineOf } from './check-line.js';
import { currentContext, devContextTest, type Environment } from './contexts.js';

export interface Refusal {
  kind: 'cluster-change' | 'person-only';
  /** Such as `kubectl drain`. */
  command: string;
  /** For the agent: why, and what to do instead. */
  message: string;
}

const HAND_OVER = `Reads and --dry-run=server are free. The person can free a local cluster with "devContexts" in .planproof/config.json.`;
const PLAN_ADVICE = `it can change a cluster.
Write the change as a plan, or get one from \`planproof propose\`. Run \`planproof check PLAN\` until the result is Proved.
Then give the plan to the person, who runs \`planproof apply\`. If no plan can express the change, give the person the command.
${HAND_OVER}`;
const PERSON_ADVICE = `only the person runs it.
Tell the person what you need and why, and give them the exact command. If you cannot finish the task, run \`planproof blocked "WHY"\`.`;
const LONGEST_CHECK_LINE = 2000;

function changeAdvice(checkLine: string | undefined): string {
  if (checkLine === undefined || checkLine.length > LONGEST_CHECK_LINE || /\p{C}/u.test(checkLine)) return PLAN_ADVICE;
  return `it can change a cluster. Check what it would do, from the same folder and with the same input:
  ${checkLine}
When the result is Proved, give the person the report and your command, which they run.
${HAND_OVER}`;
}

// Names come from the agent's own text, and end in a terminal.
const printable = (text: string): string => text.replace(/\p{C}/gu, '?').slice(0, 120);

function refusal(kind: Refusal['kind'], command: string, file: string | undefined, advice: string): Refusal {
  const place = file === undefined ? '' : ` in ${printable(file)}`;
  return { kind, command, message: `planproof refused \`${printable(command)}\`${place}: ${advice}` };
}

/** Says why an agent must not run this shell command, or nothing if it may. */
export function guardCommand(command: string, cwd: string, env: Environment): Refusal | undefined {
  const finder = new CallFinder(cwd);
  finder.read(command);
  const { calls, variables } = finder;
  const mayUseOtherCluster =
    calls.some(switchesContext) || [...variables.keys()].some((name) => /^(KUBECONFIG|HOME|HELM_KUBE.*)$/.test(name));

  const contextOf = (change: ClusterChange, elsewhere: boolean): string | undefined => {
    if (change.redirected) return undefined;
    if (change.context !== undefined) return change.context;
    if (elsewhere || mayUseOtherCluster) return undefined;
    return (change.name.startsWith('helm') && env.HELM_KUBECONTEXT) || currentContext(change.kubeconfig, cwd, env);
  };

  for (const call of calls) {
    const reserved = personOnlyCommand(call);
    if (reserved !== undefined) return refusal('person-only', reserved, call.file, PERSON_ADVICE);
    const change = clusterChange(call);
    if (change !== undefined && !devContextTest(cwd, env)(contextOf(change, call.elsewhere) ?? '')) {
      return refusal('cluster-change', change.name, call.file, changeAdvice(checkLineOf(call, finder.typed)));
    }
  }
  return undefined;
}
