import { cluster, type KubeObject, type Part, splitName } from '@planproof/testkit';

/** The objects that these parts are, as a chart would render them: with nothing that the cluster adds. */
export function manifestsOf(parts: Part[], nodes: Part[]): KubeObject[] {
  const written = parts.filter(({ kind }) => kind !== 'Node' && kind !== 'Pod');
  const objects = cluster(nodes, written);
  return written.map((part) => {
    const { namespace, name } = splitName(part.name);
    const { status: _, ...object } = objects.find(
      ({ kind, metadata }) => kind === part.kind && metadata.name === name && metadata.namespace === namespace,
    ) as KubeObject;
    if (part.kind === 'Job') delete object.spec.selector;
    if (part.kind === 'PersistentVolumeClaim') delete object.spec.volumeName;
    return { ...object, metadata: { namespace, name } };
  });
}
