// The page on the real service, through a proxy. browser_test.go starts both and sets the environment.

import assert from 'node:assert/strict';
import { isLive, kubectl, link, pageTest, sees, signIn, tour } from './harness.js';

const { ADMIN_TOKEN, EAST_TOKEN, FAILOVER, NOBODY_TOKEN, MARKUP } = process.env;

pageTest('sign-in refuses a bad token, keeps the link, and can be undone', async (page) => {
  await tour(page, [['sign-in', '#/impact?cluster=east', 'Paste a token']]);
  await signIn(page, 'wrong', '#/impact?cluster=east');
  await sees(page, 'does not accept that token');
  await signIn(page, ` Bearer ${ADMIN_TOKEN} `, '#/impact?cluster=east');
  await sees(page, 'Losing east hits 3 clusters and 2 protected applications');
  await page.reload();
  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByLabel('Token').waitFor();
  assert.equal(await page.evaluate(() => sessionStorage.length + localStorage.length), 0);
});

pageTest('every view has a link', async (page) => {
  await signIn(page, ADMIN_TOKEN);
  await tour(page, [
    ['summary', '#/', '1 cluster down'],
    ['applications', '#/applications', '3 applications'],
    ['application', '#/application?namespace=apps&name=ledger', 'A Metro failover starts only when metro-a is fenced'],
    ['down', '#/impact?down=true', 'This loss has happened'],
    ['diff', '#/diff', 'Better'],
    ['interval', '#/pairing?a=north&b=harbour&interval=5min', 'is not a whole number of minutes, hours or days'],
    ['topology', '#/topology', 'metro-b'],
    ['cluster', '#/cluster?name=east', 'Storage: ocs-storagecluster'],
    ['stale', '#/cluster?name=edge-apps', 'Gets storage from'],
    ['candidates', '#/pairing?a=north', 'Candidates for north'],
    ['eligible', '#/pairing?a=north&b=harbour', 'kind: MirrorPeer'],
    ['paired', '#/pairing?a=east&b=west', 'paired already, and there is nothing to apply'],
    ['blocked', '#/pairing?a=east&b=metro-a', 'PeerKindMismatch'],
    ['impact', '#/impact?cluster=metro-a', 'FenceFirst'],
    ['findings', '#/findings', 'UnmanagedClient'],
    ['changes', '#/changes', 'Added'],
    ['missing', '#/cluster?name=nowhere', 'no cluster "nowhere"'],
    ['pruned', '#/topology?at=2001-01-01T00:00:00Z', 'That time is no longer kept'],
  ]);
});

pageTest('the picture says in words what it says in colour, in both themes', async (page) => {
  await signIn(page, ADMIN_TOKEN);
  await link(page, 'edge: provider, down, stale').waitFor();
  await page.getByRole('img', { name: 'east-apps and west-apps: RDR' }).waitFor();
  await page.getByRole('img', { name: 'metro-a and metro-b: MDR' }).waitFor();
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: 'dark' });
  assert.notEqual(await background(), light);

  await page.getByLabel('Parts').selectOption('With Metro-DR');
  await link(page, 'east: provider').waitFor({ state: 'detached' });
  await page.reload();
  await link(page, 'metro-a: provider').waitFor();
  assert.equal(await page.locator('.parts .node').count(), 2);
});

pageTest('markup in a client\'s name stays text', async (page) => {
  await signIn(page, ADMIN_TOKEN);
  await page.getByRole('img', { name: `${MARKUP}: client, unmanaged` }).waitFor();
  for (const [fragment, text] of [['#/cluster?name=south', MARKUP], ['#/findings?q=south', '<img src=x'], ['#/changes?q=south', '<img src=x']]) {
    await page.goto(fragment);
    await page.locator('td, .issues p').getByText(text).first().waitFor();
    assert.equal(await page.locator('main img').count(), 0);
  }
  const other = await page.context().newPage(); // The refusal is logged, which in the first tab would count as a fault.
  await other.goto('#/topology');
  await assert.rejects(other.evaluate(() => (document.body.innerHTML = '<b>')), /TrustedHTML/);
});

