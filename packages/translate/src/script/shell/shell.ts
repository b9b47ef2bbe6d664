// Reads a script without running it, and lists the kubectl commands that it runs if each of them succeeds.
import { type Function as Definition, type ParsedScript, type Pipeline, parse, type SyntaxNode } from 'unbash';
import { type ClusterFacts, NO_CLUSTER } from '../facts.js';
import type { ScriptAssumption, UnaccountedLine } from '../format.js';
import { GIVEN, isOpaque, OPAQUE } from '../opaque.js';
import { accountFor, Unaccounted } from '../unaccounted.js';
import { runArithmetic } from './arithmetic.js';
import { CallLog, type ScriptEvent } from './calls.js';
import { isReserved, redirected, runCommand, wordsOf } from './commands.js';
import { runDoubleBrackets } from './conditions.js';
import {
  type Runner,
  runAndOr,
  runCase,
  runCountedFor,
  runFor,
  runIf,
  runList,
  runPipeline,
  runWhile,
} from './control.js';
import type { Expander } from './expander.js';
import { absolute, WrittenFiles } from './files.js';
import { afterFailure, changed, join, merge, type Outcome, outcomeOf, Path } from './path.js';
import { HARMLESS } from './programs.js';
import type { Invocation, Session } from './session.js';

const MAX_WORK = 2_000_000;
const MAX_DEPTH = 32;
const SHEBANG = /^#! *(?:\S*\/env +|\S*\/)(bash|sh)( +-[eux]+)? *$/;
/** The commands whose failure `set -e` acts on. */
const ENDS_ON_FAILURE = ['Command', 'Pipeline', 'Subshell', 'TestCommand', 'ArithmeticCommand'];

class TooMuchWork extends Error {}

/** Where in the script the reader is. */
interface Place {
  /** In a `$(…)`, a trap or a sourced file, positions count from another start, so the line stays. */
  isNested: boolean;
  isTested: boolean;
  isSubshell: boolean;
  mayChange: boolean;
  depth: number;
}

function parsed(source: string): ParsedScript {
  const script = parse(source);
  const stray = source.search(/[\0\cA-\cC\r]/);
  return stray < 0 ? script : { ...script, errors: [{ message: 'a control character', pos: stray }] };
}

class Shell implements Session, Runner {
  readonly calls = new CallLog();
  readonly written = new WrittenFiles();
  readonly unaccounted: UnaccountedLine[] = [];
  readonly assumptions: ScriptAssumption[] = [];
  readonly sleeps: number[] = [];
  readonly takenAsUnset = new Set<string>();
  /** How many events came before the first line that cannot be accounted for. */
  understood = Infinity;
  line = 1;
  private readonly functions = new Map<string, { node: Definition; file: readonly string[]; isNested: boolean }>();
  private readonly traps: { handler: string; line: number; path: Path; mayReturn: boolean }[] = [];
  private readonly lineStarts = [0];
  private place: Place = { isNested: false, isTested: false, isSubshell: false, mayChange: true, depth: 0 };
  /** The last line at which a way through the script was sure to fail. */
  private failedAt = 1;
  private work = 0;
  private isBash = true;

  constructor(
    private readonly text: string,
    readonly cluster: ClusterFacts,
    readonly invocation: Invocation,
    readonly namespace: string,
  ) {
    for (const { index } of text.matchAll(/\n/g)) this.lineStarts.push(index + 1);
  }

  get mayChange(): boolean {
    return this.place.mayChange;
  }

  runScript(): void {
    const script = parsed(this.text);
    const [, program, options = ''] = SHEBANG.exec(script.shebang ?? '#!/bin/bash') ?? [];
    const [error] = script.errors ?? [];
    this.line = this.lineAt(error?.pos ?? 0);
    this.isBash = program === 'bash';
    try {
      this.accountFor(() => {
        if (error || !program) throw new Unaccounted('script-syntax', error?.message ?? script.shebang ?? '');
        this.finish(runList(script, this, this.firstPath(options)));
      });
    } catch (ending) {
      if (!(ending instanceof TooMuchWork || ending instanceof RangeError)) throw ending;
      this.accountFor(() => {
        throw new Unaccounted('script-syntax', 'more work than the limit');
      });
    }
  }

