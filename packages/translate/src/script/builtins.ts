import {
  type Assignment,
  type Command,
  forEachChild,
  parse,
  type Redirection,
  type Statement,
  type SyntaxNode,
} from 'unbash';
import { type Expander, fieldsOf, textOf, textOfParts } from './expand.js';
import { isNumeric, OPAQUE } from './opaque.js';
import { comparisonHolds, isLogFile } from './programs.js';
import { Unaccounted } from './unaccounted.js';

export interface ShellState extends Expander {
  options: { errexit: boolean; pipefail: boolean };
}

/** Expands an assignment now, and returns what stores it. */
function prepare({ name, value, append, index, text }: Assignment, shell: ShellState, certain: boolean): () => void {
  const { variables } = shell;
  if (index !== undefined || (append && value.type === 'Word')) throw new Unaccounted('script-syntax', text);
  if (value.type === 'Word') {
    const content = textOf(value, shell);
    return () => (certain ? variables.setText(name, content) : variables.setPerhaps(name, content));
  }
  shell.needBash(`${name}=(…)`);
  if (value.elements.some((word) => word.text.startsWith('['))) throw new Unaccounted('script-syntax', text);
  const elements = [...(append ? variables.get(name) : []), ...value.elements.flatMap((word) => fieldsOf(word, shell))];
  shell.spend(elements.length);
  return () => variables.set(name, certain ? elements : [OPAQUE]);
}

export const assign = (assignment: Assignment, shell: ShellState, certain: boolean): void =>
  prepare(assignment, shell, certain)();

/** `export`, `readonly`, `local` and `declare`, which expand all their arguments before they assign any. */
export function declare({ name: builtin, args }: Command, shell: ShellState, certain: boolean): true {
  const { variables } = shell;
  const keyword = builtin?.text ?? '';
  const isLocal = keyword === 'local' || keyword === 'declare';
  if (keyword === 'declare') shell.needBash(keyword);
  if (keyword === 'local' && variables.depth === 0) throw new Unaccounted('script-syntax', keyword);

  const flag = isLocal && /^-[ar]+$/.test(args[0]?.text ?? '') ? (args[0]?.text ?? '') : '';
  const stores = args.slice(flag === '' ? 0 : 1).map((arg): [string, (() => void) | undefined] => {
    // With -a, bash parses a quoted `(…)` again, and runs what it holds.
    const isParsedAgain = arg.type === 'Assignment' && arg.value.type === 'Word' && flag.includes('a');
    if (arg.type === 'Assignment' && !isParsedAgain && !arg.append) return [arg.name, prepare(arg, shell, certain)];
    if (!/^[A-Za-z_]\w*$/.test(arg.text)) throw new Unaccounted('script-syntax', `${keyword} ${arg.text}`);
    return [arg.text, undefined];
  });
  for (const [name, store] of stores) {
    // Where `local` may not have run, a later assignment may reach the outer variable.
    if (isLocal && !certain) variables.setText(name, OPAQUE);
    if (isLocal) variables.makeLocal(name);
    store?.();
    if (keyword === 'readonly' || flag.includes('r')) variables.freeze(name);
  }
  return true;
}

export function setOptions(args: string[], shell: ShellState): true {
  const queue = [...args];
  for (let arg = queue.shift(); arg !== undefined; arg = queue.shift()) {
    if (!/^[-+](?=.)[eEfuxv]*o?$/.test(arg)) throw new Unaccounted('script-syntax', `set ${arg}`);
    const named = arg.endsWith('o') ? (queue.shift() ?? '') : undefined;
    if (named !== undefined && !/^(errexit|errtrace|nounset|pipefail|xtrace|verbose)$/.test(named)) {
      throw new Unaccounted('script-syntax', `set -o ${named}`);
    }
    const isOn = arg.startsWith('-');
    if (named === 'pipefail' || named === 'errtrace' || arg.includes('E')) shell.needBash(`set ${args.join(' ')}`);
    if (arg.includes('e') || named === 'errexit') shell.options.errexit = isOn;
    if (named === 'pipefail') shell.options.pipefail = isOn;
  }
  return true;
}

