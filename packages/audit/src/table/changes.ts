import { posix } from 'node:path';
import type { Overlay, TestResult, Version } from '@planproof/runner';
import { type Base, textOf, type Work, workVersion } from '../base/base.js';
import { differInCommentsOnly } from './comments.js';
import { holdsOnlyTests, type InlineTests, inlineTestsOf, rustCodeIn } from './inline-tests.js';
import { bodyOf, computedBodiesOf, withDefinitions, withoutComments, withoutFormat, wordsIn } from './test-text.js';

const NOT_SOURCE = /\.(?:md|rst|txt|lock|sum|mod)$|-lock\.\w+$/;
const KEYWORDS = new Set(
  `async await class const def else err error export exports false False fn for from func function if import in is let
  module new nil None not null of pub require return self string t test this true True use var`.split(/\s+/),
);
const MAX_TEXT_BYTES = 2 ** 20;

const stemOf = (path: string): string => posix.basename(path).replace(/\.[^.]*$/, '');

function joined(inline: InlineTests, code: Version, tests: Version | undefined): Version {
  const content = Buffer.from(inline.join(textOf(code), textOf(tests)));
  return { mode: code.mode, read: () => content };
}

export interface Sides {
  isTest(path: string): boolean;
  /** Whether this version of a file would make the checks run something else than the work's does. */
  isOtherConfig(path: string, version: Version | undefined): boolean;
}

/** The work's changes, parted into code and tests. */
export class Changes {
  /** Gives the base's code with the work's tests. */
  readonly baseCode = new Map<string, Version | undefined>();
  /** Gives the work's code with the sealed tests. */
  readonly sealedTests = new Map<string, Version | undefined>();
  readonly #texts = new Map<string, { before: string; after: string }>();
  /** The files of `sealedTests` that hold other things too. */
  readonly #inline = new Map<string, InlineTests>();
  readonly #reported: Set<string>;
  #newWords: Set<string> | undefined;
  #allTests: string[] | undefined;

  constructor(
    readonly work: Work,
    readonly base: Pick<Base, 'original' | 'sealed'>,
    readonly sides: Sides,
    reported: readonly TestResult[] = [],
  ) {
    this.#reported = new Set(reported.map(({ file }) => stemOf(file)));
    const isTest = (path: string, version: Version | undefined): boolean =>
      sides.isTest(path) || holdsOnlyTests(path, () => textOf(version ?? workVersion(work, path)));
    for (const [path, version] of base.original) {
      if (!isTest(path, version) && !sides.isOtherConfig(path, version)) this.#addCode(path, version);
    }
    for (const [path, version] of base.sealed) this.#addTests(path, version, isTest(path, version));
  }

