// The page on `drtopo serve`, with 3,500 clusters. browser_test.go starts it.

import assert from 'node:assert/strict';
import { link, pageTest, sees, tour } from './harness.js';

pageTest('files need no token, and offer no past', async (page) => {
  await tour(page, [
    ['large', '#/topology', 'Page 1 of 3'],
    ['large-part', '#/topology?part=site-002', 'site-003-apps-33'],
    ['large-findings', '#/findings', 'StaleCluster'],
    ['large-impact', '#/impact?cluster=site-000', 'Losing site-000 hits 35 clusters'],
  ]);
  await sees(page, 'From files');
  assert.equal(await page.getByLabel('As of').isVisible(), false);
  assert.equal(await link(page, 'Changes').isVisible(), false);
});

pageTest('one cluster in 3,500 is a search away, and its whole part a click', async (page) => {
  await page.goto('#/topology');
  await link(page, '3,500 Clusters').waitFor();
  assert.ok(await page.locator('.parts .node').count() < 400);

  await page.getByLabel('Search').fill('077-apps-33');
  await link(page, 'site-077-apps-33: client').waitFor();
  assert.equal(await page.locator('.parts > .card').count(), 1);

  await page.getByRole('link', { name: 'Open this part' }).click();
  await sees(page, 'Connected to');
  await page.getByLabel('Search').fill('');
  await link(page, 'site-076-apps-32: client').waitFor();
  const corners = await page.locator('.card .node rect').evaluateAll((boxes) => boxes.map((box) => `${box.getAttribute('x')},${box.getAttribute('y')}`));
  assert.equal(new Set(corners).size, 70);
});
