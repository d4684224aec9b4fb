openapi: 3.1.0
info: { title: My API, version: "1" }
# Sign-in, users, devices and sync are Pawl's, and are added by `pawl generate`.
paths: {}
