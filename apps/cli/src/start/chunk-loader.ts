import { readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { Script } from 'node:vm';
import { type Cache, readCacheFile, writeCacheFile } from './cache-file.js';

const ENGINE = `${process.version} ${process.versions.v8} ${process.platform} ${process.arch}`;

/** The first run is often of the demo, and a later one on other files meets more of the code. */
const CALLS_TO_LEARN_FROM = 8;

// It is slow to load, and a run with no cache may not need it.
const sha256 = (data: string | Buffer): string => process.getBuiltinModule('node:crypto').hash('sha256', data);

/** V8 itself compares only the length of the source, and trusts the bytes. */
const digestOf = (source: Buffer, bytes: Buffer): string => `${ENGINE} ${sha256(source)} ${sha256(bytes)}`;

/** Node's own, which most runs never need. */
export const nodeRequire = (name: string): unknown =>
  process.getBuiltinModule('node:module').createRequire(__filename)(name);

/**
 * Loads the bundle's chunks as `require` does, but with the code that V8 compiled in an earlier run of the command.
 * That code is kept in the chunks' own folder and nowhere else, so whoever can change it can also change the program.
 */
export class ChunkLoader {
  readonly #folder: string;
  readonly #cacheFile: string;
  readonly #cache: Cache;
  readonly #loaded = new Map<string, { module: { exports: unknown }; source: Buffer; script: Script }>();
  #isCacheCurrent = true;

  constructor(folder: string, command: string) {
    this.#folder = folder + sep;
    // With no dot in its name, it is not packed.
    this.#cacheFile = `${this.#folder}compiled-${command}`;
    this.#cache = readCacheFile(this.#cacheFile);
  }

  readonly require = (name: string): unknown => {
    if (!name.startsWith('./')) return process.getBuiltinModule(name) ?? nodeRequire(name);
    return (this.#loaded.get(name)?.module ?? this.#load(name)).exports;
  };

  /** V8 compiles a function when it is first called, so this is worth most after the command has done its work. */
  save(argv: string[]): void {
    const { chunks, calls } = this.#cache;
    // Others may read the file, so it holds too little to confirm a guess.
    const call = (): string => sha256(argv.join(' ')).slice(0, 3);
    if (this.#isCacheCurrent && (calls.length >= CALLS_TO_LEARN_FROM || calls.includes(call()))) return;
    writeCacheFile(this.#cacheFile, () => {
      for (const [name, { source, script }] of this.#loaded) {
        const bytes = script.createCachedData();
        chunks.set(name, { digest: digestOf(source, bytes), bytes });
      }
      // Code that was compiled anew has lost what the earlier calls added.
      return { chunks, calls: [...(this.#isCacheCurrent ? calls : []), call()] };
    });
  }

  #load(name: string): { exports: unknown } {
    const filename = this.#folder + name.slice('./'.length);
    const source = readFileSync(filename);
    const known = this.#cache.chunks.get(name);
    const cachedData = known && known.digest === digestOf(source, known.bytes) ? known.bytes : undefined;
    const script = new Script(`(function (exports, require, module, __filename) {${source}\n})`, {
      filename,
      cachedData,
    });
    if (!cachedData || script.cachedDataRejected) this.#isCacheCurrent = false;

    const module = { exports: {} };
    this.#loaded.set(name, { module, source, script });
    try {
      script.runInThisContext()(module.exports, this.require, module, filename);
    } catch (error) {
      this.#loaded.delete(name);
      throw error;
    }
    return module;
  }
}