  private firstPath(options: string): Path {
    const { args = [GIVEN], env = {}, file = OPAQUE, directory = OPAQUE } = this.invocation;
    // `bash FILE` ignores the options of the first line.
    const perhaps = (letter: string): string => (options.includes(letter) ? OPAQUE : '');
    const path = new Path().copy({ directory, errexit: perhaps('e'), nounset: perhaps('u') });
    for (const [name, value] of Object.entries(env)) if (value !== null) path.variables.set(name, [value]);
    path.variables.store('@', args);
    path.variables.store('0', [file]);
    if (this.isBash) path.variables.store('BASH_SOURCE', [file]);
    return path;
  }

  private finish({ ok, failed, exitOk, exitFailed, ...stray }: Outcome): void {
    this.refuseStray(stray);
    const succeeds = [ok, failed, exitOk].some(
      (path) => !path?.isAfterFailure && path?.callsRun.includes(this.calls.count),
    );
    if (!succeeds && this.unaccounted.length === 0) {
      this.line = this.failedAt;
      throw new Unaccounted('script-fails', '');
    }
    const ended = this.exit({ ok, failed });
    if (ok) this.calls.goOnAfter(ok);
    // To skip all changes is a way to run the script, and so is to stop on purpose. To run past some of them is not.
    const last = join(ended.exitOk, ended.exitFailed);
    const passed = this.calls.firstSkipped(last, 1);
    const stopped = this.calls.firstSkipped(join(last, exitOk), 0);
    if (stopped) this.assumptions.push({ code: 'condition-holds', line: stopped.line });
    for (const trap of this.traps) this.accountFor(() => this.checkTrap(trap));
    if (!passed || this.unaccounted.length > 0) return;
    this.line = passed.line;
    this.understood = this.calls.events.indexOf(passed as ScriptEvent);
    throw new Unaccounted('script-condition', passed.call.name);
  }

  private accountFor<Result>(read: () => Result): Result | undefined {
    const found: UnaccountedLine[] = [];
    const result = accountFor(0, found, read);
    if (found.length > 0) this.understood = Math.min(this.understood, this.calls.events.length);
    for (const one of found) this.unaccounted.push({ ...one, line: this.line });
    return result;
  }

  private lineAt(position: number): number {
    let [low, high] = [0, this.lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.lineStarts[middle] ?? 0) <= position) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  private readonly spend = (units: number): void => {
    this.work += units;
    if (this.work > MAX_WORK || this.place.depth > MAX_DEPTH) throw new TooMuchWork();
  };

  private within<Result>(change: Partial<Place>, body: () => Result): Result {
    const outer = this.place;
    this.place = { ...outer, ...change };
    try {
      return body();
    } finally {
      this.place = outer;
    }
  }

  at(before: Path): Expander {
    const path = before.copy();
    const { args, env, files } = this.invocation;
    return {
      path,
      isBash: this.isBash,
      lacksArguments: args?.length === 0 && path.variables.depth === 0,
      spend: this.spend,
      needBash: (feature) => {
        if (!this.isBash) throw new Unaccounted('script-syntax', `${feature} under sh`);
      },
      capture: (script) => {
        const { ok, failed } = this.within({ mayChange: false }, () => this.substitute(script, path));
        const { input = OPAQUE, output = OPAQUE } = join(ok, failed)?.settings ?? {};
        Object.assign(path.settings, { input: input === path.settings.input ? input : OPAQUE, status: GIVEN });
        return output;
      },
      readFile: (file) => {
        const target = absolute(path.settings.directory, file);
        const text = target === undefined || this.written.mayHold(target) ? undefined : files?.readFile(target);
        return text === undefined || /[\0\cA-\cC]/.test(text) ? undefined : text;
      },
      assumesUnset: (name) => {
        const isUnset = env !== undefined && !Object.hasOwn(env, name) && path.variables.isUntouched(name);
        if (isUnset) this.takenAsUnset.add(name);
        return isUnset;
      },
    };
  }

  test(node: SyntaxNode, path: Path | undefined): Outcome {
    return this.within({ isTested: true }, () => this.run(node, path));
  }

