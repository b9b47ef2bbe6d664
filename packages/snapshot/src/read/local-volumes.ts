// Which of a pod's volumes hold something that does not follow it to another node.
import type { Raw } from './pod-spec.js';

const NOT_FILES = ['Socket', 'CharDevice', 'BlockDevice'];

/** The node's own: the whole of it, its kernel, programs, settings, logs, sockets, and the state of its runtime. */
const SYSTEM_PATH = new RegExp(
  [
    '^/(tmp|usr|var|var/lib|var/tmp)?$',
    '^/(bin|boot|dev|etc|lib|lib64|proc|run|sbin|sys|windows|\\./pipe)(/|$)',
    '^/usr/(local/)?(bin|include|lib|lib64|libexec|sbin|share|src)(/|$)',
    '^/var/(cache|lock|log|run)(/|$)',
    '^/var/lib/(calico|cni|containerd|containers|crio|docker|kubelet)(/|$)',
    '^/(opt/cni|home/kubernetes)(/|$)',
    '\\.sock$',
  ].join('|'),
);

/** Temporary, run and cache directories, and shared memory, as the Filesystem Hierarchy Standard and XDG name them. */
const SCRATCH_PATH = /^\/(tmp|run|dev\/shm|var\/(cache|run|tmp))(\/|$)|\/(tmp|temp|cache)$|\/\.cache(\/|$)/;

/** With single forward slashes, and no drive letter. */
const plain = (path: unknown): string =>
  `/${path}`
    .toLowerCase()
    .replace(/^\/[a-z]:/, '/')
    .replace(/[\\/]+/g, '/')
    .replace(/(.)\/$/, '$1');

export const holdsData = ({ path, type }: { path?: unknown; type?: unknown }): boolean =>
  !NOT_FILES.includes(`${type}`) && !SYSTEM_PATH.test(plain(path));

export interface LocalVolume {
  kind: 'emptyDir' | 'ephemeral' | 'hostPath';
  name: string;
  scratch: boolean;
}

const kindOf = ({ emptyDir, ephemeral, hostPath }: Raw): LocalVolume['kind'] | undefined =>
  emptyDir !== undefined
    ? 'emptyDir'
    : ephemeral
      ? 'ephemeral'
      : hostPath && holdsData(hostPath)
        ? 'hostPath'
        : undefined;

/** A volume with no mount shows nothing of its use, so it counts as data. */
export function pickLocalVolumes(volumes: Raw[], containers: Raw[]): LocalVolume[] {
  const local: LocalVolume[] = [];
  for (const volume of volumes) {
    const [kind, { name }] = [kindOf(volume), volume];
    if (!kind) continue;
    const mounts: Raw[] = containers
      .flatMap(({ volumeMounts }) => volumeMounts ?? [])
      .filter((one) => one.name === name);
    const eachMount = (test: (mount: Raw) => boolean): boolean => mounts.length > 0 && mounts.every(test);
    if (kind === 'hostPath' && eachMount(({ readOnly }) => readOnly === true)) continue;
    local.push({ kind, name, scratch: eachMount(({ mountPath }) => SCRATCH_PATH.test(plain(mountPath))) });
  }
  return local;
}