pageTest('the keyboard alone leads from a search to manifests that the hub accepts', async (page) => {
  await signIn(page, ADMIN_TOKEN);
  await link(page, 'east: provider').waitFor();
  const enter = async (name) => {
    const target = page.getByRole('link', { name, exact: true }).or(page.getByRole('button', { name }));
    await target.waitFor();
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      assert.ok(presses < 40, `Tab does not reach ${name}`);
      await page.keyboard.press('Tab');
    }
    await page.keyboard.press('Enter');
  };
  await page.keyboard.type('/NORTH');
  await link(page, 'east: provider').waitFor({ state: 'detached' });
  for (const name of ['north: provider', 'Find a DR partner', 'harbour', 'Copy']) await enter(name);
  await sees(page, 'Copied');
  const applied = kubectl('apply --dry-run=server -f -', await page.evaluate(() => navigator.clipboard.readText()));
  assert.match(applied, /^mirrorpeer\S+harbour-north\S* created.*\ndrpolicy\S+ created/);
});

pageTest('a change shows at once without disturbing typing, and the past is a click away', async (page) => {
  await signIn(page, ADMIN_TOKEN);
  await isLive(page);
  await page.getByLabel('Search').fill('lab');
  await link(page, 'lab: no storage').waitFor();
  const before = Math.ceil(Date.now() / 1000) * 1000; // The picker takes whole seconds.
  await page.waitForFunction((time) => Date.now() > time, before);
  kubectl('delete managedcluster lab');
  await sees(page, 'Nothing matches');
  assert.equal(await page.locator(':focus').inputValue(), 'lab');

  await page.getByLabel('As of').fill(new Date(before).toISOString().slice(0, 19).replace(/:00$/, ''));
  await page.getByRole('button', { name: 'Show' }).click();
  await link(page, 'lab: no storage').click();
  await sees(page, 'NoStorage');
  await link(page, 'Back to now').click();
  await sees(page, 'no cluster "lab"');

  await link(page, 'Changes').click();
  const removal = page.getByRole('row', { name: 'Removed Cluster lab is no longer a managed cluster' });
  await removal.waitFor();
  kubectl('label managedcluster north tier=gold');
  await page.getByRole('row', { name: /Modified Cluster north.* labels.tier: none → "gold"/ }).waitFor();
  await tour(page, [['changed', '#/changes', 'Removed']]);

  const times = new Set();
  for (const [side, text] of [['before', 'lab: no storage'], ['after', 'Nothing matches']]) {
    await page.goto('#/changes');
    await removal.getByRole('link', { name: side }).click();
    await sees(page, 'This is the fleet as of');
    times.add(await page.locator('#notices time').textContent());
    const exact = page.url();
    await page.getByRole('button', { name: 'Show' }).click();
    assert.equal(page.url(), exact, 'a time that was left alone is the same time');
    await link(page, 'Topology').click();
    await page.getByLabel('Search').fill('lab');
    await link(page, text).or(page.getByRole('heading', { name: text })).waitFor();
  }
  assert.equal(times.size, 2, 'two fleets have two times');

  await link(page, 'Changes').click();
  await removal.waitFor();
  assert.equal(await page.getByText('labels.tier').count(), 0, 'a later change is not in the past');
  await page.goto(`#/pairing?a=north&b=harbour&at=${new Date(before).toISOString()}`);
  await sees(page, 'Manifests are offered only for the fleet as it is now');
  await page.goto(`#/impact?cluster=east&at=${new Date(before).toISOString()}`);
  await sees(page, 'Commands are offered only for the fleet as it is now');
});

