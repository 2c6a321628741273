// The page on the fleet of troubled_test.go.

import assert from 'node:assert/strict';
import { link, pageTest, sees, tour } from './harness.js';

const long = (letter) => `${'w'.repeat(31)}${letter}${'w'.repeat(31)}`;
const chain = (page) => page.locator('.chain li').allTextContents().then((all) => all.map((text) => text.split(' ', 2).join(' ')));

pageTest('it opens on the applications, which can be sorted by lag', async (page) => {
  await tour(page, [['troubled', '', '3 of 5 applications are not protected']]);
  await sees(page, '1 cluster down');
  await link(page, '3 Unprotected').click();
  await page.getByRole('heading', { name: '3 applications' }).waitFor();
  await page.locator('[name=protection]').selectOption('All');
  await page.getByLabel('Sort by').selectOption('Lag');
  await page.locator('tbody tr').first().getByText('3 h behind').waitFor();
  await page.locator('tbody tr').nth(1).getByText('12 min behind').waitFor();
  await page.getByLabel('Search').fill('shop');
  await page.getByRole('heading', { name: '1 application', exact: true }).waitFor();
});

pageTest('a chain marks its broken link, and calls no link sound that was not seen', async (page) => {
  await tour(page, [['chain', '#/application?namespace=apps&name=shop', 'The chain']]);
  assert.deepEqual(await chain(page), [
    'ApplicationStatus Passed', 'RamenRelease Passed', 'Placement Passed', 'HubOperator Passed', 'PolicyStatus Passed', 'DRClusterStatus Passed',
    'Fencing NotApplicable', 'HomeAvailability Passed', 'TargetAvailability Passed', 'TargetGroup Passed', 'TargetServices Unknown', 'MirrorPeer Passed',
    'CephHealth Failed', 'StorageHealth NotApplicable', 'MirroringHealth Unknown', 'Network Unknown', 'Volumes Unknown', 'Objects NotApplicable', 'LastSync Passed',
  ]);
  await sees(page, 'Remedy: Read the Ceph status');
  await tour(page, [['behind', '#/application?namespace=apps&name=very-late', 'LastSync Failed']]);
  await tour(page, [['orphan', '#/application?namespace=apps&name=orphan', 'PolicyStatus Failed']]);
  assert.deepEqual((await chain(page)).filter((state) => state.endsWith('Passed')), ['ApplicationStatus Passed', 'RamenRelease Passed', 'Placement Passed']);
});

pageTest('the impact of a site has its runbook to copy, and what cannot go', async (page) => {
  await tour(page, [['site', '#/impact?cluster=north, east', 'Losing east, north hits 3 clusters and 5 protected applications']]);
  await page.getByRole('button', { name: 'Copy' }).first().click();
  await sees(page, 'Copied');
  const commands = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(commands, /kubectl .*patch .*on-time.*"failoverCluster":"south"/);
  assert.doesNotMatch(commands, /shop/);
  await page.locator('section', { hasText: 'What these steps leave' }).getByText('TargetStorageDown').waitFor();
});

pageTest('unhealthy storage and links need attention', async (page) => {
  await tour(page, [['attention', '#/topology?show=trouble', 'HEALTH_ERR']]);
  for (const name of ['west: provider, HEALTH_ERR', 'sick: provider, HEALTH_ERR']) await link(page, name).waitFor();
  for (const name of ['north and south: RDR · behind', 'east and west: RDR · not ready']) await page.getByRole('img', { name }).waitFor();
  assert.equal(await link(page, `${long('a')}: provider`).count(), 0);
});

pageTest('a stale cluster is not called healthy, and one that does not exist is not called well', async (page) => {
  await tour(page, [['gone', '#/cluster?name=gone', 'last reported HEALTH_OK'], ['mistyped', '#/findings?cluster=wset', 'no cluster "wset"']]);
  await page.goto('#/cluster?name=gone');
  await sees(page, 'last reported Ready');
  assert.equal(await page.locator('main .good').count(), 0);
});

pageTest('long names are shown whole, on a phone too', async (page) => {
  await tour(page, [['long', '#/topology?q=www', 'RDR'], ['long-cluster', `#/cluster?name=${long('a')}`, 'DR pairs']]);
  for (const width of [1360, 400]) {
    await page.setViewportSize({ width, height: 800 });
    for (const name of [long('a'), long('b')]) assert.equal((await link(page, `${name}: provider`).locator('.name').allTextContents()).join(''), name);
  }
});

pageTest('searches find a client by its own name, a remedy, and a cluster in an opened part', async (page) => {
  await page.goto('#/topology?q=payments');
  await page.locator('.marked .name').getByText('north-apps').waitFor();
  await page.goto('#/topology?part=north');
  await link(page, 'north-apps: client').waitFor();
  await page.getByLabel('Search').fill('south');
  await link(page, 'north-apps: client').waitFor({ state: 'detached' });
  await link(page, 'south: provider').waitFor();

  await page.goto('#/findings?q=VolSync');
  await page.getByRole('heading', { name: '1 error, 0 warnings, 0 notes' }).waitFor();
  await page.goto('#/findings');
  await page.getByLabel('Only this cluster').fill('Sick');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: '0 errors, 1 warning, 1 note' }).waitFor();
});

pageTest('a Metro pair that was just applied is no failure', async (page) => {
  await tour(page, [['new-metro', '#/pairing?a=metro-a&b=metro-b', 'paired already, and there is nothing to apply']]);
  assert.equal(await page.locator('main .error, main .blocker').count(), 0);
  assert.doesNotMatch(await page.locator('main').textContent(), /delete/i);
});
