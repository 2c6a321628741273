// The page on a file whose last object is damaged. browser_test.go serves it.

import assert from 'node:assert/strict';
import { pageTest, sees } from './harness.js';

pageTest('the damaged file is named, and nothing is offered to run or to apply', async (page) => {
  await page.route('**/api/v1/status', (route) => route.abort());
  await page.goto('#/impact?cluster=west');
  await sees(page, 'Commands are offered once the service has given its status');
  await page.unrouteAll();
  for (const fragment of ['#/impact?cluster=east', '#/pairing?a=north&b=harbour']) {
    await page.goto(fragment);
    await sees(page, /fleet\.yaml: line \d+: a DRPolicy has no name/);
    await sees(page, /are not offered while some of the input is missing/);
    assert.equal(await page.locator('pre').count(), 0);
  }
});
