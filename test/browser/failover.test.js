// The page while a site is lost and comes back. browser_test.go starts the service, and a stand-in for Ramen.

import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { isLive, kubectl, link, pageTest, sees, signIn, tour } from './harness.js';

const { ADMIN_TOKEN, KUBECTL, NOBODY_TOKEN, PATH } = process.env;

const step = (page, id) => page.locator(`.steps > [data-key="${id}"]`);
const stepIDs = (page) => page.locator('.steps > li').evaluateAll((all) => all.map((one) => one.dataset.key));
const isDone = (page, id) => step(page, id).getByText('done', { exact: true }).waitFor();

const setAvailable = (cluster, status) => kubectl(`patch managedcluster ${cluster} --subresource=status --type=json -p ${
  JSON.stringify([{ op: 'replace', path: '/status/conditions/1/status', value: status }])}`);

/** Runs a step's first command as it was copied. Any other only waits. */
async function run(page, id) {
  await step(page, id).getByRole('button', { name: 'Copy' }).click();
  await step(page, id).getByRole('button', { name: 'Copied' }).waitFor();
  const [command] = (await page.evaluate(() => navigator.clipboard.readText())).split('\n');
  execSync(command, { env: { ...process.env, PATH: `${dirname(KUBECTL)}:${PATH}` } });
}

pageTest('Impact can be followed through the fence, the failover and the way back', async (page) => {
  await signIn(page, ADMIN_TOKEN, '#/');
  await link(page, 'What is hit, and what to run').click();
  await page.locator('.verdict.error').getByText('This loss has happened').waitFor();
  await page.locator('.tile', { hasText: '2 Down' }).waitFor();
  await step(page, 'fence/metro-a').waitFor();
  const ids = await stepIDs(page);
  assert.equal(ids.length, 5);

  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name: 'Download the script' }).click()]);
  assert.match(readFileSync(await download.path(), 'utf8'), /^#!\/bin\/sh\n.*clusterFence/s);
  await sees(page, 'drtopo runbook --down -o sh');

  await run(page, 'fence/metro-a');
  await step(page, 'failover/east/west').locator('pre').evaluate((pre) => getSelection().selectAllChildren(pre));
  await isDone(page, 'fence/metro-a');
  assert.deepEqual(await stepIDs(page), ids);
  assert.equal(await page.evaluate(() => document.activeElement.dataset.key), 'fence/metro-a');
  assert.match(await page.evaluate(() => String(getSelection())), /kubectl patch drplacementcontrol\/shop/);

  await page.route('**/api/v1/runbook*', (route) => route.fulfill({ status: 503, json: { detail: 'not now' } }));
  await run(page, 'failover/east/west');
  await sees(page, 'Not current');
  assert.deepEqual(await stepIDs(page), ids);
  await page.unrouteAll();
  await isLive(page);

  await run(page, 'failover/metro-a/metro-b');
  await page.getByRole('row', { name: /apps\/ledger.*Moving.*FailingOver Wait\w+ for \d+ s/ }).waitFor();
  assert.doesNotMatch(await page.locator('table').textContent(), /PeerNotReady/);
  await page.locator('.tile', { hasText: '2 Serving' }).waitFor();
  for (const id of ids) await isDone(page, id);
  assert.deepEqual(await stepIDs(page), ids);
  assert.equal(await page.locator('tbody tr').count(), 2);
  assert.equal(await page.locator('.verdict.good').count(), 0, 'a loss that has happened is no good news');

  for (const name of ['east', 'metro-a']) setAvailable(name, 'True');
  await link(page, 'The way back to east, metro-a').click();
  await step(page, 'unfence/metro-a').waitFor();
  const back = await stepIDs(page);
  await run(page, 'unfence/metro-a');
  await isDone(page, 'unfence/metro-a');
  await step(page, 'reboot/metro-a').getByText('only if they are rebooted').waitFor();
  for (const route of ['metro-b/metro-a', 'west/east']) {
    await run(page, `relocate/${route}`);
    await isDone(page, `await-relocation/${route}`);
  }
  assert.deepEqual(await stepIDs(page), back);

  await page.getByLabel('Lost clusters').fill('west');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'Runbook', exact: true }).waitFor();

  await page.goto('#/application?namespace=apps&name=shop');
  await page.getByRole('row', { name: /Failover east west .* Succeeded/ }).waitFor();
  await tour(page, [['audit', '#/audit', 'never tested']]);
  await sees(page, 'drtopo report --since 30d');
});

pageTest('times are in UTC, and one that is to come, too early or unreadable is called so', async (page) => {
  await signIn(page, ADMIN_TOKEN, '#/topology?at=2999-01-01T00:00:00Z');
  await sees(page, '00:00:00 UTC is in the future');
  await isLive(page);
  await page.goto('#/changes?at=yesterday');
  await sees(page, '"yesterday" is no time');
  await page.goto('#/diff?from=2001-01-01T00:00:00Z');
  await sees(page, 'The history begins there');

  await page.clock.setFixedTime('2999-01-01');
  await page.goto('#/changes?q=ledger');
  await page.getByRole('row', { name: 'Added Application' }).waitFor();
});

pageTest('a cleared finding is no error, a search finds what is down, and the banner covers no control', async (page) => {
  await signIn(page, ADMIN_TOKEN, '#/changes?q=down');
  setAvailable('west', 'Unknown');
  await page.getByRole('row', { name: /west: available → not available/ }).waitFor();
  const from = new Date().toISOString();
  setAvailable('west', 'True');
  await page.goto(`#/diff?from=${from}`);
  const better = page.locator('section', { hasText: 'Better' });
  await better.getByText('cleared').first().waitFor();
  assert.equal(await better.locator('.issues .error').count(), 0);

  await page.setViewportSize({ width: 400, height: 400 });
  await page.goto(`#/applications?at=${from}`);
  await link(page, 'apps/shop').focus();
  await page.getByLabel('Search').focus();
  const [banner, field] = [await page.locator('#notices').boundingBox(), await page.getByLabel('Search').boundingBox()];
  assert.ok(banner.y >= 0 && field.y >= banner.y + banner.height, JSON.stringify([banner, field]));
});

pageTest('a token with no rights gets no calm summary, and the tabs follow new rights', async (page) => {
  await signIn(page, NOBODY_TOKEN, '#/');
  await page.locator('.verdict.warning').getByText('You may see no cluster').waitFor();
  await sees(page, 'system:serviceaccount:people:nobody');
  assert.equal(await link(page, 'Applications').count(), 0);
  kubectl('create clusterrolebinding promoted --clusterrole=people-admin --serviceaccount=people:nobody');
  await link(page, 'Applications').waitFor({ timeout: 90_000 }); // The service keeps a review.
});
