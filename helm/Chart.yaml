apiVersion: v2
name: brokerdeck
description: One console and API for every Apache ActiveMQ Artemis cluster that a team runs
type: application
version: 0.1.0
appVersion: "0.1.0"
# The first release in which a preStop hook can sleep by itself.
kubeVersion: ">=1.30.0-0"
keywords: [artemis, activemq, messaging]
