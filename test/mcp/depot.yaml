openapi: 3.1.0
info: { title: Depot, version: "2" }
paths:
  /bins/{name}:
    parameters: [{ name: name, in: path, required: true, schema: { type: string } }]
    get:
      operationId: echoBin
      parameters:
        - { name: name, in: query, schema: { type: string } }
        - { name: version, in: query, schema: { type: integer } }
        - { name: tag, in: query, schema: { type: array, items: { type: string } } }
      responses: &anything
        "200":
          description: Anything.
          content:
            application/json: { schema: { type: object, additionalProperties: true } }
  /bins/master-key:
    get: { operationId: revealKey, x-mcp: false, responses: *anything }
  /prices:
    get: { operationId: getPrices, security: [], responses: *anything }
  /hours:
    get: { operationId: getHours, security: [], x-mcp: true, responses: *anything }
  /lockers:
    put:
      operationId: setLockerCode
      requestBody:
        content:
          application/json:
            schema: { type: object, properties: { code: { type: string, format: password } } }
      responses: *anything
  /labels:
    post:
      operationId: printLabel
      responses: { "201": { description: Printed. } }
  /stock:
    parameters: [{ name: bytes, in: query, required: true, schema: { type: integer } }]
    get: { operationId: getStock, responses: *anything }
    post: { operationId: countStock, responses: *anything }
  /stock.csv:
    get:
      operationId: exportStock
      responses:
        "200": { description: Without end., content: { text/csv: { schema: { type: string } } } }
  /photo:
    get:
      operationId: getPhoto
      responses:
        "200": { description: A photo., content: { image/png: { schema: { type: string } } } }
