apiVersion: v2
name: odf-topology-agent
description: The odf-topology agent. `hub addon` renders this chart for each managed cluster; it is not installed by hand.
version: 0.0.0
