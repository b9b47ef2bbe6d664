// `test`, `[ … ]` and `[[ … ]]`. An answer is undefined if only a run would tell.
import type { TestExpression } from 'unbash';
import { isComposed, isNumeric, isOpaque, STATUS } from '../opaque.js';
import { Unaccounted } from '../unaccounted.js';
import { calculate, integerOf } from './arithmetic.js';
import { readerOf, textOf } from './expand.js';
import type { Expander } from './expander.js';
import { afterFailure, type Outcome, outcomeOf, type Path } from './path.js';
import { matchesExpression, patternOf } from './patterns.js';

type Answer = boolean | undefined;

const COMPARISONS = new Map(
  Object.entries({ '-eq': '==', '-ne': '!=', '-lt': '<', '-le': '<=', '-gt': '>', '-ge': '>=' }),
);

const not = (answer: Answer): Answer => (answer === undefined ? undefined : !answer);

function unary(operator: string, operand: string, shell: Expander): Answer {
  // A file that is missing here may still be there where the script runs.
  if (/^-[efr]$/.test(operator)) return shell.readFile(operand) === undefined ? undefined : true;
  if (isOpaque(operand) || !/^-[nz]$/.test(operator)) return undefined;
  return (operand === '') === (operator === '-z');
}

function binary(left: string, operator: string, right: string): Answer {
  if (isOpaque(left + right)) return undefined;
  if (/^(==?|!=)$/.test(operator)) return (left === right) === (operator !== '!=');
  const comparison = COMPARISONS.get(operator);
  if (!comparison || integerOf(left) === undefined || integerOf(right) === undefined) return undefined;
  return calculate(left, comparison, right) === '1';
}

/** POSIX gives `test` its meaning by the number of its arguments. */
function testHolds(args: string[], shell: Expander): Answer {
  const [first = '', second = '', third = ''] = args;
  if (args.some(isOpaque) || args.length > 4) return undefined;
  if (args.length <= 1) return first !== '';
  if (args.length === 3 && /^([=!]?=|-[a-z]{2}|-[ao]|[<>])$/.test(second)) return binary(first, second, third);
  if (first === '!') return not(testHolds(args.slice(1), shell));
  return args.length === 2 ? unary(first, second, shell) : undefined;
}

/** A test of `$?` goes one way while kubectl succeeds. The other way is taken only after a failure. */
function branch(path: Path, holds: Answer, readsStatus: boolean): Outcome {
  if (holds === undefined || !readsStatus) return outcomeOf(path, holds);
  return holds ? { ok: path, failed: afterFailure(path) } : { ok: afterFailure(path), failed: path };
}

export function runTest(name: string, words: string[], shell: Expander): Outcome {
  // `-v name` evaluates a subscript, which can run a command. Composed text may be that `-v`, unless an operator follows.
  const mayEvaluate = (arg: string, at: number): boolean =>
    arg === '-v' || (isComposed(arg) && !/^(\]|[!=]?=|-[a-z]{1,2})$/.test(words[at + 1] ?? ']'));
  if (words.some(mayEvaluate) || (name === '[' && words.at(-1) !== ']')) throw new Unaccounted('script-command', name);
  if (words.includes('==')) shell.needBash('==');
  const args = name === '[' ? words.slice(0, -1) : words;
  return branch(
    shell.path,
    testHolds(
      args.map((arg) => (arg === STATUS ? '0' : arg)),
      shell,
    ),
    args.includes(STATUS),
  );
}

/** Arithmetic and `-v` can assign to variables and run commands, so their operands must be numbers. */
export function runDoubleBrackets(expression: TestExpression, shell: Expander): Outcome {
  let readsStatus = false;
  const holds = (node: TestExpression): Answer => {
    if (node.type === 'TestGroup') return holds(node.expression);
    if (node.type === 'TestNot') return node.negations.reduce(not, holds(node.operand));
    if (node.type === 'TestLogical') {
      const decisive = node.operator === '||';
      let answer: Answer = !decisive;
      for (const operand of node.operands) {
        const found = holds(operand);
        if (found === decisive) return decisive;
        if (found === undefined) answer = undefined;
      }
      return answer;
    }
    const words = node.type === 'TestUnary' ? [node.operand] : [node.left, node.right];
    const texts = words.map((word) => textOf(word, shell));
    if ((node.operator === '-v' || COMPARISONS.has(node.operator)) && !texts.every(isNumeric)) {
      throw new Unaccounted('script-syntax', words.map(({ text }) => text).join(` ${node.operator} `));
    }
    readsStatus ||= texts.includes(STATUS);
    const [left = '', right = ''] = texts.map((text) => (text === STATUS ? '0' : text));
    if (node.type === 'TestUnary') return unary(node.operator, left, shell);
    if (COMPARISONS.has(node.operator)) return binary(left, node.operator, right);
    if (node.operator === '=~') return matchesExpression(node.right.text, left);
    const matches = patternOf(node.right, readerOf(shell).ofPart)(left);
    return node.operator === '!=' ? not(matches) : /^==?$/.test(node.operator) ? matches : undefined;
  };
  const answer = holds(expression);
  return branch(shell.path, answer, readsStatus);
}
