import { words } from '@planproof/input/kubectl';
import { programOf } from './arguments.js';

/** A program that runs the command which follows its own arguments. */
interface Wrapper {
  takesValue: ReadonlySet<string>;
  /** Its own operands, such as the duration of `timeout`. */
  operands?: number;
  /** It joins the words again and hands them to a shell. */
  usesShell?: boolean;
  /** The command gets another user's or machine's kubeconfig. */
  elsewhere?: boolean;
}

const wrapper = (takesValue = '', more: Omit<Wrapper, 'takesValue'> = {}): Wrapper => ({
  takesValue: words(takesValue),
  ...more,
});

const PLAIN = `builtin busybox command nohup setsid unbuffer chronic microk8s k3s k0s tsh rancher bunx pnpx yarn pnpm`;
const DOCKER_FLAGS = `-e --env -v --volume -w --workdir -u --user -p --name --network --net --mount --env-file
  --platform --entrypoint`;

const WRAPPERS = new Map<string, Wrapper>([
  ...[...words(PLAIN)].map((name): [string, Wrapper] => [name, wrapper()]),
  ['sudo', wrapper('-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir', { elsewhere: true })],
  ['doas', wrapper('-u -C', { elsewhere: true })],
  ['env', wrapper('-u -C --unset --chdir', { elsewhere: true })],
  ['exec', wrapper('-a')],
  ['nice', wrapper('-n --adjustment')],
  ['ionice', wrapper('-c -n')],
  ['stdbuf', wrapper('-i -o -e')],
  ['time', wrapper('-f -o --format --output')],
  ['timeout', wrapper('-s -k --signal --kill-after', { operands: 1 })],
  ['flock', wrapper('-w -E --timeout', { operands: 1 })],
  ['xargs', wrapper('-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-procs --max-chars')],
  ['parallel', wrapper('-a -j -n -N -I -P --jobs', { usesShell: true })],
  ['watch', wrapper('-n --interval', { usesShell: true })],
  ['eval', wrapper('', { usesShell: true })],
  ['ssh', wrapper('-b -c -D -E -F -i -J -l -L -o -p -R -S', { operands: 1, usesShell: true, elsewhere: true })],
  ['minikube', wrapper('-p --profile')],
  ['node', wrapper('-r --require --import')],
  ['npx', wrapper('-p --package')],
  ['npm exec', wrapper('-p --package')],
  ['pnpm exec', wrapper()],
  ['pnpm dlx', wrapper()],
  ['yarn dlx', wrapper()],
  ['aws-vault exec', wrapper('-d --duration --region', { operands: 1 })],
  ['direnv exec', wrapper('', { operands: 1, elsewhere: true })],
  ['kubie exec', wrapper('', { operands: 2, elsewhere: true })],
  ['docker exec', wrapper(DOCKER_FLAGS, { operands: 1, elsewhere: true })],
  // The image stands for the program: `docker run bitnami/kubectl delete …`.
  ['docker run', wrapper(DOCKER_FLAGS, { elsewhere: true })],
]);

export interface Wrapped {
  argv: string[];
  usesShell: boolean;
  elsewhere: boolean;
}

const takesNextWord = (flag: string, takesValue: ReadonlySet<string>): boolean =>
  takesValue.has(flag) ||
  (/^-\w+$/.test(flag) && [...flag].findIndex((letter) => takesValue.has(`-${letter}`)) === flag.length - 1);

const TEXT_TOOLS = words(`echo printf grep egrep rg ag ack git gh man tldr which type whereis ls cat less head tail wc
  diff cp mv rm ln chmod touch mkdir install brew apt apt-get snap asdf kubectl helm planproof sed awk jq yq`);
const GUARDED = /^(kubectl(-[a-z]\w*)*|oc|helm|planproof)$/;
/** The value of such a flag is prose or a pattern, whatever the program. */
const TEXT_FLAG =
  /^(-[mk]|--?[\w-]*(message|msg|title|body|text|comment|description|summary|reason|prompt|name|pattern|grep|filter|query))(=|$)/i;

/** Of an unknown program, such as `retry` or `uv run`: the arguments from the first that names a program we guard. */
export function commandAmong(program: string, args: string[]): string[] | undefined {
  const at = args.findIndex((arg) => !/\s/.test(arg) && GUARDED.test(programOf(arg)));
  return at < 0 || TEXT_TOOLS.has(program) ? undefined : args.slice(at);
}

/**
 * Of an unknown program, such as a cloud's CLI: each argument that may be a whole command line, as in
 * `--command "kubectl drain n1"` or `commands=["kubectl drain n1"]`.
 */
export function commandLinesAmong(program: string, args: string[]): string[] {
  if (TEXT_TOOLS.has(program)) return [];
  const followsTextFlag = (index: number): boolean =>
    TEXT_FLAG.test(args[index - 1] ?? '') && !args[index - 1]?.includes('=');
  return args
    .filter((arg, index) => /\b(kubectl|oc|helm)\s/.test(arg) && !TEXT_FLAG.test(arg) && !followsTextFlag(index))
    .map((arg) => arg.replace(/^(--?[\w-]+=)?([a-z]\w*=)?/, ''))
    .flatMap((value) => (/^[[{]/.test(value) ? (value.match(/[^"'[\]{},]+/g) ?? []) : [value]));
}

/** The command that a wrapper such as `sudo` or `xargs` runs, if `program` is one. */
export function unwrap(program: string, args: string[]): Wrapped | undefined {
  const withSubcommand = WRAPPERS.get(`${program} ${args[0]}`);
  const found = withSubcommand ?? WRAPPERS.get(program);
  if (found === undefined || (program === 'command' && /^-[vV]$/.test(args[0] ?? ''))) return undefined;

  const start = withSubcommand ? 1 : 0;
  let index = start;
  for (let operands = found.operands ?? 0; index < args.length; index++) {
    const arg = args[index] ?? '';
    if (takesNextWord(arg, found.takesValue)) index++;
    else if (!arg.startsWith('-') && !/^\w+=/.test(arg) && operands-- === 0) break;
  }
  const own = args.slice(start, index);
  const argv = args.slice(index);
  if (program === 'docker' && argv[0] !== undefined) argv[0] = argv[0].replace(/:[\w.-]+$/, '');
  if (program === 'minikube' && argv[1] === '--') argv.splice(1, 1);
  const keepsKubeconfig = program === 'env' && own.every((arg) => /^(?!KUBECONFIG|HOME|HELM_)\w+=/.test(arg));
  return {
    argv,
    usesShell:
      found.usesShell === true || own.some((arg) => /^(-S|-c|--call)$/.test(arg) && !found.takesValue.has(arg)),
    elsewhere: found.elsewhere === true && !keepsKubeconfig,
  };
}
