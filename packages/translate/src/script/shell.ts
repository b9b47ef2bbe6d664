// Follows a script along the path on which its commands succeed, and lists the kubectl calls on that path.
// Every other path is read as well, and must hold no such call.

import {
  type AndOr,
  type Command,
  type CommandNode,
  type If,
  type ParsedScript,
  type Pipeline,
  parse,
  type Statement,
  type SyntaxNode,
} from 'unbash';
import {
  assign,
  checkRedirects,
  checkTest,
  declare,
  readInto,
  type ShellState,
  setOptions,
  testHolds,
  trapHandler,
} from './builtins.js';
import { checkArithmetic, fieldsOf, textOf } from './expand.js';
import type { ClusterFacts } from './facts.js';
import type { UnaccountedLine } from './format.js';
import { type KubectlCall, readKubectl, readListing } from './kubectl.js';
import { isComposed, isOpaque, OPAQUE } from './opaque.js';
import { kubectlOutput, listedNames, programOutput } from './output.js';
import { HARMLESS } from './programs.js';
import { accountFor, Unaccounted } from './unaccounted.js';
import { Variables } from './variables.js';

/** What the script does if a command fails. `ignored` is on purpose, as with `|| true`. */
export type OnFailure = 'stops' | 'goes-on' | 'ignored';

export interface ScriptCall {
  call: KubectlCall;
  line: number;
  onFailure: OnFailure;
}

interface Context {
  /** False on a path that the script may or may not take. */
  certain: boolean;
  /** `errexit`: it stops if `set -e` is on by then. */
  onFailure: OnFailure | 'errexit';
}

const MAYBE: Context = { certain: false, onFailure: 'goes-on' };
const KUBECTL = /^(\/(usr|usr\/local|opt\/homebrew|snap)\/bin\/)?kubectl$/;
const BUILTINS = ['exit', 'set', 'read', 'trap', 'exec', 'shift', 'command', 'export', 'readonly', 'local', 'declare'];
const MAX_WORK = 1_000_000;
const MAX_CALL_DEPTH = 32;

class ScriptEnds extends Error {}

/** `exit --help`, or an exit whose redirection fails, does not exit. */
const isPlainExit = ({ name, args, redirects }: Command): boolean =>
  name?.text === 'exit' && redirects.length === 0 && /^(\d*|"?\$\?"?)$/.test(args.map(({ text }) => text).join(' '));

/** Bash ignores `set -e` inside a group, loop or function whose own status is being tested. */
const inside = (context: Context): Context =>
  context.onFailure === 'stops' ? { ...context, onFailure: 'goes-on' } : context;

/** Each `run` method returns whether the command is sure to succeed, given that kubectl's changes and waits do. */
class Shell implements ShellState {
  readonly calls: ScriptCall[] = [];
  readonly unaccounted: UnaccountedLine[] = [];
  readonly sleeps: number[] = [];
  readonly variables = new Variables();
  readonly options = { errexit: false, pipefail: false };
  private readonly functions = new Map<string, SyntaxNode>();
  private readonly lineStarts = [0];
  private line = 1;
  private work = 0;
  private nesting = 0;
  private isBash = true;
  private lastStatement: Statement['command'] | undefined;

  constructor(
    private readonly source: string,
    private readonly cluster: ClusterFacts,
  ) {
    for (const { index } of source.matchAll(/\n/g)) this.lineStarts.push(index + 1);
  }

  runScript(): void {
    const script = parse(this.source);
    const shebang = /^#! *(?:\S*\/env +|\S*\/)(bash|sh)(?: +-[eux]+)? *$/.exec(script.shebang ?? '#!/bin/bash');
    const stray = this.source.search(/[\0\cA\r]/);
    const error = stray >= 0 ? { message: 'a control character', pos: stray } : script.errors?.[0];
    if (error || !shebang) {
      const name = error?.message ?? script.shebang ?? '';
      this.unaccounted.push({ trigger: 'script-syntax', name, line: this.lineAt(error?.pos ?? 0) });
      return;
    }
    this.isBash = shebang[1] === 'bash';
    this.lastStatement = script.commands.at(-1)?.command;
    try {
      this.runList(script.commands, { certain: true, onFailure: 'errexit' });
    } catch (ending) {
      if (!(ending instanceof ScriptEnds)) throw ending;
    }
  }

