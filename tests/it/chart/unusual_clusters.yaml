# Values that look like mistakes, and that the worker accepts.
clusters:
  - name: pasted
    urls: ["a:1, b:2;http://A:1/console\nc:3", "- <http://d:8161>", "amqp:8161", "under_score", "bücher.test"]
  - name: repeats itself
    urls: [e, "http://e:8161"]
    services: [e-hdls-svc.brokers.svc]
    resources: [Brokers/E]
  - name: differs in port, scheme or path
    urls: ["http://e", "https://e:8161", "e:8161/jolokia", "e/Mq/console"]
  - name: differs in the case of a path
    urls: [e/mq/console]
  - name: addresses
    urls: ["[::1]", "[::ffff:10.0.0.1]:8161", "10.1", "169.254.0.1.example.test", "[fe8::1]"]
    core: {address: "TCP://[::1]:61616/", transport: " TLS "}
  - name: services
    services: [" A.ns.svc.cluster.local. ", "https://b.ns.svc/", _jolokia._tcp.c.ns.svc, x.svc]
    core: {address: 61616, transport: off}
  - name: blanks
    environment: ""
    urls: [f]
    origin: ""
    username: ""
    password: {}
    tls: {serverName: "", clientKey: {}}
    core: {address: ""}
  - name: ignored passwords
    urls: ["http://g:8161/console?user=a@b&password=hunter2 h"]
    origin: "https://admin:hunter2@console.example.test/"
    tls: {serverName: _g.example.test.}
    core:
      address: "tcp://g:61617?trustStorePassword=hunter2;sslEnabled=true"
      username: "a:b"
      password: {secret: s, key: k}
discovery:
  watch: [{namespace: " Brokers", selector: "", environment: ""}]
  clientNamespaces: ["*", Shop]
