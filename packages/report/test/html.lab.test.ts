import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { checkReport, renderHtml, renderText } from '../src/index.js';
import { launchChromium } from './chromium.js';
import { failure, planOf, subjectOf, upgradeSteps, workload } from './subjects.js';

let browser: Awaited<ReturnType<typeof launchChromium>>;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

async function open(subject, media = {}, width = 1000) {
  const page = await browser.newPage({ viewport: { width, height: 800 } });
  await page.emulateMedia(media);
  await page.setContent(renderHtml(checkReport(subject)));
  return page;
}

/** Each workload dips at the drains of its own nodes, and the first has no pod at `failsAt`. */
function outage(steps, failsAt, name = 'shop/app') {
  const workloads = Array.from({ length: Math.min(30, steps.length) }, (_, n) => {
    const dips = steps.flatMap((_, index) => (index % 155 === 5 * n + 1 ? [index + 1] : []));
    const timeline = dips.flatMap((step) => [
      { step, ready: 1 },
      { step: step + 2, ready: 2 },
    ]);
    return workload(`deployment/${name}-${n}`, { timeline });
  });
  const { object } = workloads[0];
  workloads[0] = workload(object, {
    lowestReady: 0,
    timeline: [
      { step: failsAt, ready: 0 },
      { step: failsAt + 1, ready: 2 },
    ],
  });
  return subjectOf(
    { workloads, failures: [failure('no-ready-pod', object, { step: failsAt })] },
    { plan: planOf({ steps }) },
  );
}

describe.each([
  [2, 2],
  [2000, 1502],
])('a plan of %i steps', (count, failsAt) => {
  const subject = outage(upgradeSteps(400).slice(0, count), failsAt);

  it('has the sentences of the text report', async () => {
    const letters = (text) => text.replace(/[^a-z0-9]/gi, '');
    const shown = letters(await (await open(subject)).innerText('body'));
    const lines = renderText(checkReport(subject))
      .split('\n')
      .filter((line) => !line.startsWith('This page folds'));
    for (const line of lines) expect(shown).toContain(letters(line));
  });

  it('marks the failing step, over a gap that is wide enough to see', async () => {
    const page = await open(subject);
    const [plot, gap, mark] = await Promise.all(
      ['svg.pods', '.gap', '.fails'].map((it) => page.locator(it).first().boundingBox()),
    );
    const expected = plot.x + (plot.width * (failsAt + 0.5)) / (count + 1);
    expect(Math.abs(mark.x + mark.width / 2 - expected)).toBeLessThan(1);
    expect(Math.abs(gap.x + gap.width / 2 - expected)).toBeLessThan(3);
    expect(gap.width).toBeGreaterThan(2);
  });

  it.each([1000, 380])('fits a window of %i pixels', async (width) => {
    const page = await open(subject, {}, width);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  });

  it('prints on a few pages', async () => {
    const pdf = await (await open(subject)).pdf({ format: 'A4' });
    expect(pdf.toString('latin1').match(/\/Type \/Page\b/g).length).toBeLessThanOrEqual(count === 2 ? 2 : 4);
  });
});

it.each([
  [{ colorScheme: 'light' }, 'rgb(255, 255, 255)'],
  [{ colorScheme: 'dark' }, 'rgb(18, 22, 28)'],
  [{ colorScheme: 'dark', media: 'print' }, 'rgb(255, 255, 255)'],
])('follows %j', async (media, background) => {
  const page = await open(outage(upgradeSteps(1), 2), media);
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(background);
});

it('opens a fold on a click', async () => {
  const page = await open(outage(upgradeSteps(40), 2));
  const last = page.getByText('200.', { exact: true });
  expect(await last.isVisible()).toBe(false);
  await page.locator('section', { hasText: 'PROCEDURE' }).getByText('Show all').click();
  expect(await last.isVisible()).toBe(true);
});

it('shows markup from a plan or a cluster as text', async () => {
  const markup = "</title></q></svg><b id='x'>&amp;<script>1</script>";
  const subject = outage([{ op: 'drain', node: markup }], 1, markup);
  subject.plan = { ...subject.plan, metadata: { name: markup, ticket: markup }, rationale: markup };
  const page = await open(subject);
  expect(await page.locator('b, script').count()).toBe(0);
  expect(await page.title()).toContain(markup);
  expect(await page.locator('figure q').last().innerText()).toBe(markup);
});
