version: "2"
run:
  build-tags: [integration]
linters:
  default: standard
  enable: [bidichk, copyloopvar, depguard, durationcheck, errname, errorlint, misspell, nilerr, nolintlint, sloglint, unconvert, usestdlibvars, wastedassign]
  settings:
    errcheck:
      # Closing what was only read, or what has failed already, can tell nothing new.
      exclude-functions:
        - (io.Closer).Close
        - (io.ReadCloser).Close
        - (net.Listener).Close
        - (*os.File).Close
        - (*database/sql.DB).Close
        - (*github.com/jackc/pgx/v5.Conn).Close
    nolintlint: {require-explanation: true, require-specific: true}
    staticcheck:
      checks: [all, -ST1000, -ST1003, -ST1020, -ST1021, -ST1022, -QF1008]
      dot-import-whitelist: [github.com/odf-topology/odf-topology/test/story]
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
          files: ["**/pkg/aggregate/*.go", "**/internal/observe/*.go", "**/internal/odfinfo/*.go", "**/internal/moment/*.go"]
          deny:
            - {pkg: k8s.io/client-go, desc: the rules use no Kubernetes client}
            - {pkg: sigs.k8s.io/controller-runtime, desc: the rules use no Kubernetes client}
            - {pkg: github.com/odf-topology/odf-topology/internal/kindwatch, desc: the rules use no Kubernetes client}
            - {pkg: database/sql, desc: the rules use no SQL}
            - {pkg: github.com/jackc, desc: the rules use no SQL}
            - {pkg: github.com/odf-topology/odf-topology/pkg/store, desc: the rules use no SQL}
            - {pkg: net/http, desc: the rules use no HTTP}
        storage:
          files: ["**/pkg/store/**", "**/internal/replica/*.go"]
          deny:
            - {pkg: k8s.io/client-go, desc: storage knows nothing of the hub}
            - {pkg: github.com/odf-topology/odf-topology/internal/kindwatch, desc: storage knows nothing of the hub}
            - {pkg: net/http, desc: storage knows nothing of HTTP}
        sql:
          files: ["!$test", "!**/test/**", "!**/pkg/store/**", "!**/internal/localpg/*.go"]
          deny:
            - {pkg: github.com/jackc, desc: only pkg/store speaks SQL}
        below-http:
          files: ["**/internal/collect/*.go", "**/internal/copies/*.go", "**/internal/monitor/*.go", "**/internal/access/*.go", "**/pkg/**", "!$test"]
          deny:
            - {pkg: github.com/odf-topology/odf-topology/internal/rest, desc: the HTTP layer depends on these and not the reverse}
        http:
          files: ["**/internal/rest/**"]
          deny:
            - {pkg: github.com/odf-topology/odf-topology/internal/collect, desc: answers come from snapshots alone}
        apart-from-facts:
          files: ["**/pkg/client/*.go", "**/internal/access/*.go", "**/internal/agent/*.go", "**/internal/spoke/*.go", "**/internal/kindwatch/*.go", "!$test"]
          deny:
            - {pkg: github.com/odf-topology/odf-topology/pkg/store, desc: it has no business with the hub's facts}
        wiring:
          files: ["!**/cmd/hub/*.go", "!$test"]
          deny:
            - {pkg: github.com/odf-topology/odf-topology/internal/service, desc: only cmd/hub starts the service}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
