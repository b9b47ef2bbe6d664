import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { readObjects } from '../src/index.js';

async function read(content, chunkSize = 4096) {
  const bytes = Buffer.from(content);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, n) =>
    bytes.subarray(n * chunkSize, (n + 1) * chunkSize),
  );
  const [objects, lines, notices] = [[], [], []];
  const visit = (object, line) => {
    objects.push(object);
    lines.push(line);
  };
  await readObjects('-', { stdin: Readable.from(chunks) }, { visit, onNotice: (it) => notices.push(it) });
  return { objects, lines, notices };
}

const pod = (name, spec = {}) => ({ apiVersion: 'v1', kind: 'Pod', metadata: { name }, spec });
const listOf = (items) => ({ apiVersion: 'v1', items, kind: 'List', metadata: { resourceVersion: '' } });
const pretty = (value) => `${JSON.stringify(value, null, 4)}\n`;
const kubectlYaml = (value) => dump(value, { seqNoIndent: true, noRefs: true });

const WARNINGS = `Warning: v1 Endpoints is deprecated in v1.33+; use: EndpointSlice\r

\x1b[33;1mWarning:\x1b[0m short name "hpa" could also match
E0104 09:15:02.123456    4242 memcache.go:287] couldn't get resource list for metrics.k8s.io/v1beta1: {
No resources found
`;

const FORMS = {
  'a JSON list': (pods) => pretty(listOf(pods)),
  'compact JSON': (pods) => JSON.stringify(listOf(pods)),
  'JSON with no indentation': (pods) => pretty(listOf(pods)).replace(/^ +/gm, ''),
  'JSON with one item a line': (pods) => `[\n${pods.map((it) => JSON.stringify(it)).join(',\n')}\n]`,
  'a JSON array': (pods) => pretty(pods),
  'JSON lines': (pods) => pods.map((it) => JSON.stringify(it)).join('\n'),
  'appended JSON lists': (pods) => [[], ...pods.map((it) => [it])].map(listOf).map(pretty).join(''),
  'appended JSON lists of several items': (pods) => [pods.slice(0, 3), pods.slice(3)].map(listOf).map(pretty).join(''),
  'a list of lists': (pods) => pretty(listOf([listOf(pods)])),
  'a PodList': (pods) =>
    pretty({ kind: 'PodList', apiVersion: 'v1', items: pods.map(({ kind, apiVersion, ...rest }) => rest) }),
  'UTF-16 with CRLF': (pods) => Buffer.from(`\ufeff${pretty(listOf(pods)).replaceAll('\n', '\r\n')}`, 'utf16le'),
  'a YAML list': (pods) => kubectlYaml(listOf(pods)),
  'YAML with a mark, a comment and CRLF': (pods) =>
    `\ufeff# dump\n---\n${kubectlYaml(listOf(pods))}...\n`.replaceAll('\n', '\r\n'),
  'indented YAML items': (pods) => dump(listOf(pods), { noRefs: true }),
  'flow YAML': (pods) => `---\n${dump(listOf(pods), { flowLevel: 0 })}`,
  'a bare YAML list': (pods) => `# pods\n---\n${kubectlYaml(pods)}`,
  'gzip of JSON': (pods) => gzipSync(pretty(listOf(pods))),
  'appended gzip files of YAML': (pods) => Buffer.concat(pods.map((it) => gzipSync(kubectlYaml(listOf([it]))))),
  'JSON lists among warnings': (pods) => WARNINGS + pods.map((it) => pretty(listOf([it])) + WARNINGS).join(''),
  'YAML lists among warnings': (pods) => WARNINGS + pods.map((it) => kubectlYaml(listOf([it])) + WARNINGS).join(''),
  'YAML documents': (pods) => pods.map(kubectlYaml).join('---\n'),
  'appended YAML lists': (pods) => [[], [], ...pods.map((it) => [it])].map(listOf).map(kubectlYaml).join(''),
};

