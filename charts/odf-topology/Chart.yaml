apiVersion: v2
name: odf-topology
description: Tells which managed cluster stores its data where, and with whom it can pair for disaster recovery.
type: application
# `make release` sets both versions.
version: 0.0.0-dev
appVersion: dev
kubeVersion: ">=1.29.0-0"
keywords: [open-cluster-management, odf, ceph, disaster-recovery]
