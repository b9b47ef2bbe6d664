// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are shell
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readKubectl } from '../src/script/kubectl.js';
import { runShell } from '../src/script/shell/shell.js';

const among = (text) => fc.constantFrom(...text.trim().split(/\n\s*| ¦ /));
const joined = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(''));

const piece = fc.oneof(
  among(`a ¦ b ¦ $A ¦ \${A} ¦ "$A" ¦ "x$B" ¦ $B ¦ $E ¦ "$E" ¦ '' ¦ '$A' ¦ {1..2} ¦ {p,q} ¦ {} ¦ {r} ¦ $N ¦ "a\\"b"
    \${L[@]} ¦ "\${L[@]}" ¦ "x\${L[@]}y" ¦ \${L[1]} ¦ $L ¦ "\${L[$N]}" ¦ \${#L[@]} ¦ "\${!L[@]}" ¦ "\${L[*]}" ¦ "\${L[@]:1}"
    $1 ¦ "$2" ¦ "$@" ¦ $@ ¦ "$*" ¦ $* ¦ $# ¦ "\${@:2}" ¦ \${3:-t} ¦ "\${1:?}" ¦ $((N + 1)) ¦ $(($N * 3 % 2 - $#))
    \${E:-d} ¦ "\${B:-d}" ¦ \${E-d} ¦ \${Z:-$A} ¦ "\${Z:-"$B"}" ¦ \${A:+y} ¦ "\${E:+y}" ¦ \${P#*/} ¦ \${P##*/} ¦ \${P%/?} ¦ "\${P%%/*}" ¦ \${P^^}
    $(echo "$A") ¦ "$(g)" ¦ $(echo $P | cut -d/ -f2) ¦ $(printf '%s\\n' "\${L[@]}" | tail -n +2) ¦ $(echo "$A" | awk '{print $2}')
    $(dirname $P) ¦ $(basename $P) ¦ $(seq 3 | head -2 | tr '\\n' ,) ¦ $(seq 3 | grep -v 2 | sed 1d | xargs)`),
  fc.constantFrom('a', '$A', '\\ ', '\\\n'),
);
const word = fc.array(piece, { minLength: 1, maxLength: 2 }).map((pieces) => pieces.join(''));

/** No reader can know `$U` and `$V`. */
const condition =
  among(`[ "$U" = 1 ] ¦ [[ $V != 1 ]] ¦ true ¦ false ¦ [ -z "$E" ] ¦ [ -n "$A" ] ¦ [ $N -lt 2 ] ¦ [ ! "$A" = a ]
  [[ $A == u* && $# -gt 1 ]] ¦ [[ -z $B || ! $P == */? ]] ¦ (( N > 0 )) ¦ [ $? -ne 0 ] ¦ [[ $? == 0 ]] ¦ test "$1" ¦ [[ $A =~ ^[a-u]+.v?$ ]] ¦ [[ $N =~ [0-9] ]] ¦ g ¦ echo a | grep b`);

const { list } = fc.letrec((tie) => ({
  simple: fc.oneof(
    { weight: 6, arbitrary: joined('kubectl drain n ', word) },
    {
      weight: 2,
      arbitrary: joined(fc.constantFrom('A=', 'B=', 'L=', 'A+=', 'export A=', 'local B=', 'declare A='), word),
    },
    joined('L=(', word, ' z)'),
    joined('f ', word, ' w'),
    { weight: 2, arbitrary: condition },
    {
      weight: 4,
      arbitrary:
        among(`set -e ¦ set +e ¦ set -u ¦ set -o pipefail ¦ set -- x y ¦ exit 0 ¦ exit 1 ¦ exit ¦ return ¦ return 1 ¦ break ¦ continue
        kubectl drain p | cat ¦ IFS=$'\\n' ¦ shift ¦ ((N++)) ¦ N=$((N + 1)) ¦ local N ¦ unset E ¦ : "\${Z:=z}" ¦ read -r A B ¦ read -r A <<< "$B"
        IFS=/ read -ra L <<< "$P" ¦ mapfile -t L < <(seq 2) ¦ O=$(kubectl drain o) ¦ seq 2 | xargs -n1 kubectl drain ¦ seq 2 | xargs -I@ kubectl drain x@
        trap 'kubectl uncordon t' EXIT ¦ trap - EXIT ¦ trap 'echo; exit 1' ERR ¦ g >/dev/null ¦ ! g`),
    },
  ),
  command: fc.oneof(
    { maxDepth: 2 },
    { weight: 12, arbitrary: tie('simple') },
    { weight: 3, arbitrary: joined(tie('command'), fc.constantFrom(' && ', ' || '), tie('command')) },
    joined(tie('command'), ' || exit 1'),
    joined('{ ', tie('list'), '; }'),
    joined('( ', tie('list'), ' )'),
    joined('for A in ', word, '; do ', tie('list'), '; done'),
    joined('for ((N = 0; N < 2; N++)); do ', tie('simple'), '; done'),
    joined('if ', tie('simple'), '; then ', tie('list'), '; else ', tie('simple'), '; fi'),
    joined('if ', condition, '; then ', tie('simple'), '; elif ', condition, '; then ', tie('list'), '; fi'),
    joined('if ! ', tie('simple'), '; then exit 1; fi'),
    joined(
      'case ',
      fc.constantFrom('$A', '$U', '"$1"'),
      ' in 1 | u*) ',
      tie('simple'),
      ';; -?) ',
      tie('simple'),
      ';; esac',
    ),
    joined('while [ $# -gt 0 ]; do B=$1; shift; ', tie('list'), '; done'),
    joined('while read -r A; do ', tie('list'), '; done < <(seq 2)'),
    joined('seq 2 | while read -r B; do ', tie('list'), '; done'),
    joined('while getopts xn: A; do B=${OPTARG:-}; ', tie('simple'), '; done'),
  ),
  list: fc.array(tie('command'), { minLength: 1, maxLength: 3 }).map((commands) => commands.join('; ')),
}));