  needBash(feature: string): void {
    if (!this.isBash) throw new Unaccounted('script-syntax', `${feature} under sh`);
  }

  spend(units: number): void {
    this.work += units;
    if (this.work <= MAX_WORK) return;
    this.unaccounted.push({ trigger: 'script-syntax', name: 'more work than the limit', line: this.line });
    throw new ScriptEnds();
  }

  substitute(script: ParsedScript | undefined): string {
    if (script === undefined || script.errors?.length) throw new Unaccounted('script-syntax', '$(…)');
    this.runNested(script.commands);
    const [statement, ...more] = script.commands;
    return statement === undefined || more.length > 0 ? OPAQUE : this.outputOf(statement.command);
  }

  private runNested(statements: readonly Statement[]): void {
    this.nesting++;
    this.runList(statements, MAYBE);
    this.nesting--;
  }

  private outputOf(node: Statement['command']): string {
    const last = node.type === 'Pipeline' ? node.commands.at(-1) : node;
    if (last?.type !== 'Command' || last.redirects.some(({ descriptor }) => descriptor === undefined)) return OPAQUE;
    const [name = '', ...args] = this.subshellCommand(last);
    if (!KUBECTL.test(name)) return programOutput(name, args);

    const call = last === node && last.redirects.length === 0 ? readListing(args) : undefined;
    const names = call && listedNames(call, this.cluster);
    if (call === undefined || names === undefined) return kubectlOutput(args);
    this.spend((this.cluster.nodes.size + this.cluster.workloads.size) / 16);
    // It must read the cluster that the changes go to.
    if (this.unaccounted.length === 0) this.calls.push({ call, line: this.line, onFailure: 'goes-on' });
    return names;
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

  private runList(statements: readonly Statement[], context: Context): boolean {
    let succeeds = true;
    for (const statement of statements) succeeds = this.run(statement, context);
    return succeeds;
  }

  private run(node: SyntaxNode, context: Context): boolean {
    // Positions inside backticks or a trap count from its own start.
    if (this.nesting === 0) this.line = this.lineAt(node.pos);
    this.spend(1);
    return accountFor(this.line, this.unaccounted, () => this.runNode(node, context)) ?? true;
  }

  private runNode(node: SyntaxNode, context: Context): boolean {
    switch (node.type) {
      case 'Statement':
        if (node.background) throw new Unaccounted('script-syntax', '&');
        return this.run(node.command, context);
      case 'Command':
        return this.runCommand(node, context);
      case 'AndOr':
        return this.runAndOr(node, context);
      case 'Pipeline':
        return this.runPipeline(node, context);
      case 'If':
        return this.runIf(node, context);
      case 'BraceGroup':
        return this.runList(node.body.commands, inside(context));
      case 'Redirected':
        checkRedirects(node.redirects, this, false);
        return this.run(node.command, context);
      case 'TestCommand':
        this.needBash('[[');
        checkTest(node.expression, this);
        return testHolds(node.expression, this);
      case 'ArithmeticCommand':
        this.needBash('((');
        checkArithmetic(node.body, this);
        return false;
      case 'For': {
        const values = node.wordlist?.flatMap((word) => fieldsOf(word, this)) ?? [OPAQUE];
        const unknown = values.some(isOpaque);
        if (unknown) this.unaccounted.push({ trigger: 'script-value', name: `for ${node.name.text}`, line: this.line });
        let succeeds = true;
        for (const value of unknown ? [] : values) {
          this.variables.setText(node.name.text, value);
          succeeds = this.runList(node.body.commands, inside(context));
        }
        if (!context.certain) this.variables.setText(node.name.text, OPAQUE);
        return succeeds;
      }
      case 'Case':
        textOf(node.word, this);
        for (const { pattern, body } of node.items) {
          for (const word of pattern) textOf(word, this);
          this.runList(body.commands, MAYBE);
        }
        return false;
      case 'Function': {
        const name = node.name.text;
        if (!context.certain || BUILTINS.includes(name) || HARMLESS.has(name) || !/^\w[\w-]*$/.test(name)) {
          throw new Unaccounted('script-syntax', `${name}()`);
        }
        if (name.includes('-') || this.source.startsWith('function', node.pos)) this.needBash(`function ${name}`);
        this.functions.set(name, node.body);
        return true;
      }
      default:
        throw new Unaccounted(
          'script-syntax',
          /^(\w+|\(+)/.exec(this.source.slice(node.pos, node.pos + 20))?.[0] ?? node.type,
        );
    }
  }

  private runAndOr(node: AndOr, context: Context): boolean {
    let succeeds = true;
    for (const [index, command] of node.commands.entries()) {
      if (node.operators[index - 1] === '||') {
        const recovers = this.run(command, MAYBE) || this.exits(command);
        succeeds ||= recovers;
        continue;
      }
      const nextOr = node.operators.indexOf('||', index);
      const fallback = nextOr < 0 ? undefined : node.commands[nextOr + 1];
      // `set -e` does not see a failure before the last command of the list.
      let { onFailure } = context;
      if (fallback) onFailure = this.exits(fallback) ? 'stops' : 'ignored';
      else if (node === this.lastStatement) onFailure = 'stops';
      else if (index < node.operators.length && onFailure !== 'ignored') onFailure = 'goes-on';
      succeeds = this.run(command, { certain: context.certain && succeeds, onFailure }) && succeeds;
    }
    return succeeds;
  }

  private runIf(node: If, context: Context): boolean {
    const [statement, ...more] = node.clause.commands;
    const test = statement?.command;
    if (test === undefined || statement?.background || more.length > 0) throw new Unaccounted('script-syntax', 'if');
    const isNegated = test.type === 'Pipeline' && test.prefixes.length === 1 && test.prefixes[0]?.type === 'Negation';
    const otherwise = node.elif.length === 0 ? node.else : undefined;
    const [onSuccess, onFailure] = isNegated ? [otherwise, node.then] : [node.then, otherwise];

    const testContext: Context = { ...context, onFailure: onFailure && this.exits(onFailure) ? 'stops' : 'ignored' };
    const succeeds = this.run(isNegated ? { ...test, prefixes: [] } : test, testContext);
    const branches = [node.then, ...node.elif.flatMap(({ clause, then }) => [clause, then]), node.else];
    for (const branch of branches) {
      if (branch) this.runList(branch.commands, succeeds && branch === onSuccess ? inside(context) : MAYBE);
    }
    return false;
  }

  private runPipeline({ prefixes, commands, operators }: Pipeline, context: Context): boolean {
    const [first, ...filters] = commands;
    if (first === undefined) throw new Unaccounted('script-syntax', '|');
    if (operators.includes('|&') || prefixes.some(({ type }) => type === 'Time')) this.needBash('|& or time');
    if (prefixes.some(({ type }) => type === 'Negation')) {
      for (const command of commands) this.run(command, MAYBE);
      return false;
    }
    if (filters.length === 0) return this.run(first, context);

    const readsAll = filters.map((filter) => {
      const [name = '', ...args] = this.subshellCommand(filter);
      return HARMLESS.get(name)?.readsAll?.(args) === true;
    });
    const stops = this.options.pipefail || context.onFailure === 'ignored';
    const certain = context.certain && readsAll.every(Boolean) && KUBECTL.test(this.subshellCommand(first)[0] ?? '');
    const succeeds = this.run(first, certain ? { certain, onFailure: stops ? context.onFailure : 'goes-on' } : MAYBE);
    for (const filter of filters) this.run(filter, MAYBE);
    return certain && succeeds;
  }

  /** The words of a plain program in a pipeline. Builtins and functions would run in a subshell there. */
  private subshellCommand(node: CommandNode): string[] {
    const argv = node.type === 'Command' ? this.wordsOf(node).flatMap(({ fields }) => fields) : [];
    return this.functions.has(argv[0] ?? '') ? [] : argv;
  }

  private wordsOf({ name, args }: Command): { text: string; fields: string[]; isQuoted: boolean }[] {
    return [...(name ? [name] : []), ...args].map((arg) => {
      if (arg.type !== 'Word') throw new Unaccounted('script-syntax', arg.text);
      const isQuoted = (arg.parts ?? []).every(({ type }) => type === 'Literal' || type.endsWith('Quoted'));
      return { text: arg.text, fields: fieldsOf(arg, this), isQuoted };
    });
  }

  private runCommand(node: Command, context: Context): boolean {
    const { certain } = context;
    const onFailure = context.onFailure !== 'errexit' ? context.onFailure : this.options.errexit ? 'stops' : 'goes-on';
    const assignments = node.prefix.filter((item) => item.type === 'Assignment');
    const line = this.line;
    checkRedirects(node.redirects, this, onFailure === 'stops');
    if (node.name === undefined) {
      for (const assignment of assignments) assign(assignment, this, certain);
      return !assignments.some(({ text }) => /\$\(|`/.test(text));
    }
    if (assignments[0]) throw new Unaccounted('script-syntax', `${assignments[0].name}= before a command`);
    if (/^(export|readonly|local|declare)$/.test(node.name.text)) return declare(node, this, certain);

    const words = this.wordsOf(node);
    const argv = words.flatMap(({ fields }) => fields);
    const body = this.functions.get(argv[0] ?? '');
    if (body !== undefined) {
      if (this.variables.depth >= MAX_CALL_DEPTH) this.spend(MAX_WORK);
      return this.variables.inFunction(argv.slice(1), () => this.run(body, context));
    }
    if (argv[0] === 'command' && argv[1] === '-v') return false;
    const [name = '', ...args] = argv[0] === 'command' ? argv.slice(1) : argv;
    if (isOpaque(name)) throw new Unaccounted('script-value', node.name.text);
    if (name === 'exit' && !isPlainExit(node)) throw new Unaccounted('script-syntax', ['exit', ...args].join(' '));
    if (name === 'exit' && certain) throw new ScriptEnds();
    if (name === 'exit') return false;
    if (name === 'set' && certain) return setOptions(args, this);
    if (name === 'read') return readInto(args, this);
    // With no command, `exec` only redirects.
    if (name === 'exec' && args.length === 0) return true;
    if (name === 'shift' && args.length === 0 && certain && this.variables.shift()) return true;
    if (name === 'trap') {
      this.runNested(trapHandler(args));
      return true;
    }
    if (!KUBECTL.test(name)) {
      const program = HARMLESS.get(name);
      const maySplit = words.some(({ isQuoted, fields }) => fields.some(isComposed) && !isQuoted);
      if (program === undefined || program.accepts?.(args) === false || (maySplit && program.needsQuotes))
        throw new Unaccounted('script-command', name);
      if (name === 'sleep') this.sleeps.push(line);
      return typeof program.succeeds === 'function' ? program.succeeds(args) : program.succeeds === true;
    }

    const call = readKubectl(args, words.find(({ fields }) => fields.some(isOpaque))?.text);
    if (call === undefined) return false;
    if (!certain) throw new Unaccounted('script-condition', call.name);
    // Nothing is known of the cluster after a line that we did not understand.
    if (this.unaccounted.length === 0) this.calls.push({ call, line, onFailure });
    return true;
  }

  /** Whether this always ends the script. */
  private exits(node: SyntaxNode, depth = 0): boolean {
    this.spend(1);
    if (node.type === 'BraceGroup') return this.exits(node.body, depth);
    if (node.type === 'CompoundList') return node.commands.some(({ command }) => this.exits(command, depth));
    if (node.type !== 'Command' || depth > MAX_CALL_DEPTH) return false;
    const body = this.functions.get(node.name?.text ?? '');
    return body ? this.exits(body, depth + 1) : isPlainExit(node);
  }
}

export interface ShellRun {
  /** The kubectl calls before the first line that cannot be accounted for. */
  calls: ScriptCall[];
  unaccounted: UnaccountedLine[];
  /** The lines that sleep. */
  sleeps: number[];
}

export function runShell(source: string, cluster: ClusterFacts = { nodes: new Map(), workloads: new Map() }): ShellRun {
  const shell = new Shell(source, cluster);
  shell.runScript();
  return shell;
}
