import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { sep } from 'node:path';
import { Script } from 'node:vm';
import { readCacheFile, writeCacheFile } from './cache-file.js';

const ENGINE = `${process.version} ${process.versions.v8} ${process.platform} ${process.arch}`;

/**
 * Loads the bundle's chunks as `require` does, but with the code that V8 compiled in an earlier run of the command.
 * That code is kept in the chunks' own folder and nowhere else, so whoever can change it can also change the program.
 */
export class ChunkLoader {
  readonly #folder: string;
  readonly #cacheFile: string;
  readonly #cache: ReturnType<typeof readCacheFile>;
  readonly #requireOther: NodeJS.Require;
  readonly #loaded = new Map<string, { module: { exports: unknown }; source: Buffer; script: Script }>();
  #isCacheCurrent = true;

  constructor(folder: string, command: string) {
    this.#folder = folder + sep;
    // With no dot in its name, it is not packed.
    this.#cacheFile = `${this.#folder}compiled-${command}`;
    this.#cache = readCacheFile(this.#cacheFile);
    this.#requireOther = createRequire(this.#cacheFile);
  }

  readonly require = (name: string): unknown => {
    if (!name.startsWith('./')) return this.#requireOther(name);
    return (this.#loaded.get(name)?.module ?? this.#load(name)).exports;
  };

  /** V8 compiles a function when it is first called, so this is worth most after the command has done its work. */
  save(): void {
    if (this.#isCacheCurrent) return;
    writeCacheFile(this.#cacheFile, () => {
      for (const [name, { source, script }] of this.#loaded) {
        const bytes = script.createCachedData();
        this.#cache.set(name, { digest: this.#digestOf(source, bytes), bytes });
      }
      return this.#cache;
    });
  }

  /** V8 itself compares only the length of the source, and trusts the bytes. */
  #digestOf(source: Buffer, bytes: Buffer): string {
    // It is slow to load, and a run with no cache may not need it.
    const { createHash } = this.#requireOther('node:crypto') as typeof import('node:crypto');
    return createHash('sha256').update(ENGINE).update(source).update(bytes).digest('hex');
  }

  #load(name: string): { exports: unknown } {
    const filename = this.#folder + name.slice('./'.length);
    const source = readFileSync(filename);
    const known = this.#cache.get(name);
    const cachedData = known && known.digest === this.#digestOf(source, known.bytes) ? known.bytes : undefined;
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
