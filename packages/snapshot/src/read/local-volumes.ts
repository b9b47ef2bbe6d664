// Which of a pod's volumes hold something that does not follow it to another node.
import type { Raw } from './pod-spec.js';

const NOT_FILES = ['Socket', 'CharDevice', 'BlockDevice'];

/**
 * The node's own: the whole of it, its kernel, programs, settings, logs, sockets, and the state of its runtime.
 * Programs keep data below /etc, /usr and a runtime's folder too, so there only the known names count.
 */
const SYSTEM_PATH = new RegExp(
  [
    '^/(etc|tmp|usr|var|var/lib|var/tmp)?$',
    '^/(bin|boot|dev|lib|lib64|proc|run|sbin|sys|windows|\\./pipe)(/|$)',
    '^/etc/(ca-certificates|cni|containerd|containers|crio|docker|kubernetes|pki|selinux|ssl|systemd|udev)(/|$)',
    '^/etc/(group|hostname|hosts|localtime|machine-id|[a-z]+-release|passwd|timezone|[^/]+\\.conf)$',
    '^/usr/(local/)?(bin|include|lib|lib64|libexec|sbin)(/|$)',
    '^/usr/(local/)?(share|src)($|/(ca-certificates|kernels|zoneinfo)(/|$))',
    '^/var/(cache|lock|log|run)(/|$)',
    '^/var/lib/(calico|cni|containerd|containers|crio|docker|kubelet)(/|$)',
    '^/(opt/cni|home/kubernetes)(/|$)',
    '\\.sock$',
  ].join('|'),
);

/** Within those: a runtime's named volumes, and where udisks and Docker Desktop mount disks. */
const DISK_PATH = /^\/var\/lib\/(docker|containers\/storage)\/volumes\/|^(\/var)?\/run\/(desktop|media|mnt|mount)\//;

/** Temporary, run and cache directories, and shared memory, as the Filesystem Hierarchy Standard and XDG name them. */
const SCRATCH_PATH = /^\/(run|dev\/shm|var\/(cache|run))(\/|$)|\/(tmp|temp|cache)$|\/\.cache(\/|$)/;

/** Kafka and ZooKeeper keep their data below /tmp by default, so there the volume's name must say scratch too. */
const BELOW_TMP = /^(\/var)?\/tmp\//;
const SCRATCH_NAME = /(^|-)(tmp|temp|cache|scratch)(dir|fs)?(-|$)/;

/** With single forward slashes, and no drive letter. */
const plain = (path: unknown): string =>
  `/${path}`
    .toLowerCase()
    .replace(/^\/[a-z]:/, '/')
    .replace(/[\\/]+/g, '/')
    .replace(/(.)\/$/, '$1');

export const holdsData = ({ path, type }: { path?: unknown; type?: unknown }): boolean =>
  !NOT_FILES.includes(`${type}`) && (DISK_PATH.test(plain(path)) || !SYSTEM_PATH.test(plain(path)));

const isScratchAt = (name: string, path: unknown): boolean =>
  SCRATCH_PATH.test(plain(path)) || (BELOW_TMP.test(plain(path)) && SCRATCH_NAME.test(name));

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
    // A hostPath outlasts its pod on purpose, so the mount alone does not make it scratch.
    const mayBeScratch = kind !== 'hostPath' || isScratchAt(name, volume.hostPath.path);
    local.push({ kind, name, scratch: mayBeScratch && eachMount(({ mountPath }) => isScratchAt(name, mountPath)) });
  }
  return local;
}
