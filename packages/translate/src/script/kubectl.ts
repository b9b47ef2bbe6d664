// The kubectl calls that a script may make. A flag that is not listed here is not understood.
import { type Flag, flagValue, type KubectlArguments, readKubectlArguments } from '@planproof/input/kubectl';
import { type Kuberc, withDefaults } from './kuberc.js';
import { isOpaque } from './opaque.js';
import { accountFor, Unaccounted } from './unaccounted.js';

const GLOBAL_FLAGS = 'namespace= context= v= request-timeout=';
const OUTPUT_FLAGS = 'output= show-managed-fields';
const WRITE_FLAGS = `dry-run field-manager= ${OUTPUT_FLAGS}`;

/** `name=` takes any text. The others are true or false. */
const FLAGS = {
  cordon: 'selector= dry-run',
  uncordon: 'selector= dry-run',
  drain: `selector= dry-run ignore-daemonsets delete-emptydir-data force disable-eviction grace-period= timeout= chunk-size=`,
  scale: `selector= dry-run all replicas= current-replicas= timeout= ${OUTPUT_FLAGS}`,
  'set image': `selector= dry-run all record field-manager= ${OUTPUT_FLAGS}`,
  'rollout restart': `selector= field-manager= ${OUTPUT_FLAGS}`,
  'rollout status': 'selector= filename= recursive timeout= watch',
  wait: `selector= all all-namespaces for= timeout= ${OUTPUT_FLAGS}`,
  apply: `filename= recursive ${WRITE_FLAGS} record server-side force-conflicts`,
  create: `filename= recursive ${WRITE_FLAGS} save-config`,
  delete: 'filename= recursive dry-run selector= all ignore-not-found wait timeout= grace-period= output=',
  patch: `patch= patch-file= type= ${WRITE_FLAGS}`,
  'set env': `selector= all containers= env= ${WRITE_FLAGS}`,
  'set resources': `selector= all containers= requests= limits= ${WRITE_FLAGS}`,
  'rollout undo': `selector= to-revision= dry-run ${OUTPUT_FLAGS}`,
  label: `selector= all overwrite ${WRITE_FLAGS}`,
  annotate: `selector= all overwrite ${WRITE_FLAGS}`,
  taint: `selector= all overwrite ${WRITE_FLAGS}`,
  // Only as a list of names, in `$(…)`.
  get: 'selector= output= no-headers',
  'config use-context': '',
  'config set-context': 'current',
} as const;
export type Verb = keyof typeof FLAGS;

const READS = new Set([
  ...['get', 'describe', 'logs', 'top', 'events', 'explain', 'version', 'api-resources', 'api-versions'],
  ...['rollout history', 'auth can-i', 'auth whoami', 'config current-context', 'config get-contexts', 'config view'],
]);
const CHOOSES_CLUSTER = ['kubeconfig', 'cluster', 'server'];

// strconv.ParseBool
const TRUE = /^(1|t|T|true|TRUE|True)$/;
const FALSE = /^(0|f|F|false|FALSE|False)$/;
const SECONDS_IN: Record<string, number> = { h: 3600, m: 60, s: 1, ms: 0.001 };

function checkFlag({ name, value, written }: Flag, known: string[]): void {
  if (CHOOSES_CLUSTER.includes(name)) throw new Unaccounted('script-cluster', written);
  if (name === 'kustomize') throw new Unaccounted('script-kustomize', value);
  if (name === 'delete-local-data') throw new Unaccounted('script-old-flag', `--${name}`);
  const isText = known.includes(`${name}=`) && value !== '' && value !== '=';
  const isSwitch =
    name === 'dry-run' ? /^(true|none|client|server)$/.test(value) : TRUE.test(value) || FALSE.test(value);
  if (!isText && !(known.includes(name) && isSwitch))
    throw new Unaccounted('script-argument', known.includes(name) ? written : written.replace(/=.*/s, ''));
}

export class KubectlCall {
  readonly operands: string[];
  readonly flags: Flag[];

  constructor(
    readonly verb: Verb,
    { operands, flags, rest }: KubectlArguments,
  ) {
    this.operands = [...operands, ...rest];
    this.flags = flags;
    const known = `${GLOBAL_FLAGS} ${FLAGS[verb]}`.split(' ');
    for (const flag of flags) checkFlag(flag, known);
    if (this.all('for').length > 1) throw this.badValue('for');
  }

