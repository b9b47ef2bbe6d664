// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are shell
import { describe, expect, it } from 'vitest';
import { runShell } from '../src/script/shell/shell.js';

const callsOf = ({ events }) => events.filter(({ type }) => type === 'call');

const nodesIn = (script, invocation) => {
  const run = runShell(script, undefined, invocation);
  expect(run.unaccounted).toEqual([]);
  return callsOf(run).map(({ call }) => call.operands.join(' '));
};

describe('a script that is understood', () => {
  it.each([
    ['N=n1; kubectl cordon $N "${N}b" \'n\'2', ['n1 n1b n2']],
    ['L="a b"; for n in $L c; do kubectl cordon "$n"; done', ['a', 'b', 'c']],
    ['A=(a b); for n in "${A[@]}"; do kubectl cordon $n; done; kubectl cordon ${A[1]}', ['a', 'b', 'b']],
    ['for i in {09..11}; do kubectl cordon n$i; done; kubectl cordon n{a,b}', ['n09', 'n10', 'n11', 'na nb']],
    ['n=x; f() { local n=$1; kubectl cordon "$n"; }; f a; kubectl cordon $n', ['a', 'x']],
    ['K="kubectl -n shop"; $K cordon \\\n  a # kubectl cordon b', ['a']],
    ["IFS=$'\\n\\t'; L='a b'; for n in $L; do kubectl cordon \"$n\"; done", ['a b']],
    ['kubectl cordon a && kubectl cordon b; exit 0; kubectl cordon c', ['a', 'b']],
    ['if ! kubectl cordon a; then echo no >&2; exit 1; fi; kubectl cordon b', ['a', 'b']],
    ['[ -n "$X" ] || exit 1; echo "at $(date +%T)"; kubectl get pods | grep x; kubectl cordon a', ['a']],
    ['kubectl cordon a 2>&1 | tee -a drain.log; read -rp "Go on? " _', ['a']],
    ['cat <<EOF\nkubectl cordon b\nEOF\nkubectl cordon a --dry-run=server', []],
    [`trap 'echo "failed at $LINENO" >&2; exit 1' ERR INT; kubectl cordon a`, ['a']],
    ['read -rp "Go? " A; case $A in y | Y*) ;; *) exit 1 ;; esac; [ "$A" != n ] || exit; kubectl cordon a', ['a']],
    ['T=$(date +%s); i=0; i=$((i + 1)); echo $(($(date +%s) - $T)) $((SECONDS / 60)); kubectl cordon a', ['a']],
    ["kubectl get pods | awk '{print $1}' | sed -n 's/a/b/g'; echo $(whoami)@$(hostname); kubectl cordon a", ['a']],
    ['N=$(kubectl get pods | wc -l); [[ $N -gt ${MAX:-3} || $# -ne 0 ]] && exit 1; [ $N = 0 ] && echo none', []],
    ["[[ $(kubectl get deploy a -o jsonpath='{.status.readyReplicas}') -lt 2 ]] && exit 1", []],
    ['kubectl cordon a | tee run-$(date +%Y%m%d-%H%M).log', ['a']],
    ['for i in $(seq 2 3); do kubectl cordon n$i; done', ['n2', 'n3']],
    ['A=(a); A+=(b c); f() { shift; kubectl cordon "$@"; }; f "${A[@]}"', ['b c']],
    ['mkdir -p logs; exec > >(tee -a run.log) 2>&1; (($# > 0 && $1 != 2)) && exit 1; kubectl cordon a', ['a']],
    ['DRY=no; if [ "$DRY" = no ]; then kubectl cordon a; fi; [[ $DRY != yes ]] && kubectl cordon b', ['a', 'b']],
    ['DRY=yes; if [[ "$DRY" == yes ]]; then exit 0; fi; kubectl cordon a', []],
  ])('%j', (script, expected) => {
    expect(nodesIn(script)).toEqual(expected);
  });
});