describe('each form of dump gives the same objects, wherever the chunks end', () => {
  const text = fc.string({
    unit: fc.constantFrom(...'a"\\{}[]:,-#é😀 \n', 'items', '"items":[', '\n- ', '\n---\n', ': &a '),
  });
  const pods = fc.array(fc.tuple(text, fc.array(text)), { minLength: 1, maxLength: 30 });

  it.each(Object.entries(FORMS))('%s', async (_, write) => {
    const property = fc.asyncProperty(pods, fc.integer({ min: 3, max: 300 }), async (parts, chunkSize) => {
      const objects = parts.map(([name, items]) => pod(name, { items }));
      expect((await read(write(objects), chunkSize)).objects).toEqual(objects);
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  it('an object with thousands of strings in a row', async () => {
    const objects = [pod('a', { args: Array(5000).fill('x') })];
    expect((await read(pretty(listOf(objects)))).objects).toEqual(objects);
  });

  it('YAML items that share an anchor', async () => {
    const shared = { nodeName: 'n1' };
    const objects = [pod('a'), pod('b', shared), pod('c', shared)];
    const text = dump(listOf(objects));
    expect(text).toContain('*');
    expect(await read(text)).toEqual({ objects, lines: [3, 8, 14], notices: [] });
  });
});

describe('lines', () => {
  const list = listOf([pod('a'), pod('b')]);

  it('are those on which the objects start', async () => {
    expect((await read(pretty(list))).lines).toEqual([4, 12]);
    expect((await read(kubectlYaml(list))).lines).toEqual([3, 8]);
  });

  it.each([
    [pretty(list).replace('"b"', '"b" "c"'), '(stdin):16: this is not valid JSON'],
    [pretty(list).replace('},\n        {', '}\n        {'), '(stdin):12: this is not valid JSON: expected , or ]'],
    [`${pretty(list)}done`, '(stdin):26: this is not valid JSON'],
    [pretty(list).replace('"kind": "List"', '"items": [{}]'), '"items" is there twice'],
    [`{"a":${'['.repeat(1e6)}`, 'nests deeper'],
    [kubectlYaml(list).replace('name: b', 'name: b\n    name: c'), '(stdin):12: the key "name" is there twice'],
    [pretty({ ...list, metadata: { continue: 'x' } }), 'only one page'],
    [pretty({ metadata: { continue: 'x' }, items: [] }), 'only one page'],
    [kubectlYaml({ ...list, metadata: { continue: 'x' } }), 'only one page'],
  ])('are in each error (%#)', async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });
});

describe("kubectl's standard error in a dump", () => {
  const list = listOf([pod('a')]);

  it.each([
    [pretty, 5],
    [kubectlYaml, 4],
  ])('is named if it is a warning, and the lines stay right: %#', async (write, line) => {
    expect(await read(`Warning: slow\n${write(list)}`)).toMatchObject({
      lines: [line],
      notices: [{ line: 1, cause: 'passed over a warning: Warning: slow' }],
    });
  });

  it.each([
    'Error from server (Forbidden): poddisruptionbudgets.policy is forbidden',
    `error: the server doesn't have a resource type "pdbs"`,
    'Unable to connect to the server: EOF',
  ])('is refused if it is a failure: %s', async (failure) => {
    for (const text of [pretty(list), kubectlYaml(list)].flatMap((it) => [`${failure}\n${it}`, `${it}${failure}`])) {
      await expect(read(text)).rejects.toThrow(`the command that made this file failed: ${failure}`);
    }
  });
});

it.each([
  [`$ kubectl get pods -o json\n${pretty(listOf([]))}`, '(stdin):1: there is text above the JSON'],
  [gzipSync(pretty(listOf([pod('a')]))).subarray(0, -4), 'this gzip file is damaged or cut short'],
  [gzipSync(`${'dump.json'.padEnd(257, '\0')}ustar`), 'this is an archive'],
])('what is no dump is refused with its cause: %#', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

describe('millions of values', () => {
  it('in a bare YAML list are handed over one by one, so the first bad one ends the read', async () => {
    let chunks = 0;
    function* endless() {
      for (; ; chunks++) yield Buffer.from('- {}\n'.repeat(1000));
    }
    const visit = () => {
      throw new Error('no kind');
    };
    await expect(readObjects('-', { stdin: Readable.from(endless()) }, { visit })).rejects.toThrow('no kind');
    expect(chunks).toBeLessThan(100);
  });

  it.each(['- {}\n', 'b: [{}]\n'])('on lines such as %j are refused in one pass', async (line) => {
    await expect(read(`a:\n${line.repeat(2_600_000)}`, 2 ** 20)).rejects.toThrow('limit of 5000000 values');
  });

  it('in one YAML object are refused before they are parsed', async () => {
    // A parser would name the bracket that is never closed.
    await expect(read(`a: [${'{},'.repeat(2_600_000)}`, 2 ** 20)).rejects.toThrow('limit of 5000000 values');
  });
});

describe('a dump that is cut short is refused', () => {
  const list = listOf([pod('a'), pod('b')]);

  it('at any byte of JSON', async () => {
    const text = JSON.stringify(list);
    for (let length = 2; length < text.length; length++) {
      await expect(read(text.slice(0, length))).rejects.toThrow('the dump ends in the middle');
    }
  });

  it('at any line of YAML items', async () => {
    const lines = kubectlYaml(list).split('\n');
    for (let length = 2; length <= lines.indexOf('kind: List'); length++) {
      await expect(read(lines.slice(0, length).join('\n'))).rejects.toThrow('the dump ends in the middle');
    }
  });
});

describe('a later item of a JSON list', () => {
  const nested = (levels) => JSON.parse(`${'['.repeat(levels)}${']'.repeat(levels)}`);

  it.each([
    ['nests deep', nested(40)],
    ['is dense with brackets', Array(650_000).fill([])],
    ['is dense with escapes', '"'.repeat(1_000_000)],
  ])('is read whole if it %s', async (_, value) => {
    const pods = [pod('a'), pod('b', { value }), pod('c')];
    expect(JSON.stringify((await read(JSON.stringify(listOf(pods)), 2 ** 21)).objects)).toBe(JSON.stringify(pods));
  });

  describe.each([
    ['compact', JSON.stringify, ''],
    ['indented', (value) => JSON.stringify(value, null, 1), '\n'],
  ])('that is %s', (_, write, newline) => {
    const around = (item) => write(listOf([pod('a'), item, pod('c')]));

    it('is read at the limit of nesting, and refused past it', async () => {
      expect((await read(around(pod('b', { value: nested(98) })))).objects).toHaveLength(3);
      await expect(read(around(pod('b', { value: nested(99) })))).rejects.toThrow('nests deeper');
    });

    it('has its line, and so has a fault in it', async () => {
      const text = around(pod('b'));
      expect((await read(text)).lines).toEqual(newline ? [4, 12, 20] : [1, 1, 1]);
      await expect(read(text.replace('"b"', '"b" "c"'))).rejects.toThrow(`:${newline ? 16 : 1}: this is not valid`);
    });
  });
});

it('a number that JSON cannot hold does not turn into null, which would read as a missing field', async () => {
  const pods = [pod('a', { priority: Number.POSITIVE_INFINITY }), pod('b', { priority: Number.NaN })];
  expect((await read(kubectlYaml(listOf(pods)))).objects).toEqual(pods);
});
