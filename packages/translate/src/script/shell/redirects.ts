import type { Redirect, Redirection } from 'unbash';
import { isOpaque, OPAQUE } from '../opaque.js';
import { Unaccounted } from '../unaccounted.js';
import { documentOf, fieldsOf, textOf } from './expand.js';
import type { Expander } from './expander.js';
import { isLogFile } from './programs.js';

export interface Streams {
  /** The command's own standard input, if it has one. */
  input?: string;
  /** Its standard output goes elsewhere. */
  divertsOutput?: true;
  /** Its errors go where its output does. */
  mixesErrors?: true;
  written: string[];
  /** It writes into a folder that may be missing. A command whose redirection fails does not run. */
  mayFail?: true;
}

/** `< <(…)`, or `> >(tee FILE)` as in a script that logs itself. False for any other redirection. */
function readProcess({ operator, target }: Redirect, shell: Expander, streams: Streams): boolean {
  const [part, ...more] = target?.parts ?? [];
  if (part?.type !== 'ProcessSubstitution' || more.length > 0 || part.operator !== operator) return false;
  if (operator === '>' && !/^>\(tee [^;&|\n<>]*\)$/.test(part.text)) return false;
  shell.needBash(`${operator}(…)`);
  const printed = shell.capture(part.script);
  if (operator === '<') streams.input = printed;
  else streams.mixesErrors = true;
  return true;
}

function readFile({ operator, target: word, descriptor }: Redirect, shell: Expander, streams: Streams): void {
  // Under sh, `command &>file` starts the command in the background.
  if (operator.startsWith('&')) shell.needBash(operator);
  const [target = '', ...more] = word ? fieldsOf(word, shell) : [];
  const isOutput = descriptor === undefined || (descriptor.type === 'FileDescriptor' && descriptor.value === 1);
  if (operator === '<' && more.length === 0 && !isOpaque(target) && /^(?!\/dev\/)|^\/dev\/(null|tty)$/.test(target)) {
    streams.input =
      target === '/dev/null' ? '' : ((target === '/dev/tty' ? undefined : shell.readFile(target)) ?? OPAQUE);
    if (streams.input === OPAQUE && target !== '/dev/tty') streams.mayFail = true;
  } else if (operator === '>&' && /^[12]$/.test(target)) {
    if (target === '1' || !isOutput) streams.mixesErrors = true;
    else streams.divertsOutput = true;
  } else if (/^&?>>?$/.test(operator) && more.length === 0 && isLogFile(target)) {
    streams.written.push(target);
    if (target === '/dev/stdout') streams.mixesErrors = true;
    if (isOutput) streams.divertsOutput = true;
    if (!/^(\/tmp\/|\/dev\/|\.\/)?[^/]+$/.test(target)) streams.mayFail = true;
  } else throw new Unaccounted('script-syntax', `${operator} ${word?.text}`);
}

export function streamsOf(redirects: readonly Redirection[], shell: Expander): Streams {
  const streams: Streams = { written: [] };
  for (const redirect of redirects) {
    const { operator, descriptor } = redirect;
    const allowed = operator.startsWith('<') ? [0] : [1, 2];
    if (descriptor && (descriptor.type !== 'FileDescriptor' || !allowed.includes(descriptor.value))) {
      throw new Unaccounted('script-syntax', operator);
    }
    if (redirect.type === 'HereDoc') streams.input = documentOf(redirect, shell);
    else if (redirect.type === 'HereString') {
      shell.needBash(operator);
      streams.input = `${redirect.target ? textOf(redirect.target, shell) : ''}\n`;
    } else if (!readProcess(redirect, shell, streams)) readFile(redirect, shell, streams);
  }
  return streams;
}
