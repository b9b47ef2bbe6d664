// The codes of a verdict. Its schema stands apart, so that a check does not pay to build it.

export type * from './verdict-schema.js';

/** Each way to fail, and the rule that it breaks. The comment names the kind of object and the facts that come with it. */
export const RULE_OF = {
  'missing-object': 'input', // node, workload or pod
  'missing-container': 'input', // workload; name, related (the containers that it has)
  'bad-image': 'input', // workload; found (the image)
  'snapshot-differs': 'input', // plan; needed, found
  'namespace-not-managed': 'scope', // workload
  'node-not-managed': 'scope', // node
  'workload-protected': 'protected', // workload
  'max-replicas': 'limits', // workload; needed (the limit), found
  'max-unschedulable': 'limits', // node; needed, found
  'min-schedulable': 'limits', // node; needed, found
  'max-wait': 'limits', // plan; needed, found
  'digest-required': 'limits', // workload; found (the image)
  'rollback-required': 'limits', // plan
  'version-not-served': 'accepted', // any written object; name (a version that is served)
  'no-namespace': 'accepted', // name (the namespace)
  'immutable-field': 'accepted', // field
  'selector-misses-template': 'accepted', // workload
  'invalid-field': 'accepted', // field, name (what is wrong with it)
  'missing-reference': 'references', // workload; related (the object), name (its key)
  'missing-port': 'references', // workload; name (the port that a probe names)
  'not-replaceable': 'references', // workload; name (the plugin or resource that refuses a pod), related (the quota)
  'lost-target': 'references', // Ingress or autoscaler; related (the target), name (its port)
  'no-endpoint': 'endpoints', // Service; name (the port), field (what loses it), related (its workloads)
  'pre-fails': 'assertions', // node or workload; field, needed, found
  'post-fails': 'assertions', // node or workload; field, needed, found
  'not-cordoned': 'cordon-first', // node
  'not-empty': 'cordon-first', // node; found (pods)
  'bare-pod': 'no-orphans', // pod
  'job-out-of-retries': 'no-orphans', // pod; related (the Job), needed (evictions), found (retries left)
  'object-deleted': 'local-data', // claim, volume, Namespace or CustomResourceDefinition
  'empty-dir': 'local-data', // workload or pod; related (volume names)
  'node-data': 'local-data', // workload or pod; related (volume names)
  'claim-deleted': 'local-data', // workload; related (claim names)
  'below-minimum': 'budget', // budget; needed, found, related (its workloads), causedBy, name (a leaving node)
  'below-min-ready': 'budget', // workload; needed, found, causedBy, name (a leaving node)
  'no-ready-pod': 'never-zero', // workload; causedBy, name (a leaving node)
  'workload-deleted': 'never-zero', // workload
  'scale-to-zero': 'never-zero', // workload
  'no-node': 'placement', // workload; refusals
  'other-os': 'placement', // workload; related (the nodes), name (their OS)
  'no-driver': 'placement', // workload; related (the nodes), name (the CSI driver)
  'node-leaving': 'placement', // workload; related (the nodes)
  'volume-in-use': 'placement', // workload; name (the claim)
  'not-admitted': 'placement', // workload; name (the admission plugin that refuses a new pod)
  'no-room': 'capacity', // workload; refusals
  preempts: 'capacity', // workload; refusals
  'quota-exceeded': 'quota', // workload; related (the quota), name (the resource), needed, found (the hard limit)
  'quota-needs-value': 'quota', // workload; related (the quota), name (the resource that a container omits)
  'limit-range': 'quota', // workload; name (the resource)
  'budget-blocks': 'progress', // budget; needed (its minimum), found (healthy pods), related (its workloads)
  'budgets-overlap': 'progress', // workload or pod; related (the budgets)
  'budget-has-no-scale': 'progress', // budget; related (its workloads)
  'no-standby': 'progress', // budget; related (the workload whose pod it holds)
  'floor-blocks': 'progress', // workload
  'crash-loop': 'progress', // workload: a wait needs new pods like one that crashes
  'wait-too-short': 'progress', // workload; needed (seconds), found (the timeout)
  'node-not-ready': 'progress', // node
  'pod-stuck': 'progress', // pod: a finalizer holds it
  'pod-returns': 'progress', // workload; related (the node): its pods ignore the cordon
  paused: 'progress', // workload
  'on-delete': 'progress', // workload
  partition: 'progress', // workload
  'sick-pod-blocks': 'progress', // workload
  'not-awaited': 'settled', // workload; causedBy
  'goal-not-reached': 'frame', // any; field, name (the container), needed, found
  'change-not-in-goal': 'frame', // any; field, name, found
  'from-differs': 'frame', // any; field, name, needed (what the goal says), found
  'not-restored': 'rollback', // node or workload; field, name, needed, found
  'rollback-does-more': 'rollback', // node or workload; field, name
  'request-not-met': 'request', // any; field, name, needed
  'not-requested': 'request', // any; field, name, found
} as const;
export type Reason = keyof typeof RULE_OF;
export type Rule = (typeof RULE_OF)[Reason];

