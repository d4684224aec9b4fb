# A courier's API: riders collect cash. Each way of saying that an operation moves money is here.
x-parts:
  newId: &newId { $ref: "#/components/schemas/NewId" }
  none: &none { "204": { description: Done } }
  collectionId:
    &collectionId [
      { name: collectionId, in: path, required: true, schema: { $ref: "#/components/schemas/Id" } },
    ]

paths:
  /collections:
    post:
      operationId: collect
      x-offline: { kind: create, retention: 1h }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [payment, stops]
              additionalProperties: false
              properties:
                id: *newId
                note: { type: string }
                payment:
                  oneOf:
                    - { type: integer, minimum: 1, x-money: true }
                    - { type: string, const: free }
                stops:
                  type: array
                  items:
                    type: object
                    required: [labelId]
                    properties:
                      labelId: { type: [string, "null"], x-ref: cards, x-droppable: true }
                routeId: { type: string, x-ref: cards }
      responses: *none
  /collections/{collectionId}:
    parameters: *collectionId
    delete:
      operationId: voidCollection
      x-offline: { kind: set, money: true }
      responses: *none
  /labels:
    post:
      operationId: createLabel
      x-offline: { kind: create, money: false }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                id: *newId
                price: { type: integer, minimum: 0, x-money: true }
      responses: *none
