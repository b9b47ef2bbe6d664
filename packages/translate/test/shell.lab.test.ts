// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are shell
import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readKubectl } from '../src/script/kubectl.js';
import { runShell } from '../src/script/shell.js';

describe('against bash', () => {
  const piece = fc.constantFrom(
    ...[
      'a',
      'b',
      '$A',
      '${A}',
      '"$A"',
      '"x$B"',
      '$B',
      '$E',
      '"$E"',
      "''",
      "'$A'",
      '\\ ',
      '{1..2}',
      '{p,q}',
      '{}',
      '{r}',
    ],
    ...[
      '${L[@]}',
      '"${L[@]}"',
      '"x${L[@]}y"',
      '${L[1]}',
      '$L',
      '${E:-d}',
      '"${B:-d}"',
      '$1',
      '"$@"',
      '$@',
      '"a\\"b"',
      '\\\n',
    ],
  );
  const word = fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join(''));
  const { list } = fc.letrec((tie) => ({
    simple: fc.oneof(
      { weight: 5, arbitrary: word.map((text) => `kubectl drain n ${text}`) },
      fc
        .tuple(fc.constantFrom('A=', 'B=', 'L=', 'export A=', 'local B=', 'declare A='), word)
        .map((pair) => pair.join('')),
      word.map((text) => `L=(${text} z)`),
      word.map((text) => `f ${text} w`),
      fc.constantFrom('set -e', 'set +e', 'set -o pipefail', 'true', 'exit 0', 'kubectl drain p | cat', "IFS=$'\\n'"),
    ),
    command: fc.oneof(
      { maxDepth: 2 },
      { weight: 5, arbitrary: tie('simple') },
      fc.tuple(tie('command'), fc.constantFrom('&&', '||'), tie('command')).map((parts) => parts.join(' ')),
      tie('command').map((text) => `${text} || exit 1`),
      tie('list').map((body) => `{ ${body}; }`),
      fc.tuple(word, tie('list')).map(([items, body]) => `for A in ${items}; do ${body}; done`),
      fc.tuple(tie('simple'), tie('list')).map(([test, body]) => `if ${test}; then ${body}; else exit 1; fi`),
      tie('simple').map((test) => `if ! ${test}; then exit 1; fi`),
    ),
    list: fc.array(tie('command'), { minLength: 1, maxLength: 3 }).map((commands) => commands.join('; ')),
  }));
  const scripts = fc
    .tuple(list, list)
    .map(([body, main]) => `A='u v' B=' s ' E= L=(i 'j k')\nf() { ${body}; }\n${main}`);

  // A stand-in that records its arguments, and fails on the call with the given number.
  const STUB = `kubectl() { printf '%s\\037' "$@" >> "$LOG"; echo >> "$LOG"; [ "$(wc -l < "$LOG")" != "$FAIL" ]; }`;
  function inBash(script, failing) {
    const source = `LOG=calls FAIL=${failing}; : > calls; trap 'cat calls' EXIT; ${STUB}\n${script}`;
    const { stdout } = spawnSync('bash', ['-c', source], { cwd: dirname(process.env.KUBECONFIG), encoding: 'utf8' });
    return stdout
      .split('\n')
      .slice(0, -1)
      .map((line) => readKubectl(line.split('\x1f').slice(0, -1)).operands);
  }

  it('makes the same calls, and stops where we say that it stops', () => {
    const understood = fc
      .sample(scripts, { seed: 7, numRuns: Number(process.env.SHELL_RUNS ?? 800) })
      .map((script) => ({ script, ...runShell(script) }))
      .filter(({ calls, unaccounted }) => unaccounted.length === 0 && calls.length > 0 && calls.length < 20);
    expect(understood.length).toBeGreaterThan(100);
    for (const { script, calls } of understood) {
      expect(
        calls.map(({ call }) => call.operands),
        script,
      ).toEqual(inBash(script, 0));
      const stop = calls.findIndex(({ onFailure }) => onFailure === 'stops') + 1;
      if (stop > 0) expect(inBash(script, stop), script).toHaveLength(stop);
    }
  });
});

it.each([
  'X=$(echo "$HIDDEN"); [[ $X -eq 1 ]]',
  '[ -d / ] && X=$HIDDEN; [[ $X -eq 1 ]]',
  'read -r X <<< "$HIDDEN"; [[ -v $X ]]',
  'f() { [[ $* -eq 1 ]]; }; f "$HIDDEN"',
  'echo "$HIDDEN"; [[ $_ -eq 1 ]]',
  'X=$(echo "$HIDDEN"); echo $((X))',
  'X=$(echo -v); [ "$X" "$HIDDEN" ]',
  'X=$(echo -v "$HIDDEN"); [ $X ]',
])('text that bash evaluates hides a command: %s', (line) => {
  const script = `HIDDEN='a[0$(pwd>&2)]'\n${line}`;
  expect(spawnSync('bash', ['-c', script], { cwd: '/usr', encoding: 'utf8' }).stderr).toMatch(/^\/usr$/m);
  expect(runShell(script).unaccounted).toMatchObject([{ line: 2 }]);
});
