import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { CUT, type TestReport, type TestResult, WITHIN } from './report.js';

/** A tag's children stand under its name, and its attributes under `:@`. */
type Tag = Record<string, Tag[] | undefined> & { ':@'?: Record<string, string | undefined> };

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  htmlEntities: true,
  stopNodes: ['*.system-out', '*.system-err', '*.failure', '*.error'],
});

function resultOf(
  { name = '', classname = '', file }: NonNullable<Tag[':@']>,
  children: Tag[],
  suite: string,
): TestResult {
  const has = (...names: string[]): boolean => children.some((child) => names.some((it) => it in child));
  return {
    file: file || classname || suite,
    name: file && classname ? classname + WITHIN + name : name,
    status: has('failure', 'error') || name === '' ? 'failed' : has('skipped') ? 'skipped' : 'passed',
  };
}

const casesIn = (tags: Tag[], suite: string): TestResult[] =>
  tags.flatMap(({ testcase, testsuite, testsuites, ':@': attributes = {} }) =>
    testcase ? resultOf(attributes, testcase, suite) : casesIn(testsuite ?? testsuites ?? [], attributes.name ?? suite),
  );

/** Reads JUnit XML (github.com/testmoapp/junitxml). Undefined for XML of another kind. */
export function readJunit(text: string): TestReport | undefined {
  if (XMLValidator.validate(text) !== true) return CUT;
  const tags: Tag[] = parser.parse(text);
  if (!tags.some((tag) => tag.testsuite ?? tag.testsuites)) return undefined;
  return { tests: casesIn(tags, ''), isCut: false };
}
