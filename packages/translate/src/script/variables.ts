import { GIVEN, isNumeric, isOpaque, OPAQUE } from './opaque.js';
import { Unaccounted } from './unaccounted.js';

const CHOOSES_CLUSTER =
  /^(KUBECONFIG|KUBERNETES_(MASTER|SERVICE_.*)|HOME|POD_NAMESPACE|(HTTPS?|ALL)_PROXY|(https?|all)_proxy)$/;
// These change which program runs or how, or bash does not keep what is assigned (bash manual, "Bash Variables").
const SPECIAL = new RegExp(
  `^(${[
    'PATH|ENV|KUBERC|KUBECTL_(KUBERC|ENABLE_.*)|LD_.*|DYLD_.*|BASH.*|SHELLOPTS|POSIXLY_CORRECT|(EXEC|GLOB)IGNORE|PS4',
    '_|S?RANDOM|SECONDS|EPOCH.*|LINENO|E?UID|PPID|GROUPS|(OLD)?PWD|DIRSTACK|PIPESTATUS|HISTCMD|OPTIND|REPLY|FUNC(NAME|NEST)',
    'MAILCHECK|COMP_.*',
  ].join('|')})$`,
);
const NUMBERS = /^(S?RANDOM|SECONDS|EPOCHSECONDS|LINENO|E?UID|PPID|PIPESTATUS)$/;

interface Frame {
  args: string[];
  /** What `local` hid, to put back on return. */
  hidden: Map<string, string[] | undefined>;
}

/** The shell's variables. A plain value is a list of one. */
export class Variables {
  private readonly values = new Map<string, string[] | undefined>([['IFS', [' \t\n']]]);
  private readonly constants = new Set<string>();
  private readonly frames: Frame[] = [];

  /** What the script has not set comes from the environment or the command line. */
  get(name: string): string[] {
    const args = this.frames.at(-1)?.args;
    if (args === undefined || !/^([@*]|\d+)$/.test(name)) {
      return this.values.get(name) ?? [SPECIAL.test(name) && !NUMBERS.test(name) ? OPAQUE : GIVEN];
    }
    if (name === '@') return [...args];
    if (!/^[1-9]$/.test(name)) return [OPAQUE];
    // An opaque argument may have been split, which moves all that follow it.
    return args.slice(0, Number(name)).some(isOpaque) ? [OPAQUE] : args.slice(Number(name) - 1, Number(name));
  }

  set(name: string, value: string[]): void {
    if (CHOOSES_CLUSTER.test(name)) throw new Unaccounted('script-cluster', name);
    const splitsOddly = name === 'IFS' && !/^[ \t\n]+$/.test(value.join(','));
    if (SPECIAL.test(name) || splitsOddly || this.constants.has(name) || !/^[A-Za-z_]\w*$/.test(name)) {
      throw new Unaccounted('script-syntax', `${name}=`);
    }
    this.values.set(name, value);
  }

  /** `NAME=text` on an array replaces only its first element. */
  setText(name: string, text: string): void {
    this.set(name, [text, ...(this.values.get(name)?.slice(1) ?? [])]);
  }

  /** An assignment that may or may not run. */
  setPerhaps(name: string, text: string): void {
    this.setText(name, [text, ...this.get(name)].every(isNumeric) ? GIVEN : OPAQUE);
  }

  /** False if there is no known first argument to drop. */
  shift(): boolean {
    const args = this.frames.at(-1)?.args ?? [];
    return !isOpaque(args[0] ?? OPAQUE) && args.shift() !== undefined;
  }

  freeze(name: string): void {
    this.constants.add(name);
  }

  get depth(): number {
    return this.frames.length;
  }

  makeLocal(name: string): void {
    const hidden = this.frames.at(-1)?.hidden;
    if (hidden === undefined || hidden.has(name)) return;
    hidden.set(name, this.values.get(name));
    this.set(name, [GIVEN]);
  }

  inFunction<Result>(args: string[], body: () => Result): Result {
    const frame: Frame = { args, hidden: new Map() };
    this.frames.push(frame);
    try {
      return body();
    } finally {
      this.frames.pop();
      for (const [name, value] of frame.hidden) {
        this.values.set(name, value);
        this.constants.delete(name);
      }
    }
  }
}