  get name(): string {
    return `kubectl ${this.verb}`;
  }

  text(flag: string): string | undefined {
    return flagValue(this, flag);
  }

  /** Each value of a flag that may be repeated. */
  all(flag: string): string[] {
    return this.flags.filter(({ name }) => name === flag).map(({ value }) => value);
  }

  isOn(flag: string, fallback = false): boolean {
    return TRUE.test(this.text(flag) ?? String(fallback));
  }

  /** Decimal only: pflag reads `010` as 8. */
  integer(flag: string): number | undefined {
    const text = this.text(flag);
    if (text !== undefined && !/^(0|-1|[1-9]\d{0,5})$/.test(text)) throw this.badValue(flag);
    return text === undefined ? undefined : Number(text);
  }

  /** A Go duration, such as `1m30s`. kubectl refuses a number with no unit. */
  seconds(flag: string): number | undefined {
    const text = this.text(flag);
    if (text === undefined) return undefined;
    if (!/^(0|(\d{1,6}(\.\d+)?(h|ms|m|s))+)$/.test(text)) throw this.badValue(flag);
    const terms = [...text.matchAll(/([\d.]+)(h|ms|m|s)/g)];
    return terms.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (SECONDS_IN[unit] ?? 0), 0);
  }

  badValue(flag: string): Unaccounted {
    return new Unaccounted('script-argument', `--${flag}=${this.text(flag) ?? ''}`);
  }
}

/** A plain `get`, if the arguments are that. */
export function readListing(args: string[], kuberc?: Kuberc): KubectlCall | undefined {
  const parsed = withDefaults(readKubectlArguments(args), kuberc);
  if (parsed.verb !== 'get' || args.some(isOpaque)) return undefined;
  const call = accountFor(0, [], () => new KubectlCall('get', parsed));
  return ['v', 'request-timeout'].some((flag) => call?.text(flag) !== undefined) ? undefined : call;
}

export const isRead = (verb: string): boolean => READS.has(verb) || verb === 'cluster-info';

/** Even a read can write a file, or never return. */
function checkRead({ flags }: KubectlArguments): void {
  const writesFile = ({ name }: Flag): boolean => /^(profile|log-file|cache-dir)/.test(name);
  const follows = ({ name, value }: Flag): boolean => /^(follow|watch|watch-only)$/.test(name) && !FALSE.test(value);
  const flag = flags.find((one) => writesFile(one) || follows(one));
  if (flag !== undefined) throw new Unaccounted('script-argument', flag.written);
}

/** The call, or nothing for one that only reads. `opaqueWord` is how the script wrote its first opaque argument. */
export function readKubectl(args: string[], opaqueWord = '', kuberc?: Kuberc): KubectlCall | undefined {
  const parsed = withDefaults(readKubectlArguments(args), kuberc);
  const { verb } = parsed;
  if ((READS.has(verb) ? parsed.leading : args).some(isOpaque)) throw new Unaccounted('script-value', opaqueWord);
  if (READS.has(verb) || (verb === 'cluster-info' && parsed.operands.length === 0)) {
    checkRead(parsed);
    return undefined;
  }
  if (!Object.hasOwn(FLAGS, verb)) throw new Unaccounted('script-command', `kubectl ${verb}`);
  const isDryRun = (flagValue(parsed, 'dry-run') ?? 'none') !== 'none';
  if (verb === 'delete' && /^(po|pods?)(\/|$)/i.test(parsed.operands[0] ?? '') && !isDryRun)
    throw new Unaccounted('script-pod-deletion', 'kubectl delete pod');

  const call = new KubectlCall(verb as Verb, parsed);
  // kubectl refuses a bad value, and then the command does not run at all.
  if (!/^(name|json|yaml)$/.test(call.text('output') ?? 'name')) throw call.badValue('output');
  if ((call.integer('v') ?? 0) < 0) throw call.badValue('v');
  // With a very short request timeout, failure is no longer the exception.
  if (!/^(0|\d+[hm]|[1-9]\d+s?|[5-9]s?)$/.test(call.text('request-timeout') ?? '0'))
    throw call.badValue('request-timeout');
  call.integer('chunk-size');
  call.seconds('timeout');
  return isDryRun ? undefined : call;
}
