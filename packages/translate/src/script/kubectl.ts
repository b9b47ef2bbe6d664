// kubectl's command line, as cobra and pflag read it. A flag that is not listed here is not understood.

import { isOpaque } from './opaque.js';
import { accountFor, Unaccounted } from './unaccounted.js';

const GLOBAL_FLAGS = 'namespace= context= v= request-timeout=';
const OUTPUT_FLAGS = 'output= show-managed-fields';

/** `name=` takes a value. The others are switches, which take one only after an equals sign. */
const FLAGS = {
  cordon: 'selector= dry-run',
  uncordon: 'selector= dry-run',
  drain: `selector= dry-run ignore-daemonsets delete-emptydir-data force disable-eviction grace-period= timeout= chunk-size=`,
  scale: `selector= dry-run all replicas= current-replicas= timeout= ${OUTPUT_FLAGS}`,
  'set image': `selector= dry-run all record field-manager= ${OUTPUT_FLAGS}`,
  'rollout restart': `selector= field-manager= ${OUTPUT_FLAGS}`,
  'rollout status': 'selector= timeout= watch',
  wait: `selector= all all-namespaces for= timeout= ${OUTPUT_FLAGS}`,
  // Only as a list of names, in `$(…)`.
  get: 'selector= output= no-headers',
  'config use-context': '',
  'config set-context': 'current',
} as const;
export type Verb = keyof typeof FLAGS;

const SHORT: Record<string, string> = {
  n: 'namespace',
  l: 'selector',
  o: 'output',
  v: 'v',
  w: 'watch',
  A: 'all-namespaces',
};
const GROUPS = ['set', 'rollout', 'config', 'auth'];
const READS = new Set([
  ...['get', 'describe', 'logs', 'top', 'events', 'explain', 'version', 'api-resources', 'api-versions'],
  ...['rollout history', 'auth can-i', 'auth whoami', 'config current-context', 'config get-contexts', 'config view'],
]);
const CHOOSES_CLUSTER = ['kubeconfig', 'cluster', 'server', 's'];

// strconv.ParseBool
const TRUE = /^(1|t|T|true|TRUE|True)$/;
const FALSE = /^(0|f|F|false|FALSE|False)$/;
const SECONDS_IN: Record<string, number> = { h: 3600, m: 60, s: 1, ms: 0.001 };

export class KubectlCall {
  readonly operands: string[] = [];
  private readonly flags = new Map<string, string>();

  constructor(readonly verb: Verb) {}

  get name(): string {
    return `kubectl ${this.verb}`;
  }

  /** Reads the flag at `index`, and returns how many arguments it took. The last value of a flag wins. */
  readFlag(args: string[], index: number, known: string): number {
    const arg = args[index] ?? '';
    const [, written = '', attached] = /^--([^=]+)(?:=(.*))?$/s.exec(arg) ?? /^-([^-])(?:=?(.+))?$/s.exec(arg) ?? [];
    const name = arg.startsWith('--') ? written : (SHORT[written] ?? '');
    const names = known.split(' ');
    if (CHOOSES_CLUSTER.includes(written)) throw new Unaccounted('script-cluster', arg);
    if (name !== '' && names.includes(`${name}=`)) {
      const value = attached ?? args[index + 1];
      if (value === undefined || value === '' || value === '=') throw new Unaccounted('script-argument', arg);
      if (name === 'for' && this.flags.has(name)) throw new Unaccounted('script-argument', arg);
      this.flags.set(name, value);
      return attached === undefined ? 2 : 1;
    }
    const value = attached ?? 'true';
    const isValid =
      name === 'dry-run' ? /^(true|none|client|server)$/.test(value) : TRUE.test(value) || FALSE.test(value);
    if (name === '' || !names.includes(name) || !isValid || (attached !== undefined && !arg.includes('='))) {
      throw new Unaccounted('script-argument', arg);
    }
    this.flags.set(name, value);
    return 1;
  }

  text(flag: string): string | undefined {
    return this.flags.get(flag);
  }

  isOn(flag: string, fallback = false): boolean {
    return TRUE.test(this.flags.get(flag) ?? String(fallback));
  }

