// Bash evaluates the text of an operand as arithmetic again, where a subscript can run a command. So operands must be numbers.
import type { ArithmeticExpression } from 'unbash';
import { GIVEN, isNumeric, isOpaque, OPAQUE } from '../opaque.js';
import { Unaccounted } from '../unaccounted.js';
import { type Expander, withoutLastBreaks } from './expander.js';

/** Decimal only: bash reads `010` as 8. */
export const integerOf = (text: string): number | undefined =>
  /^(0|-?[1-9]\d{0,6})$/.test(text) ? Number(text) : undefined;

const OPERATIONS: Record<string, (left: number, right: number) => number | boolean> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => Math.trunc(left / right),
  '%': (left, right) => left % right,
  '==': (left, right) => left === right,
  '!=': (left, right) => left !== right,
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
  '&&': (left, right) => left !== 0 && right !== 0,
  '||': (left, right) => left !== 0 || right !== 0,
};

export function calculate(left: string, operator: string, right: string): string {
  const operation = OPERATIONS[operator];
  if (operation === undefined || (/[/%]/.test(operator) && right === '0'))
    throw new Unaccounted('script-syntax', operator);
  const [one, other] = [integerOf(left), integerOf(right)];
  return one === undefined || other === undefined ? GIVEN : String(Number(operation(one, other)));
}

/** A variable as an operand. With `$` its text is pasted in, so an empty one would join its neighbours. */
function operandOf(word: string, shell: Expander): string {
  if (/^\d+$/.test(word)) return word;
  const { variables, settings } = shell.path;
  const counted = word === '$#' ? '@' : /^\$\{#(\w+)\[@\]\}$/.exec(word)?.[1];
  if (counted) return countOf(variables.get(counted));
  const name = /^(?:[A-Za-z_]\w*|\$(?:[A-Za-z_]\w*|[1-9?])|\$\{\w+\})$/.test(word)
    ? word.replace(/[${}]/g, '')
    : undefined;
  const value = name && (name === '?' ? settings.status : scalarOf(name, shell));
  if (value === undefined || !isNumeric(value) || /^-?$/.test(value)) throw new Unaccounted('script-syntax', word);
  return value;
}

export const countOf = (values: readonly string[]): string => (values.some(isOpaque) ? GIVEN : String(values.length));

/** The value of a variable or an argument. Nothing if it is unset. */
export function scalarOf(name: string, { path: { variables } }: Expander): string | undefined {
  if (!/^[1-9]\d*$/.test(name)) return variables.get(name)[0];
  // An opaque argument may have been split, which moves all that follow it.
  const args = variables.get('@').slice(0, Number(name));
  const opaque = args.filter(isOpaque);
  if (opaque.length === 0) return args[Number(name) - 1];
  if (name === '1') return args[0];
  return opaque.length === args.length && opaque.every(isNumeric) ? GIVEN : OPAQUE;
}

/** The value of an expression that assigns nothing. */
export function evaluate(node: ArithmeticExpression | undefined, shell: Expander): string {
  switch (node?.type) {
    case 'ArithmeticWord':
      return operandOf(node.value, shell);
    case 'ArithmeticGroup':
      return evaluate(node.expression, shell);
    case 'ArithmeticBinary':
      return calculate(evaluate(node.left, shell), node.operator, evaluate(node.right, shell));
    case 'ArithmeticUnary':
      return calculate('0', node.operator === '!' ? '==' : node.operator, evaluate(node.operand, shell));
    case 'ArithmeticCommandExpansion': {
      const value = withoutLastBreaks(shell.capture(node.script));
      if (isNumeric(value) && !/^-?$/.test(value)) return value;
      throw new Unaccounted('script-syntax', node.text);
    }
    default:
      throw new Unaccounted('script-syntax', '((');
  }
}

/** `((…))`, which as a whole may also be `name++`, `name = …` or `name += …`. Nothing if only a run would tell if it holds. */
export function runArithmetic(node: ArithmeticExpression | undefined, shell: Expander): boolean | undefined {
  const assign = (target: ArithmeticExpression, value: string): string => {
    shell.path.variables.setText(target.type === 'ArithmeticWord' ? target.value : '', value);
    return value;
  };
  let result: string;
  if (node?.type === 'ArithmeticUnary' && /^(\+\+|--)$/.test(node.operator)) {
    const before = evaluate(node.operand, shell);
    const after = assign(node.operand, calculate(before, node.operator.charAt(0), '1'));
    result = node.prefix ? after : before;
  } else if (node?.type === 'ArithmeticBinary' && /^[-+]?=$/.test(node.operator)) {
    const before = node.operator === '=' ? '0' : evaluate(node.left, shell);
    result = assign(node.left, calculate(before, node.operator === '-=' ? '-' : '+', evaluate(node.right, shell)));
  } else result = evaluate(node, shell);
  return integerOf(result) === undefined ? undefined : result !== '0';
}
