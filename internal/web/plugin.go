package web

import (
	"io"
	"net/http"

	"github.com/go-chi/chi/v5"
)

// The OpenShift console proxies to a service only on behalf of a plugin that it can load. This one adds nothing to the
// console.
const (
	pluginScriptName = "plugin-entry.js"

	pluginManifestJSON = `{"name":"odf-topology","version":"1.0.0",` +
		`"dependencies":{"@console/pluginAPI":"*"},"extensions":[],` +
		`"baseURL":"/api/plugins/odf-topology/","loadScripts":["` + pluginScriptName +
		`"],"registrationMethod":"callback"}`

	// Consoles differ in the name of the callback, and in whether it wants the version.
	pluginScriptJS = `(() => {
  const entry = { init() {}, get: (name) => Promise.reject(new Error("odf-topology has no module " + name)) };
  if (window.__load_plugin_entry__) window.__load_plugin_entry__("odf-topology", entry);
  else window.loadPluginEntry("odf-topology@1.0.0", entry);
})();
`
)

// pluginBasePath is the ConsolePlugin's basePath. The console passes on a request for any file below it, but drops the
// query. So the API must not be there: it would answer as if no filter had been given.
const pluginBasePath = "/plugin"

func routePluginFiles(router chi.Router) {
	router.Get(pluginBasePath+"/plugin-manifest.json", pluginManifest)
	router.Get(pluginBasePath+"/"+pluginScriptName, pluginScript)
}

func pluginManifest(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = io.WriteString(w, pluginManifestJSON)
}

func pluginScript(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/javascript")
	_, _ = io.WriteString(w, pluginScriptJS)
}
