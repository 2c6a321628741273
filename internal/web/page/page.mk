# Node is needed only to check the page and to generate its types. Building and installing need Go alone.
BROWSER_MODULES := test/browser/node_modules/.package-lock.json

.PHONY: typescript typecheck node browser

typescript: $(BROWSER_MODULES)
	test/browser/node_modules/.bin/openapi-typescript api/openapi.yaml --empty-objects-unknown -o api/openapi.d.ts

typecheck: $(BROWSER_MODULES) ## Check the page's JSDoc types against the contract's
	test/browser/node_modules/.bin/tsc -p internal/web/page

node:
	@$(FETCH) node

browser: $(BROWSER_MODULES)
	@$(FETCH) chromium

$(BROWSER_MODULES): test/browser/package-lock.json | node
	cd test/browser && npm ci --ignore-scripts --no-audit --no-fund
