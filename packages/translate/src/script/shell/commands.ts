// One simple command: its assignments and redirections, then a function, a builtin, kubectl or a harmless program.
import { readKubectlArguments } from '@planproof/input/kubectl';
import type { Assignment, Command, Redirection } from 'unbash';
import { isRead, readKubectl, readListing } from '../kubectl.js';
import { listingOf, unlistedOutput } from '../listing.js';
import { isComposed, isOpaque, OPAQUE, STATUS } from '../opaque.js';
import { Unaccounted } from '../unaccounted.js';
import { assign, assignsDefault, declare } from './assignments.js';
import { BUILTINS } from './builtins.js';
import { runTest } from './conditions.js';
import { fieldsOf, textOf } from './expand.js';
import { type Expander, withoutLastBreaks } from './expander.js';
import { absolute } from './files.js';
import { afterFailure, changed, join, type Outcome, outcomeOf, type Path } from './path.js';
import { HARMLESS } from './programs.js';
import { readLine } from './read.js';
import { streamsOf } from './redirects.js';
import type { Session } from './session.js';
import { commandsOfXargs } from './xargs.js';

const KUBECTL = /^(\/(usr|usr\/local|opt\/homebrew|snap)\/bin\/)?kubectl$/;
const DECLARES = /^(export|readonly|local|declare)$/;
const CONTROLS = /^(exit|return|break|continue|trap|exec|command|source|test)$/;

/** A function of such a name would change what other lines mean. */
export const isReserved = (name: string): boolean =>
  BUILTINS.has(name) || HARMLESS.has(name) || DECLARES.test(name) || CONTROLS.test(name);

interface Words {
  argv: string[];
  /** How the script wrote the first word that is opaque. */
  opaqueWord: string | undefined;
  /** Composed text stands unquoted, so it may be any number of arguments. */
  maySplit: boolean;
  /** The limit of a `timeout` in front. */
  seconds?: number;
}

export function wordsOf({ name, args }: Command, shell: Expander): Words {
  const words: Words = { argv: [], opaqueWord: undefined, maySplit: false };
  for (const word of name ? [name, ...args] : args) {
    if (word.type !== 'Word') throw new Unaccounted('script-syntax', word.text);
    const fields = fieldsOf(word, shell);
    const isQuoted = (word.parts ?? []).every(({ type }) => type === 'Literal' || type.endsWith('Quoted'));
    for (const field of fields) words.argv.push(field);
    if (fields.some(isOpaque)) words.opaqueWord ??= word.text;
    words.maySplit ||= !isQuoted && fields.some(isComposed);
  }
  return words;
}

/** Runs `body` with the streams that the redirections give it, and puts the former ones back. */
export function redirected(
  redirects: readonly Redirection[],
  session: Session,
  shell: Expander,
  body: () => Outcome,
): Outcome {
  if (redirects.length === 0) return body();
  const { input, divertsOutput, mixesErrors, written, mayFail } = streamsOf(redirects, shell);
  session.written.add(written);
  const before = shell.path.copy();
  if (input !== undefined) shell.path.settings.input = input;
  const outcome = changed(body(), ({ settings }) => {
    if (input !== undefined) settings.input = before.settings.input;
    if (mixesErrors) settings.output = OPAQUE;
    else if (divertsOutput) settings.output = before.settings.output;
  });
  return mayFail ? { ...outcome, failed: join(outcome.failed, before) } : outcome;
}

function runRead(args: string[], session: Session, { path, spend }: Expander): Outcome {
  const { cluster, invocation, calls, line } = session;
  const call = readListing(args, invocation.kuberc);
  const listing = call && listingOf(call, calls.writes, cluster, call.text('namespace') ?? session.namespace);
  spend(calls.writes.length / 16);
  path.print(listing?.printed ?? unlistedOutput(args));
  if (!listing) return outcomeOf(path, undefined);
  if (call.operands.length === 1 && !call.operands[0]?.includes('/'))
    spend((cluster.nodes.size + cluster.workloads.size) / 16);
  if (!path.isAfterFailure) calls.events.push({ type: 'listing', call, line });
  return outcomeOf(path, listing.succeeds);
}

