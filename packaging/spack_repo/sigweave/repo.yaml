repo:
  namespace: sigweave
  api: v2.0
