// The page on testdata/restored.yaml. browser_test.go serves it.

import { pageTest, sees, tour } from './harness.js';

pageTest('a cluster that has not reported is neither up nor down, and MCO stands in for it', async (page) => {
  await tour(page, [['restored', '#/cluster?name=east', 'ClientInfo']]);
  await sees(page, 'ceph-east');
  await page.locator('dt:text-is("Available") + dd').getByText('unknown').waitFor();
});

pageTest('a hosted cluster is not called a client', async (page) => {
  await tour(page, [['hosted', '#/impact?cluster=east', 'guest hosted control plane']]);
});
