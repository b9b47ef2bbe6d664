// The `input` rule.
import { objectOf, type Target } from '../formats/names.js';
import { nodeNamed, workloadNamed } from '../model/directory.js';
import type { Node, Workload, World } from '../model/state.js';

// The grammar of distribution/reference, with the digest algorithms that the OCI image specification registers.
const HOST = /(?:(?:[a-zA-Z\d](?:[a-zA-Z\d.-]*[a-zA-Z\d])?|\[[a-fA-F\d:]+\])(?::\d+)?\/)?/;
const PATH = /[a-z\d]+(?:(?:[./]|__?|-+)[a-z\d]+)*/;
const TAG_AND_DIGEST = /(?::\w[\w.-]{0,127})?(?:@(?:sha256:[a-f\d]{64}|sha384:[a-f\d]{96}|sha512:[a-f\d]{128}))?/;
const IMAGE = new RegExp(`^${HOST.source}${PATH.source}${TAG_AND_DIGEST.source}$`);

export function checkImage(world: World, object: string, image: string): void {
  if (!IMAGE.test(image)) world.findings.fail('bad-image', object, { found: image });
}

export function findNode(world: World, target: Target): Node | undefined {
  const node = nodeNamed(world, objectOf(target));
  if (!node) world.findings.fail('missing-object', objectOf(target));
  return node;
}

export function findWorkload(world: World, object: string, container?: string): Workload | undefined {
  const workload = workloadNamed(world, object);
  if (!workload) world.findings.fail('missing-object', object);
  else if (container === undefined || Object.hasOwn(workload.images, container)) return workload;
  else world.findings.fail('missing-container', object, { name: container, related: Object.keys(workload.images) });
  return undefined;
}

/** Pods that lag behind their template since before the plan may never follow it. */
export function checkUpToDate(world: World, workload: Workload | undefined): void {
  if (!workload?.facts.outdated || workload.revision > 0) return;
  world.findings.unknown(workload.facts.object, { trigger: 'overlapping-rollouts' });
}
