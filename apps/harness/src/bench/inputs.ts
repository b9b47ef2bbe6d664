// The files that the rows read. Each is made once, and kept if the folder is.
import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { KubeObject } from '@planproof/testkit';
import { dump as toYaml } from 'js-yaml';
import { type ClusterSpec, generateCluster } from './clusters.js';
import { nodeNamesOf } from './fleet.js';
import { drainOne, upgrade } from './plans.js';

const JSON_START = '{"apiVersion":"v1","kind":"List","items":[\n';

/** The start of a list, one item, what stands between two items, and the end. */
const LAYOUTS = {
  lines: [JSON_START, (object) => JSON.stringify(object), ',\n', '\n]}\n'],
  yaml: [
    'apiVersion: v1\nitems:\n',
    (object) => toYaml([object], { noRefs: true, seqNoIndent: true, lineWidth: -1 }),
    '',
    'kind: List\n',
  ],
} satisfies Record<string, [string, (object: KubeObject) => string, string, string]>;
type Layout = keyof typeof LAYOUTS;

const nameOf = (description: object): string =>
  Object.entries(description)
    .flatMap(([key, value]) => (value === true ? key : [key, value]))
    .join('-');

export class Inputs {
  /** No row may reach the user's own cluster or key. */
  readonly env: Record<string, string>;

  constructor(readonly folder: string) {
    mkdirSync(folder, { recursive: true });
    this.env = { PLANPROOF_HOME: join(folder, 'home'), KUBECONFIG: join(folder, 'no-kubeconfig') };
  }

  file(name: string, text: string): string {
    writeFileSync(join(this.folder, name), text);
    return join(this.folder, name);
  }

  dump(spec: ClusterSpec, layout: Layout = 'lines'): string {
    const path = join(this.folder, `${nameOf(spec)}.${layout === 'yaml' ? layout : `${layout}.json`}`);
    if (existsSync(path)) return path;
    const [start, textOf, between, end] = LAYOUTS[layout];
    const descriptor = openSync(`${path}.part`, 'w');
    let before = start;
    for (const object of generateCluster(spec)) {
      writeFileSync(descriptor, before + textOf(object));
      before = between;
    }
    writeFileSync(descriptor, end);
    closeSync(descriptor);
    renameSync(`${path}.part`, path);
    return path;
  }

  /** Of the first `count` nodes. */
  upgrade({ nodes }: ClusterSpec, count = nodes): string {
    return this.file(`upgrade-${nodes}-${count}.json`, JSON.stringify(upgrade(nodeNamesOf(nodes).slice(0, count))));
  }

  drain({ nodes }: ClusterSpec): string {
    return this.file(`drain-${nodes}.json`, JSON.stringify(drainOne(nodeNamesOf(nodes).at(-1) ?? '')));
  }
}
