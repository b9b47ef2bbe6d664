// Lists, branches, loops and pipelines. Where only a run would tell which way the script goes, both are followed.
import type { AndOr, ArithmeticFor, Case, CompoundList, For, If, Pipeline, SyntaxNode, While } from 'unbash';
import { isOpaque, OPAQUE } from '../opaque.js';
import { Unaccounted } from '../unaccounted.js';
import { runArithmetic } from './arithmetic.js';
import { fieldsOf, readerOf, textOf } from './expand.js';
import type { Expander } from './expander.js';
import { handled, join, merge, type Outcome, outcomeOf, type Path } from './path.js';
import { patternOf } from './patterns.js';

export interface Runner {
  /** With no path, the command is not reached. */
  run(node: SyntaxNode, path: Path | undefined): Outcome;
  /** As `run`, for a command whose status the script looks at. Bash ignores `set -e` in all of it. */
  test(node: SyntaxNode, path: Path | undefined): Outcome;
  at(path: Path): Expander;
}

/** After this many rounds that it could follow exactly, a loop is summed up. */
const MAX_EXACT_ROUNDS = 20_000;

const handledOr = (path: Path | undefined): Path | undefined => path && handled(path);

export function runList({ commands }: Pick<CompoundList, 'commands'>, runner: Runner, path: Path): Outcome {
  let outcome: Outcome = { ok: path };
  for (const command of commands) {
    const { ok, failed, ...left } = outcome;
    outcome = merge(left, runner.run(command, join(ok, failed)));
  }
  return outcome;
}

export function runAndOr({ commands, operators }: AndOr, runner: Runner, path: Path): Outcome {
  let outcome: Outcome = { ok: path };
  for (const [index, command] of commands.entries()) {
    const ending = operators[index - 1] === '||' ? 'failed' : 'ok';
    const from = ending === 'failed' ? handledOr(outcome.failed) : outcome.ok;
    const next = index < operators.length ? runner.test(command, from) : runner.run(command, from);
    outcome = merge({ ...outcome, [ending]: undefined }, next);
  }
  return outcome;
}

export function runIf(node: If, runner: Runner, path: Path): Outcome {
  const outcomes: Outcome[] = [];
  let untaken: Path | undefined = path;
  for (const { clause, then } of [node, ...node.elif]) {
    const { ok, failed, ...left } = runner.test(clause, untaken);
    outcomes.push(left, runner.run(then, handledOr(ok)));
    untaken = handledOr(failed);
  }
  return merge(...outcomes, node.else ? runner.run(node.else, untaken) : { ok: untaken });
}

export function runCase({ word, items }: Case, runner: Runner, path: Path): Outcome {
  const shell = runner.at(path);
  const text = textOf(word, shell);
  const outcomes: Outcome[] = [];
  for (const { pattern, body, terminator = ';;' } of items) {
    if (terminator !== ';;') throw new Unaccounted('script-syntax', terminator);
    const answers = pattern.map((one) => patternOf(one, readerOf(shell).ofPart)(text));
    if (answers.some((answer) => answer !== false)) outcomes.push(runner.run(body, shell.path.copy()));
    if (answers.includes(true)) return merge(...outcomes);
  }
  return merge(...outcomes, { ok: shell.path });
}

/** One round of a loop's body. It ends with `continue` where the loop goes on, and with `ok` where it is left. */
function runRound(body: CompoundList, runner: Runner, path: Path | undefined): Outcome & { mayFail: boolean } {
  const { ok, failed, continue: skipped, break: left, ...others } = runner.run(body, path);
  return { ...others, ok: left, continue: join(ok, failed, skipped), mayFail: failed?.isAfterFailure === false };
}

/**
 * Repeats a round. Once some ways have left the loop and others go on, the number of rounds is not known. From then
 * on, each round starts from what holds for all the rounds so far, until that no longer changes.
 */