describe('with arguments', () => {
  const FILES = { '/work/bin/lib.sh': 'close() { kubectl cordon "$1"; }', '/work/nodes.txt': 'a\nb\n' };
  const invocation = (args) => ({
    args,
    env: { GIVEN: 'g', SECRET: null },
    file: 'bin/run.sh',
    directory: '/work',
    files: { readFile: (path) => FILES[path.replace('/./', '/')], realPath: () => undefined },
  });

  it.each([
    ['if [ $# -ne 1 ] || [ -z "$1" ]; then echo "usage: $0"; exit 1; fi; kubectl cordon "${1:?}"', ['a'], ['a']],
    ['kubectl cordon "${1:-a}" "${POOL:-b}" $GIVEN; : "${N:=c}"; kubectl cordon $N', [], ['a b g', 'c']],
    [
      'while [[ $# -gt 0 ]]; do case $1 in -n | --node) N=$2; shift 2 ;; --x=*) X=${1#*=}; shift ;; *) exit 1 ;; esac; done; kubectl cordon $N $X',
      ['--x=b', '-n', 'a'],
      ['a b'],
    ],
    [
      'while getopts "fn:" o; do case $o in n) N=$OPTARG ;; esac; done; shift $((OPTIND - 1)); kubectl cordon $N "$@"',
      ['-f', '-n', 'a', 'b'],
      ['a b'],
    ],
    [
      'IFS=, read -ra L <<< "$1"; for ((i = 0; i < ${#L[@]}; i++)); do kubectl cordon "${L[$i]}"; done',
      ['a,b'],
      ['a', 'b'],
    ],
    [
      'main() { for n; do kubectl cordon $n; done; }; if [[ "${BASH_SOURCE[0]}" == "$0" ]]; then main "$@"; fi',
      ['a', 'b'],
      ['a', 'b'],
    ],
    [
      'D="$(cd "$(dirname "$0")" && pwd)"; source "$D/lib.sh"; while read -r n; do close $n; done < nodes.txt',
      [],
      ['a', 'b'],
    ],
    ['read -p "Go? " -n 1 -r; if [[ $REPLY =~ ^[Yy]$ ]]; then kubectl cordon a; kubectl cordon b; fi', [], ['a', 'b']],
    [
      'i=0; until kubectl get pods | grep -q x; do i=$((i + 1)); [ $i -gt 9 ] && exit 1; sleep 5; done; kubectl cordon a',
      [],
      ['a'],
    ],
    ['for i in 1 2 3; do timeout 5m kubectl drain a && break; sleep 5; done', [], ['a']],
    [
      'SECONDS=0; shift || true; if [ -f nodes.txt ]; then for n in a "#b"; do [[ $n =~ ^#.*$ ]] && continue; kubectl cordon $n; done; fi; kubectl cordon c',
      [],
      ['a', 'c'],
    ],
    ['trap "kubectl uncordon $1" EXIT; kubectl cordon $1', ['a'], ['a', 'a']],
    ['kubectl drain a || { kubectl uncordon a; exit 1; }; kubectl cordon b', [], ['a', 'b']],
  ])('%s', (script, args, expected) => {
    expect(nodesIn(script, invocation(args))).toEqual(expected);
  });

  it.each([
    ['kubectl cordon "$1"', 'script-value'],
    ['kubectl cordon "${SECRET:-a}"', 'script-value'],
    ['echo c > nodes.txt; while read -r n; do kubectl cordon $n; done < nodes.txt', 'script-value'],
    ['source ./missing.sh', 'script-command'],
    ['[ $# -gt 0 ] || exit 1; kubectl cordon a', 'script-fails'],
  ])('cannot account for %s', (script, trigger) => {
    expect(runShell(script, undefined, invocation([])).unaccounted[0]).toMatchObject({ trigger });
  });

  it('says what it assumes', () => {
    expect(runShell('[ -f x ] && kubectl cordon ${N:-a}', undefined, invocation([])).assumptions).toEqual([
      { code: 'condition-holds', line: 1 },
      { code: 'not-in-environment', subject: 'N' },
    ]);
  });
});