  run(node: SyntaxNode, path: Path | undefined): Outcome {
    if (path === undefined) return {};
    if (!this.place.isNested) this.line = this.lineAt(node.pos);
    const { line } = this;
    this.spend(1 + path.variables.size / 32);
    const outcome = this.accountFor(() => {
      try {
        return this.underErrexit(node, this.runNode(node, path));
      } finally {
        this.line = line;
      }
    });
    const { ok, failed, ...left } = outcome ?? outcomeOf(path, undefined);
    if (!ENDS_ON_FAILURE.includes(node.type) && node.type !== 'Statement') return { ...left, ok, failed };
    const status = (end: Path | undefined, value: string): Path | undefined =>
      end?.settings.status === value ? end : end?.copy({ status: value });
    return { ...left, ok: status(ok, '0'), failed: status(failed, GIVEN) };
  }

  private underErrexit(node: SyntaxNode, outcome: Outcome): Outcome {
    const { ok, failed } = outcome;
    const isNegated = node.type === 'Pipeline' && node.prefixes.some(({ type }) => type === 'Negation');
    if (!failed || this.place.isTested || isNegated || !ENDS_ON_FAILURE.includes(node.type)) return outcome;
    const { errexit } = failed.settings;
    const surelyFails = !failed.isAfterFailure && ok?.isAfterFailure !== false;
    if (surelyFails && isOpaque(errexit)) throw new Unaccounted('script-fails', '');
    if (errexit !== 'on') return outcome;
    if (surelyFails) this.failedAt = this.line;
    return merge({ ...outcome, failed: undefined }, { exitFailed: failed });
  }

  private runNode(node: SyntaxNode, path: Path): Outcome {
    switch (node.type) {
      case 'Statement':
        if (node.background) throw new Unaccounted('script-syntax', '&');
        return this.run(node.command, path);
      case 'Command':
        return runCommand(node, this, path);
      case 'CompoundList':
        return runList(node, this, path);
      case 'BraceGroup':
        return runList(node.body, this, path);
      case 'Subshell':
        return this.inSubshell(path, (inner) => runList(node.body, this, inner));
      case 'AndOr':
        return runAndOr(node, this, path);
      case 'Pipeline':
        return this.runPipeline(node, path);
      case 'If':
        return runIf(node, this, path);
      case 'Case':
        return runCase(node, this, path);
      case 'For':
        return runFor(node, this, path);
      case 'ArithmeticFor':
        return runCountedFor(node, this, path);
      case 'While':
        return runWhile(node, this, path);
      case 'Function':
        return this.define(node, path);
      case 'Redirected': {
        const shell = this.at(path);
        return redirected(node.redirects, this, shell, () => this.run(node.command, shell.path));
      }
      case 'TestCommand':
      case 'ArithmeticCommand': {
        const shell = this.at(path);
        shell.needBash(node.type === 'TestCommand' ? '[[' : '((');
        if (node.type === 'TestCommand') return runDoubleBrackets(node.expression, shell);
        return outcomeOf(shell.path, runArithmetic(node.expression, shell));
      }
      default:
        throw new Unaccounted('script-syntax', node.type.toLowerCase());
    }
  }

  private refuseStray(outcome: Outcome): void {
    const [stray] = Object.entries(outcome).find(([, path]) => path) ?? [];
    if (stray) throw new Unaccounted('script-syntax', stray.replace(/[A-Z].*/, ''));
  }

  /** A subshell shares the kubectl commands and the streams with its parent, and nothing else. */
  private inSubshell(path: Path, body: (inner: Path) => Outcome): Outcome {
    const { ok, failed, exitOk, exitFailed, ...stray } = this.within({ isSubshell: true }, () => body(path));
    this.refuseStray(stray);
    return changed({ ok: join(ok, exitOk), failed: join(failed, exitFailed) }, (end) => {
      const { input, output } = end.settings;
      const { variables, functions, settings } = path.copy({ input, output });
      Object.assign(end, { variables, functions, settings });
    });
  }

