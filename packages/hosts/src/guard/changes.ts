import {
  type FlagSyntax,
  flagValue,
  type KubectlArguments,
  readArguments,
  readKubectlArguments,
  words,
} from '@planproof/input/kubectl';
import { asksForHelp, isDryRun, programOf } from './arguments.js';
import type { Call } from './calls.js';
import { readHelmArguments } from './helm.js';

/** A call that changes a cluster. */
export interface ClusterChange {
  /** Such as `kubectl rollout restart`. */
  name: string;
  context: string | undefined;
  kubeconfig: string | undefined;
  /** A flag names a server of its own, so the context does not say where it goes. */
  redirected: boolean;
}

// All else counts as a change, so that a new verb or an unknown plugin does not slip through.
const KUBECTL_READS = words(`get describe logs top explain diff wait events version api-resources api-versions config
  cluster-info completion help options kustomize plugin port-forward proxy convert kuberc
  krew ctx ns neat tree stern who-can access-matrix resource-capacity view-allocations images deprecations oidc-login
  rollout:status rollout:history auth:can-i auth:whoami apply:view-last-applied
  argo:rollouts:get argo:rollouts:list argo:rollouts:status argo:rollouts:version argo:rollouts:lint cnpg:status
  adm:top adm:inspect adm:node-logs adm:release:info adm:policy:who-can adm:upgrade:status adm:upgrade:recommend`);
const KUBECTL_GROUPS = words('rollout set auth certificate');
const KUBECTL_WRITES = words(`apply create delete edit patch replace scale autoscale set rollout cordon uncordon drain
  taint label annotate expose run`);
/** OpenShift's own verbs that can write (openshift/oc, pkg/cli/cli.go). */
const OC_WRITES =
  words(`adm new-app new-build new-project start-build cancel-build import-image tag idle rollback exec cp
  debug`);
const LISTING_VERBS = new Set(['label', 'annotate', 'set env']);
const READERS_IN_A_POD = words('cat ls head tail grep ps df du id printenv nslookup dig stat wc uname date whoami');

function asksPluginForVersion(parsed: KubectlArguments): boolean {
  const { verb, operands } = parsed;
  if (KUBECTL_WRITES.has(verb) || verb.includes(' ') || verb === 'debug' || verb === 'attach') return false;
  return (
    /^(version|help)$/.test(operands.join(' ')) || (operands.length === 0 && flagValue(parsed, 'version') === 'true')
  );
}

function onlyReads(parsed: KubectlArguments): boolean {
  const { verb, operands, rest } = parsed;
  if (verb === '' || asksForHelp(parsed)) return true;
  if (verb === 'exec') return READERS_IN_A_POD.has(programOf(rest[0] ?? '')) || rest.join(' ') === 'env';
  if (verb === 'cp') return operands[1]?.includes(':') === false;
  if (
    KUBECTL_GROUPS.has(verb) ||
    (verb === 'adm' && ['', 'upgrade'].includes(operands.join(' ')) && parsed.flags.length === 0)
  )
    return true;
  if (LISTING_VERBS.has(verb) && flagValue(parsed, 'list') === 'true') return true;
  if (asksPluginForVersion(parsed)) return true;
  // `--raw` sends its request as it is, dry run or not.
  if ((isDryRun(parsed) && flagValue(parsed, 'raw') === undefined) || flagValue(parsed, 'local') === 'true')
    return true;
  const path = [...verb.split(' '), ...operands];
  return [1, 2, 3].some((length) => KUBECTL_READS.has(path.slice(0, length).join(':')));
}

function kubectlChange({ program, args, isGuess }: Call): ClusterChange | undefined {
  const parsed = readKubectlArguments(args);
  const [verb = ''] = parsed.verb.split(' ');
  // `k` and `oc` may be other programs, or have verbs of their own.
  const isKnownWrite = KUBECTL_WRITES.has(verb) || (program === 'oc' && OC_WRITES.has(verb));
  if (onlyReads(parsed) || ((isGuess || !program.startsWith('kube')) && !isKnownWrite)) return undefined;
  return {
    name: [program, parsed.verb, ...(verb === 'adm' ? parsed.operands.slice(0, 1) : [])].join(' '),
    context: flagValue(parsed, 'context'),
    kubeconfig: flagValue(parsed, 'kubeconfig'),
    redirected: parsed.flags.some(({ name }) => name === 'server' || name === 'cluster'),
  };
}

const HELM_WRITES = words('install upgrade uninstall delete del un rollback test');

function helmChange({ args, isGuess }: Call): ClusterChange | undefined {
  const parsed = readHelmArguments(args);
  const { verb } = parsed;
  if (!(HELM_WRITES.has(verb) || (!isGuess && /^[$`]/.test(verb))) || isDryRun(parsed) || asksForHelp(parsed))
    return undefined;
  return {
    name: `helm ${verb}`,
    context: flagValue(parsed, 'kube-context'),
    kubeconfig: flagValue(parsed, 'kubeconfig'),
    redirected: flagValue(parsed, 'kube-apiserver') !== undefined,
  };
}

const KUBECTL_NAMES = words('kubectl kubecolor k oc');

export function clusterChange(call: Call): ClusterChange | undefined {
  if (KUBECTL_NAMES.has(call.program)) return kubectlChange(call);
  return /^helm[34]?$/.test(call.program) ? helmChange(call) : undefined;
}

/** Whether the call may point kubectl at another cluster. */
export const switchesContext = ({ program, args }: Call): boolean =>
  ['kubectx', 'kubie', 'source', '.', 'unset'].includes(program) ||
  args.some((arg) => /^(use-context|use|set-context|set-cluster|ctx|get-credentials|update-kubeconfig)$/.test(arg)) ||
  args.includes('current-context');

const PLANPROOF_FLAGS: FlagSyntax = {
  takesValue: words('cluster policy request context format key output goal selector manifests maintain'),
  shorthands: { o: 'output', h: 'help' },
};

/** The name of the planproof command, if it is one that only the person may run. */
export function personOnlyCommand({ program, path, args }: Call): string | undefined {
  const isInstaller = program === 'planproof-skill' || path.startsWith('@planproof/skill');
  if (program !== 'planproof' && !isInstaller) return undefined;
  const parsed = readArguments(args[0] === '--' ? args.slice(1) : args, PLANPROOF_FLAGS);
  const [command, action] = parsed.operands;
  if (asksForHelp(parsed)) return undefined;
  if (isInstaller && command === 'uninstall') return '@planproof/skill uninstall';
  if (command === 'approve' || command === 'apply') return `planproof ${command}`;
  if (command === 'upgrade' && flagValue(parsed, 'dry-run') !== 'true') return 'planproof upgrade';
  if (command === 'propose' && flagValue(parsed, 'apply') !== undefined) return 'planproof propose --apply';
  if (command === 'request' && action === 'amend') return 'planproof request amend';
  if (command === 'request' && flagValue(parsed, 'abandon') !== undefined) return 'planproof request close --abandon';
  return undefined;
}
