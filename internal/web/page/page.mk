# Node is needed only to check the page. Building and installing need Go alone.
BROWSER_MODULES := test/browser/node_modules/.package-lock.json

.PHONY: typecheck node browser

typecheck: $(BROWSER_MODULES) ## Check the page's JSDoc types
	test/browser/node_modules/.bin/tsc -p internal/web/page

node:
	@$(FETCH) node

browser: $(BROWSER_MODULES)
	@$(FETCH) chromium

$(BROWSER_MODULES): test/browser/package-lock.json | node
	cd test/browser && npm ci --ignore-scripts --no-audit --no-fund
