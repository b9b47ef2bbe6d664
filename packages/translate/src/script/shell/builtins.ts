// The builtins that change the shell's own state. Each returns whether it succeeds, or nothing if only a run would tell.
import { GIVEN, isOpaque, OPAQUE } from '../opaque.js';
import { Unaccounted } from '../unaccounted.js';
import { integerOf } from './arithmetic.js';
import type { Expander } from './expander.js';
import { absolute, normalised } from './files.js';
import { readArray, readLine } from './read.js';

type Builtin = (args: string[], shell: Expander) => boolean | undefined;

const OPTIONS = { e: 'errexit', u: 'nounset' } as const;

function set(args: string[], shell: Expander): true {
  const { settings, variables } = shell.path;
  const queue = [...args];
  for (let arg = queue.shift(); arg !== undefined; arg = queue.shift()) {
    if (arg === '--') {
      variables.store('@', queue);
      break;
    }
    if (!/^[-+](?=.)[eEfuxv]*o?$/.test(arg)) throw new Unaccounted('script-syntax', `set ${arg}`);
    const named = arg.endsWith('o') ? (queue.shift() ?? '') : undefined;
    if (named !== undefined && !/^(errexit|errtrace|nounset|pipefail|xtrace|verbose)$/.test(named)) {
      throw new Unaccounted('script-syntax', `set -o ${named}`);
    }
    if (named === 'pipefail' || named === 'errtrace' || arg.includes('E')) shell.needBash(`set ${args.join(' ')}`);
    const value = arg.startsWith('-') ? 'on' : '';
    for (const [letter, name] of Object.entries(OPTIONS))
      if (arg.includes(letter) || named === name) settings[name] = value;
    if (named === 'pipefail') settings.pipefail = value;
  }
  return true;
}

function shift([text = '1', ...more]: string[], { path: { variables }, isBash }: Expander): boolean | undefined {
  const [count = -1, args] = [integerOf(text), variables.get('@')];
  if (more.length > 0 || (count < 0 && !isOpaque(text))) throw new Unaccounted('script-syntax', `shift ${text}`);
  if (count < 0 || args.slice(0, count).some(isOpaque)) {
    variables.store('@', [args.every((arg) => arg === GIVEN) ? GIVEN : OPAQUE]);
    return undefined;
  }
  // With too few arguments, bash goes on and dash exits.
  if (count > args.length && isBash) return false;
  if (count > args.length) throw new Unaccounted('script-value', `$${count}`);
  variables.store('@', args.slice(count));
  return true;
}

/** Options that stand alone or have a value. In `-ab`, getopts keeps a position that no variable shows. */
function getopts([letters = '', name = '', ...more]: string[], { path: { variables } }: Expander): boolean | undefined {
  const position = integerOf(variables.get('OPTIND')[0] ?? '1');
  const args = variables.get('@');
  const answer = (letter: string, next: string, ...value: string[]): void => {
    variables.setText(name, letter);
    variables.set('OPTIND', [next]);
    variables.set('OPTARG', value);
  };
  if (more.length > 0 || isOpaque(letters)) throw new Unaccounted('script-syntax', 'getopts');
  if (!position || position < 0 || position > args.length + 1 || args.some(isOpaque)) {
    answer(OPAQUE, GIVEN, OPAQUE);
    return undefined;
  }
  const arg = args[position - 1] ?? '';
  if (arg === '--' || !/^-./.test(arg)) {
    answer('?', String(position + Number(arg === '--')));
    return false;
  }
  const [, letter = '?', attached] = /^-(\w)(.+)?$/s.exec(arg) ?? [];
  const value = attached ?? args[position];
  if (letters.includes(`${letter}:`) && value !== undefined)
    answer(letter, String(position + (attached ? 1 : 2)), value);
  else if (new RegExp(`[${letter}](?!:)`).test(letters) && !attached) answer(letter, String(position + 1));
  else throw new Unaccounted('script-value', arg);
  return true;
}

function changeDirectory(args: string[], { path: { settings } }: Expander): true {
  const [folder = OPAQUE, ...more] = args[0] === '--' ? args.slice(1) : args;
  const target = more.length > 0 || folder.startsWith('-') ? undefined : absolute(settings.directory, folder);
  settings.directory = target === undefined ? OPAQUE : normalised(target);
  return true;
}

function printDirectory(args: string[], { path }: Expander): true {
  path.print(`${args.length === 0 ? path.settings.directory : OPAQUE}\n`);
  return true;
}

/** The stack of folders is not followed. */
function leaveDirectory(_: string[], { path }: Expander): true {
  path.settings.directory = OPAQUE;
  path.print(OPAQUE);
  return true;
}

function unset(names: string[], shell: Expander): true {
  // In a function it can uncover an outer variable, and with no such variable it removes a function.
  if (shell.path.variables.depth > 0 || names.some((name) => shell.path.functions.has(name)))
    throw new Unaccounted('script-command', 'unset');
  for (const name of names) shell.path.variables.set(name, []);
  return true;
}

export const BUILTINS = new Map<string, Builtin>([
  ['set', set],
  ['shift', shift],
  ['getopts', getopts],
  ['read', readLine],
  ['mapfile', readArray],
  ['readarray', readArray],
  ['unset', unset],
  ['cd', changeDirectory],
  ['pwd', printDirectory],
  ['pushd', leaveDirectory],
  ['popd', leaveDirectory],
  ['false', () => false],
]);
