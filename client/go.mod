module github.com/odf-topology/odf-topology/client

go 1.24