  /** Decimal only: pflag reads `010` as 8. */
  integer(flag: string): number | undefined {
    const text = this.flags.get(flag);
    if (text !== undefined && !/^(0|-1|[1-9]\d{0,5})$/.test(text)) throw this.badValue(flag);
    return text === undefined ? undefined : Number(text);
  }

  /** A Go duration, such as `1m30s`. kubectl refuses a number with no unit. */
  seconds(flag: string): number | undefined {
    const text = this.flags.get(flag);
    if (text === undefined) return undefined;
    if (!/^(0|(\d{1,6}(\.\d+)?(h|ms|m|s))+)$/.test(text)) throw this.badValue(flag);
    const terms = [...text.matchAll(/([\d.]+)(h|ms|m|s)/g)];
    return terms.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (SECONDS_IN[unit] ?? 0), 0);
  }

  badValue(flag: string): Unaccounted {
    return new Unaccounted('script-argument', `--${flag}=${this.flags.get(flag) ?? ''}`);
  }
}

function callOf(verb: Verb, args: string[]): KubectlCall {
  const call = new KubectlCall(verb);
  for (let at = 0; at < args.length; ) {
    if (args[at]?.startsWith('-')) at += call.readFlag(args, at, `${GLOBAL_FLAGS} ${FLAGS[verb]}`);
    else call.operands.push(args[at++] ?? '');
  }
  return call;
}

/** A plain `get`, if the arguments are that. */
export function readListing(args: string[]): KubectlCall | undefined {
  const at = /^(-n|--namespace|--context)$/.test(args[0] ?? '') ? 2 : 0;
  if (args[at] !== 'get' || args.some(isOpaque)) return undefined;
  const call = accountFor(0, [], () => callOf('get', args.toSpliced(at, 1)));
  return ['v', 'request-timeout'].some((flag) => call?.text(flag) !== undefined) ? undefined : call;
}

/** The call, or nothing for one that only reads. `opaqueWord` is how the script wrote its first opaque argument. */
export function readKubectl(args: string[], opaqueWord = ''): KubectlCall | undefined {
  const path: string[] = [];
  const rest: string[] = [];
  let index = 0;
  // Before the verb is complete, only global flags are certain to mean the same.
  for (; index < args.length && (path.length === 0 || GROUPS.includes(path.join(' '))); index++) {
    const arg = args[index] ?? '';
    if (!arg.startsWith('-')) path.push(arg);
    else if (new KubectlCall('wait').readFlag(args, index, GLOBAL_FLAGS) === 2) rest.push(arg, args[++index] ?? '');
    else rest.push(arg);
  }
  const verb = path.join(' ');
  if ((READS.has(verb) ? args.slice(0, index) : args).some(isOpaque)) throw new Unaccounted('script-value', opaqueWord);
  for (const arg of args.slice(index)) rest.push(arg);
  if (READS.has(verb) || (verb === 'cluster-info' && rest.length === 0)) {
    // These write a file, or never return.
    const follows = verb === 'logs' ? /^(-f|--follow)(=true)?$/ : /^(-w|--watch|--watch-only)(=true)?$/;
    const flag = rest.find((arg) => /^--(profile|log-file|cache-dir)/.test(arg) || follows.test(arg));
    if (flag !== undefined) throw new Unaccounted('script-argument', flag);
    return undefined;
  }
  if (!Object.hasOwn(FLAGS, verb)) throw new Unaccounted('script-command', `kubectl ${verb}`);

  const call = callOf(verb as Verb, rest);
  // kubectl refuses a bad value, and then the command does not run at all.
  if (!/^(name|json|yaml)$/.test(call.text('output') ?? 'name')) throw call.badValue('output');
  if ((call.integer('v') ?? 0) < 0) throw call.badValue('v');
  // With a very short request timeout, failure is no longer the exception.
  if (!/^(0|\d+[hm]|[1-9]\d+s?|[5-9]s?)$/.test(call.text('request-timeout') ?? '0'))
    throw call.badValue('request-timeout');
  call.integer('chunk-size');
  call.seconds('timeout');
  return (call.text('dry-run') ?? 'none') === 'none' ? call : undefined;
}
