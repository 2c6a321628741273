// The page on the real service, through a proxy. browser_test.go starts both and sets the environment.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { link, pageTest, sees, tour } from './harness.js';

const { ADMIN_TOKEN, EAST_TOKEN, NOBODY_TOKEN, KUBECTL, MARKUP } = process.env;

const kubectl = (args, input) => execFileSync(KUBECTL, args.split(' '), { input, encoding: 'utf8' });

async function signIn(page, token, fragment = '#/topology') {
  await page.goto(fragment);
  await page.getByLabel('Token').fill(token);
  await page.keyboard.press('Enter');
}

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
  for (const [fragment, text] of [['#/cluster?name=south', MARKUP], ['#/findings?q=south', '<img src=x'], ['#/changes?q=south', MARKUP]]) {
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
  await page.getByText('Live', { exact: true }).waitFor();
  await page.getByLabel('Search').fill('lab');
  await link(page, 'lab: no storage').waitFor();
  const before = Math.ceil(Date.now() / 1000) * 1000; // The picker takes whole seconds.
  await page.waitForFunction((time) => Date.now() > time, before);
  kubectl('delete managedcluster lab');
  await sees(page, 'Nothing matches');
  assert.equal(await page.locator(':focus').inputValue(), 'lab');

  await page.getByLabel('As of').fill(new Date(before + 5.5 * 3_600_000).toISOString().slice(0, 19).replace(/:00$/, ''));
  await page.getByRole('button', { name: 'Show' }).click();
  await link(page, 'lab: no storage').click();
  await sees(page, 'NoStorage');
  await link(page, 'Back to now').click();
  await sees(page, 'no cluster "lab"');

  await link(page, 'Changes').click();
  await page.getByRole('row', { name: 'Removed Cluster lab' }).waitFor();
  kubectl('label managedcluster north tier=gold');
  await page.getByRole('row', { name: 'Modified Cluster north labels.tier: none → "gold"' }).waitFor();
  await tour(page, [['changed', '#/changes', 'Removed']]);
  await page.getByRole('row', { name: 'Removed Cluster lab' }).getByRole('link').click();
  await sees(page, 'This is the fleet as of');
});

pageTest('a caller that may not watch the fleet watches its own view, and sees only that', async (page) => {
  const stream = page.waitForResponse((response) => response.ok() && response.url().endsWith('watch/view'));
  await page.route('**/api/v1/clusters?limit=1', (poll) => poll.abort()); // Only the stream can bring the news.
  await signIn(page, EAST_TOKEN, '#/cluster?name=east');
  await stream;
  await page.getByText('Live', { exact: true }).waitFor();
  kubectl('label managedcluster east owner=payments');
  await sees(page, 'payments');
  assert.doesNotMatch(await page.locator('main').textContent(), /west/);
  await link(page, 'Changes').click();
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
  await link(page, 'Findings').click();
  await sees(page, 'No findings');
  await link(page, 'Topology').click();
  await sees(page, 'No clusters to show');
});