function runKubectl(args: string[], { opaqueWord, seconds }: Words, session: Session, shell: Expander): Outcome {
  const { path } = shell;
  const { calls, line } = session;
  const { verb, leading } = readKubectlArguments(args);
  if (path.isAfterFailure && !isRead(verb) && !leading.some(isOpaque))
    return calls.recover(verb, JSON.stringify(args), line, path);

  const call = readKubectl(args, opaqueWord, session.invocation.kuberc);
  if (call === undefined) return runRead(args, session, shell);
  if (!session.mayChange) throw new Unaccounted('script-condition', call.name);
  const { input, directory } = path.settings;
  if (call.all('filename').includes('-')) path.settings.input = OPAQUE;
  path.print(OPAQUE);
  return calls.run(
    { call, line, words: JSON.stringify(args), input, directory, seconds, written: session.written.copy() },
    path,
  );
}

function runHarmless(name: string, args: string[], { maySplit }: Words, session: Session, { path }: Expander): Outcome {
  const program = HARMLESS.get(name);
  if (program === undefined || program.accepts?.(args) === false || (maySplit && program.needsQuotes)) {
    throw new Unaccounted('script-command', name);
  }
  if (name === 'sleep') session.sleeps.push(session.line);
  if (name === 'tee') session.written.add(args);
  const printed = program.prints?.(args, path.settings.input) ?? OPAQUE;
  path.print(printed);
  if (!program.succeeds) path.settings.input = OPAQUE;
  if (name === 'grep') return outcomeOf(path, isOpaque(printed) ? undefined : printed !== '');
  return outcomeOf(path, program.succeeds || name === 'tee' || !isOpaque(printed) || undefined);
}

function runRealPath(args: string[], session: Session, { path }: Expander): Outcome {
  const [file = '', ...more] = args;
  const target = more.length === 0 && !file.startsWith('-') ? absolute(path.settings.directory, file) : undefined;
  path.print(`${(target && session.invocation.files?.realPath(target)) ?? OPAQUE}\n`);
  return outcomeOf(path, undefined);
}

function runProgram(words: Words, session: Session, shell: Expander): Outcome {
  const [name = '', ...args] = words.argv;
  if (isOpaque(name)) throw new Unaccounted('script-value', words.opaqueWord ?? '');
  if (KUBECTL.test(name)) return runKubectl(args, words, session, shell);
  if (name === 'realpath') return runRealPath(args, session, shell);
  if (name === 'readlink') return runRealPath(args[0] === '-f' ? args.slice(1) : [], session, shell);
  const [, count, unit] = /^([1-9]\d*)([sm]?)$/.exec(args[0] ?? '') ?? [];
  if (name === 'timeout' && count !== undefined && words.seconds === undefined && KUBECTL.test(args[1] ?? '')) {
    return runProgram(
      { ...words, argv: args.slice(1), seconds: Number(count) * (unit === 'm' ? 60 : 1) },
      session,
      shell,
    );
  }
  if (name !== 'xargs') return runHarmless(name, args, words, session, shell);

  // It goes on after a command that fails, and then fails itself.
  let path: Path = shell.path.copy({ input: OPAQUE });
  let outcome: Outcome = { ok: path };
  for (const argv of commandsOfXargs(args, shell.path.settings.input)) {
    const { ok, failed } = runProgram({ argv, opaqueWord: 'xargs', maySplit: true }, session, session.at(path));
    outcome = {
      ok,
      failed: join(failed, outcome.failed && ok && (outcome.failed.isAfterFailure ? afterFailure(ok) : ok)),
    };
    path = join(ok, failed) ?? path;
  }
  return outcome;
}

