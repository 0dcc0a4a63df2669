version: v2
lint:
  use:
    - STANDARD
  # The internal link shares one request and one reply among its calls.
  ignore_only:
    RPC_REQUEST_RESPONSE_UNIQUE: [brokerdeck/worker]
    RPC_REQUEST_STANDARD_NAME: [brokerdeck/worker]
    RPC_RESPONSE_STANDARD_NAME: [brokerdeck/worker]
    SERVICE_SUFFIX: [brokerdeck/worker]
