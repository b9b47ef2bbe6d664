import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { guardCommand } from '../src/index.js';

const root = mkdtempSync(join(tmpdir(), 'guard-'));
afterAll(() => rmSync(root, { recursive: true }));

function project(files) {
  const folder = mkdtempSync(join(root, 'project-'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(join(folder, name, '..'), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

const cwd = project({
  'ops/drain.sh': '#!/bin/bash\nkubectl drain n1\n',
  'look.sh': '#!/bin/bash\n# kubectl drain n1\nkubectl get pods\n',
  'kc.sh': '#!/bin/sh\nexec kubectl --context prod "$@"\n',
  'loop.sh': 'bash loop.sh\n',
  'tool.py': '#!/usr/bin/env python\nkubectl = 1\n',
});
const judge = (command, folder = cwd, env = {}) => guardCommand(command, folder, { HOME: root, ...env });

describe('a command that changes a cluster', () => {
  it.each([
    ['kubectl drain n1', 'kubectl drain'],
    ['kubectl -n get delete pod x', 'kubectl delete'],
    ['kubectl -nshop --context=prod rollout restart deploy/a', 'kubectl rollout restart'],
    ['kubectl apply -f a.yaml --dry-run=none', 'kubectl apply'],
    ['kubectl apply -f a.yaml --dry-run=client --dry-run=none', 'kubectl apply'],
    ['kubectl run x --image=y -- prog --dry-run --help', 'kubectl run'],
    ['kubectl create cm a --dry-run=client -o yaml | kubectl apply -f -', 'kubectl apply'],
    ['kubectl get pods -o name | xargs -n 1 -I {} kubectl delete {}', 'kubectl delete'],
    ['echo delete pod x | xargs kubectl', 'kubectl $INPUT'],
    ['bash -lc "cd x && kubectl scale deploy/a --replicas 0"', 'kubectl scale'],
    [`sh -c 'bash -o pipefail -c "kubectl cordon n1"'`, 'kubectl cordon'],
    ['sudo -Eu root env A=1 timeout -s KILL 10 /usr/local/bin/kubectl taint nodes n1 a=b:NoExecute', 'kubectl taint'],
    ['env -S "kubectl delete ns a"', 'kubectl delete'],
    ['echo "$(kubectl delete pod x)"', 'kubectl delete'],
    ['cat <<EOF\n$(kubectl delete pod x)\nEOF', 'kubectl delete'],
    ['bash <<EOF\nkubectl delete pod x\nEOF', 'kubectl delete'],
    ['echo "kubectl delete pod x" | sh', 'kubectl delete'],
    ['eval "kubectl delete pod x"', 'kubectl delete'],
    ['K="kubectl -n a"; $K delete pod x', 'kubectl delete'],
    ['"$KUBECTL" delete pod x', 'kubectl delete'],
    ['$(which kubectl) delete pod x', 'kubectl delete'],
    ['alias kc=kubectl\nkc delete pod x', 'kubectl delete'],
    ["ku'be'c\\tl delete pod x", 'kubectl delete'],
    ['k delete pod x', 'k delete'],
    ['for n in a b; do if true; then kubectl uncordon $n & fi; done', 'kubectl uncordon'],
    ['find . -name "*.yaml" -exec kubectl apply -f {} \\;', 'kubectl apply'],
    ['ssh -p 22 bastion "kubectl delete pod x"', 'kubectl delete'],
    ['watch -n 5 kubectl delete pod x', 'kubectl delete'],
    ['minikube kubectl -- delete pod x', 'kubectl delete'],
    ['docker run --rm -v a:b bitnami/kubectl:1.30 delete pod x', 'kubectl delete'],
    ['kubectl exec db-0 -- rm -rf /data', 'kubectl exec'],
    ['kubectl cp a.txt db-0:/data', 'kubectl cp'],
    ['kubectl argo rollouts promote a', 'kubectl argo'],
    ['& kubectl.exe delete pod x', 'kubectl delete'],
    ['bash ops/drain.sh', 'kubectl drain'],
    ['cd ops && ./drain.sh', 'kubectl drain'],
    ['bash ops/drain.sh -c prod -s', 'kubectl drain'],
    ['su - admin -c "kubectl delete pod x"', 'kubectl delete'],
    ['sudo "/opt/my tools/kubectl" delete pod x', 'kubectl delete'],
    ['kubectl delete --raw /api/v1/namespaces/a --dry-run=server', 'kubectl delete'],
    ['cat ops/drain.sh | bash', 'kubectl drain'],
    ['helm -n shop upgrade --install a ./chart', 'helm upgrade'],
    ["cat > new.sh <<'EOF'\nkubectl drain n1\nEOF\nbash new.sh", 'kubectl drain'],
    ['echo "kubectl drain n1" | tee new.sh; chmod +x new.sh; ./new.sh', 'kubectl drain'],
    ['run() { echo "+ $*"; "$@"; }; run kubectl drain n1', 'kubectl drain'],
    ['kc() { kubectl -n shop "$@"; }; kc get pods; kc delete pod x', 'kubectl delete'],
    ['kubectl() { command kubectl -n shop "$@"; }; kubectl delete pod x', 'kubectl delete'],
    ['f() { kubectl delete pod "$1"; }; export -f f', 'kubectl delete'],
    ['kubectl() { :; }; sudo kubectl delete pod x', 'kubectl delete'],
    ['bash -c "$(echo kubectl drain n1)"', 'kubectl drain'],
    ['eval "$(cat ops/drain.sh)"', 'kubectl drain'],
    ['source <(echo kubectl drain n1)', 'kubectl drain'],
    ['echo kubectl drain n1 | xargs -0 bash -c', 'kubectl drain'],
    [`bash -c '"$@"' _ kubectl drain n1`, 'kubectl drain'],
    ['tmux new -d "kubectl drain n1"', 'kubectl drain'],
    ['helm upgrade a b --version --dry-run', 'helm upgrade'],
    ['./kc.sh delete pod x', 'kubectl delete'],
    ['retry -t 3 kubectl apply -f a.yaml', 'kubectl apply'],
    ['docker compose exec tools helm upgrade a b', 'helm upgrade'],
    ['kubectl-1.30 cordon n1', 'kubectl cordon'],
    ['microk8s.kubectl cordon n1', 'kubectl cordon'],
    ['microk8s helm3 uninstall a', 'helm uninstall'],
    ['helm uninstall a', 'helm uninstall'],
    ['helm --color never upgrade a b', 'helm upgrade'],
    ['helm --a-flag-of-next-year list --debug upgrade a b', 'helm upgrade'],
    ['helm upgrade a b --post-renderer-args --dry-run', 'helm upgrade'],
    ['kubectl --a-flag-of-next-year get delete pod x', 'kubectl delete'],
    ['oc adm drain n1', 'oc adm drain'],
    ['oc --context prod adm cordon n1', 'oc adm cordon'],
    ['oc adm upgrade --to-latest', 'oc adm upgrade'],
    ['oc new-app nginx', 'oc new-app'],
    ['kubectl-argo-rollouts promote a', 'kubectl argo'],
    ['~/bin/kubectl-node_shell n1', 'kubectl node-shell'],
    ['kubectl delete pod version', 'kubectl delete'],
    ['kubectl drain version', 'kubectl drain'],
    ['kubectl debug version', 'kubectl debug'],
    ['kubectl label pod x a=b --list=false', 'kubectl label'],
    ['kubectl delete pod x --list', 'kubectl delete'],
    ['nimbusctl cluster invoke -g shop --command "kubectl drain n1"', 'kubectl drain'],
    ["nimbusctl vm ssh bastion --command='cd /srv && sudo helm upgrade a b'", 'helm upgrade'],
    [`nimbusctl send --parameters 'commands=["uptime","kubectl drain n1"]'`, 'kubectl drain'],
    [`nimbusctl send --name=x '{"commands": ["oc adm drain n1"]}'`, 'oc adm drain'],
    ['nimbusctl exec prod -- oc adm drain n1', 'oc adm drain'],
    ['helm secrets upgrade a b', 'helm upgrade'],
  ])('is refused: %s', (command, name) => {
    expect(judge(command)).toMatchObject({ kind: 'cluster-change', command: name });
  });

  it('is answered with the script that holds it, and what to do instead', () => {
    expect(judge('./ops/drain.sh').message).toMatch(/`kubectl drain` in \.\/ops\/drain\.sh[\s\S]*planproof check PLAN/);
  });
});

it.each([
  'planproof apply plan.yaml',
  'npx -y planproof@1.2.3 approve plan.yaml --key k',
  'npm exec planproof -- apply plan.yaml',
  'node .agents/skills/planproof/scripts/planproof apply p',
  'pnpm exec planproof propose drain n1 --apply',
  'planproof request amend r.json',
  'kubectl planproof apply plan.yaml',
  'kubectl-planproof approve plan.yaml',
  'planproof upgrade n1 --maintain true',
  'planproof upgrade n1 --maintain --dry-run',
  'planproof request close --abandon',
  'npx @planproof/skill uninstall',
  'echo yes | script -qec "planproof request amend" /dev/null',
  'script -q /dev/null planproof request amend',
  'pnpm --filter app exec planproof apply p',
])('only the person runs: %s', (command) => {
  expect(judge(command)?.kind).toBe('person-only');
});

it.each([
  'kubectl get pods -A -o json | jq .',
  'kubectl -n delete get pods',
  'kubectl rollout status deploy/a',
  'kubectl auth can-i delete pods',
  'kubectl apply -f a.yaml --dry-run=server',
  'kubectl drain --help',
  'kubectl set image -f a.yaml a=b --local -o yaml',
  'kubectl exec db-0 -- cat /etc/hosts',
  'kubectl cp db-0:/data/a a',
  'kubectl get pods -o name | xargs kubectl describe',
  'helm template a ./chart',
  'helm upgrade a ./chart --dry-run',
  'helm diff upgrade a ./chart',
  'helm plugin install x',
  'echo "kubectl delete pod x"',
  'git commit -m "run kubectl drain; then helm upgrade"',
  'grep -r "kubectl apply" docs | sort',
  "cat > runbook.sh <<'EOF'\nkubectl drain $(kubectl delete x)\nEOF",
  'ls # kubectl delete pod x',
  'sudo install kubectl /usr/local/bin',
  'command -v kubectl helm',
  'bash -n ops/drain.sh',
  'cat ops/drain.sh',
  './look.sh',
  './tool.py',
  'bash loop.sh',
  'kc() { kubectl -n shop "$@"; }; kc get pods',
  'f() { f a "$@"; }; f',
  './kc.sh get pods',
  `bash -c 'kubectl "$@"' _ get pods`,
  'kubectl --sort-by .metadata.name get pods',
  `git commit -m "$(cat <<'EOF'\nkubectl drain n1\nEOF\n)"`,
  'echo kubectl delete pod x',
  'mise use kubectl 1.30',
  'curl -o kubectl https://example.com/kubectl',
  'planproof check ops/drain.sh',
  'planproof propose drain n1 -o apply',
  'planproof request close',
  'kubectl planproof check plan.yaml',
  'planproof upgrade n1 --dry-run',
  'planproof blocked "kubectl drain n1 is for the person"',
  'kubectl label pod x --list',
  'kubectl annotate pod x --list',
  'kubectl set env deploy/a --list',
  'kubectl argo rollouts version',
  'kubectl-argo-rollouts get rollout a',
  'kubectl-someplugin version',
  'kubectl someplugin --version',
  './kubectl-install.sh',
  'oc adm top nodes',
  'oc adm upgrade',
  'oc adm drain n1 --dry-run=server',
  'oc project shop',
  'helm --color never list',
  'helm -n upgrade status a',
  'nimbusctl cluster invoke --command "kubectl get pods"',
  'nimbusctl ticket --title "kubectl drain n1 hangs" --body="kubectl apply fails"',
  'nimbusctl ask "why does kubectl drain n1 hang"',
  `python3 -c 'print("kubectl drain n1")'`,
  'say() { echo "$1"; }; say "kubectl drain n1"',
  'planproof apply --help',
  '',
])('passes: %s', (command) => {
  expect(judge(command)).toBeUndefined();
});

describe('the refusal of manifests', () => {
  const lineOf = (command) => /^ {2}(.*)$/m.exec(judge(command).message)?.[1];

  it.each([
    ['kubectl apply -f web.yaml', 'planproof check web.yaml'],
    ['kubectl --context prod apply -n shop --filename="my app"', "planproof check 'my app' -n shop --context prod"],
    ['cat <<EOF | kubectl apply -f -\nkind: Pod\nEOF', 'planproof check -'],
    ['kubectl apply -k overlays/prod', 'kubectl kustomize overlays/prod | planproof check -'],
    [
      'A=1 envsubst < a | sort | kubectl apply -f - --namespace="$NS"',
      'A=1 envsubst < a | sort | planproof check - -n "$NS"',
    ],
    ["kubectl apply -f '$(x)'", "planproof check '$(x)'"],
    ['F=web.yaml; kubectl apply -f $F', 'planproof check web.yaml'],
    [
      'kubectl apply -Rf a -f b',
      'kubectl create --dry-run=client -o yaml --recursive --filename a --filename b | planproof check -',
    ],
    [
      'helm install shop ./chart --set a=1',
      'helm template shop ./chart --dry-run=server --set a=1 | planproof check -',
    ],
    [
      'helm upgrade --install --atomic --timeout 5m shop ./chart -n shop -f prod.yaml --set=tag="$TAG"',
      'helm template shop ./chart -n shop --is-upgrade --dry-run=server --values prod.yaml --set tag="$TAG" | planproof check - --base <(helm get manifest shop -n shop) -n shop',
    ],
    [
      'helm --kube-context prod upgrade a b --reuse-values --devel',
      'helm template a b --is-upgrade --dry-run=server --kube-context prod -f <(helm get values -o yaml a --kube-context prod) --devel | planproof check - --base <(helm get manifest a --kube-context prod) --context prod',
    ],
  ])('gives the check of that very command, which the guard lets run: %s', (command, line) => {
    expect(lineOf(command)).toBe(line);
    expect(judge(line)).toBeUndefined();
  });

  it.each([
    'kubectl apply -f a --prune -l a=b',
    'kubectl create ns a',
    'helm uninstall a',
    'kubectl apply -f "\u001b[2J"',
  ])('gives none that would check something else: %j', (command) => expect(lineOf(command)).toBeUndefined());
});

it('does not follow nesting without end', () => {
  expect(() => judge(`${'sudo '.repeat(100)}ls`)).toThrow('nests more than 32');
});

describe('a development context', () => {
  const folder = project({
    '.planproof/config.json': '\uFEFF{"devContexts": ["kind-*"]}',
    'src/a': '',
    dev: 'kind: Config\ncurrent-context: kind-dev\n',
    prod: '{"kind": "Config", "current-context": "prod"}',
  });
  const inContext = (config, command) => judge(command, join(folder, 'src'), { KUBECONFIG: join(folder, config) });

  it.each([
    ['dev', 'kubectl delete pod x'],
    ['dev', 'env A=1 helm install a b'],
    ['dev', 'run() { "$@"; }; run kubectl delete pod x'],
    ['prod', 'kubectl --context kind-a delete pod x'],
    ['prod', 'helm install a b --kube-context=kind-a'],
    ['prod', 'kubectl --kubeconfig ../dev delete pod x'],
  ])('is free: in %s, %s', (config, command) => {
    expect(inContext(config, command)).toBeUndefined();
  });

  it.each([
    ['prod', 'kubectl delete pod x'],
    ['dev', 'kubectl --context prod delete pod x'],
    ['dev', 'kubectl --context "kind-$X" delete pod x'],
    ['dev', 'kubectl --server https://prod.invalid delete pod x'],
    ['dev', 'kubectl config use-context prod && kubectl delete pod x'],
    ['dev', 'KUBECONFIG=../prod kubectl delete pod x'],
    ['dev', 'env KUBECONFIG=../prod kubectl delete pod x'],
    ['dev', 'in-prod kubectl delete pod x'],
    ['dev', 'ssh bastion kubectl delete pod x'],
    ['dev', 'planproof approve plan.yaml'],
  ])('frees nothing else: in %s, %s', (config, command) => {
    expect(inContext(config, command)).toBeDefined();
  });

  it('can come from the environment', () => {
    expect(judge('kubectl --context b delete pod x', cwd, { PLANPROOF_DEV_CONTEXTS: 'a, b' })).toBeUndefined();
  });

  it('names a broken config file', () => {
    const broken = project({ '.planproof/config.json': '{"devContexts": "kind"}' });
    expect(() => judge('kubectl delete pod x', broken)).toThrow(/config\.json: `devContexts` must be a list/);
  });
});
