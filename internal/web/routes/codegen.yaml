package: routes
output: internal/web/routes/routes.gen.go
generate:
  chi-server: true
  strict-server: true
additional-imports:
  - {package: github.com/odf-topology/odf-topology/api, alias: .}
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
  additional-initialisms: [FSID, DR, MCO, RDR, MDR, RPO]
