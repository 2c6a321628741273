// The page while a part of the system hangs. browser_test.go starts them all, and pauses one when it is asked to.

import assert from 'node:assert/strict';
import { isLive, kubectl, link, pageTest, sees, signIn } from './harness.js';

const { ADMIN_TOKEN, FAULTS, LEAVER_TOKEN } = process.env;

async function whilePaused(part, body) {
  await fetch(`${FAULTS}/pause/${part}`, { method: 'POST' });
  try {
    await body();
  } finally {
    await fetch(`${FAULTS}/resume/${part}`, { method: 'POST' });
  }
}

pageTest('the page says what stopped and how old its data is, shows nothing green, and recovers', async (page) => {
  await signIn(page, ADMIN_TOKEN, '#/cluster?name=east');
  const colour = () => page.locator('dt:text-is("Available") + dd .badge').evaluate((badge) => getComputedStyle(badge).color);
  await isLive(page);
  const green = await colour();
  for (const [part, cause] of [['database', 'The database does not answer'], ['hub', 'API server does not answer'], ['service', 'The service does not answer']]) {
    await whilePaused(part, async () => {
      await page.locator('#notices').getByText(cause).first().waitFor();
      await sees(page, /This data is \d+ (s|min) old/);
      await sees(page, 'Not current');
      if (part === 'database') await sees(page, /This data is (\d\d s|\d+ min) old/); // Long enough for a gap.
      assert.notEqual(await colour(), green);
    });
    await isLive(page);
    assert.equal(await colour(), green);
  }
  await link(page, 'Changes').click();
  await sees(page, /\d gaps? in the record/);
});

pageTest('a view keeps its last answer through a failure, and a past view recovers too', async (page) => {
  await signIn(page, ADMIN_TOKEN, '#/cluster?name=east');
  await sees(page, 'Storage: ocs-storagecluster');
  const fail = () => page.route('**/api/v1/clusters/east*', (route) => route.fulfill({ status: 503, json: { detail: 'not now' } }));
  await fail();
  kubectl('label managedcluster east tier=gold');
  await sees(page, 'This view could not be brought up to date');
  await sees(page, 'Storage: ocs-storagecluster');
  await page.unrouteAll();
  await sees(page, 'gold');
  assert.equal(await page.getByRole('alert').count(), 0);

  await fail();
  await page.goto(`#/cluster?name=east&at=${new Date().toISOString()}`);
  await sees(page, 'Not now');
  await page.unrouteAll();
  await sees(page, 'gold');
});

pageTest('a revoked token ends a past view', async (page) => {
  await signIn(page, LEAVER_TOKEN, `#/topology?at=${new Date().toISOString()}`);
  await link(page, 'east: provider').waitFor();
  kubectl('-n people delete serviceaccount leaver');
  await page.getByText('does not accept that token').waitFor({ timeout: 90_000 }); // The hub and the service each keep a review.
  assert.equal(await link(page, 'east: provider').count(), 0);
});

pageTest('a stream that is held back hides no change, and a view that hangs is not live', async (page) => {
  await page.route('**/api/v1/watch', () => {});
  await signIn(page, ADMIN_TOKEN, '#/cluster?name=east');
  await isLive(page);
  kubectl('label managedcluster east stream=held');
  await sees(page, 'held');
  await page.route('**/api/v1/clusters/east', () => {});
  kubectl('label managedcluster east view=hangs');
  await sees(page, 'Not current');
  assert.equal(await page.getByRole('alert').count(), 0, 'it does not wait for the request to time out');
});

pageTest('an answer from a replica that is behind is not live, whatever the status says', async (page) => {
  const answerAs = (changes) => page.route('**/api/v1/runbook*', async (route) => {
    const response = await route.fetch();
    const headers = { ...response.headers(), 'collected-at': new Date(Date.now() - 120_000).toISOString() };
    await route.fulfill({ response, headers, json: { ...await response.json(), steps: [], ...changes } });
  });
  await answerAs({ current: false });
  await signIn(page, ADMIN_TOKEN, '#/impact?cluster=east');
  await sees(page, 'There was nothing to run when these facts were current');
  await sees(page, 'Not current');
  await answerAs({ applicationsKnown: false });
  await sees(page, 'so there may be something to run');
  await page.unrouteAll({ behavior: 'wait' });
  await isLive(page);
});
