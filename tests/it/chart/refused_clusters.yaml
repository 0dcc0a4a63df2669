# Entries that the worker refuses, under the words with which the chart does. Each is laid over
# {name: orders, urls: [orders]}, and follows the cluster `first` of refusals.rs.
"cluster orders: urls[1] holds a user name or password":
  - urls: [a, "http://admin:hunter2@b:8161"]
  - urls: [a, "admin:hunter2@b"]
  - urls: [a, "tcp://admin:hunter2@b:61616"]
  - urls: [a, "http://admin:hunter2,x/y#z@b"]
"cluster orders: urls[0] is a messaging URL":
  - urls: ["tcp://a:61616?password=hunter2"]
  - urls: ["failover:(tcp://a:61616,tcp://b:61616)"]
  - urls: ["a, AMQP+SSL://b"]
"urls[0] is not an http or https URL":
  - urls: ["ftp://a"]
"urls[0] has an invalid port":
  - urls: ["a:65536"]
  - urls: ["http://admin:hunter2?@a"]
"urls[0] has no valid host":
  - urls: ["http://"]
  - urls: ["http://a|b"]
  - urls: ["10.0.0.256"]
  - urls: ["[1::2::3]:8161"]
"urls[0] is a link-local address":
  - urls: ["169.254.0.1"]
  - urls: ["http://0xa9fe0001"]
  - urls: ["[FE80::1]:8161"]
  - urls: ["[::ffff:169.254.0.1]"]
"urls[0] holds no URL":
  - urls: [" , "]
"cluster orders: urls[0] repeats urls[0] of cluster first":
  - urls: ["http://first:8161"]
  - urls: ["FIRST"]
  - urls: ["b, <HTTP://first:08161//Console/artemis?nid=root#top>"]
"urls[0] repeats urls[1] of cluster first":
  - urls: ["https://[fd00:0::01]:443/jolokia/version"]
"services[0] repeats resources[0] of cluster first":
  - services: [first-hdls-svc.brokers.svc]
  - services: ["https://_jolokia._tcp.First-hdls-svc.brokers.svc.cluster.local./"]
"resources[0] repeats resources[0] of cluster first":
  - resources: [Brokers/first]
"cluster orders: services[0] has a port":
  - services: ["x.svc:8161"]
"services[0] holds a user name or password":
  - services: ["http://admin:hunter2@x.ns.svc"]
"services[0] is not a service's full DNS name":
  - services: [orders]
  - services: ["*.ns.svc"]
  - services: ["a.ns.svc, b.ns.svc"]
"services[0] is a messaging URL":
  - services: ["tcp://a.ns.svc"]
"services[0] holds several services":
  - services: ["http://a.ns.svc/ http://b.ns.svc/"]
"resources[0] is not NAMESPACE/NAME":
  - resources: [orders]
  - resources: [brokers/orders.v2]
"clusters[1].name is blank":
  - name: " "
"clusters[1].name contains a control character":
  - name: "a\tb"
"two clusters are called First":
  - name: " First "
"cluster orders: environment contains a control character":
  - environment: "a\nb"
"origin is not a scheme and host":
  - origin: "tcp://a"
"origin has no valid host":
  - origin: "my console"
"username contains a colon":
  - {username: "admin:hunter2", password: {secret: s, key: k}}
"cluster orders: username needs a password":
  - {username: admin}
  - {username: admin, password: {}}
"cluster orders: password needs a username":
  - {username: {}, password: {secret: s, key: k}}
"core.username needs a password":
  - core: {username: admin}
"core.password needs a username":
  - core: {password: {secret: s, key: k}}
  - core: {username: " ", password: {secret: s, key: k}}
"tls needs both clientCertificate and clientKey":
  - tls: {clientCertificate: {secret: s, key: k}, clientKey: {}}
  - core: {tls: {clientKey: {secret: s, key: k}}}
"tls.clientKey is also named as a certificate":
  - tls: {clientCertificate: {secret: s, key: k}, clientKey: {secret: s, key: k}}
"tls.serverName is not a host name":
  - tls: {serverName: "*.example.test"}
  - core: {tls: {serverName: "a..b"}}
"tls.serverName has no valid host":
  - tls: {serverName: "a:8161"}
"core.address holds a user name or password":
  - core: {address: "tcp://admin:hunter2@a:61616"}
"core.address is not one HOST:PORT":
  - core: {address: "http://a:8161"}
  - core: {address: "a:1,b:2"}
  - core: {address: "a:core"}
"core.address has an invalid port":
  - core: {address: "a:0"}
  - core: {address: 65536}
"core.address is a link-local address":
  - core: {address: "169.254.0.1:61616"}
"core.transport must be auto, plain, tls or off":
  - core: {transport: udp}
  - core: {transport: true}
