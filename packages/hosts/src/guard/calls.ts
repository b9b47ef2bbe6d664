import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { words } from '@planproof/input/kubectl';
import { type Command, forEachChild, parse, type SyntaxNode, type Word, type WordPart } from 'unbash';
import { asKubectlCall, programOf } from './arguments.js';
import { commandAmong, commandLinesAmong, unwrap } from './wrappers.js';

/** One program that a shell command may start. An expansion that we cannot resolve stays as it was written. */
export interface Call {
  program: string;
  /** The program as it was written. */
  path: string;
  args: string[];
  /** It runs as another user or on another machine, so our kubeconfig says nothing about it. */
  elsewhere: boolean;
  /** The script file that holds it. */
  file: string | undefined;
  /** It stands among an unknown program's arguments, and may be no command at all. */
  isGuess: boolean;
  /** The commands that are piped into it, as they were typed. */
  upstream: string | undefined;
}

type Place = Pick<Call, 'elsewhere' | 'file'> & Partial<Pick<Call, 'isGuess' | 'upstream'>> & { depth: number };

const SHELLS = words('sh bash zsh dash ksh ash fish pwsh powershell source .');
/** Some argument of these is a command line. */
const TAKE_SHELL_TEXT = words('script tmux screen nix-shell sg runuser');
const MAX_DEPTH = 32;
const MAX_FOLLOWED = 10_000;
const MAX_SCRIPT_BYTES = 1_000_000;

const isCommandFlag = (arg: string): boolean => /^(-[a-z]*c[a-z]*|--?command)$/i.test(arg);

/** A small text file's content. Anything else holds no script that we can read. */
function textOnDisk(path: string): string {
  try {
    const stat = statSync(path);
    const text = stat.isFile() && stat.size <= MAX_SCRIPT_BYTES ? readFileSync(path, 'utf8') : '';
    return text.includes('\0') ? '' : text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
  } catch {
    return '';
  }
}

/** A simple command as it was typed, if it fits on a line. */
function oneLineOf(node: SyntaxNode): string | undefined {
  if (node.type !== 'Command' || node.redirects.some(({ type }) => type === 'HereDoc')) return undefined;
  const inputs = node.redirects.flatMap((it) =>
    it.type !== 'HereDoc' && it.operator.startsWith('<') ? `${it.operator} ${it.target?.text}` : [],
  );
  const words = [...node.prefix, node.name, ...node.args].flatMap((word) => (word && 'text' in word ? word.text : []));
  return [...words, ...inputs].join(' ');
}

/** Finds every call in a shell command, on every branch: it asks what may run, not what will. */
export class CallFinder {
  readonly calls: Call[] = [];
  /** Every variable that the command sets, with its last value. */
  readonly variables = new Map<string, string>();
  /** How each word that the shell would still expand was typed. */
  readonly typed = new Map<string, string>();
  private readonly aliases = new Map<string, string>();
  private readonly functions = new Map<string, SyntaxNode>();
  /** What the command itself writes into files, which are not on disk yet. */
  private readonly written = new Map<string, string>();
  /** The scripts and functions that were followed, each with its arguments. */
  private readonly followed = new Set<string>();
  /** `$@`, where it is known. */
  private parameters: string[] | undefined;

  constructor(private cwd: string) {}

  read(source: string, place: Place = { elsewhere: false, file: undefined, depth: 0 }): void {
    if (place.depth > MAX_DEPTH) throw new Error(`it nests more than ${MAX_DEPTH} commands`);
    const script = parse(source);
    this.visit(script, place, []);
    // PowerShell, or broken shell: take each stretch between separators as a command.
    if (script.errors?.length && !place.isGuess) {
      for (const piece of source.split(/[\n;|&(){}]/)) this.record(piece.trim().split(/\s+/), place);
    }
  }

  /** `piped` is the text that earlier commands of the pipeline may print. */
  private visit(node: SyntaxNode, place: Place, piped: string[]): void {
    if (node.type === 'Pipeline') {
      let printed = piped;
      let upstream: string | undefined = '';
      for (const command of node.commands) {
        this.visit(command, { ...place, upstream }, printed);
        const line: string | undefined = upstream === undefined ? undefined : oneLineOf(command);
        upstream = line && (upstream ? `${upstream} | ${line}` : line);
        if (command.type === 'Command') printed = [...printed.slice(-8), ...this.printedBy(command)];
      }
      return;
    }
    if (node.type === 'Function') {
      this.functions.set(node.name.text, node.body);
      // It may be called in a way that we cannot follow.
      this.withParameters([], () => this.visit(node.body, place, piped));
      return;
    }
    if (node.type === 'Assignment') {
      const values = node.value.type === 'Word' ? [node.value] : node.value.elements;
      this.variables.set(node.name, values.map((word) => this.textOf(word)).join(' '));
    }
    forEachChild(node, (child) => this.visit(child, place, piped));
    if (node.type !== 'Command') return;
    this.run(this.argvOf(node), place, () => [...piped, ...this.inputOf(node)]);
    this.noteWrites(node, piped);
  }

