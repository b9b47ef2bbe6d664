import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  ADD_ON_KINDS,
  ALL_KINDS,
  type Call,
  type Cluster,
  KINDS,
  type Kind,
  keyOf,
  Mirror,
  type ObjectOf,
  PodIndex,
  pathOf,
  REFERENCED_KINDS,
  readCluster,
} from '@planproof/cluster';
import { execa } from 'execa';
import type { Json, KubeObject } from '../index.js';
import { must } from './api.js';
import { ControlPlane } from './control-plane.js';
import { Kubelet, type KubeletOptions } from './kubelet.js';
import { isBuiltIn, loadObjects } from './load.js';
import { addNode, failNodes, removeNode } from './machines.js';
import { provisionVolumes } from './provisioner.js';
import { Recorder } from './recorder.js';
import { unseen } from './rest.js';

/** A bound on waits that end at once on an idle machine. */
export const PATIENCE_MS = 90_000;
const QUIET_MS = 300;
const ZONE = 'topology.kubernetes.io/zone';

/** Folders under /registry in etcd that a reset empties, beside those of the kinds in a dump. */
const ALSO_WIPED = ['controllers', 'controllerrevisions', 'events', 'leases'];

export interface KubectlResult {
  ok: boolean;
  stdout: string;
  stderr: string;
}

export interface KubectlOptions {
  input?: string;
  kubeconfig?: string;
  /** 0 for no limit. */
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Ends kubectl as soon as its stderr matches. */
  stopAt?: RegExp | undefined;
}

/** Starts an empty lab. Call `stop` when done. */
export async function startLab(): Promise<Lab> {
  const plane = new ControlPlane();
  try {
    const cluster = await plane.start();
    const mirror = new Mirror(cluster, [...ALL_KINDS, ...ADD_ON_KINDS]);
    await mirror.start();
    return new Lab(plane, cluster, mirror);
  } catch (error) {
    await plane.stop();
    throw error;
  }
}

/** A real control plane with a stand-in kubelet. The kubelet runs in this process, so do not block its event loop. */
export class Lab {
  /** Of the user `operator`, who may do anything and whose calls go into the audit log. */
  readonly kubeconfig: string;
  readonly pods: PodIndex;
  readonly kubelet: Kubelet;
  #changedAt = 0;
  #auditStart = 0;

  constructor(
    readonly plane: ControlPlane,
    /** The lab's own connection, which the audit log leaves out. */
    readonly cluster: Cluster,
    readonly mirror: Mirror,
  ) {
    this.kubeconfig = plane.kubeconfigOf('operator');
    this.pods = new PodIndex(mirror);
    this.kubelet = new Kubelet(cluster, this.pods);
    provisionVolumes(cluster, mirror);
    mirror.subscribe(() => {
      this.#changedAt = performance.now();
    });
  }

  /** Replaces the cluster with these objects, a dump or plain manifests, and resolves when it is at rest. */
  async load(objects: KubeObject[], kubelet: Partial<KubeletOptions> = {}): Promise<void> {
    await this.reset();
    await loadObjects(this.cluster, objects);
    await this.catchUp();
    this.kubelet.start(kubelet);
    this.plane.startControllers();
    await this.rest();
  }

  /** Empties the cluster. The controllers stay stopped until the next `load`, so no case sees another's caches. */
  async reset(): Promise<void> {
    this.kubelet.stop();
    await this.plane.stopPrograms('kube-controller-manager', 'kube-scheduler');
    // A write that was under way can land after the first pass.
    for (let left = await this.#own(); left.length > 0; left = await this.#own()) {
      for (const object of left) await this.#remove(object);
    }
    await Promise.all(ALSO_WIPED.map((folder) => this.plane.deleteFromEtcd(`/registry/${folder}/`)));
    await this.until(() => this.mirror.all().every(isBuiltIn), 'an empty cluster');
    this.#auditStart = statSync(this.plane.auditLog, { throwIfNoEntry: false })?.size ?? 0;
  }

