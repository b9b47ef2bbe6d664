// Command lines as kubectl reads them. The shell guard runs this before every command, so it imports nothing.

export interface Flag {
  /** The long name, without dashes. A shorthand that is not known keeps its dash, as in `-x`. */
  name: string;
  /** `true` for a switch that stands alone, and empty for a value that is missing. */
  value: string;
  /** The argument in which it stood. */
  written: string;
}

export interface Arguments {
  operands: string[];
  /** In the order given. */
  flags: Flag[];
  /** What follows `--`. */
  rest: string[];
}

/** One program's flags. Any that is not listed is a switch, which takes a value only after an equals sign. */
export interface FlagSyntax {
  takesValue: ReadonlySet<string>;
  shorthands: Readonly<Record<string, string>>;
}

export const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** The last value of a flag wins. */
export const flagValue = ({ flags }: Pick<Arguments, 'flags'>, name: string): string | undefined =>
  flags.findLast((flag) => flag.name === name)?.value;

/** Sorts the arguments of a program whose flags may stand anywhere (spf13/pflag, flag.go: parseArgs). */
export function readArguments(args: readonly string[], { takesValue, shorthands }: FlagSyntax): Arguments {
  const operands: string[] = [];
  const flags: Flag[] = [];
  let next = 0;
  const valueAfter = (name: string): string => (takesValue.has(name) ? (args[next++] ?? '') : 'true');

  const readLong = (written: string): void => {
    const equals = written.indexOf('=');
    const name = written.slice(2, equals < 0 ? undefined : equals);
    flags.push({ name, value: equals < 0 ? valueAfter(name) : written.slice(equals + 1), written });
  };

  // `-An shop` is two flags. The first that takes a value takes the rest of the argument.
  const readShorthands = (written: string): void => {
    for (let at = 1; at < written.length; at++) {
      const letter = written.charAt(at);
      const name = shorthands[letter] ?? `-${letter}`;
      const tail = written.slice(at + 1);
      const hasEquals = tail.length > 1 && tail.startsWith('=');
      if (hasEquals || (tail !== '' && takesValue.has(name))) {
        flags.push({ name, value: hasEquals ? tail.slice(1) : tail, written });
        return;
      }
      flags.push({ name, value: valueAfter(name), written });
    }
  };

  while (next < args.length) {
    const arg = args[next++] ?? '';
    if (arg === '--') break;
    if (arg.startsWith('--')) readLong(arg);
    else if (arg.startsWith('-') && arg !== '-') readShorthands(arg);
    else operands.push(arg);
  }
  return { operands, flags, rest: args.slice(next) };
}

// From the help of kubectl 1.34, to which a test holds these lists. Of `create`'s subcommands, only the common flags.
const KUBECTL: FlagSyntax = {
  takesValue: words(`accept-hosts accept-paths address annotations api-group api-prefix api-version as as-group as-uid
    auth-provider auth-provider-arg cache-dir categories certificate-authority chunk-size client-certificate client-key
    cluster cluster-ip concurrency container containers context copy-to cpu current-replicas custom env exec-api-version
    exec-arg exec-command exec-env exec-interactive-mode external-ip field-manager field-selector filename for from
    from-env-file from-file from-literal grace-period group helm-api-versions helm-command helm-kube-version image
    image-pull-policy keepalive keys kubeconfig kuberc kustomize label-columns labels limit-bytes limits load-balancer-ip
    load-restrictor log-flush-frequency max max-log-requests memory min mount name namespace namespaces network-name
    output output-directory override-type overrides password patch patch-file pod-running-timeout pod-selector port
    prefix profile profile-output protocol proxy-url prune-allowlist raw reject-methods reject-paths replicas
    request-timeout requests resource-version restart retries revision selector server serviceaccount session-affinity
    set-image since since-time skip-wait-for-delete-timeout sort-by subresource tail target target-port template timeout
    tls-server-name to-revision token type types unix-socket user username v verbs vmodule www www-prefix`),
  shorthands: {
    A: 'all-namespaces',
    c: 'container',
    e: 'env',
    f: 'filename',
    h: 'help',
    i: 'stdin',
    k: 'kustomize',
    L: 'label-columns',
    l: 'selector',
    n: 'namespace',
    o: 'output',
    p: 'patch',
    q: 'quiet',
    R: 'recursive',
    s: 'server',
    t: 'tty',
    v: 'v',
    w: 'watch',
  },
};

/** Where a verb gives a name or a letter another meaning. */
const EXCEPTIONS = new Map<string, { switches?: string[]; shorthands?: Record<string, string> }>([
  ['config view', { switches: ['raw'] }],
  ['delete', { shorthands: { i: 'interactive' } }],
  ['expose', { shorthands: { l: 'labels' } }],
  ['logs', { switches: ['prefix'], shorthands: { f: 'follow', p: 'previous' } }],
  ['proxy', { shorthands: { p: 'port', u: 'unix-socket', w: 'www', P: 'www-prefix' } }],
  ['run', { shorthands: { l: 'labels' } }],
  ['set env', { shorthands: { c: 'containers' } }],
  ['set resources', { shorthands: { c: 'containers' } }],
  ['top', { switches: ['containers'] }],
]);

function syntaxOf(verb: string): FlagSyntax {
  const { switches = [], shorthands } = EXCEPTIONS.get(verb) ?? {};
  const takesValue = new Set(KUBECTL.takesValue);
  for (const name of switches) takesValue.delete(name);
  return { takesValue, shorthands: { ...KUBECTL.shorthands, ...shorthands } };
}

const GROUPS = words('auth certificate config rollout set');
const GLOBAL_SWITCHES = words(`--disable-compression --insecure-skip-tls-verify --match-server-version
  --warnings-as-errors --help -h`);

/**
 * Where the words of the verb stand. Its own flags are not known yet, so any but a global switch is taken to have a
 * value (spf13/cobra, command.go: stripFlags).
 */
export function verbPositions(args: readonly string[], switches = GLOBAL_SWITCHES): number[] {
  const positions: number[] = [];
  for (let at = 0; at < args.length && args[at] !== '--'; at++) {
    const arg = args[at] ?? '';
    if (/^(--[^=]+|-[^=])$/.test(arg) && !switches.has(arg)) at++;
    if (arg === '' || arg.startsWith('-')) continue;
    positions.push(at);
    if (positions.length === 2 || !GROUPS.has(arg)) break;
  }
  return positions;
}

export interface KubectlArguments extends Arguments {
  /** Such as `drain` or `rollout restart`. Empty if there is none. */
  verb: string;
  /** The arguments up to the end of the verb, which decide what command it is. */
  leading: string[];
}

export function readKubectlArguments(args: readonly string[]): KubectlArguments {
  const positions = verbPositions(args);
  const verb = positions.map((at) => args[at]).join(' ');
  const others = args.filter((_, at) => !positions.includes(at));
  const leading = args.slice(0, (positions.at(-1) ?? args.length) + 1);
  return { verb, leading, ...readArguments(others, syntaxOf(verb)) };
}
