// Opens the page in Chromium. CHROMIUM names the browser, and SCREENSHOTS a folder for a picture of each view.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after, test } from 'node:test';
import { chromium } from 'playwright-core';

const { CHROMIUM, KUBECTL, PAGE, PATH, SCREENSHOTS } = process.env;

const executablePath = CHROMIUM ?? ['chromium', 'chromium-browser', 'google-chrome']
  .flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name))).find((path) => existsSync(path));
assert.ok(executablePath, 'run `make browser`, or set CHROMIUM to the path of Chromium');
const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
after(() => browser.close());

/** Runs a test in a fresh tab. It also fails on a script error, a breach of the security policy, or a request that leaves the prefix. */
export function pageTest(name, body) {
  test(name, async () => {
    const context = await browser.newContext({
      baseURL: PAGE, viewport: { width: 1360, height: 800 }, timezoneId: 'Asia/Kolkata', locale: 'en-GB', permissions: ['clipboard-read', 'clipboard-write'],
    });
    context.setDefaultTimeout(45_000);
    const page = await context.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && !message.location().url.includes('/api/v1/') && faults.push(message.text()));
    page.on('request', (request) => request.url().startsWith(PAGE) || faults.push(`requested ${request.url()}`));
    try {
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export const sees = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();

export const link = (page, name) => page.getByRole('link', { name, exact: true });

export const kubectl = (args, input) => execFileSync(KUBECTL, args.split(' '), { input, encoding: 'utf8' });

export async function signIn(page, token, fragment = '#/topology') {
  await page.goto(fragment);
  await page.getByLabel('Token').fill(token);
  await page.keyboard.press('Enter');
}

export const isLive = (page) => page.getByText('Live', { exact: true }).waitFor();

/** Names what scrolls sideways on a phone, and the texts and labels of the picture that leave their box or cover another. */
function layoutFaults() {
  const faults = [...document.querySelectorAll('.card, .scroll')].filter((box) => innerWidth < 720 && box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent);
  for (const graph of document.querySelectorAll('.card > .graph')) {
    const boxes = [...graph.querySelectorAll('.node, .tag')].map((part) => ({ part, box: part.querySelector('rect').getBBox() }));
    for (const { part, box } of boxes) {
      const spills = [...part.querySelectorAll('text')].map((text) => text.getBBox())
        .some(({ x, y, width, height }) => x < box.x || y < box.y || x + width > box.x + box.width || y + height > box.y + box.height);
      const covers = boxes.some(({ box: other }) => other !== box
        && box.x < other.x + other.width && other.x < box.x + box.width && box.y < other.y + other.height && other.y < box.y + box.height);
      if (spills || covers) faults.push(part.getAttribute('aria-label'));
    }
  }
  return faults;
}

/** Follows each link, waits for its text, and checks that the view fits a desk and a phone. */
export async function tour(page, stops) {
  for (const [name, fragment, text] of stops) {
    await page.goto(fragment);
    await sees(page, text);
    for (const [look, width, colorScheme] of [['phone', 400, 'light'], ['dark', 1360, 'dark'], ['light', 1360, 'light']]) {
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ colorScheme });
      // The picture is drawn again for another width, which the page notices in the next frame.
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
      await page.locator('[aria-busy]').waitFor({ state: 'detached' });
      if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}-${look}.png`), fullPage: true });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, `${name} overflows (${look})`);
      assert.deepEqual(await page.evaluate(layoutFaults), [], `${name} (${look})`);
    }
  }
}