function repeat(start: Path, round: (path: Path) => Outcome & { mayFail?: boolean }): Outcome {
  let outcome: Outcome = {};
  let mayFail = false;
  for (let path: Path | undefined = start, count = 0; path !== undefined; count++) {
    const { continue: next, mayFail: hasFailed = false, ...left } = round(path);
    outcome = merge(outcome, left);
    mayFail ||= hasFailed;
    const isExact: boolean = outcome.ok?.isAfterFailure !== false && count < MAX_EXACT_ROUNDS;
    const following: Path | undefined =
      isExact || next?.isAfterFailure !== path.isAfterFailure ? next : join(path, next);
    path = following?.equals(path) ? undefined : following;
  }
  const canEnd = Object.values(outcome).some((path) => path?.isAfterFailure === start.isAfterFailure);
  if (!canEnd && !start.isAfterFailure) throw new Unaccounted('script-syntax', 'a loop with no end');
  // A loop has the status of its last round.
  return mayFail ? merge(outcome, { failed: outcome.ok }) : outcome;
}

export function runWhile({ kind, clause, body }: While, runner: Runner, path: Path): Outcome {
  return repeat(path, (from) => {
    const { ok, failed, ...left } = runner.test(clause, from);
    if (left.break || left.continue) throw new Unaccounted('script-syntax', kind);
    const [enters, leaves] = kind === 'while' ? [ok, failed] : [failed, ok];
    const round = runRound(body, runner, enters);
    return { ...merge(left, round, { ok: leaves }), mayFail: round.mayFail };
  });
}

export function runCountedFor({ initialize, test, update, body }: ArithmeticFor, runner: Runner, path: Path): Outcome {
  const after = (expression: typeof update, from: Path): Outcome => {
    const shell = runner.at(from);
    shell.needBash('for ((');
    return outcomeOf(shell.path, expression === undefined || runArithmetic(expression, shell));
  };
  const regardless = ({ ok, failed }: Outcome): Path | undefined => ok ?? failed;
  return repeat(regardless(after(initialize, path)) ?? path, (from) => {
    const { ok, failed } = after(test, from);
    const round = runRound(body, runner, ok);
    const next = round.continue && regardless(after(update, round.continue));
    return { ...round, ok: join(round.ok, failed), continue: next };
  });
}

export function runFor({ name, wordlist, body }: For, runner: Runner, path: Path): Outcome {
  const shell = runner.at(path);
  const values = wordlist?.flatMap((word) => fieldsOf(word, shell)) ?? shell.path.variables.get('@');
  const roundWith = (value: string, from: Path): ReturnType<typeof runRound> => {
    const named = from.copy();
    named.variables.setText(name.text, value);
    return runRound(body, runner, named);
  };
  if (values.some(isOpaque)) {
    return repeat(shell.path, (from) => {
      const round = roundWith(OPAQUE, from);
      return { ...round, ok: join(round.ok, from) };
    });
  }
  let outcome: Outcome & { mayFail?: boolean } = { continue: shell.path };
  for (const value of values) {
    if (outcome.continue === undefined) break;
    const round = roundWith(value, outcome.continue);
    outcome = { ...merge({ ...outcome, continue: undefined }, round), mayFail: round.mayFail };
  }
  const { continue: last, mayFail, ...left } = outcome;
  return merge(left, { ok: last, failed: mayFail ? last : undefined });
}

/** `runStage` runs one command in a subshell, and leaves what it printed as the output of its paths. */
export function runPipeline(
  { commands }: Pipeline,
  path: Path,
  runStage: (index: number, path: Path) => Outcome,
): Outcome {
  const { pipefail, output } = path.settings;
  const failures: Path[] = [];
  let [mayFail, surelyFails] = [false, false];
  let last: Outcome = {};
  let from: Path | undefined = path;
  let { input } = path.settings;
  for (const index of commands.keys()) {
    if (from === undefined) break;
    last = runStage(index, index === 0 ? from : from.copy({ input: from.settings.output }));
    const { ok, failed } = last;
    const isApart = pipefail === 'on' && ok?.isAfterFailure === false && failed?.isAfterFailure;
    if (isApart) failures.push(failed);
    else if (pipefail !== '')
      [mayFail, surelyFails] = [mayFail || Boolean(failed), surelyFails || (!ok && pipefail === 'on')];
    from = isApart ? ok : join(ok, failed);
    if (index === 0) input = from?.settings.input ?? OPAQUE;
  }
  const restored = (end: Path | undefined): Path | undefined => {
    const copy = end?.copy({ input, output });
    copy?.print(end?.settings.output ?? '');
    return copy;
  };
  const failed = join(last.failed, ...failures, mayFail ? last.ok : undefined);
  return { ok: surelyFails ? undefined : restored(last.ok), failed: restored(failed) };
}
