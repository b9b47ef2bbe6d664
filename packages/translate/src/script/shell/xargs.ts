import { isOpaque, OPAQUE } from '../opaque.js';
import { Unaccounted } from '../unaccounted.js';

/** xargs starts a new command line at a size that depends on the system. */
const MAX_LENGTH = 4096;

/** The command lines that xargs runs, for plain words and the options `-r`, `-n 1` and `-I`. */
export function commandsOfXargs(args: string[], input: string): string[][] {
  const rest = [...args];
  const options: { skipsEmpty?: true; onePerWord?: true; placeholder?: string | undefined } = {};
  while (rest[0]?.startsWith('-')) {
    const option = rest.shift() ?? '';
    if (option === '-r' || option === '--no-run-if-empty') options.skipsEmpty = true;
    else if (option === '-n1' || (option === '-n' && rest.shift() === '1')) options.onePerWord = true;
    else if (option.startsWith('-I')) options.placeholder = option.slice(2) || rest.shift();
    else throw new Unaccounted('script-command', `xargs ${option}`);
  }
  const { skipsEmpty, onePerWord, placeholder } = options;
  const command = rest.length > 0 ? rest : ['echo'];
  const words = input.split(/[ \t\n]+/).filter(Boolean);
  const isOneALine = !/[ \t]/.test(input);
  // With no input, GNU's xargs runs the command once and BSD's does not.
  const isKnown = !isOpaque(input) && !/['"\\]/.test(input) && (words.length > 0 || skipsEmpty || placeholder);
  if (placeholder !== undefined) {
    if (onePerWord || placeholder === '' || isOpaque(placeholder)) throw new Unaccounted('script-command', 'xargs -I');
    const lines = isKnown && isOneALine ? words : [OPAQUE];
    return lines.map((line) =>
      command.map((word, index) => (index > 0 ? word.replaceAll(placeholder, () => line) : word)),
    );
  }
  if (!isKnown || (!onePerWord && input.length > MAX_LENGTH)) return [[...command, OPAQUE]];
  return onePerWord || words.length === 0 ? words.map((word) => [...command, word]) : [[...command, ...words]];
}