/** Those of `TRIGGERS` that only a sync can meet. */
export const SYNC_TRIGGERS = [
  'unseen-reference', // a new pod needs an object that the dump cannot show
  'unseen-definition', // a new custom resource, of a kind that nothing shows to be served
  'network-policy', // a write narrows the traffic of serving pods
  'namespace-selector', // new labels of a namespace change what selects it
  'admission-change', // a write to a webhook, an admission policy or an APIService
  'owns-pods', // a write to a custom resource that has pods, or may have
  'no-base', // nothing shows which fields the last apply set
  'unmodelled-write',
] as const;

/** What the model does not cover. `name` says which controller, kind, scheduler or claim it is. */
export const TRIGGERS = [
  'autoscaler',
  'gitops',
  'operator', // a controller owns the workload that a step changes
  'unknown-owner',
  'other-scheduler',
  'resource-claims',
  'overlapping-rollouts', // also a rollout or a scale that was under way in the snapshot
  'volume', // a claim or volume that the dump does not hold, or that is not bound
  'moving-affinity', // a pod must be near pods that the plan also moves
  'admission-webhook', // the plan takes down the backend of a webhook that must admit new pods
  'webhook-down', // a webhook that must admit new pods has no ready pod now
  'eviction-webhook', // a webhook decides on evictions in this namespace
  ...SYNC_TRIGGERS,
  'unmodelled-field',
  'work-limit',
] as const;
export type Trigger = (typeof TRIGGERS)[number];

/** Why a pod does not run on a node that the scheduler can pick for it. */
export const UNFIT = ['other-os', 'no-driver', 'node-leaving'] as const satisfies Reason[];

/** What a plan costs though it breaks no rule, the gravest first. The comment names what `related` holds. */
export const HARMS = [
  'downtime', // it can have no ready pod for a time
  'deleted', // a serving workload, a claim, a volume, a Namespace or a CustomResourceDefinition
  'port-lost', // a Service; its ports that can have no endpoint
  'scaled-to-zero',
  'preempted', // its pods can give way to others, and no wait waits for them
  'returns', // its pods ignore a cordon and can be on a drained node; the nodes
  'pod-lost', // nothing replaces the pod
  'claims-deleted', // claims
  'data-lost', // volumes, other than scratch ones
  'two-writers', // the claim that an old and a new pod can both have mounted
  'job-interrupted', // the field of its deadline, if it has one; `count` is the retries that are left after it
  'do-not-disrupt',
  'crash-loop', // the evicted pods, whose replacements no wait waits for
  'slow-stop', // `count` is a grace period that is longer than a wait
] as const;

export const ASSUMPTIONS = [
  'pods-become-ready',
  'no-node-fails',
  'cordon-is-seen',
  'no-other-change',
  'node-comes-back', // after `maintain`
  'autoscaler-holds', // subject: a workload whose capacity was checked at today's count
  'recreated', // subject: the owner kind
  'handover', // subject: the budget
  'elastic-nodes', // subject: the workload that needs a new node
  'gitops-paused', // subject: the workload
  'otherwise-valid', // the API server takes each write that the rule `accepted` does not refuse
  'exists', // subject: an object that a pod needs
  'harmless', // subject: an object whose change the model does not follow
] as const;

/** Why a group of nodes does not take a pod. */
export const REFUSALS = [
  'not-ready',
  'cordoned',
  'taint',
  'selector',
  'volume',
  'affinity',
  'anti-affinity',
  'host-port',
  'spread',
  'resource', // name: which one
] as const;
export type RefusalCause = (typeof REFUSALS)[number];