/** `exit` and `return`, with the status that they give. */
function leave(args: string[], path: Path, name: string): Outcome {
  const [status = path.settings.status, ...more] = args;
  // `exit --help` does not exit.
  if (more.length > 0 || isComposed(status) || !(isOpaque(status) || /^-?\d+$/.test(status))) {
    throw new Unaccounted('script-syntax', [name, ...args].join(' '));
  }
  if (status === STATUS) return { ok: path, failed: afterFailure(path) };
  return outcomeOf(path, isOpaque(status) ? undefined : Number(status) % 256 === 0);
}

function runWords(words: Words, session: Session, shell: Expander): Outcome {
  const { path } = shell;
  const [first = 'true', ...rest] = words.argv;
  const called = session.callFunction(first, rest, path);
  if (called) return called;
  if (first === 'command' && rest[0] === '-v') {
    path.print(OPAQUE);
    return outcomeOf(path, rest.join() === '-v,kubectl' || undefined);
  }
  const [name = '', ...args] = first === 'command' ? rest : [first, ...rest];
  const builtin = BUILTINS.get(name);
  if (builtin) return outcomeOf(path, builtin(args, shell));
  if (name === 'exit' || name === 'return') {
    const { ok, failed } = leave(args, path, name);
    return name === 'exit' ? session.exit({ ok, failed }) : { returnOk: ok, returnFailed: failed };
  }
  if ((name === 'break' || name === 'continue') && args.length === 0) return { [name]: path };
  if ((name === '[' || name === 'test') && !words.maySplit) return runTest(name, args, shell);
  if ((name === 'source' || name === '.') && args.length === 1) return session.source(args[0] ?? '', shell);
  if (name === 'trap') {
    session.setTrap(args, path);
    return { ok: path };
  }
  return runProgram({ ...words, argv: [name, ...args] }, session, shell);
}

/** `NAME=$(…)` has the status of its commands, and they may be changes. */
function runCapture({ name, value, append, index }: Assignment, session: Session, path: Path): Outcome | undefined {
  const [outer, ...others] = value.type === 'Word' && !append && !index ? (value.parts ?? []) : [];
  const [part, ...more] = outer?.type === 'DoubleQuoted' ? outer.parts : [outer];
  if (part?.type !== 'CommandExpansion' || others.length + more.length > 0) return undefined;
  const { ok, failed } = session.substitute(part.script, path);
  return changed({ ok, failed }, ({ variables, settings }) => {
    variables.setText(name, withoutLastBreaks(settings.output));
    settings.output = path.settings.output;
  });
}

export function runCommand(node: Command, session: Session, before: Path): Outcome {
  const shell = session.at(before);
  const { path } = shell;
  const assignments = node.prefix.filter((item) => item.type === 'Assignment');
  const [assignment] = assignments;
  if (node.name === undefined) {
    const captured = assignment && node.prefix.length === 1 && runCapture(assignment, session, path);
    if (captured) return captured;
    for (const one of assignments) assign(one, shell);
    const mayFail = assignments.some(({ text }) => /\$\((?!\()|`/.test(text));
    return redirected(node.redirects, session, shell, () => outcomeOf(path, mayFail ? undefined : true));
  }
  if (DECLARES.test(node.name.text) && !assignment) {
    declare(node, shell);
    return redirected(node.redirects, session, shell, () => ({ ok: path }));
  }
  if (node.prefix.length + node.redirects.length === 0 && assignsDefault(node, shell)) return { ok: path };

  const words = wordsOf(node, shell);
  const [name, ...args] = words.argv;
  if (name === 'read' && assignments.length === 1 && assignment?.name === 'IFS' && assignment.value.type === 'Word') {
    const separators = textOf(assignment.value, shell);
    return redirected(node.redirects, session, shell, () => outcomeOf(path, readLine(args, shell, separators)));
  }
  if (assignment) throw new Unaccounted('script-syntax', `${assignment.name}= before a command`);
  if (name === 'exec' && args.length === 0) {
    // With no command it only redirects, and for good.
    redirected(node.redirects, session, shell, () => ({}));
    return { ok: path.copy({ input: OPAQUE, output: OPAQUE }) };
  }
  return redirected(node.redirects, session, shell, () => runWords(words, session, shell));
}
