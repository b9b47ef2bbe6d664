// Which new node stands for one that its maintenance deleted.
import { hasReadyCondition, type Mirror, type ObjectOf } from '@planproof/cluster';

type Node = ObjectOf<'Node'>;
export type Labels = Record<string, string>;

/** Tells the nodes of one moment from later ones, by the API server's clock, which counts whole seconds. */
export interface Census {
  newestAt: string;
  newest: string[];
}

/** The place, the platform, the role, and the pool by any provider's name for it. */
const TELLING_LABEL =
  /^(topology\.kubernetes\.io\/(zone|region)|kubernetes\.io\/(os|arch))$|^node-role\.|(pool|nodegroup|instancegroup)$/;

const createdAt = ({ metadata }: Node): string => String(metadata.creationTimestamp);

export function censusOf(mirror: Mirror): Census {
  const nodes = mirror.list('Node');
  const newestAt = nodes.map(createdAt).sort().at(-1) ?? '';
  return {
    newestAt,
    newest: nodes.filter((node) => createdAt(node) === newestAt).map(({ metadata }) => metadata.name),
  };
}

/** The label keys by which pods choose among nodes. A DaemonSet's pod names its node, and by no label. */
export function selectedKeys(mirror: Mirror): Set<string> {
  const keys = mirror.list('Pod').flatMap(({ spec }) => {
    const terms = spec?.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [];
    const required = terms.flatMap(({ matchExpressions = [] }) => matchExpressions).map(({ key }) => key);
    return [...Object.keys(spec?.nodeSelector ?? {}), ...required];
  });
  return new Set(keys.filter((key) => key !== 'kubernetes.io/hostname'));
}

/** The labels that a replacement must share. The others, such as an image's version, are what an upgrade changes. */
export const likenessOf = ({ metadata }: Node, selected: Set<string>): Labels =>
  Object.fromEntries(
    Object.entries(metadata.labels ?? {}).filter(([key]) => TELLING_LABEL.test(key) || selected.has(key)),
  );

export function findReplacement(mirror: Mirror, like: Labels, census: Census, taken: Set<string>): string | undefined {
  const isNew = (node: Node): boolean =>
    createdAt(node) >= census.newestAt && !census.newest.includes(node.metadata.name);
  const isLike = ({ metadata }: Node): boolean =>
    Object.entries(like).every(([key, value]) => metadata.labels?.[key] === value);
  return mirror
    .list('Node')
    .find((node) => isNew(node) && !taken.has(node.metadata.name) && isLike(node) && hasReadyCondition(node))?.metadata
    .name;
}