describe('a line that cannot be accounted for', () => {
  it.each([
    ['kubectl edit pod x', 'script-command'],
    ['ssh n1 reboot', 'script-command'],
    ['./kubectl cordon a', 'script-command'],
    ['eval "kubectl cordon a"', 'script-command'],
    ['source other.sh', 'script-command'],
    ['printf -v N a', 'script-command'],
    ['printf "a%n" N', 'script-command'],
    ["trap 'echo $(f)' EXIT", 'script-command'],
    ['awk \'BEGIN { system("kubectl drain a") }\'', 'script-command'],
    ['awk \'BEGIN { print "kubectl drain a" | "sh" }\'', 'script-command'],
    ["echo a | sed 's/a/kubectl drain a/e'", 'script-command'],
    ['sed -i s/a/b/ run.sh', 'script-command'],
    ['hostname other', 'script-command'],
    ['N=1; echo $((N++))', 'script-syntax'],
    ['N=1; E=; echo $((-$E-N))', 'script-syntax'],
    ['N=1; E=-; echo $(($E-N))', 'script-syntax'],
    ['A=1; B1=N=2; echo $((B${A}))', 'script-syntax'],
    ['kubectl get pods -w', 'script-argument'],
    ['kubectl logs -f a', 'script-argument'],
    ['exec kubectl cordon a', 'script-command'],
    ['f() { [ -f x ] && shift; kubectl cordon $1; }; f a b', 'script-value'],
    ['exec > >(sh)', 'script-syntax'],
    ['exec > >(tee run.sh)', 'script-command'],
    ['N=1; ((N <<= 1))', 'script-syntax'],
    ['A+=(a); kubectl cordon "${A[@]}"', 'script-value'],
    ['kubectl cordon $NODE', 'script-value'],
    ['kubectl cordon "$1"', 'script-value'],
    ['kubectl cordon ${NODE:-a}', 'script-value'],
    ['kubectl cordon n*', 'script-value'],
    ['kubectl $VERB pods', 'script-value'],
    ['N=a; [ -f x ] && N=b; kubectl cordon $N', 'script-value'],
    ['N=a; read N; kubectl cordon $N', 'script-value'],
    ['kubectl drain a || { kubectl drain a --force; exit 1; }', 'script-condition'],
    ['kubectl drain a; if [ $? -ne 0 ]; then kubectl cordon b; fi', 'script-condition'],
    ['if [ -f x ]; then kubectl cordon a; fi; kubectl cordon b', 'script-condition'],
    ['if [ -f x ]; then kubectl cordon a; else kubectl cordon b; fi', 'script-condition'],
    ['kubectl cordon a; if [ -f x ]; then kubectl uncordon a; fi', 'script-condition'],
    ['for n in a b; do [ -f $n ] || continue; kubectl cordon $n; done', 'script-condition'],
    ['while [ -f x ]; do kubectl cordon a; done', 'script-condition'],
    ['kubectl cordon a > /no/such/folder/a.log; kubectl cordon b', 'script-condition'],
    ['echo ${X:-$(kubectl drain a)}', 'script-condition'],
    ["L='a b'; [ -f x ] && IFS=$'\\n'; kubectl cordon $L", 'script-value'],
    ['K=echo; [ -f x ] && K=kubectl; $K drain a', 'script-value'],
    ['[ -f x ] && helm() { :; }; helm upgrade a b', 'script-command'],
    ['set -e; kubectl cordon a; i=0; ((i++)); kubectl uncordon a', 'script-fails'],
    ['set -u; A=(); kubectl cordon "${A[0]}"', 'script-value'],
    ['f() { [ $? = 0 ] || kubectl cordon b; }; trap f EXIT; kubectl cordon a', 'script-condition'],
    ["N=a; trap 'N=b' ERR; kubectl cordon $N", 'script-command'],
    ['kubectl drain a | head -1', 'script-condition'],
    ['echo "$(kubectl drain a)"', 'script-condition'],
    ['cat <<EOF\n`kubectl drain a`\nEOF', 'script-condition'],
    ['kubectl drain a &', 'script-syntax'],
    ['while true; do sleep 1; done', 'script-syntax'],
    ['PATH=/tmp', 'script-syntax'],
    ['IFS=,', 'script-syntax'],
    ['readonly N=a; N=b', 'script-syntax'],
    ['echo $((N = 2))', 'script-syntax'],
    ['[[ N=2 -eq 2 ]]', 'script-syntax'],
    ['echo ${N:=a}', 'script-syntax'],
    ['set -n', 'script-syntax'],
    ['exit --help; kubectl drain a', 'script-syntax'],
    ['N=a; f() { [ -f x ] && local N; N=b; }; f; kubectl cordon $N', 'script-value'],
    ['N=a; kubectl cordon $N\\\nb', 'script-syntax'],
    ['echo x > ~/.kube/config', 'script-syntax'],
    ['echo "open', 'script-syntax'],
    ['f() { f; }; f', 'script-syntax'],
    ['export KUBECONFIG=other', 'script-cluster'],
    ['kubectl --kubeconfig other cordon a', 'script-cluster'],
    ['kubectl drain a --pod-selector app=x', 'script-argument'],
    ['kubectl drain a --force=yes', 'script-argument'],
    ['kubectl drain a --timeout 300', 'script-argument'],
    ['kubectl scale deploy/a --replicas', 'script-argument'],
    ['kubectl rollout restart deploy/a --dry-run=client', 'script-argument'],
  ])('%j', (line, trigger) => {
    expect(runShell(`echo start\n${line}`).unaccounted[0]).toMatchObject({ trigger, line: 2 });
  });

  it.each(['kubectl drain a &>/dev/null', 'kubectl drain n{1,2}', 'A=(a)', 'set -o pipefail'])(
    'under sh: %s',
    (line) => {
      expect(runShell(`#!/bin/sh\n${line}`).unaccounted).toMatchObject([{ trigger: 'script-syntax', line: 2 }]);
      expect(runShell(`#!/usr/bin/env bash\n${line}`).unaccounted).toEqual([]);
    },
  );

  it('names the word whose value is missing', () => {
    expect(runShell('N=a; kubectl cordon $N "$NODE"').unaccounted).toMatchObject([{ name: '"$NODE"' }]);
  });

  it('is the first of a script for another shell', () => {
    expect(runShell('#!/bin/zsh\nkubectl cordon a').unaccounted).toMatchObject([{ trigger: 'script-syntax', line: 1 }]);
  });

  it.each([
    `A=x\n${'A=$A$A\n'.repeat(60)}`,
    'for a in {1..9999}; do for b in {1..9999}; do :; done; done',
    'echo {1..999}{1..999}{1..999}',
  ])('ends a script that asks for too much work: %#', (script) => {
    expect(runShell(script).unaccounted).toMatchObject([{ name: 'more work than the limit' }]);
  });
});

it.each([
  ['kubectl drain a; echo', 'goes-on'],
  ['set -e; kubectl drain a; echo', 'stops'],
  ['set -e; set +e; kubectl drain a; echo', 'goes-on'],
  ['set -e; kubectl drain a && echo; echo', 'goes-on'],
  ['kubectl drain a && echo', 'stops'],
  ['set -e; kubectl drain a | tee a.log; echo', 'goes-on'],
  ['set -eo pipefail; kubectl drain a | tee a.log; echo', 'stops'],
  ['die() { echo; exit 1; }; kubectl drain a || die; echo', 'stops'],
  ['set -e; f() { kubectl drain a; echo; }; f || exit 1; echo', 'goes-on'],
  ['set -e; kubectl drain a || true', 'ignored'],
])('after a failure, %j %s', (script, onFailure) => {
  expect(callsOf(runShell(script))).toMatchObject([{ onFailure }]);
});
