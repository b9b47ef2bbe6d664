import { execFileSync } from 'node:child_process';
import { findPrograms } from '@planproof/testkit/lab';
import { expect, it } from 'vitest';
import { readKubectl } from '../src/script/kubectl.js';
import { setEnv, setMetadata, setResources } from '../src/script/writes/edits.js';
import { patched } from '../src/script/writes/patches.js';

const container = (name) => ({
  name,
  image: 'a:1',
  env: [
    { name: 'A', value: '1' },
    { name: 'B', valueFrom: { fieldRef: { fieldPath: 'spec.nodeName' } } },
  ],
  resources: { requests: { cpu: '100m', memory: '64Mi' } },
});
const deployment = () => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web', labels: { team: 'a', old: 'yes' } },
  spec: {
    selector: { matchLabels: { app: 'web' } },
    template: {
      metadata: { labels: { app: 'web' } },
      spec: { containers: [container('app'), container('side')], initContainers: [container('init')] },
    },
  },
});

function editOf(call) {
  if (call.verb === 'set env') return setEnv(call, call.operands);
  if (call.verb === 'set resources') return setResources(call);
  if (call.verb === 'label') return setMetadata(call, call.operands);
  return (object) => patched(object, JSON.parse(call.text('patch')), call.text('type'));
}

const CONTAINERS =
  '{"spec":{"template":{"spec":{"containers":[{"name":"side","image":"b:2","env":[{"name":"C","value":"3"}]}]}}}}';

it.each([
  'set env B=2 C= A-',
  'set env -c side -e A=x=y',
  'set resources --requests=cpu=1 --limits=memory=1Gi,cpu=2',
  'set resources -c init --limits=cpu=2',
  'label team=b old- new=1 --overwrite',
  `patch -p ${CONTAINERS}`,
  `patch --type merge -p ${CONTAINERS}`,
  'patch --type merge -p {"metadata":{"labels":{"old":null}}}',
  'patch --type json -p [{"op":"remove","path":"/spec/template/spec/containers/0"},{"op":"add","path":"/metadata/labels/a~1b","value":"c"}]',
  'patch --type json -p [{"op":"add","path":"/spec/template/spec/containers/1/env/-","value":{"name":"D"}}]',
])('kubectl %s makes the object that we do', (line) => {
  const args = line.split(' ');
  const input = JSON.stringify(deployment());
  const theirs = JSON.parse(
    execFileSync(`${findPrograms()}/kubectl`, [...args, '--local', '-f', '-', '-o', 'json'], { input }),
  );
  const ours = editOf(readKubectl(args))(deployment());
  expect([ours.metadata.labels, ours.spec.template.spec]).toEqual([theirs.metadata.labels, theirs.spec.template.spec]);
});