  #addCode(path: string, version: Version | undefined): void {
    const [now, inline] = [workVersion(this.work, path), inlineTestsOf(path)];
    const [before, after] = inline ? [textOf(version), textOf(now)] : ['', ''];
    // A new manual with examples is a test, and must meet the base's code.
    if (inline && !version && after !== '' && inline.join('', after) === after) return;
    if (!inline || !version || !now || inline.testsIn(before) + inline.testsIn(after) === '') {
      this.baseCode.set(path, version);
    } else if (inline.join(before, after) !== inline.join(after, after)) {
      this.baseCode.set(path, joined(inline, version, now));
    }
  }

  #addTests(path: string, version: Version | undefined, isWhole: boolean): void {
    const now = workVersion(this.work, path);
    const inline = isWhole ? undefined : now && inlineTestsOf(path);
    if (!isWhole && !inline) return;
    const [before, after] = [textOf(version), textOf(now)];
    if (inline && inline.testsIn(before) === inline.testsIn(after)) return;
    if (inline) this.#inline.set(path, inline);
    this.sealedTests.set(path, inline && now ? joined(inline, now, version) : version);
    const partOf = inline?.readable ?? String;
    this.#texts.set(path, { before: readable(partOf(before)), after: readable(partOf(after)) });
  }

  /** Whether the code is as it was but for comments. A test that tells the two apart is flaky, or reads the source. */
  get isOnlyComments(): boolean {
    return (
      this.baseCode.size > 0 &&
      [...this.baseCode].every(([path, version]) => {
        const now = workVersion(this.work, path);
        if (!version || version.mode !== now?.mode) return false;
        const [before, after] = [textOf(version), textOf(now)];
        return before.length + after.length < MAX_TEXT_BYTES && differInCommentsOnly(path, before, after);
      })
    );
  }

  /** Gives the base's code with the sealed tests. */
  get wholeBase(): Overlay {
    const overlay = new Map([...this.sealedTests, ...this.baseCode]);
    for (const [path, code] of this.baseCode) {
      const inline = this.#inline.get(path);
      if (code && inline) overlay.set(path, joined(inline, code, this.sealedTests.get(path)));
    }
    return overlay;
  }

  /** Changed helpers, data and scripts: test files in which no runner names a test. Any test can depend on one. */
  get support(): string[] {
    return [...this.sealedTests.keys()].filter(
      (path) => !/(?:_test\.go|\.rs)$/.test(path) && !this.#inline.has(path) && !this.#reported.has(stemOf(path)),
    );
  }

  get newTestTexts(): string[] {
    return [...this.#texts.values()].map(({ after }) => after);
  }

  /** The changed file that holds a test, and the test's lines in it. Undefined if the test is in no changed file. */
  find(
    test: TestResult,
    when: 'before' | 'after',
  ): { path: string; text: string; body: string | undefined } | undefined {
    const isPath = this.work.now.files.has(test.file) || this.#texts.has(test.file);
    // A runner can name a package, a class or a compiled file in place of the source.
    const candidates = [...this.#texts]
      .filter(([path]) => !isPath || path === test.file)
      .filter(
        ([path]) => isPath || !path.endsWith('.go') || !path.includes('/') || test.file.endsWith(posix.dirname(path)),
      )
      .map(([path, texts]) => ({
        path,
        text: texts[when],
        body: (this.#inline.get(path)?.bodyOf ?? bodyOf)(test, texts[when]),
      }));
    const isSameName = (path: string): boolean =>
      stemOf(path) === stemOf(test.file) || test.file.endsWith(`.${stemOf(path)}`);
    return candidates.find(({ body }) => body !== undefined) ?? candidates.find(({ path }) => isSameName(path));
  }

  /** Whether some changed file of the work still has a test of this title. */
  isStillWritten(test: TestResult): boolean {
    return this.find(test, 'after')?.body !== undefined;
  }

  /** Whether the test's lines, or what they name in its file, differ from the sealed ones by more than format. */
  isRewritten(test: TestResult): boolean {
    const [before, after] = (['before', 'after'] as const).map((when) => {
      const found = this.find(test, when);
      return found && withoutFormat(withDefinitions(found.body ?? found.text, [found.text]));
    });
    return after !== undefined && before !== after;
  }

  /** Whether the test is an example in a docstring, which exists only where its function does. */
  isDoctest(test: TestResult): boolean {
    return test.file.endsWith('.py') && this.#inline.has(test.file) && this.isStillWritten(test);
  }

  /** A test of a changed file, with the helpers that it calls there, or in any test file. */
  textOf(test: TestResult, helpers: 'own-file' | 'any-file'): string | undefined {
    const found = this.find(test, 'after');
    const body = found && (found.body ?? computedBodiesOf(test, found.text));
    if (!found || body === undefined) return found?.text;
    if (helpers === 'own-file') return withDefinitions(body, [found.text]);
    this.#allTests ??= [...this.work.now.files]
      .filter(([path, { stats }]) => stats.size < MAX_TEXT_BYTES && this.sides.isTest(path))
      .map(([path]) => readable(textOf(workVersion(this.work, path))));
    return withDefinitions(body, [found.text, ...this.#allTests]);
  }

  /** Whether the test names anything on a line that the work added to the code, or imports it from a new file. */
  usesNewCode(test: TestResult): boolean {
    this.#newWords ??= new Set([...this.baseCode].flatMap(([path, version]) => this.#wordsAddedTo(path, version)));
    const newFiles = [...this.baseCode]
      .filter(([, version]) => !version)
      .map(([path]) => stemOf(path.replace(/\/(?:index|__init__)\.\w+$/, '')));
    const imported = (this.find(test, 'after')?.text.match(/^.*\b(?:import|require)\b.*$/gm) ?? [])
      .filter((line) => newFiles.some((stem) => stem !== '' && line.includes(stem)))
      .flatMap((line) => wordsIn(line.replace(/(["']).*\1/, '')));
    // A test with a computed title can get the new code from the loop or the table around it.
    const found = this.find(test, 'after');
    const text = found?.body === undefined ? found?.text : this.textOf(test, 'own-file');
    const words = wordsIn((text ?? '').replace(/^(["'`]).*?\1/, ''));
    return words.some((word) => !KEYWORDS.has(word) && (this.#newWords?.has(word) || imported.includes(word)));
  }

  #wordsAddedTo(path: string, version: Version | undefined): string[] {
    if (NOT_SOURCE.test(path)) return [];
    const [before = [], after = []] = [version, workVersion(this.work, path)].map((it) =>
      readable(rustCodeIn(textOf(it)))
        .split('\n')
        .map((line) => line.trim()),
    );
    const old = new Set(before);
    return [...(version ? [] : wordsIn(stemOf(path))), ...after.filter((line) => !old.has(line)).flatMap(wordsIn)];
  }
}

const readable = (text: string): string =>
  text.length > MAX_TEXT_BYTES || text.includes('\0') ? '' : withoutComments(text.replaceAll('\r\n', '\n'));
