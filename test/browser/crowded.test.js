// The page on the fleet crowded of troubled_test.go.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { link, pageTest, sees, tour } from './harness.js';

pageTest('of many applications the blocked come first, with the worst loss, and commands are whole', async (page) => {
  await tour(page, [['many', '#/impact?cluster=north', 'The worst data loss is 1 min']]);
  await page.locator('tbody tr').first().getByText('apps/app-119').waitFor();
  await page.goto('#/impact?cluster=north&apps=tier%3D1');
  await sees(page, 'and 1 protected application');
  await page.goto('#/impact?cluster=north');
  await sees(page, 'and 120 protected applications');
  await page.setViewportSize({ width: 1280, height: 800 });
  assert.deepEqual(await page.locator('pre').evaluateAll((all) => all.filter((pre) => pre.scrollWidth > pre.clientWidth).length), 0);
});

pageTest('the summary names applications, and one on the hub is not promised a failover', async (page) => {
  await page.goto('#/');
  await link(page, 'apps/app-119').waitFor();
  await page.getByRole('link', { name: /not ready/ }).waitFor();
  await tour(page, [['on-hub', '#/application?namespace=apps&name=on-hub', 'could not fail over until a hub is recovered']]);
  for (const text of ['apps/data', '15 min', 'its line says what is missing']) await sees(page, text);
  await tour(page, [['coverage', '#/coverage', 'with no agent to count them']]);
});

pageTest('an exact name comes first, and an opened part keeps the search and every provider', async (page) => {
  await page.goto('#/topology?q=lone-25');
  await page.locator('.parts > .card').first().getByRole('link', { name: 'lone-25: provider' }).waitFor();
  await page.goto('#/topology?q=edge-7');
  await page.getByRole('link', { name: 'Open this part' }).click();
  await sees(page, 'Connected to');
  assert.equal(await page.getByLabel('Search').inputValue(), 'edge-7');
  for (const name of ['big: provider', 'other: provider']) await page.getByRole('link', { name }).waitFor();
});

pageTest('a provider\'s clients can be searched, and paging stays at their table', async (page) => {
  await page.goto('#/cluster?name=big');
  await link(page, 'Next').click();
  await sees(page, 'Page 2 of');
  assert.ok(await page.evaluate(() => scrollY) > 0);
  await page.getByLabel('Search').fill('edge-25');
  await page.locator('section', { hasText: 'Confirmed' }).locator('tbody tr').first().getByText('edge-25', { exact: true }).waitFor();
});

pageTest('a filter never disagrees with its field', async (page) => {
  await page.goto('#/findings?cluster=other');
  await page.getByLabel('Only this cluster').fill('');
  await page.getByLabel('Severity').selectOption('Errors');
  await sees(page, 'PeerNotReady');
  assert.doesNotMatch(page.url(), /cluster=/);

  await page.goto('#/pairing?a=lone-25');
  await page.getByLabel('RDR interval').fill('1h');
  await link(page, 'lone-250').click();
  await sees(page, /schedulingInterval: "?1h/);
});

pageTest('the picture says which pair is not ready, and hides nothing that needs attention', async (page) => {
  await page.goto('#/topology?show=trouble');
  assert.match(await page.getByRole('img', { name: 'x and z: RDR · not ready' }).textContent(), /x and z/);
  await link(page, 'metro-a: provider, at risk').waitFor();
  await page.goto('#/topology?page=2');
  await page.getByRole('link', { name: 'dark: no storage, down' }).waitFor();
});

pageTest('the report fits a phone', async (page) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await page.setContent(readFileSync(process.env.REPORT, 'utf8'));
  await sees(page, 'app-119');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 400);
});