  private noteWrites(command: Command, piped: string[]): void {
    const [program, ...args] = this.argvOf(command);
    const targets = command.redirects.flatMap((it) =>
      it.type !== 'HereDoc' && /^>[>|]?$/.test(it.operator) && it.target ? this.textOf(it.target) : [],
    );
    for (const file of [...targets, ...(program === 'tee' ? args : [])]) {
      const path = resolve(this.cwd, file);
      const texts = [this.written.get(path) ?? [], piped, this.printedBy(command)].flat();
      this.written.set(path, texts.join('\n').slice(0, MAX_SCRIPT_BYTES));
    }
  }

  private withParameters(args: string[], action: () => void): void {
    const { parameters } = this;
    this.parameters = args;
    action();
    this.parameters = parameters;
  }

  /** Follows a script or a function, once for each list of arguments. */
  private follow(name: string, args: string[], action: () => void): void {
    const key = [name, ...args].join('\0');
    if (this.followed.has(key)) return;
    if (this.followed.add(key).size > MAX_FOLLOWED) throw new Error(`it calls more than ${MAX_FOLLOWED} functions`);
    this.withParameters(args, action);
  }

  private run(argv: string[], outer: Place, stdin: () => string[]): void {
    const [path, ...args] = argv;
    if (path === undefined) return;
    const body = this.functions.get(path);
    const program = this.record(argv, outer);
    const place = { ...outer, depth: outer.depth + 1 };
    if (place.depth > MAX_DEPTH) throw new Error(`it nests more than ${MAX_DEPTH} commands`);

    const wrapped = unwrap(program, args);
    if (body !== undefined) {
      // A function does not call itself here: its arguments could grow for ever.
      this.functions.delete(path);
      this.follow(path, args, () => this.visit(body, outer, []));
      this.functions.set(path, body);
    }
    if (wrapped !== undefined) {
      place.elsewhere ||= wrapped.elsewhere;
      if (wrapped.argv.length === 0 && program === 'ssh') this.runShell([], place, stdin);
      else if (wrapped.usesShell) this.read(wrapped.argv.join(' '), place);
      else if (program === 'xargs') this.run([...wrapped.argv, '$INPUT'], place, stdin);
      else this.run(wrapped.argv, place, stdin);
    } else if (SHELLS.has(program)) this.runShell(args, place, stdin);
    else if (program === 'su') {
      this.runShell(args.includes('-c') ? args.slice(args.indexOf('-c')) : [], { ...place, elsewhere: true }, stdin);
    } else if (TAKE_SHELL_TEXT.has(program) && args.some((arg) => /\s/.test(arg))) {
      for (const arg of args) this.read(arg, { ...place, elsewhere: true });
    } else if (program === 'find') {
      for (const [index, arg] of args.entries()) {
        if (/^-(exec|ok)(dir)?$/.test(arg)) this.run(args.slice(index + 1), place, stdin);
      }
    } else if (program === 'trap') this.read(args[0] ?? '', place);
    else if (program === 'cd') this.cwd = resolve(this.cwd, args[0] ?? '');
    else if (program === 'alias') this.defineAliases(args);
    else if (!place.isGuess) {
      if (path.includes('/')) this.runFile([path, ...args], place, /^(#!.*\b(ba|z|da|k)?sh\b|(?!#!))/);
      const handedOn = commandAmong(program, args);
      const guess = { ...place, isGuess: true, elsewhere: place.elsewhere || body === undefined };
      if (handedOn) this.record(handedOn, guess);
      // A function's own body shows what becomes of its arguments.
      if (body === undefined) for (const line of commandLinesAmong(program, args)) this.readApart(line, guess);
    }
  }

  /** Reads what may be no command at all, so that it sets no variable and changes no folder of ours. */
  private readApart(line: string, place: Place): void {
    const finder = new CallFinder(this.cwd);
    finder.read(line, place);
    this.calls.push(...finder.calls);
  }

  private record([path = '', ...args]: string[], { elsewhere, file, isGuess = false, upstream }: Place): string {
    // `$KUBECTL` and `$(which kubectl)` say what they stand for.
    const named = /^[$`]/.test(path) ? /\b(kubectl|helm|planproof)(_bin|_cmd)?\W*$/i.exec(path)?.[1] : undefined;
    const call = { ...asKubectlCall(programOf(named ?? path), args), path, elsewhere, file, isGuess, upstream };
    this.calls.push(call);
    return call.program;
  }

  private runShell(args: string[], place: Place, stdin: () => string[]): void {
    const at = args.findIndex((arg, index) => !/^[-+]/.test(arg) && !/^[-+]\w*[oO]$/.test(args[index - 1] ?? ''));
    // What follows a script's name is for the script.
    const flags = at < 0 ? args : args.slice(0, at);
    const operand = args[at];
    if (flags.some(isCommandFlag)) {
      // With no operand, as after xargs, the text comes from the pipe.
      const texts = operand === '$INPUT' ? stdin() : [operand ?? ''];
      this.withParameters(args.slice(at + 2), () => this.read(texts.join('\n'), place));
    } else if (flags.includes('-n')) return;
    else if (operand !== undefined && !flags.includes('-s')) this.runFile(args.slice(at), place, /^/);
    else for (const text of stdin()) this.read(text, place);
  }

  private runFile([file = '', ...args]: string[], place: Place, firstLine: RegExp): void {
    const text = this.contentOf(file);
    if (!firstLine.test(text) || file === place.file) return;
    const { cwd } = this;
    this.follow(text, args, () => this.read(text, { ...place, file }));
    this.cwd = cwd;
  }

  private contentOf(file: string): string {
    const path = resolve(this.cwd, file);
    const fresh = this.written.get(path);
    return fresh === undefined ? textOnDisk(path) : `${fresh}\n${textOnDisk(path)}`;
  }

  private defineAliases(args: string[]): void {
    for (const arg of args) {
      const [, name, value] = /^([^=]+)=(.*)$/s.exec(arg) ?? [];
      if (name !== undefined && value !== undefined) this.aliases.set(name, value);
    }
  }

  private printedBy(command: Command): string[] {
    const [program, ...args] = this.argvOf(command);
    const operands = args.filter((arg, index) => index > 0 || !arg.startsWith('-'));
    if (program === 'echo') return [operands.join(' ').replaceAll('\\n', '\n')];
    if (program === 'printf') return operands.map((text) => text.replaceAll('\\n', '\n'));
    return [...this.inputOf(command), ...(program === 'cat' ? operands.map((file) => this.contentOf(file)) : [])];
  }

  private inputOf(command: Command): string[] {
    return command.redirects.flatMap((redirect) => {
      if (redirect.type === 'HereDoc') return [redirect.body.text];
      const target = redirect.target ? this.textOf(redirect.target) : '';
      if (redirect.type === 'HereString') return [target];
      return redirect.operator === '<' ? [this.contentOf(target)] : [];
    });
  }

  private argvOf({ name, args }: Command): string[] {
    if (name === undefined) return [];
    const alias = this.aliases.get(name.text);
    const fields = (word: Word): string[] => {
      if (this.parameters && /^"?\$([@*]|\{[@*]\})"?$/.test(word.text)) return this.parameters;
      const text = this.textOf(word);
      this.noteSpelling(text, word.text);
      const splits = text !== word.value && (word.text.startsWith('$') || word.text.endsWith('[@]}"'));
      return splits ? text.split(/\s+/).filter(Boolean) : [text];
    };
    return [
      ...(alias?.split(/\s+/) ?? fields(name)),
      ...args.flatMap((arg) => (arg.type === 'Word' ? fields(arg) : [arg.text])),
    ];
  }

  private noteSpelling(text: string, typed: string): void {
    if (!/[$`*?~<]/.test(text)) return;
    const flag = /^--[\w-]+=/.exec(typed)?.[0] ?? '';
    this.typed.set(text.slice(flag.length), typed.slice(flag.length));
  }

  private textOf(word: Word): string {
    // A variable that doubles itself on each line must not fill the memory.
    return (word.parts?.map((part) => this.partText(part)).join('') ?? word.value).slice(0, MAX_SCRIPT_BYTES);
  }

  private variable(name: string): string | undefined {
    return /^[1-9]$/.test(name) ? this.parameters?.[Number(name) - 1] : this.variables.get(name);
  }

  private partText(part: WordPart): string {
    if (part.type === 'DoubleQuoted') return part.parts.map((child) => this.partText(child)).join('');
    if (part.type === 'SimpleExpansion') return this.variable(part.text.slice(1)) ?? part.text;
    if (part.type === 'ParameterExpansion') {
      const { operation } = part;
      const fallback = operation?.type === 'Default' && /[-=]/.test(operation.operator) ? operation.operand : undefined;
      return this.variable(part.parameter) ?? (fallback ? this.textOf(fallback) : part.text);
    }
    if (part.type === 'CommandExpansion' || part.type === 'ProcessSubstitution') {
      const [first, ...others] = part.script?.commands ?? [];
      const output = first?.command.type === 'Command' ? this.printedBy(first.command).join('\n') : '';
      if (part.type === 'ProcessSubstitution') this.written.set(resolve(this.cwd, part.text), output);
      else if (output !== '' && others.length === 0 && /^(\$\(|`)(echo|cat) /.test(part.text)) return output;
    }
    return 'value' in part ? part.value : part.text;
  }
}
