// What to change in manifests: the size that fits, or the name or label that was meant. No result depends on it.
import { nearest } from '@planproof/input';
import { at, checkSyncs, type Failure, type Shape, type SyncInput } from '@planproof/kernel';
import type { Advice, Change, CheckedWrites } from '@planproof/translate';

/** Each size takes some ten checks, and a report tells only the first failures of a kind in full. */
const MAX_ADVISED = 3;

const UNITS: Record<string, { size: number; suffix: string; perStep: number }> = {
  cpu: { size: 1, suffix: 'm', perStep: 10 },
  memory: { size: 2 ** 20, suffix: 'Mi', perStep: 16 },
};

/** The same question, with the new pods of one workload asking for `amount` of a resource. */
function resized(question: SyncInput, variants: readonly number[], resource: string, amount: number): SyncInput {
  const { snapshot, syncs } = question;
  const position = snapshot.resources.indexOf(resource);
  const resize = (shape: Shape): Shape => ({
    ...shape,
    requests: shape.requests.with(position, amount),
    leastRequests: shape.leastRequests.with(position, Math.min(amount, at(shape.leastRequests, position))),
    charges: shape.charges.map((charge) =>
      at(snapshot.quotas, charge.quota).resource.replace('requests.', '') === resource ? { ...charge, amount } : charge,
    ),
  });
  const shapes = [...snapshot.shapes, ...variants.map((index) => resize(at(snapshot.shapes, index)))];
  const moved = (revisions: number[]): number[] =>
    revisions.map((index) => (variants.includes(index) ? snapshot.shapes.length + variants.indexOf(index) : index));
  const workloads = at(syncs, 0).workloads.map(({ to, ...change }) => {
    const groups = to.groups.map((group) => ({ ...group, revisions: moved(group.revisions) }));
    return { ...change, to: { ...to, groups, laterOrdinals: to.laterOrdinals && moved(to.laterOrdinals) } };
  });
  return { ...question, snapshot: { ...snapshot, shapes }, syncs: [{ ...at(syncs, 0), workloads }] };
}

/** The kernel is asked about each size, so the one that is advised has been proved to find room and quota. */
function sizeThatFits(
  { object, reason, name, refusals }: Failure,
  { question, changes }: CheckedWrites,
): Advice | undefined {
  const short =
    reason === 'no-room' ? refusals?.find(({ cause }) => cause === 'resource')?.name : name?.replace('requests.', '');
  const unit = short === 'cpu' || short === 'memory' ? UNITS[short] : undefined;
  const { snapshot, syncs } = question;
  const to = at(syncs, 0).workloads.find((change) => change.to.object === object)?.to;
  const isNewPod = changes.some((change) => change.object === object && (change.rolls || change.action === 'create'));
  if (!short || !unit || !to || !isNewPod) return undefined;
  const variants = [...new Set([...to.groups.flatMap(({ revisions }) => revisions), ...(to.laterOrdinals ?? [])])];
  const step = unit.size * unit.perStep;
  const fits = (steps: number): boolean =>
    !checkSyncs(resized(question, variants, short, steps * step)).failures.some(
      (other) => other.object === object && ['capacity', 'placement', 'quota'].includes(other.rule),
    );
  let [low, high] = [
    0,
    Math.ceil(at(at(snapshot.shapes, at(variants, 0)).requests, snapshot.resources.indexOf(short)) / step),
  ];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low > 0 ? { code: 'size', found: short, meant: `${low * unit.perStep}${unit.suffix}` } : undefined;
}

const pairsOf = (labels: object = {}): string[] => Object.entries(labels).map(([key, value]) => `${key}=${value}`);

function slipAmong(code: Advice['code'], wanted: string[], existing: string[]): Advice | undefined {
  const choices = [...new Set(existing)];
  const found = wanted.find((one) => !choices.includes(one));
  const meant = found && nearest(found, choices);
  return meant ? { code, found, meant } : undefined;
}

function adviceOn(failure: Failure, checked: CheckedWrites): Advice | undefined {
  const { object, reason, name, related = [] } = failure;
  const { snapshot, syncs } = checked.question;
  const spec = checked.written.find(({ id }) => id === object)?.after?.spec;
  const isBeside = (other: string, id: string): boolean => other.startsWith(id.slice(0, id.lastIndexOf('/') + 1));
  const changeOf = (id?: string): Change | undefined => checked.changes.find((change) => change.object === id);
  switch (reason) {
    case 'no-room':
    case 'quota-exceeded':
      return sizeThatFits(failure, checked);
    case 'no-node': {
      const pod = spec?.template?.spec;
      const terms =
        pod?.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [];
      const required: { key: string; operator: string; values?: string[] }[] = terms[0]?.matchExpressions ?? [];
      const byAffinity = required.flatMap(({ key, operator, values = [] }) =>
        operator === 'In' ? values.map((value) => `${key}=${value}`) : [],
      );
      return slipAmong(
        'nodeLabel',
        [...pairsOf(pod?.nodeSelector), ...byAffinity],
        snapshot.nodes.flatMap(({ labels }) => pairsOf(labels)),
      );
    }
    case 'no-endpoint': {
      const all = [...snapshot.workloads, ...at(syncs, 0).workloads.map(({ to }) => to)];
      const near = all.filter((workload) => workload.object.split('/')[1] === object.split('/')[1]);
      return slipAmong(
        'podLabel',
        pairsOf(spec?.selector),
        near.flatMap(({ podLabels }) => pairsOf(podLabels)),
      );
    }
    case 'missing-reference':
    case 'lost-target': {
      const [needed = ''] = related;
      const others = checked.written.filter(({ id, after }) => after && isBeside(id, needed));
      const keys = Object.keys(others.find(({ id }) => id === needed)?.after?.data ?? {});
      if (name !== undefined) return slipAmong('name', [name], keys);
      return slipAmong(
        'name',
        [needed.split('/').at(-1) ?? ''],
        others.map(({ after }) => after?.metadata.name ?? ''),
      );
    }
    case 'no-ready-pod':
      return spec?.strategy?.type === 'Recreate' && changeOf(object)?.rolls
        ? { code: 'recreate', found: 'Recreate', meant: 'RollingUpdate' }
        : undefined;
    case 'version-not-served':
      return name === undefined ? undefined : { code: 'version', found: 'apiVersion', meant: name };
    default:
      return undefined;
  }
}

export function adviceFor(checked: CheckedWrites): Map<Failure, Advice> {
  const advice = new Map<Failure, Advice>();
  const asked = new Map<string, number>();
  for (const failure of checked.verdict.failures) {
    const count = asked.get(failure.reason) ?? 0;
    asked.set(failure.reason, count + 1);
    const found = count < MAX_ADVISED ? adviceOn(failure, checked) : undefined;
    if (found) advice.set(failure, found);
  }
  return advice;
}
