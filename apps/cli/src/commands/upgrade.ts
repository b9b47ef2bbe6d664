import { InputError } from '@planproof/input';
import type { Io } from '../frame/io.js';
import type { Call } from '../table/index.js';

type Options = Call<'upgrade'>['options'];
type Flag = keyof Options;

/** The flags that mean something only beside another. */
const GOES_WITH: Partial<Record<Flag, Flag>> = {
  cluster: 'dry-run',
  'add-nodes': 'dry-run',
  'start-seconds': 'dry-run',
  'maintain-seconds': 'dry-run',
  output: 'sign',
  expires: 'sign',
  sign: 'output',
  maintenance: 'resume',
};
const MODES: Flag[] = ['dry-run', 'sign', 'resume', 'abandon'];

function requireSense(options: Options): void {
  for (const [flag, other] of Object.entries(GOES_WITH)) {
    if (options[flag as Flag] === undefined || options[other]) continue;
    throw new InputError({ cause: `--${flag} goes with --${other}`, fix: `Add --${other}, or leave --${flag} out.` });
  }
  const [one, other] = MODES.filter((flag) => options[flag]);
  const isPreview = one === 'dry-run' && other === 'resume';
  const fix = isPreview ? 'To forecast the rest, give --dry-run the nodes that are still to do.' : 'Keep one of them.';
  if (other) throw new InputError({ cause: `--${one} and --${other} do not go together`, fix });
  if (!options['dry-run'] && (options.format === 'markdown' || options.format === 'html')) {
    throw new InputError({ cause: `--format ${options.format} goes with --dry-run`, fix: 'Use text or json.' });
  }
}

export async function run({ args, options }: Call<'upgrade'>, io: Io): Promise<number> {
  requireSense(options);
  const call = { args: args.flatMap((name) => name ?? []), options };
  // A forecast from a dump loads nothing that talks to a cluster.
  if (options['dry-run']) return (await import('../upgrade/dry-run.js')).dryRun(call, io);
  const { sign: key, output } = options;
  if (key !== undefined && output !== undefined) {
    return (await import('../upgrade/sign.js')).signUpgrade(call, { key, output }, io);
  }
  return (await import('../upgrade/live.js')).runUpgrade(call, io);
}
