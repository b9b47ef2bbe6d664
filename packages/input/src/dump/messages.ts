import { InputError } from '../error.js';
import type { Cursor } from './cursor.js';

/** A warning of the API server, kubectl or helm, or a line of klog. None of them means that objects are missing. */
const WARNING = /^(warning:|[IWE]\d{4} \d\d:\d\d:\d\d|No resources found)/i;
/** kubectl prints the kinds that it could read, and then one of these for the rest (pkg/cmd/util/helpers.go). */
const FAILURE = /^(error:|Error from server|Unable to connect to the server|The connection to the server)/i;
const LONGEST_LINE = 4096;

/** Takes a line of standard error that `2>&1` has put into the dump, if the window starts with one. */
export async function takeMessage(cursor: Cursor): Promise<boolean> {
  while (cursor.text.length < LONGEST_LINE && (await cursor.readMore()));
  const [line = ''] = /^.*/.exec(cursor.text.slice(0, LONGEST_LINE)) ?? [];
  // biome-ignore lint/suspicious/noControlCharactersInRegex: through `ssh -t`, a warning has colour.
  const message = line.replace(/\x1b\[[\d;]*m/g, '');
  const place = { file: cursor.file, line: cursor.line };
  if (FAILURE.test(message)) {
    const fix = 'Mend that, and run the command again.';
    throw new InputError({ ...place, cause: `the command that made this file failed: ${message.slice(0, 300)}`, fix });
  }
  if (!WARNING.test(message)) return false;
  cursor.take(line.length);
  cursor.onNotice({ ...place, cause: `passed over a warning: ${message.slice(0, 300)}` });
  return true;
}

/** Skips white space at the end of a line, empty lines and warnings. */
export async function skipMessages(cursor: Cursor): Promise<void> {
  while ((await takeMessage(cursor)) || /^\s*\n/.test(cursor.text))
    cursor.take(/^\s*\n/.exec(cursor.text)?.[0].length ?? 0);
}
