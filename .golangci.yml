version: "2"
run:
  build-tags: [integration, ramen]
linters:
  default: standard
  enable: [bidichk, copyloopvar, depguard, durationcheck, errname, errorlint, lll, misspell, nilerr, nolintlint, sloglint, unconvert, usestdlibvars, wastedassign]
  settings:
    errcheck:
      # Closing what was only read, or what has failed already, can tell nothing new.
      exclude-functions:
        - (io.Closer).Close
        - (io.ReadCloser).Close
        - (io/fs.File).Close
        - (net.Listener).Close
        - (*os.File).Close
        - (*database/sql.DB).Close
        - (*github.com/jackc/pgx/v5.Conn).Close
    lll: {line-length: 120, tab-width: 4}
    nolintlint: {require-explanation: true, require-specific: true}
    staticcheck:
      checks: [all, -ST1000, -ST1003, -ST1020, -ST1021, -ST1022, -QF1008]
      dot-import-whitelist:
        - github.com/odf-topology/odf-topology/test/harness/recording
        - github.com/odf-topology/odf-topology/test/harness/story
    depguard:
      rules:
        product:
          files: ["!$test", "!**/test/**"]
          deny:
            - {pkg: github.com/odf-topology/odf-topology/test, desc: test code is not part of the product}
        everywhere:
          deny:
            - {pkg: github.com/red-hat-storage, desc: read ODF and MCO objects into small structs of our own}
            - {pkg: github.com/rook, desc: read Rook objects into small structs of our own}
            - {pkg: github.com/ramendr, desc: read Ramen objects into small structs of our own}
        pure:
          files: ["**/pkg/aggregate/**", "**/internal/facts/*.go", "**/internal/odf/*.go", "**/internal/drtopo/dump/*.go"]
          deny:
            - {pkg: k8s.io/client-go, desc: the rules use no Kubernetes client}
            - {pkg: sigs.k8s.io/controller-runtime, desc: the rules use no Kubernetes client}
            - {pkg: github.com/odf-topology/odf-topology/internal/kube, desc: the rules use no Kubernetes client}
            - {pkg: database/sql, desc: the rules use no SQL}
            - {pkg: github.com/odf-topology/odf-topology/pkg/store, desc: the rules use no SQL}
            - {pkg: net/http, desc: the rules use no HTTP}
        sql:
          files: ["!$test", "!**/test/**", "!**/pkg/store/**", "!**/internal/hub/localpg/*.go"]
          deny:
            - {pkg: github.com/jackc, desc: only pkg/store speaks SQL}
        storage:
          files: ["**/pkg/store/**", "**/internal/web/replica/*.go", "!$test"]
          deny:
            - {pkg: k8s.io/client-go, desc: storage knows nothing of the hub}
            - {pkg: github.com/odf-topology/odf-topology/internal/kube, desc: storage knows nothing of the hub}
            - {pkg: net/http, desc: storage knows nothing of HTTP}

        # Each part of the layout, with all of this project that it may import.
        odf:
          files: ["**/internal/odf/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/odf-topology/odf-topology, desc: "docs/architecture.md shows what each part may import"}]
        kube:
          files: ["**/internal/kube/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/odf-topology/odf-topology, desc: "docs/architecture.md shows what each part may import"}]
          allow:
            - github.com/odf-topology/odf-topology/internal/kube
        aggregate:
          files: ["**/pkg/aggregate/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/odf-topology/odf-topology, desc: "docs/architecture.md shows what each part may import"}]
          allow:
            - github.com/odf-topology/odf-topology/api
            - github.com/odf-topology/odf-topology/internal/odf
            - github.com/odf-topology/odf-topology/pkg/aggregate/
        facts:
          files: ["**/internal/facts/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/odf-topology/odf-topology, desc: "docs/architecture.md shows what each part may import"}]
          allow:
            - github.com/odf-topology/odf-topology/api
            - github.com/odf-topology/odf-topology/internal/odf
            - github.com/odf-topology/odf-topology/pkg/aggregate
        store:
          files: ["**/pkg/store/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/odf-topology/odf-topology, desc: "docs/architecture.md shows what each part may import"}]
          allow:
            - github.com/odf-topology/odf-topology/api
            - github.com/odf-topology/odf-topology/migrations
            - github.com/odf-topology/odf-topology/pkg/aggregate
            - github.com/odf-topology/odf-topology/pkg/store
        addon:
          files: ["**/pkg/addon/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/odf-topology/odf-topology, desc: "docs/architecture.md shows what each part may import"}]
          allow:
            - github.com/odf-topology/odf-topology/api
            - github.com/odf-topology/odf-topology/charts
            - github.com/odf-topology/odf-topology/internal/kube
            - github.com/odf-topology/odf-topology/internal/odf
        web:
          files: ["**/internal/web/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/odf-topology/odf-topology, desc: "docs/architecture.md shows what each part may import"}]
          allow:
            - github.com/odf-topology/odf-topology/api
            - github.com/odf-topology/odf-topology/internal/facts
            - github.com/odf-topology/odf-topology/internal/web
            - github.com/odf-topology/odf-topology/pkg/aggregate
            - github.com/odf-topology/odf-topology/pkg/store
        agent:
          files: ["**/internal/agent/**", "**/cmd/agent/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/odf-topology/odf-topology, desc: "docs/architecture.md shows what each part may import"}]
          allow:
            - github.com/odf-topology/odf-topology/api
            - github.com/odf-topology/odf-topology/internal/agent
            - github.com/odf-topology/odf-topology/internal/kube
            - github.com/odf-topology/odf-topology/internal/odf
        drtopo:
          files: ["**/internal/drtopo/**", "**/cmd/drtopo/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/odf-topology/odf-topology, desc: "docs/architecture.md shows what each part may import"}]
          allow:
            - github.com/odf-topology/odf-topology/api
            - github.com/odf-topology/odf-topology/charts
            - github.com/odf-topology/odf-topology/internal/bearer
            - github.com/odf-topology/odf-topology/internal/drtopo
            - github.com/odf-topology/odf-topology/internal/facts
            - github.com/odf-topology/odf-topology/internal/kube
            - github.com/odf-topology/odf-topology/internal/web
            - github.com/odf-topology/odf-topology/pkg/aggregate
            - github.com/odf-topology/odf-topology/pkg/store
        hub:
          files: ["**/internal/hub/**", "**/cmd/hub/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/odf-topology/odf-topology, desc: "docs/architecture.md shows what each part may import"}]
          allow:
            - github.com/odf-topology/odf-topology/api
            - github.com/odf-topology/odf-topology/internal/facts
            - github.com/odf-topology/odf-topology/internal/hub
            - github.com/odf-topology/odf-topology/internal/kube
            - github.com/odf-topology/odf-topology/internal/odf
            - github.com/odf-topology/odf-topology/internal/web
            - github.com/odf-topology/odf-topology/pkg/addon
            - github.com/odf-topology/odf-topology/pkg/aggregate
            - github.com/odf-topology/odf-topology/pkg/store
        below-http:
          files: ["**/internal/hub/collector/*.go", "**/internal/hub/copies/*.go", "!$test"]
          deny:
            - {pkg: github.com/odf-topology/odf-topology/internal/web, desc: what writes knows nothing of HTTP}
  exclusions:
    rules:
      - {linters: [lll], source: '^// \+kubebuilder'} # A marker cannot be wrapped.
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
