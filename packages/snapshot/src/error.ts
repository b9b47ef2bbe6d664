export const DUMP_COMMAND =
  'kubectl get nodes,namespaces,pods,deployments,replicasets,statefulsets,daemonsets,jobs,pdb,hpa,pvc,pv,' +
  'storageclasses,resourcequotas,limitranges,priorityclasses,csinodes,runtimeclasses,services,' +
  'ingresses,networkpolicies,cronjobs,configmaps,serviceaccounts,crds,' +
  'mutatingwebhookconfigurations,validatingwebhookconfigurations -A --show-managed-fields -o json';

/** The objects cannot be a whole cluster. */
export class SnapshotError extends Error {
  override readonly name = 'SnapshotError';

  /** @param index the position of the object at fault among those added, if it is one object. */
  constructor(
    message: string,
    readonly index?: number,
  ) {
    super(message);
  }
}