  substitute(script: ParsedScript | undefined, path: Path): Outcome {
    if (script === undefined || script.errors?.length) throw new Unaccounted('script-syntax', '$(…)');
    const errexit = this.isBash ? '' : path.settings.errexit;
    return this.inSubshell(path, (inner) =>
      this.within({ isNested: true }, () => runList(script, this, inner.copy({ output: '', errexit }))),
    );
  }

  private runPipeline(node: Pipeline, path: Path): Outcome {
    const { prefixes, commands, operators } = node;
    const negations = prefixes.filter(({ type }) => type === 'Negation').length;
    if (operators.includes('|&') || prefixes.length > negations) this.at(path).needBash('|& or time');
    if (commands[0] === undefined || negations > 1) throw new Unaccounted('script-syntax', '|');
    const callsBefore = this.calls.count;
    const runStage = (index: number, from: Path): Outcome => {
      // The commands run side by side, and one that stops reading ends those before it.
      const mayChange =
        this.mayChange &&
        this.calls.count === callsBefore &&
        commands.slice(index + 1).every((one) => this.readsAll(one, path));
      const stage = commands[index] as SyntaxNode;
      const output = operators[index] === '|&' ? OPAQUE : '';
      return this.inSubshell(from, (inner) =>
        this.within({ mayChange }, () => this.run(stage, inner.copy({ output }))),
      );
    };
    const outcome = this.within({ isTested: this.place.isTested || negations > 0 }, () =>
      commands.length === 1 ? this.run(commands[0] as SyntaxNode, path) : runPipeline(node, path, runStage),
    );
    return negations > 0 ? { ...outcome, ok: outcome.failed, failed: outcome.ok } : outcome;
  }

  private readsAll(node: SyntaxNode, path: Path): boolean {
    if (node.type !== 'Command' || !/^(cat|tee)$/.test(node.name?.text ?? '')) return false;
    const [name = '', ...args] = wordsOf(node, this.at(path)).argv;
    return (
      node.redirects.every(({ operator }) => !operator.startsWith('<')) && HARMLESS.get(name)?.readsAll?.(args) === true
    );
  }

  private define(node: Definition, path: Path): Outcome {
    const name = node.name.text;
    const isAnother = (this.functions.get(name)?.node.pos ?? node.pos) !== node.pos;
    if (isAnother || isReserved(name) || !/^\w[\w:-]*$/.test(name)) throw new Unaccounted('script-syntax', `${name}()`);
    if (/\W/.test(name) || node.name.pos !== node.pos) this.at(path).needBash(`function ${name}`);
    this.functions.set(name, { node, file: path.variables.get('BASH_SOURCE'), isNested: this.place.isNested });
    return { ok: Object.assign(path.copy(), { functions: new Set(path.functions).add(name) }) };
  }

  /** Runs a function's body or a sourced file, either of which `return` ends. */
  private returning(isNested: boolean, body: () => Outcome): Outcome {
    const {
      returnOk,
      returnFailed,
      break: left,
      continue: skipped,
      ...outcome
    } = this.within({ isNested, depth: this.place.depth + 1 }, body);
    this.refuseStray({ break: left, continue: skipped });
    return merge(outcome, { ok: returnOk, failed: returnFailed });
  }

  callFunction(name: string, args: string[], path: Path): Outcome | undefined {
    const { node, file = [], isNested = false } = this.functions.get(name) ?? {};
    if (node === undefined) return undefined;
    if (!path.functions.has(name)) throw new Unaccounted('script-command', name);
    path.variables.enterFunction({ '@': args, BASH_SOURCE: [...file, OPAQUE] });
    const outcome = this.returning(isNested, () => this.run(node.body, path));
    return changed(outcome, ({ variables }) => variables.leaveFunction());
  }

  source(file: string, { path, readFile }: Expander): Outcome {
    // A bare name is looked for on PATH first.
    const text = file.includes('/') ? readFile(file) : undefined;
    const script = text === undefined ? undefined : parsed(text);
    if (script === undefined || script.errors?.length) throw new Unaccounted('script-command', `source ${file}`);
    const outer = path.variables.get('BASH_SOURCE');
    path.variables.store('BASH_SOURCE', [file, OPAQUE]);
    const outcome = this.returning(true, () => runList(script, this, path));
    return changed(outcome, ({ variables }) => variables.store('BASH_SOURCE', outer));
  }