const START = `A='u v' B=' s ' E= L=(i 'j k') N=0 P=x/y/z\ng() { echo "g $N"; [ $N = 0 ]; }`;
const scripts = joined(START, '\nf() { ', list, '; }\n', list);
const ARGS = ['-x', '-n', 'one two'];

describe('against bash', () => {
  const cwd = dirname(process.env.KUBECONFIG);
  // A stand-in that records its arguments, and fails on the call with the given number.
  const STUB = `#!/bin/sh\n{ printf '%s\\037' "$@"; printf '\\036'; } >> calls; echo >> count; [ "$(wc -l < count)" != "$FAIL" ]`;
  writeFileSync(`${cwd}/kubectl`, STUB, { mode: 0o755 });

  function inBash(script, variables) {
    for (const file of ['calls', 'count']) writeFileSync(`${cwd}/${file}`, '');
    const env = { PATH: `${cwd}:${process.env.PATH}`, ...variables };
    const { status } = spawnSync('bash', ['--norc', '-c', `ulimit -t 2; ${script}`, 'run.sh', ...ARGS], {
      cwd,
      env,
      stdio: 'ignore',
    });
    const calls = readFileSync(`${cwd}/calls`, 'utf8').split('\x1e').slice(0, -1);
    return { status, calls: brief(calls.map((line) => readKubectl(line.split('\x1f').slice(0, -1)))) };
  }
  const brief = (calls) => calls.map(({ verb, operands }) => [verb, ...operands]);

  it('makes the same calls, and stops where we say that it stops', { timeout: 3_000_000 }, () => {
    const understood = fc
      .sample(scripts, { seed: Number(process.env.SHELL_SEED ?? 7), numRuns: Number(process.env.SHELL_RUNS ?? 1000) })
      .map((script) => ({ script, ...runShell(script, undefined, { args: ARGS, env: { U: null, V: null } }) }))
      .filter(({ events, unaccounted }) => unaccounted.length === 0 && events.length < 20);
    expect(understood.filter(({ events }) => events.length > 0).length).toBeGreaterThan(120);

    for (const { script, events, assumptions } of understood) {
      const calls = events.filter(({ type }) => type === 'call');
      const ours = brief(calls.map(({ call }) => call));
      const isConditional = assumptions.some(({ code }) => code === 'condition-holds');
      for (const [U, V] of /\$[UV]\b/.test(script) ? ['00', '01', '10', '11'] : ['00']) {
        const { status, calls: theirs } = inBash(script, { U, V });
        if (JSON.stringify(theirs) === JSON.stringify(ours)) continue;
        // It may stop early, with an error or on a condition that the result names. A trap may then uncordon.
        const made = theirs.filter(([verb]) => verb !== 'uncordon');
        expect.soft(made, script).toEqual(status !== 0 || isConditional ? ours.slice(0, made.length) : ours);
      }
      const stop = calls.findIndex(({ onFailure }) => onFailure === 'stops') + 1;
      if (stop > 0)
        expect.soft(inBash(script, { FAIL: stop, U: 0, V: 0 }).calls.length, script).toBeLessThanOrEqual(stop);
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
