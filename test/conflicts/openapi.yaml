paths:
  /clients:
    get:
      operationId: listClients
      x-replica: { of: clients, window: all, limit: 100 }
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Client" } }
                  nextCursor: { $ref: "#/components/schemas/NextCursor" }
    post:
      operationId: addClient
      x-offline: { kind: create }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: "#/components/schemas/Fields"
                - properties: { id: { $ref: "#/components/schemas/NewId" } }
      responses:
        "201": &client
          description: The client
          content: { application/json: { schema: { $ref: "#/components/schemas/Client" } } }
  /clients/{clientId}:
    patch:
      operationId: updateClient
      x-offline: { kind: merge }
      parameters:
        - { name: clientId, in: path, required: true, schema: { type: string, format: uuid } }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: "#/components/schemas/Fields"
                - required: [was]
                  properties: { was: { $ref: "#/components/schemas/SeenValues" } }
      responses: { "200": *client }
components:
  schemas:
    Fields:
      type: object
      properties:
        name: { type: string }
        pin: { type: string, writeOnly: true }
        rate: { type: [string, "null"], format: decimal }
        visitAt: { type: [string, "null"], format: date-time }
        referrerId: { type: [string, "null"], format: uuid, x-ref: clients, x-droppable: true }
        address: { type: [object, "null"], additionalProperties: true }
    Client:
      allOf:
        - $ref: "#/components/schemas/Fields"
        - { required: [id], properties: { id: { type: string, format: uuid } } }
