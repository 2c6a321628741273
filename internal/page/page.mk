# Node is needed only to check the page. Building and installing need Go alone.
BROWSER_MODULES := test/browser/node_modules/.package-lock.json

.PHONY: typecheck

typecheck: $(BROWSER_MODULES) ## Check the page's JSDoc types
	test/browser/node_modules/.bin/tsc -p internal/page

test: $(BROWSER_MODULES)

$(BROWSER_MODULES): test/browser/package-lock.json
	cd test/browser && npm ci --ignore-scripts --no-audit --no-fund
