import { executorManifests, readerManifests } from '@planproof/executor';
import { dump } from 'js-yaml';
import { namespaceOption } from '../apply/change.js';
import { EXIT, type Io } from '../frame/io.js';
import type { Call } from '../table/index.js';

export function run({ args: [role], options }: Call<'rbac'>, io: Io): number {
  const manifests = (role === 'reader' ? readerManifests : executorManifests)({
    namespace: namespaceOption('--namespace', options.namespace),
    leaseNamespace: namespaceOption('--lease-namespace', options['lease-namespace']),
  });
  io.stdout.write(manifests.map((manifest) => dump(manifest, { noRefs: true })).join('---\n'));
  return EXIT.passed;
}