  async #own(): Promise<KubeObject[]> {
    return (await this.dump()).filter((object) => !isBuiltIn(object));
  }

  /** One key at a time: a watch that starts again skips the rest of a revision that deleted many. */
  async #remove({ kind, metadata }: KubeObject): Promise<void> {
    // The API server must take back a Service's address and ports.
    if (kind === 'Service') return void (await this.call({ method: 'DELETE', path: pathOf(kind, metadata) }));
    const folder = kind === 'Node' ? 'minions' : KINDS[kind as Kind].resource;
    await this.plane.deleteFromEtcd(`/registry/${folder}/${keyOf(metadata)}`);
  }

  /** Resolves when the controllers have seen every object, the kubelet is idle, and nothing changed for a moment. */
  async rest(): Promise<void> {
    await this.catchUp();
    const isQuiet = (): boolean => performance.now() - this.#changedAt > QUIET_MS && this.kubelet.idle;
    await this.until(
      () => isQuiet() && unseen(this.mirror).length === 0,
      () => `rest (not yet seen: ${unseen(this.mirror).join(', ')})`,
    );
  }

  /** Resolves when the mirror shows every write that was made before this call. */
  async catchUp(): Promise<void> {
    const versionOf = (object: Json | undefined): number => Number(object?.metadata.resourceVersion ?? 0);
    for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(50)) {
      const known = this.mirror.all();
      const listed = await this.dump();
      const keys = new Set(listed.map(({ kind, metadata }) => `${kind} ${keyOf(metadata)}`));
      const isBehind =
        listed.some(
          (object) => versionOf(this.mirror.get(object.kind as never, keyOf(object.metadata))) < versionOf(object),
        ) || known.some(({ kind, metadata }) => !keys.has(`${kind} ${keyOf(metadata)}`));
      if (!isBehind) return;
    }
    throw new Error(`the lab's watches do not catch up: ${this.mirror.fault}`);
  }

  /** Resolves when the condition holds; throws if it takes too long, or if a program of the lab has died. */
  async until(condition: () => boolean, what: string | (() => string) = condition.toString()): Promise<void> {
    const holds = (): boolean => {
      this.plane.throwIfDead();
      return condition();
    };
    if (await this.mirror.until(holds, PATIENCE_MS)) return;
    throw new Error(`the lab waited in vain for ${typeof what === 'string' ? what : what()}`);
  }

  /** The items that `kubectl get … -A -o json` would print. */
  async dump(): Promise<KubeObject[]> {
    const objects: KubeObject[] = [];
    await readCluster(this.cluster, (object) => objects.push(object as KubeObject));
    // The mirror and the reset leave these out too.
    return objects.filter(({ kind }) => !REFERENCED_KINDS.includes(kind as Kind));
  }

  /** Fails these nodes at once, and resolves when the cluster is at rest again, as it is some minutes later. */
  async failNodes(names: string[]): Promise<void> {
    await this.catchUp();
    await failNodes(this, names);
    await this.rest();
  }

  failZone(zone: string): Promise<void> {
    const nodes = this.mirror.list('Node').filter(({ metadata }) => metadata.labels?.[ZONE] === zone);
    if (nodes.length === 0) throw new Error(`the lab has no node in the zone ${zone}`);
    return this.failNodes(nodes.map(({ metadata }) => metadata.name));
  }

  /** A Ready node joins, with the labels, size and lasting taints of this one. */
  addNode(name: string, like: ObjectOf<'Node'>): Promise<void> {
    return addNode(this, name, like);
  }

  /** Deletes a node and the pods that are bound to it. */
  removeNode(name: string): Promise<void> {
    return removeNode(this, name);
  }

  record(): Recorder {
    return new Recorder(this.pods);
  }

  /** Makes a call as the lab itself, and throws if it is refused. */
  call(call: Call): Promise<KubeObject> {
    return must(this.cluster, call);
  }

  async kubectl(args: string[], options: KubectlOptions = {}): Promise<KubectlResult> {
    const { input, kubeconfig = this.kubeconfig, timeoutMs: timeout = PATIENCE_MS, signal, stopAt } = options;
    const all = ['--kubeconfig', kubeconfig, '--cache-dir', join(this.plane.folder, 'cache'), ...args];
    const child = execa(join(this.plane.programs, 'kubectl'), all, {
      input: input ?? '',
      maxBuffer: 2 ** 29,
      timeout,
      ...(signal && { cancelSignal: signal }),
      stripFinalNewline: false,
      reject: false,
    });
    child.stderr.on('data', (text) => stopAt?.test(text) && child.kill());
    const { failed, stdout, stderr } = await child;
    return { ok: !failed, stdout, stderr };
  }

  /** A kubeconfig for a service account that exists. */
  async kubeconfigOf(namespace: string, name: string): Promise<string> {
    const path = `${pathOf({ apiVersion: 'v1', resource: 'serviceaccounts' }, { namespace, name })}/token`;
    const { status } = await this.call({ method: 'POST', path, body: { spec: {} } });
    return this.plane.writeKubeconfig(name, { token: status.token });
  }

  /** The audit log's events since the last reset, for all users but the lab and its control plane. */
  audit(): Json[] {
    const lines = readFileSync(this.plane.auditLog).subarray(this.#auditStart).toString().split('\n');
    return lines.slice(0, -1).map((line) => JSON.parse(line));
  }

  /** The audit events that asked for a change, whether or not it was made. */
  writes(): Json[] {
    return this.audit().filter(({ verb }) => !['get', 'list', 'watch'].includes(verb));
  }

  /** Kills the API server, and resolves when a new one is ready on the same port. */
  async restartApiServer(whileDown?: () => Promise<unknown>): Promise<void> {
    await this.plane.stopPrograms('kube-apiserver');
    await whileDown?.();
    await this.plane.startApiServer();
  }

  async stop(): Promise<void> {
    this.kubelet.stop();
    this.mirror.close();
    await this.plane.stop();
  }
}
