import { either, GIVEN, OPAQUE } from '../opaque.js';
import { Unaccounted } from '../unaccounted.js';

const CHOOSES_CLUSTER =
  /^(KUBECONFIG|KUBERNETES_(MASTER|SERVICE_.*)|HOME|POD_NAMESPACE|(HTTPS?|ALL)_PROXY|(https?|all)_proxy)$/;
// These change which program runs or how, or bash does not keep what is assigned (bash manual, "Bash Variables").
const SPECIAL = new RegExp(
  `^(${[
    'PATH|CDPATH|ENV|KUBERC|KUBECTL_(KUBERC|ENABLE_.*|APPLYSET)|LD_.*|DYLD_.*|BASH.*|SHELLOPTS|POSIXLY_CORRECT|PS4|TMOUT',
    '(EXEC|GLOB)IGNORE|_|S?RANDOM|SECONDS|EPOCH.*|LINENO|E?UID|PPID|GROUPS|(OLD)?PWD|DIRSTACK|PIPESTATUS|HISTCMD|REPLY',
    'FUNC(NAME|NEST)|MAILCHECK|COMP_.*',
  ].join('|')})$`,
);
const NUMBERS = /^(S?RANDOM|SECONDS|EPOCHSECONDS|LINENO|E?UID|PPID|PIPESTATUS)$/;
const SET_BY_BASH = /^(HOSTNAME|HOSTTYPE|MACHTYPE|OSTYPE|OPTERR|SHELL|SHLVL|TERM)$/;

/** A plain value is a list of one, and an unset variable is an empty list. An opaque element can be any number. */
type Values = ReadonlyMap<string, readonly string[] | undefined>;

function eitherList(one: readonly string[], other: readonly string[]): readonly string[] {
  if (one.length === other.length) return one.map((value, index) => either(value, other[index] ?? ''));
  return [one.length + other.length === 1 ? either(GIVEN, one[0] ?? other[0] ?? '') : OPAQUE];
}

function eitherValues(one: Values, other: Values, fallback: (name: string) => readonly string[]): Values {
  if (one === other) return one;
  const joined = new Map(one);
  for (const name of new Set([...one.keys(), ...other.keys()])) {
    const [own, theirs] = [one.get(name), other.get(name)];
    if (own !== theirs) joined.set(name, eitherList(own ?? fallback(name), theirs ?? fallback(name)));
  }
  return joined;
}

/** The shell's variables, with the arguments under the name `@`. A change replaces a map, so a copy is cheap. */
export class Variables {
  private values: Values = new Map([
    ['IFS', [' \t\n']],
    ['OPTIND', ['1']],
  ]);
  private constants: ReadonlySet<string> = new Set();
  /** For each function that is running, what its locals hide. */
  private hidden: readonly Values[] = [];

  private isForgetful = false;

  copy(): Variables {
    return Object.assign(new Variables(), this);
  }

  /** What holds whether the script came this way or the other, to the same place. */
  or(other: Variables): Variables {
    const joined = this.copy();
    joined.values = eitherValues(this.values, other.values, (name) => this.fromOutside(name));
    joined.constants = new Set([...this.constants, ...other.constants]);
    joined.hidden = this.hidden.map((own, depth) => {
      const theirs = other.hidden[depth] ?? own;
      // Where `local` may not have run, a later assignment may reach the outer variable.
      const isDoubtful = (name: string): boolean => own.has(name) !== theirs.has(name);
      return new Map(
        [...eitherValues(own, theirs, () => [OPAQUE])].map(([name, value]) => [
          name,
          isDoubtful(name) ? [OPAQUE] : value,
        ]),
      );
    });
    return joined;
  }

  /** For code that can run at any moment. */
  forgetValues(): void {
    this.values = new Map([['IFS', [' \t\n']]]);
    this.isForgetful = true;
  }

  toJSON(): unknown {
    return [
      [...this.values].filter(([, value]) => value),
      this.constants.size,
      this.hidden.map((values) => [...values]),
    ];
  }

  get size(): number {
    return this.values.size;
  }

  get(name: string): readonly string[] {
    return this.values.get(name) ?? this.fromOutside(name);
  }

  private fromOutside(name: string): string[] {
    return [(this.isForgetful || SPECIAL.test(name)) && !NUMBERS.test(name) ? OPAQUE : GIVEN];
  }

  /** Whether only the environment could have set it. */
  isUntouched(name: string): boolean {
    return (
      !this.isForgetful &&
      !this.values.get(name) &&
      ![SPECIAL, SET_BY_BASH, CHOOSES_CLUSTER].some((names) => names.test(name))
    );
  }

  /** For what the shell itself sets. */
  store(name: string, value: readonly string[] | undefined): void {
    this.values = new Map(this.values).set(name, value);
  }

  set(name: string, value: readonly string[]): void {
    if (CHOOSES_CLUSTER.test(name)) throw new Unaccounted('script-cluster', name);
    const splitsOddly = name === 'IFS' && !/^[ \t\n]+$/.test(value.join(','));
    if (SPECIAL.test(name) || splitsOddly || this.constants.has(name) || !/^[A-Za-z_]\w*$/.test(name)) {
      throw new Unaccounted('script-syntax', `${name}=`);
    }
    this.store(name, value);
  }

  /** `NAME=text` on an array replaces only its first element. */
  setText(name: string, text: string): void {
    this.set(name, [text, ...(this.values.get(name)?.slice(1) ?? [])]);
  }

  freeze(name: string): void {
    this.constants = new Set(this.constants).add(name);
  }

  get depth(): number {
    return this.hidden.length;
  }

  /** False if it was local already, or there is no function. */
  makeLocal(name: string): boolean {
    const hidden = this.hidden.at(-1);
    if (hidden === undefined || hidden.has(name)) return false;
    this.hidden = this.hidden.with(-1, new Map(hidden).set(name, this.values.get(name)));
    return true;
  }

  enterFunction(locals: Record<string, readonly string[]>): void {
    this.hidden = [...this.hidden, new Map()];
    for (const [name, value] of Object.entries(locals)) {
      this.makeLocal(name);
      this.store(name, value);
    }
  }

  leaveFunction(): void {
    const hidden: Values = this.hidden.at(-1) ?? new Map();
    this.hidden = this.hidden.slice(0, -1);
    this.values = new Map([...this.values, ...hidden]);
    this.constants = new Set([...this.constants].filter((name) => !hidden.has(name)));
  }
}