  setTrap([handler = '', ...events]: string[], path: Path): void {
    const isKnown = events.length > 0 && events.every((event) => /^(ERR|EXIT|(SIG)?(INT|TERM|HUP))$/.test(event));
    if (!isKnown || this.place.isSubshell || /^-./.test(handler) || parsed(handler).errors?.length) {
      throw new Unaccounted('script-command', 'trap');
    }
    const text = handler === '-' ? '' : handler;
    if (events.includes('EXIT')) path.settings.exitTrap = text;
    // It may end the script where a command fails, as `set -e` does.
    if (events.includes('ERR') && path.settings.errexit === '') path.settings.errexit = OPAQUE;
    this.traps.push({ handler: text, line: this.line, path, mayReturn: events.some((event) => event !== 'EXIT') });
  }

  private runTrap(handler: string, path: Path): Outcome {
    if (isOpaque(handler)) throw new Unaccounted('script-command', 'trap');
    const place = { isNested: true, isTested: false, depth: this.place.depth + 1 };
    return this.within(place, () => runList(parsed(handler), this, path.copy({ exitTrap: '' })));
  }

  /** A trap can run at any later moment. It may take back work on the way out, and must change nothing if it returns. */
  private checkTrap({ handler, line, path, mayReturn }: (typeof this.traps)[number]): void {
    this.line = line;
    const start = afterFailure(
      path.copy({ status: GIVEN, errexit: '', exitTrap: '', directory: OPAQUE, input: OPAQUE }),
      [],
    );
    start.functions = new Set(this.functions.keys());
    start.variables.forgetValues();
    const eventsBefore = this.calls.events.length;
    const { ok, failed, exitOk, exitFailed, ...stray } = this.runTrap(handler, start);
    this.refuseStray(stray);
    const recovers = this.calls.events.length > eventsBefore;
    const returned = mayReturn ? join(ok, failed) : undefined;
    if (returned && (recovers || !returned.copy({ status: GIVEN }).equals(start)))
      throw new Unaccounted('script-command', 'trap');
    if (recovers) this.calls.goOnAfterAll();
  }

  /** Ends the script or the subshell, with the status that each path has. */
  exit({ ok, failed }: Outcome): Outcome {
    if (failed?.isAfterFailure === false) this.failedAt = this.line;
    const leave = (path: Path | undefined, ending: 'exitOk' | 'exitFailed'): Outcome => {
      if (path === undefined || this.place.isSubshell || path.settings.exitTrap === '') return { [ending]: path };
      const status = ending === 'exitOk' ? '0' : GIVEN;
      const { ok, failed, exitOk, exitFailed } = this.runTrap(path.settings.exitTrap, path.copy({ status }));
      return merge({ exitOk, exitFailed }, { [ending]: join(ok, failed) });
    };
    const isSame = ok !== undefined && ok === failed && ok.settings.exitTrap !== '';
    return isSame ? leave(ok, 'exitOk') : merge(leave(ok, 'exitOk'), leave(failed, 'exitFailed'));
  }
}

export interface ShellRun {
  /** What the script does before the first line that cannot be accounted for. */
  events: ScriptEvent[];
  unaccounted: UnaccountedLine[];
  assumptions: ScriptAssumption[];
  /** The lines that sleep. */
  sleeps: number[];
}

export function runShell(
  source: string,
  cluster: ClusterFacts = NO_CLUSTER,
  invocation: Invocation = {},
  namespace = 'default',
): ShellRun {
  const shell = new Shell(source.replaceAll('\r\n', '\n'), cluster, invocation, namespace);
  shell.runScript();
  const { calls, understood, unaccounted, assumptions, takenAsUnset, sleeps } = shell;
  if (source.includes('\r\n')) assumptions.push({ code: 'unix-line-ends' });
  if (invocation.args && /\$\{?[1-9#@*]|getopts/.test(source))
    assumptions.push({ code: 'arguments', subject: String(invocation.args.length) });
  if (takenAsUnset.size > 0) assumptions.push({ code: 'not-in-environment', subject: [...takenAsUnset].join(', ') });
  return { events: calls.events.slice(0, understood), unaccounted, assumptions, sleeps };
}
