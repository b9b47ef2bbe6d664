import { cpSync, readdirSync } from 'node:fs';
import {
  checkSchema,
  configSchema,
  coverageBreaches,
  findOrder,
  requestSchema,
  taskPlanSchema,
} from '@planproof/contract';
import { load } from 'js-yaml';
import { expect, it } from 'vitest';
import { folder } from './cli.js';
import { asShown, blocksOf, textOf } from './pages.js';
import { workIn } from './project.js';

const fromRoot = (path) => new URL(`../../../${path}`, import.meta.url);
const page = (name) => textOf(`docs/${name}.md`);
const blocks = (name, language) => blocksOf(`docs/${name}.md`, language);

it('the Fibonacci task fails, is fixed and passes, as the docs show', async () => {
  const task = workIn(folder());
  cpSync(fromRoot('fixtures/fibonacci'), task.root, { recursive: true });
  const codes = [];
  for (const part of blocks('task-formats', 'console')[0].split(/^\$ /m).slice(1)) {
    const [program, ...args] = part.slice(0, part.indexOf('\n')).split(' ');
    const shown = part.slice(part.indexOf('\n') + 1);
    if (program === 'cp') cpSync(...args.map(task.path));
    else {
      const { code, stdout } = await task.agent(...args);
      codes.push(code);
      expect(asShown(stdout, shown)).toBe(shown);
    }
  }
  expect(codes).toEqual([0, 0, 1, 0, 0]);
});

it("the formats page's request, plan and model fit together, and it has each key of the config", () => {
  const [request, plan, check] = blocks('task-formats', 'yaml').map((text) => load(text));
  expect(coverageBreaches(requestSchema.parse(request), [{ ...taskPlanSchema.parse(plan), name: 'default' }])).toEqual(
    [],
  );
  expect(
    findOrder(
      checkSchema.parse(check).formal_planning,
      new Map([
        [1, []],
        [2, []],
      ]),
    ),
  ).toEqual([1, 2]);
  for (const key of Object.keys(configSchema.shape)) expect(page('task-formats')).toContain(`| \`${key}\` |`);
});

it('`demo audit` runs three real audits, and leaves only what --save asks for', async () => {
  const here = workIn(folder());
  const printed = await here.expect(
    'demo audit --save shop',
    0,
    '1 test file: "cart.test.mjs"',
    'It failed 1 time before.',
  );
  expect(printed.match(/(?<=^Audit of .*: )\w+/gm)).toEqual(['Failed', 'Unknown', 'Passed']);
  expect(readdirSync(here.root, { recursive: true }).sort()).toEqual(['shop', 'shop/cart.mjs', 'shop/cart.test.mjs']);
});
