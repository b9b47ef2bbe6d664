// Prints findings as workflow commands, so that they show beside the lines of a pull request.
// Usage: annotate.mjs ANNOTATIONS.json BASE_COMMIT FOLDER_OF_RENDERED_FILES
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';

const [annotations, base, outside] = process.argv.slice(2);
const git = (...args) => execFileSync('git', args, { encoding: 'utf8', maxBuffer: 2 ** 28 });

/** Each line that the pull request adds or removes, with the place at which it shows. */
function changedLines() {
  const lines = [];
  let file;
  let line;
  for (const text of git('-c', 'core.quotePath=false', 'diff', '--unified=0', '--no-color', '--no-prefix', base).split(
    '\n',
  )) {
    if (text.startsWith('+++ ')) file = text.slice(4).replace(/\t$/, '');
    else if (text.startsWith('@@')) line = Number(/\+(\d+)/.exec(text)[1]);
    else if (text.startsWith('+')) lines.push({ file, line: line++, text: text.slice(1) });
    else if (/^-(?!-- )/.test(text) && file !== '/dev/null') lines.push({ file, line: line || 1, text: text.slice(1) });
  }
  return lines;
}

const bare = (text) => text.replace(/^[\s-]+|\s+#.*|["',]/g, '').trim();
const valueIn = (text) => bare(text).replace(/^[^:]*:\s*/, '');

/** A rendered line has no place in the repository. The one changed line that says the same, or has its value, stands for it. */
function placeOf({ file, line }, changed) {
  if (!file) return undefined;
  if (!file.startsWith(outside)) return { file: posix.join(git('rev-parse', '--show-prefix').trim(), file), line };
  const rendered = readFileSync(file, 'utf8').split('\n')[line - 1] ?? '';
  const alike = [bare, valueIn].map((part) =>
    changed.filter(({ text }) => part(text) !== '' && part(text) === part(rendered)),
  );
  return alike.find((lines) => lines.length === 1)?.[0];
}

// https://github.com/actions/toolkit/blob/main/packages/core/src/command.ts
const escaped = (text, special) => text.replace(special, encodeURIComponent);

const changed = changedLines();
for (const annotation of JSON.parse(readFileSync(annotations, 'utf8'))) {
  const place = placeOf(annotation, changed);
  const where = place ? `,file=${escaped(place.file, /[%\r\n:,]/g)},line=${place.line}` : '';
  console.log(`::${annotation.level} title=planproof${where}::${escaped(annotation.message, /[%\r\n]/g)}`);
}