pageTest('Back and reload return to the last verdict, the same place and the same control', async (page) => {
  await signIn(page, ADMIN_TOKEN, '#/pairing?a=north&b=harbour');
  await page.getByRole('heading', { name: 'Eligible', exact: true }).waitFor();
  await page.getByLabel('Peer').fill('east');
  await page.keyboard.press('Enter');
  await sees(page, 'Not eligible');
  await page.goBack();
  await page.getByRole('heading', { name: 'Eligible', exact: true }).waitFor();
  assert.equal(await page.getByLabel('Peer').inputValue(), 'harbour');

  await page.setViewportSize({ width: 1360, height: 300 });
  await page.goto('#/findings');
  await link(page, 'south').last().focus();
  const top = await page.evaluate(() => scrollY);
  assert.ok(top > 0);
  const isBack = () => page.waitForFunction((y) => scrollY === y && document.activeElement.textContent === 'south', top);
  await page.keyboard.press('Enter');
  await sees(page, 'Storage: ocs-storagecluster');
  await page.goBack();
  await isBack();
  await page.reload();
  await isBack();
});

pageTest('a change deep in a list shows both values, and the comparison says what got worse', async (page) => {
  await signIn(page, ADMIN_TOKEN, '#/changes?q=south');
  const report = (cephHealth, mirroringHealth) => kubectl(`-n south patch storagereport odf-topology --type merge -p ${JSON.stringify({ spec: { storageClusters: [{
    namespace: 'openshift-storage', name: 'ocs-storagecluster', phase: 'Ready', cephHealth,
    pools: [{ name: 'ocs-storagecluster-cephblockpool', mirroringHealth }],
  }] } })}`);
  report('HEALTH_OK', 'OK');
  await sees(page, /mirroringHealth: .* → "OK"/i);
  const from = new Date().toISOString();
  report('HEALTH_ERR', 'ERROR');
  await sees(page, /cephblockpool\.mirroringHealth: "OK" → "ERROR"/i);
  await tour(page, [['deep-change', '#/changes?q=south', 'HEALTH_OK → HEALTH_ERR'], ['worse', `#/diff?from=${from}`, 'StorageUnhealthy']]);
  await page.locator('section', { hasText: 'Worse' }).getByText('StorageUnhealthy').waitFor();
});

pageTest('a search of the changes by cluster finds its failovers and its lost clients', async (page) => {
  await signIn(page, ADMIN_TOKEN, '#/changes?q=west-apps');
  kubectl('apply --server-side --force-conflicts -f -', FAILOVER);
  await page.getByRole('row', { name: 'Modified Application' }).waitFor();
  await page.getByLabel('Search').fill('east-test');
  await page.getByRole('row', { name: 'Removed Client east-test is no longer a client of east' }).waitFor();
});

pageTest('a caller that may not watch the fleet watches its own view, and sees only that', async (page) => {
  const stream = page.waitForResponse((response) => response.ok() && response.url().endsWith('watch/view'));
  await signIn(page, EAST_TOKEN, '#/cluster?name=east');
  await stream;
  await isLive(page);
  await page.route('**/api/v1/status', (poll) => poll.abort()); // Only the stream can bring the news.
  kubectl('label managedcluster east owner=payments');
  await sees(page, 'payments');
  assert.doesNotMatch(await page.locator('main').textContent(), /west/);
  await link(page, 'Summary').click();
  await sees(page, 'Your own applications');
  assert.deepEqual(await page.locator('#views a').allTextContents(), ['Summary', 'Topology', 'Findings', 'Impact', 'Pairing']);
  assert.equal(await page.getByLabel('As of').isVisible(), false);
  await page.goto('#/changes');
  await sees(page, 'You may not see this');
});

pageTest('loading, failure and an empty fleet each say so', async (page) => {
  const held = new Promise((resolve) => page.route('**/api/v1/topology', resolve));
  await page.addInitScript((token) => sessionStorage.setItem('odf-topology-token', token), NOBODY_TOKEN);
  await page.goto('#/topology');
  const route = await held;
  await sees(page, 'Loading…');
  await page.route('**/api/v1/topology', (later) => later.abort());
  await route.abort();
  await page.getByRole('alert').getByText('The service does not answer').waitFor();
  await page.unrouteAll();
  await sees(page, 'No clusters to show');
  await link(page, 'Findings').click();
  await sees(page, 'No findings');
});