/** `read`, as in a prompt to press Enter. */
export function readInto(args: string[], shell: ShellState): false {
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? '';
    if (/^-[rs]*[pnt]$/.test(arg)) index++;
    else if (!/^-[rs]+$/.test(arg) && arg !== '_') shell.variables.setText(arg, OPAQUE);
  }
  return false;
}

/** The statements of a `trap` that only prints and exits. It runs at any later moment, so nothing else is safe. */
export function trapHandler(args: string[]): readonly Statement[] {
  const [handler = '', ...events] = args;
  const { commands, errors } = parse(handler === '-' ? '' : handler);
  const isPlain =
    !errors?.length &&
    !/\$[([]|[`\0]|>(?!&[12])/.test(handler) &&
    commands.every(({ command }) => command.type === 'Command' && /^(echo|exit)$/.test(command.name?.text ?? '')) &&
    events.every((event) => /^(ERR|EXIT|(SIG)?(INT|TERM|HUP))$/.test(event));
  if (!isPlain) throw new Unaccounted('script-command', 'trap');
  return commands;
}

/** Arithmetic and `-v` in `[[ … ]]` can assign to variables and run commands. */
export function checkTest(node: SyntaxNode, shell: ShellState, isArithmetic = false): void {
  if (node.type === 'Word') {
    const text = textOf(node, shell);
    if (isArithmetic && !isNumeric(text)) throw new Unaccounted('script-syntax', node.text);
    return;
  }
  const operator = node.type === 'TestUnary' || node.type === 'TestBinary' ? node.operator : '';
  forEachChild(node, (child) => checkTest(child, shell, /^-(eq|ne|lt|le|gt|ge|v)$/.test(operator)));
}

/** Whether `[[ A == B ]]` or `[[ A != B ]]` is sure to hold. Only plain words are compared: B is a pattern. */
export function testHolds(node: SyntaxNode, shell: ShellState): boolean {
  if (node.type !== 'TestBinary') return false;
  const [left, right] = [textOf(node.left, shell), textOf(node.right, shell)];
  return /^[\w./:-]*$/.test(left + right) && comparisonHolds([left, node.operator.replace('==', '='), right]);
}

/** `>(tee FILE)`, as in a script that logs itself. */
function isTee({ operator, target }: Exclude<Redirection, { type: 'HereDoc' }>, shell: ShellState): boolean {
  const [part, ...more] = target?.parts ?? [];
  if (operator !== '>' || part?.type !== 'ProcessSubstitution' || more.length > 0) return false;
  if (!/^>\(tee [^;&|\n<>]*\)$/.test(part.text)) return false;
  shell.needBash('>(…)');
  shell.substitute(part.script);
  return true;
}

/** A command whose redirection fails does not run. A far folder may be missing, so then the script must stop. */
export function checkRedirects(redirects: readonly Redirection[], shell: ShellState, stopsOnFailure: boolean): void {
  for (const redirect of redirects) {
    const { operator, descriptor } = redirect;
    if (descriptor && (descriptor.type !== 'FileDescriptor' || descriptor.value > 2)) {
      throw new Unaccounted('script-syntax', operator);
    }
    if (redirect.type === 'HereDoc') {
      textOfParts(redirect.body.parts ?? [], shell);
      continue;
    }
    if (isTee(redirect, shell)) continue;
    // Under sh, `command &>file` starts the command in the background.
    if (/^(&>|<<<)/.test(operator)) shell.needBash(operator);
    const [target = '', ...more] = redirect.target ? fieldsOf(redirect.target, shell) : [];
    const isNear = /^(\/tmp\/|\/dev\/|\.\/)?[^/]+$/.test(target);
    const isHarmless =
      operator === '<<<' ||
      (operator === '<' && /^\/dev\/(null|tty)$/.test(target)) ||
      (operator === '>&' && /^[12]$/.test(target)) ||
      (/^&?>>?$/.test(operator) && more.length === 0 && isLogFile(target) && (isNear || stopsOnFailure));
    if (!isHarmless) throw new Unaccounted('script-syntax', `${operator} ${redirect.target?.text}`);
  }
}
