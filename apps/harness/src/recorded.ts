import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifests } from '@planproof/input';
import type { Verdict } from '@planproof/kernel';

/** The `expected.json` of a recorded case. */
export interface Expected {
  result: Verdict['result'] | 'not Proved';
  anyRuleOf?: string[];
  /** What else must hold, in words. */
  also?: string;
  /** One run on a real control plane. */
  observed?: {
    lowestReady?: Record<string, number>;
    lowestEndpoints?: Record<string, number>;
    refused?: string[];
    neverReady?: string[];
    claimsDeleted?: string[];
    cannotReplaceAPod?: string[];
  };
}

/** Where the manifests of a recorded case go if they name no namespace. */
export const NAMESPACE = 'shop';

export const readJson = (folder: string, file: string) =>
  JSON.parse(readFileSync(join(folder, `${file}.json`), 'utf8'));

/** `after` and `before` are JSON or YAML. */
export async function manifestsIn(folder: string, name: 'before' | 'after'): Promise<object[] | undefined> {
  const file = readdirSync(folder).find((one) => one.startsWith(`${name}.`));
  return file === undefined ? undefined : (await readManifests(join(folder, file), {})).map(({ object }) => object);
}
